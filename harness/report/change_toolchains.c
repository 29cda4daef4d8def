/* Compares the same cases on two toolchains, by what happened and not by what was expected. */
#include "report/change.h"

#include <string.h>

#include "base/list.h"
#include "base/text.h"
#include "report/grouping.h"
#include "report/subset.h"

enum { REMEDIES_NAMED = 3 };

/* Also adds to CHOICES each name that RUN would have answered to. */
static bool collect_side(Arena *arena, const Snapshot *run, ChangeSide *side, GPtrArray *choices)
{
    FOR_EACH (const SnapshotCell, cell, run->cells) {
        const char *toolchain = cell->details->toolchain;
        const char *on_node = arena_printf(arena, "%s@%s", toolchain, cell->node);
        if (g_str_equal(side->name, toolchain) || g_str_equal(side->name, on_node))
            list_add(side->cells, cell);
        else if (!strings_contain(choices, toolchain))
            list_add(choices, toolchain);
    }
    side->run = run;
    FOR_EACH (const SnapshotCell, cell, side->cells)
        side->by_node |=
            run->by_node &&
            !g_str_equal(cell->node, ((const SnapshotCell *)side->cells->pdata[0])->node);
    return side->cells->len > 0;
}

bool change_find_toolchain(Arena *arena, const char *name, const Snapshot *run,
                           const Snapshot *other, ChangeSide *side, GError **error)
{
    *side = (ChangeSide){.name = name, .cells = arena_list(arena)};
    g_autoptr(GPtrArray) choices = g_ptr_array_new();
    if (collect_side(arena, run, side, choices) || collect_side(arena, other, side, choices))
        return true;
    g_autofree char *hint = text_suggest(name, choices);
    return fail(error, "%s has no toolchain '%s'%s", run->path, name, hint);
}

static bool fails(const SnapshotCell *cell)
{
    return cell->stage != STAGE_NONE;
}

static bool builds(const SnapshotCell *cell)
{
    return !fails(cell) || cell->stage > STAGE_LINK;
}

static bool had_device(const ChangeSide *side, const SnapshotCell *cell)
{
    const ToolchainFacts *toolchain = snapshot_toolchain_of(side->run, cell);
    return cell->emulated || (toolchain && toolchain->device->state == DEVICE_STATE_READY);
}

/* Whether it worked only on the host, while FAILING, of SIDE, failed on a device. */
static bool missed_the_device(const SnapshotCell *working, const ChangeSide *side,
                              const SnapshotCell *failing)
{
    return had_device(side, failing) && (working->on_host || working->verdict == VERDICT_NO_DEVICE);
}

/* A failure that the new side's device could not show is unobserved, not fixed. The software
 * device cannot clear one that was seen on a real device. */
static bool is_unobserved(const Changes *changes, const SnapshotCell *old, const SnapshotCell *new)
{
    bool is_only_emulated = new->emulated && !old->emulated &&had_device(&changes->from, old);
    return builds(old) && (is_only_emulated || missed_the_device(new, &changes->from, old) ||
                           !placement_can_clear(new->placement, old->placement));
}

/* The leading diagnostic depends on the expectation, so the order of the two lists is ignored. */
static bool fail_alike(const SnapshotCell *old, const SnapshotCell *new)
{
    Strings before = old->details->diagnostics;
    Strings after = new->details->diagnostics;
    if (old->stage != new->stage || !g_str_equal(old->details->outcome, new->details->outcome))
        return false;
    return g_strcmp0(old->diagnostic, new->diagnostic) == 0 ||
           (before[0] && after[0] && g_strv_contains(before, after[0]) &&
            g_strv_contains(after, before[0]));
}

static ChangeKind kind_of(const Changes *changes, const SnapshotCell *old, const SnapshotCell *new)
{
    if (!change_is_observed(old) || !change_is_observed(new))
        return CHANGE_UNCOMPARED;
    if (builds(old) && !builds(new))
        return CHANGE_STOPS;
    if (fails(old) && fails(new))
        return fail_alike(old, new) ? CHANGE_SAME : CHANGE_DIFFERS;
    if (fails(new))
        return missed_the_device(old, &changes->to, new) ? CHANGE_UNCOMPARED : CHANGE_STOPS;
    if (fails(old))
        return is_unobserved(changes, old, new) ? CHANGE_UNCOMPARED : CHANGE_STARTS;
    return CHANGE_SAME;
}

static const char *name_failure(Arena *arena, const SnapshotCell *cell)
{
    return arena_printf(arena, "%s at %s%s", cell->diagnostic ? cell->diagnostic : "a failure",
                        stage_names[cell->stage],
                        cell->verdict == VERDICT_FLAKY ? ", in some repeats" : "");
}

/* One message may end in an exit with one toolchain, and in a hang with the other. */
static const char *name_difference(Arena *arena, const SnapshotCell *old, const SnapshotCell *new)
{
    const char *before = name_failure(arena, old);
    const char *after = name_failure(arena, new);
    if (g_str_equal(before, after))
        return arena_printf(arena, "%s, which now ends in %s instead of %s", after,
                            new->details->outcome, old->details->outcome);
    return arena_printf(arena, "%s, instead of %s", after, before);
}

