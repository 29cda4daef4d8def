#include "report/change.h"

#include "base/list.h"
#include "report/underneath.h"

const char *const change_kind_names[] = {"worse", "better", "other", "new", "gone", NULL};

/* `fixed` says that an expectation is stale. The cell itself works, on a device or not. */
static Verdict behaviour_of(const SnapshotCell *cell)
{
    if (cell->verdict != VERDICT_FIXED)
        return cell->verdict;
    return cell->on_host ? VERDICT_NO_DEVICE : VERDICT_PASS;
}

static bool is_failing(Verdict verdict)
{
    return verdict == VERDICT_KNOWN || verdict_is_surprise(verdict);
}

/* Seeing less of a cell is worse, and is never taken for a cure. */
static ChangeKind weigh(const SnapshotCell *old, const SnapshotCell *new)
{
    Verdict before = behaviour_of(old);
    Verdict after = behaviour_of(new);
    if (before == after)
        return CHANGE_OTHER;
    if (after == VERDICT_PASS)
        return CHANGE_BETTER;
    if (before == VERDICT_PASS || after == VERDICT_ERROR)
        return CHANGE_WORSE;
    if (verdict_is_surprise(after))
        return verdict_is_surprise(before) ? CHANGE_OTHER : CHANGE_WORSE;
    if (after == VERDICT_SKIP)
        return before == VERDICT_ERROR ? CHANGE_OTHER : CHANGE_WORSE;
    if (!is_failing(before))
        return before == VERDICT_NO_DEVICE ? CHANGE_OTHER : CHANGE_BETTER;
    if (after == VERDICT_KNOWN)
        return CHANGE_OTHER;

    /* From a failure to no-device. One at run time may only be out of sight. */
    if (new->verdict == VERDICT_FIXED || old->stage <= STAGE_LINK)
        return CHANGE_BETTER;
    return before == VERDICT_KNOWN ? CHANGE_WORSE : CHANGE_OTHER;
}

static bool differ(const SnapshotCell *old, const SnapshotCell *new)
{
    return old->verdict != new->verdict || old->on_host != new->on_host ||
           old->stage != new->stage || g_strcmp0(old->diagnostic, new->diagnostic) != 0;
}

static const char *cause_of(Arena *arena, const SnapshotCell *cell)
{
    if (cell->diagnostic && cell->verdict != VERDICT_ERROR)
        return arena_printf(arena, "%s at %s", cell->diagnostic, stage_names[cell->stage]);
    return cell->reason;
}

typedef struct {
    Arena *arena;
    Changes changes;
    GHashTable *by_what;
    bool is_partial; /* the new run is incomplete, so a cell that it lacks was lost, not dropped */
} Comparison;

/* OLD or NEW is NULL for a cell that only one run has. */
static void note(Comparison *comparison, const char *name, const SnapshotCell *old,
                 const SnapshotCell *new)
{
    Arena *arena = comparison->arena;
    bool is_lost = !new && comparison->is_partial && old->verdict != VERDICT_SKIP;
    ChangeKind kind = !old      ? CHANGE_NEW
                      : is_lost ? CHANGE_WORSE
                      : !new    ? CHANGE_GONE
                                : weigh(old, new);
    const char *what = NULL;
    if (!new)
        what = arena_printf(arena, "was %s%s", verdict_names[old->verdict],
                            is_lost ? ", and is missing from an incomplete run" : "");
    else if (!old)
        what = new->diagnostic ? arena_printf(arena, "%s: %s", verdict_names[new->verdict],
                                              cause_of(arena, new))
                               : verdict_names[new->verdict];
    else if (old->diagnostic && g_strcmp0(old->diagnostic, new->diagnostic) != 0)
        what =
            arena_printf(arena, "%s (%s) -> %s: %s", verdict_names[old->verdict],
                         cause_of(arena, old), verdict_names[new->verdict], cause_of(arena, new));
    else
        what = arena_printf(arena, "%s -> %s: %s", verdict_names[old->verdict],
                            verdict_names[new->verdict], cause_of(arena, new));

    const char *key = arena_printf(arena, "%d %s", kind, what);
    ChangeGroup *group = g_hash_table_lookup(comparison->by_what, key);
    if (!group) {
        group = ARENA_NEW(arena, ChangeGroup);
        *group = (ChangeGroup){kind, what, arena_list(arena)};
        g_hash_table_insert(comparison->by_what, (char *)key, group);
        list_add(comparison->changes.groups, group);
    }
    list_add(group->names, arena_text(arena, name));
    comparison->changes.counts[kind]++;
}

static int by_kind(const void *left, const void *right)
{
    return (int)(*(const ChangeGroup *const *)left)->kind -
           (int)(*(const ChangeGroup *const *)right)->kind;
}

Changes changes_between(Arena *arena, const Snapshot *old, const Snapshot *new, bool by_node)
{
    g_autoptr(Arena) scratch = arena_new();
    Comparison comparison = {
        arena, {.groups = arena_list(arena)}, arena_table(scratch), !new->complete};
    GHashTable *unmatched = arena_table(scratch);
    FOR_EACH (const SnapshotCell, cell, old->cells)
        g_hash_table_insert(unmatched, (char *)change_cell_name(scratch, cell, by_node),
                            (void *)cell);

    FOR_EACH (const SnapshotCell, cell, new->cells) {
        const char *name = change_cell_name(scratch, cell, by_node);
        const SnapshotCell *before = g_hash_table_lookup(unmatched, name);
        g_hash_table_remove(unmatched, name);
        if (!before || differ(before, cell))
            note(&comparison, name, before, cell);
    }
    FOR_EACH (const SnapshotCell, cell, old->cells) {
        const char *name = change_cell_name(scratch, cell, by_node);
        if (g_hash_table_contains(unmatched, name))
            note(&comparison, name, cell, NULL);
    }
    g_ptr_array_sort(comparison.changes.groups, by_kind);
    comparison.changes.underneath =
        underneath_compare(arena, old->toolchains, new->toolchains, by_node);
    return comparison.changes;
}

const char *change_cell_name(Arena *arena, const SnapshotCell *cell, bool by_node)
{
    return by_node ? arena_printf(arena, "%s@%s", cell->id, cell->node) : cell->id;
}
