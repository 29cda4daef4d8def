/* Reads the runs of a merge, and checks that they fit together. */
#include "base/error.h"
#include "base/list.h"
#include "cluster/merge.h"
#include "store/replay.h"

static bool check_one_selection(const GPtrArray *runs, ErrorCode fault, GError **error)
{
    const Run *first = runs->pdata[0];
    FOR_EACH (const Run, run, runs) {
        const char *input = run->shard.count ? run_differing_input(first, run) : NULL;
        if (run->shard.count != first->shard.count)
            input = "number of shards";
        if (input)
            return fail_as(error, fault, "%s and %s are not shards of the same run: the %s differs",
                           first->folder, run->folder, input);
    }
    return true;
}

/* Of a shard that ran twice, the first complete one is kept. */
static void pick_shards(Arena *arena, const GPtrArray *runs, MergeParts *parts)
{
    guint count = ((const Run *)runs->pdata[0])->shard.count;
    for (guint index = 1; index <= count; index++) {
        const Run *kept = NULL;
        FOR_EACH (const Run, run, runs) {
            if (run->shard.index != index)
                continue;
            if (kept)
                list_add(parts->problems,
                         arena_printf(arena, "shard %u/%u was given twice, in %s and %s", index,
                                      count, kept->folder, run->folder));
            if (!kept || (run->complete && !kept->complete))
                kept = run;
        }
        if (kept)
            list_add(parts->runs, kept);
        else
            list_add(parts->problems, arena_printf(arena, "shard %u/%u is missing", index, count));
    }
}

/* Whole runs may share a cell only on different nodes. */
static bool check_cells(Arena *arena, MergeParts *parts, ErrorCode fault, GError **error)
{
    GHashTable *ids = arena_table(arena);
    GHashTable *placed = arena_table(arena);
    FOR_EACH (const Run, run, parts->runs) {
        FOR_EACH (const Cell, cell, run->plan.cells) {
            const char *key = arena_printf(arena, "%s on %s", cell->id, cell->toolchain->node);
            const Run *other = g_hash_table_lookup(placed, key);
            if (other)
                return fail_as(error, fault,
                               "the cell %s is in both %s and %s; runs can share a cell only if "
                               "they ran on different nodes",
                               key, other->folder, run->folder);
            g_hash_table_insert(placed, (char *)key, (void *)run);
            parts->by_node |= !g_hash_table_add(ids, (char *)cell->id);
        }
    }
    return true;
}

static void note_unfinished(Arena *arena, const Run *run, GPtrArray *problems)
{
    FOR_STRINGS (problem, run->problems)
        list_add(problems, problem);
    if (run->complete || run->problems[0])
        return;
    list_add(problems, run->shard.count ? arena_printf(arena, "shard %u/%u did not finish",
                                                       run->shard.index, run->shard.count)
                                        : arena_printf(arena, "%s did not finish", run->folder));
}

bool merge_gather(Arena *arena, Strings folders, ErrorCode fault, MergeParts *parts, GError **error)
{
    *parts = (MergeParts){arena_list(arena), arena_list(arena), false};
    GPtrArray *runs = arena_list(arena);
    FOR_STRINGS (folder, folders) {
        g_autoptr(GError) cause = NULL;
        const Run *run = replay_run(arena, folder, &cause);
        list_add(run ? runs : parts->problems,
                 run ? (const void *)run : arena_text(arena, cause->message));
    }
    if (runs->len == 0)
        return fail_as(error, fault, "there is no run to merge: %s",
                       (const char *)parts->problems->pdata[0]);
    if (!check_one_selection(runs, fault, error))
        return false;

    if (((const Run *)runs->pdata[0])->shard.count)
        pick_shards(arena, runs, parts);
    else
        parts->runs = runs;
    FOR_EACH (const Run, run, parts->runs)
        note_unfinished(arena, run, parts->problems);
    return check_cells(arena, parts, fault, error);
}
