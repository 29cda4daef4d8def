/* Caches the output of compilers' and tools' probes, to speed up `toolchains` and `exec`.
 *
 * The key is a command and its settings. An entry is valid while these stay the same: the
 * environment, each program that the command names, each folder on PATH, and offcheck itself.
 * Containers and scripts are never cached, because a change in them cannot be detected. */
#pragma once

#include "probe/installation.h"

/* The cache is off until this is called. A run must observe everything itself, so it never calls
 * it. */
void probe_cache_enable(void);

typedef struct ProbeKey ProbeKey;

/* Make the key before the command runs. It is NULL if the output must not be cached. */
const ProbeKey *probe_cache_key(Arena *arena, const Installation *installation, Strings argv);

/* The answer, with a NUL after it, or NULL. In both calls KEY may be NULL. */
const char *probe_cache_get(Arena *arena, const ProbeKey *key, size_t *length);

/* Only for a command that succeeded: a failure may be fixed without changing the key. */
void probe_cache_put(const ProbeKey *key, const char *answer, size_t length);