static const char *why_uncompared(Arena *arena, const Changes *changes, const CellPair *pair)
{
    bool blames_new =
        !change_is_observed(pair->new) || (change_is_observed(pair->old) && fails(pair->old));
    const char *name = blames_new ? changes->to.name : changes->from.name;
    const SnapshotCell *cell = blames_new ? pair->new : pair->old;
    if (!cell)
        return arena_printf(arena, "not run with %s", name);
    if (!change_is_observed(cell))
        return arena_printf(arena, "%s with %s: %s", verdict_names[cell->verdict], name,
                            cell->reason);
    return arena_printf(arena, "%s had %s, while the other toolchain gave %s on a %sdevice", name,
                        cell->emulated ? "only the software device" : "no device",
                        name_failure(arena, blames_new ? pair->old : pair->new),
                        cell->emulated ? "real " : "");
}

static ChangeGroup classify(Arena *arena, const Changes *changes, const CellPair *pair)
{
    ChangeGroup group = {.kind = kind_of(changes, pair->old, pair->new)};
    if (group.kind == CHANGE_UNCOMPARED)
        group.what = why_uncompared(arena, changes, pair);
    if (group.kind >= CHANGE_UNCOMPARED)
        return group;
    group.emulated = builds(pair->new) && (pair->old->emulated || pair->new->emulated);
    group.failure = group.kind == CHANGE_STARTS ? pair->old : pair->new;
    group.what = name_failure(arena, group.failure);
    if (group.kind == CHANGE_STARTS)
        group.what = arena_printf(arena, "no longer fails with %s%s", group.what,
                                  pair->new->on_host ? "; not tried on a device" : "");
    else if (fails(pair->old))
        group.what = name_difference(arena, pair->old, pair->new);
    return group;
}

static const char *case_of(Arena *arena, const SnapshotCell *cell, bool by_node)
{
    const char *name = cell->details->cell.case_name;
    return by_node ? arena_printf(arena, "%s@%s", name, cell->node) : name;
}

/* What an id would be without its toolchain. */
static const char *name_of(Arena *arena, const SnapshotCell *cell, bool by_node)
{
    g_autofree char *axes = cell_axes_text(&cell->details->cell);
    return arena_printf(arena, "%s\n%s", case_of(arena, cell, by_node), axes);
}

static Grouping group_by_case(Arena *arena, const GPtrArray *pairs, bool by_node)
{
    Grouping by_case = grouping_new(arena);
    FOR_EACH (const CellPair, pair, pairs)
        grouping_add(&by_case, case_of(arena, pair->new ? pair->new : pair->old, by_node), pair);
    return by_case;
}

static bool has_same_axes(const Cell *left, const Cell *right)
{
    return g_strv_equal(left->axes, right->axes);
}

/* SIBLINGS are all the pairs of the case. */
static void locate(Arena *arena, ChangedCase *changed, const GPtrArray *siblings)
{
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    g_autoptr(GPtrArray) compared = g_ptr_array_new();
    g_autoptr(GPtrArray) tried = g_ptr_array_new();
    g_autoptr(GPtrArray) working = g_ptr_array_new();
    const Cell *first = &((const CellPair *)changed->pairs->pdata[0])->new->details->cell;
    FOR_EACH (const CellPair, pair, changed->pairs)
        if (has_same_axes(first, &pair->new->details->cell))
            list_add(own, &pair->new->details->cell);
    FOR_EACH (const CellPair, pair, siblings) {
        if (!change_is_observed(pair->new) || !has_same_axes(first, &pair->new->details->cell))
            continue;
        list_add(tried, &pair->new->details->cell);
        if (change_is_observed(pair->old))
            list_add(compared, &pair->new->details->cell);
        if (!fails(pair->new))
            list_add(working, &pair->new->details->cell);
    }
    changed->where = subset_describe(arena, own, compared);
    if (!fails(((const CellPair *)changed->pairs->pdata[0])->new))
        return;
    g_autoptr(GPtrArray) settings = g_ptr_array_new();
    FOR_EACH (const Remedy, remedy, subset_remedies(arena, own, working, tried))
        if (settings->len < REMEDIES_NAMED)
            list_add(settings, remedy->setting);
    changed->remedies = arena_strings(arena, settings);
}

static void list_cases(Arena *arena, const Changes *changes)
{
    static const char *const none[] = {NULL};
    bool by_node = changes->to.by_node;
    Grouping all = group_by_case(arena, changes->pairs, by_node);
    FOR_EACH (ChangeGroup, group, changes->groups) {
        FOR_EACH (GPtrArray, own, group_by_case(arena, group->pairs, by_node).groups) {
            const CellPair *first = own->pdata[0];
            ChangedCase *changed = ARENA_NEW(arena, ChangedCase);
            *changed = (ChangedCase){case_of(arena, first->new ? first->new : first->old, by_node),
                                     own, NULL, none};
            if (group->failure && first->new)
                locate(arena, changed, g_hash_table_lookup(all.by_key, changed->name));
            list_add(group->cases, changed);
        }
    }
}

bool changes_between_toolchains(Arena *arena, ChangeSide from, ChangeSide to, Changes *changes,
                                GError **error)
{
    if (from.by_node != to.by_node) {
        const char *name = from.by_node ? from.name : to.name;
        return fail(error, "%s ran on several nodes; choose one by writing %s@NODE", name, name);
    }
    *changes = changes_find(arena, from, to, &(ChangeRule){name_of, classify});
    changes->of_toolchains = true;
    list_cases(arena, changes);
    return changes->counts[CHANGE_UNCOMPARED] < changes->pairs->len ||
           fail(error,
                "no cell of %s can be compared with one of %s; the most common reason is: %s",
                from.name, to.name, ((const ChangeGroup *)changes->groups->pdata[0])->what);
}
