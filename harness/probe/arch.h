/* Chooses the architecture that a toolchain builds for. */
#pragma once

#include "probe/installation.h"

/* Sets the installation's architecture, or its `refusal` if it cannot target the one in ASKED
 * (--arch). OWN_FLAGS are the toolchain file's. Returns whether the file's `arch` flags must be
 * added. */
bool arch_settle(Arena *arena, Installation *installation, const char *own_flags, Strings asked);

/* The architecture to try once the compiler has refused the installation's, or NULL: the default,
 * if code for that runs on the refused one. */
const char *arch_fallback(const Installation *installation);
