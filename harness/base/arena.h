/* An owner for values that live and die together, such as a catalogue or a run. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Arena Arena;

/* A NULL-terminated array of strings that someone else owns. */
typedef const char *const *Strings;

Arena *arena_new(void);
void arena_free(Arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

/* Hands VALUE to the arena, and returns it. NULL passes through. */
void *arena_own(Arena *arena, void *value, GDestroyNotify destroy);

/* Zeroed memory. */
void *arena_alloc(Arena *arena, size_t size);
#define ARENA_NEW(arena, type) ((type *)arena_alloc(arena, sizeof(type)))

/* A copy of TEXT; equal texts share one copy. NULL passes through. */
const char *arena_text(Arena *arena, const char *text);
const char *arena_printf(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A copy of a list of strings. */
Strings arena_strings(Arena *arena, const GPtrArray *list);

/* An empty list, and an empty table keyed by strings. Neither frees its items. */
GPtrArray *arena_list(Arena *arena);
GHashTable *arena_table(Arena *arena);
