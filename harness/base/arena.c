#include "base/arena.h"

#include "base/text.h"

typedef struct {
    void *value;
    GDestroyNotify destroy;
} Owned;

struct Arena {
    GArray *owned;
    GStringChunk *texts;
};

Arena *arena_new(void)
{
    Arena *arena = g_new(Arena, 1);
    arena->owned = g_array_new(FALSE, FALSE, sizeof(Owned));
    arena->texts = g_string_chunk_new(4096);
    return arena;
}

void arena_free(Arena *arena)
{
    for (guint i = arena->owned->len; i > 0; i--) {
        const Owned *owned = &g_array_index(arena->owned, Owned, i - 1);
        owned->destroy(owned->value);
    }
    g_array_unref(arena->owned);
    g_string_chunk_free(arena->texts);
    g_free(arena);
}

void *arena_own(Arena *arena, void *value, GDestroyNotify destroy)
{
    Owned owned = {value, destroy};
    if (value)
        g_array_append_val(arena->owned, owned);
    return value;
}

void *arena_alloc(Arena *arena, size_t size)
{
    return arena_own(arena, g_malloc0(size), g_free);
}

const char *arena_text(Arena *arena, const char *text)
{
    return text ? g_string_chunk_insert_const(arena->texts, text) : NULL;
}

const char *arena_printf(Arena *arena, const char *format, ...)
{
    FORMATTED(text, format);
    return arena_text(arena, text);
}

Strings arena_strings(Arena *arena, const GPtrArray *list)
{
    static const char *const none[] = {NULL};
    if (list->len == 0)
        return none;
    const char **strings = arena_alloc(arena, (list->len + 1) * sizeof *strings);
    for (guint i = 0; i < list->len; i++)
        strings[i] = arena_text(arena, list->pdata[i]);
    return strings;
}

GPtrArray *arena_list(Arena *arena)
{
    return arena_own(arena, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
}

GHashTable *arena_table(Arena *arena)
{
    return arena_own(arena, g_hash_table_new(g_str_hash, g_str_equal),
                     (GDestroyNotify)g_hash_table_unref);
}
