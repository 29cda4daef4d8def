#include "run/shard.h"

#include <string.h>

#include "base/list.h"
#include "probe/installation.h"

/* A case on a toolchain. */
typedef struct {
    guint cells;
    const char *case_name, *toolchain;
    bool *chosen;
} ShardItem;

bool shard_parse(const char *text, Shard *shard, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    guint64 index = 0;
    guint64 count = 0;
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, MAX_SHARDS, &count, NULL) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 1, count, &index, NULL))
        return fail(error, "--shard %s: write I/N, with I from 1 to N and N up to %d", text,
                    MAX_SHARDS);
    *shard = (Shard){(guint)index, (guint)count};
    return true;
}

static int largest_first(const void *left_pointer, const void *right_pointer)
{
    const ShardItem *left = left_pointer;
    const ShardItem *right = right_pointer;
    if (left->cells != right->cells)
        return left->cells > right->cells ? -1 : 1;
    int by_case = strcmp(left->case_name, right->case_name);
    return by_case ? by_case : strcmp(left->toolchain, right->toolchain);
}

const bool *shard_choose(Arena *arena, const Selection *selection, Shard shard)
{
    bool *chosen =
        arena_alloc(arena, (size_t)selection->cases->len * selection->installations->len);
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(ShardItem));
    FOR_EACH (const Case, reproducer, selection->cases) {
        FOR_EACH (const Installation, installation, selection->installations) {
            ShardItem piece = {reproducer->axes.combinations, reproducer->name,
                               installation->facts.name, &chosen[pieces->len]};
            g_array_append_val(pieces, piece);
        }
    }
    g_array_sort(pieces, largest_first);

    guint64 *loads = arena_alloc(arena, shard.count * sizeof *loads);
    for (guint i = 0; i < pieces->len; i++) {
        const ShardItem *piece = &g_array_index(pieces, ShardItem, i);
        guint lightest = 0;
        for (guint other = 1; other < shard.count; other++)
            if (loads[other] < loads[lightest])
                lightest = other;
        loads[lightest] += piece->cells;
        *piece->chosen = lightest + 1 == shard.index;
    }
    return chosen;
}
