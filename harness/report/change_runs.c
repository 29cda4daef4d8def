/* Compares two runs of the same cells, by verdict. */
#include "report/change.h"

#include "base/list.h"
#include "report/digest.h"
#include "report/environment_diff.h"

/* `fixed` and `unconfirmed` are about the expectation. This is what the cell itself does. */
static Verdict behaviour_of(const SnapshotCell *cell)
{
    if (cell->verdict == VERDICT_UNCONFIRMED && cell->stage != STAGE_NONE)
        return VERDICT_KNOWN;
    if (cell->verdict != VERDICT_FIXED && cell->verdict != VERDICT_UNCONFIRMED)
        return cell->verdict;
    return cell->on_host ? VERDICT_NO_DEVICE : cell->emulated ? VERDICT_EMULATED : VERDICT_PASS;
}

static bool is_failing(Verdict verdict)
{
    return verdict == VERDICT_KNOWN || verdict_is_surprise(verdict);
}

/* A failure on a GPU that the software device does not show is not fixed, only unobserved. */
static ChangeKind weigh_emulated(const SnapshotCell *old, const SnapshotCell *new)
{
    bool failed_elsewhere =
        is_failing(behaviour_of(old)) && old->stage > STAGE_LINK && !old->emulated;
    if (!failed_elsewhere || new->verdict == VERDICT_FIXED)
        return CHANGE_BETTER;
    return old->verdict == VERDICT_KNOWN ? CHANGE_WORSE : CHANGE_OTHER;
}

/* A cell that was observed less far counts as worse, and never as fixed. */
static ChangeKind weigh(const SnapshotCell *old, const SnapshotCell *new)
{
    Verdict before = behaviour_of(old);
    Verdict after = behaviour_of(new);
    /* An invalid program may work in one run and fail in the next. */
    if (before == after ||
        (old->is_undefined && new->is_undefined && !digest_needs_attention(new->verdict) &&
         after != VERDICT_SKIP &&after != VERDICT_NO_DEVICE))
        return CHANGE_OTHER;
    if ((after == VERDICT_PASS || after == VERDICT_EMULATED) &&
        !placement_can_clear(new->placement, old->placement))
        return CHANGE_OTHER;
    if (after == VERDICT_PASS)
        return CHANGE_BETTER;
    if (before == VERDICT_PASS || before == VERDICT_EMULATED || after == VERDICT_ERROR)
        return CHANGE_WORSE;
    if (after == VERDICT_EMULATED)
        return weigh_emulated(old, new);
    if (verdict_is_surprise(after))
        return verdict_is_surprise(before) ? CHANGE_OTHER : CHANGE_WORSE;
    if (after == VERDICT_SKIP)
        return before == VERDICT_ERROR ? CHANGE_OTHER : CHANGE_WORSE;
    if (!is_failing(before))
        return before == VERDICT_NO_DEVICE ? CHANGE_OTHER : CHANGE_BETTER;
    if (after == VERDICT_KNOWN)
        return CHANGE_OTHER;

    /* From a failure to no-device. A run-time failure may still be there, unobserved. */
    if (new->verdict == VERDICT_FIXED || old->stage <= STAGE_LINK)
        return CHANGE_BETTER;
    return before == VERDICT_KNOWN ? CHANGE_WORSE : CHANGE_OTHER;
}

bool change_differ(const SnapshotCell *old, const SnapshotCell *new)
{
    return old->verdict != new->verdict || behaviour_of(old) != behaviour_of(new) ||
           old->stage != new->stage || g_strcmp0(old->diagnostic, new->diagnostic) != 0;
}

static const char *failure_of(Arena *arena, const SnapshotCell *cell)
{
    if (cell->diagnostic && cell->verdict != VERDICT_ERROR)
        return arena_printf(arena, "%s at %s", cell->diagnostic, stage_names[cell->stage]);
    return cell->reason;
}

/* Only the reason of an unconfirmed cell says what was expected of it. */
static const char *cause_of(Arena *arena, const SnapshotCell *cell)
{
    return cell->verdict == VERDICT_UNCONFIRMED ? cell->reason : failure_of(arena, cell);
}

static const char *describe(Arena *arena, const SnapshotCell *old, const SnapshotCell *new,
                            bool is_lost)
{
    const char *before = old ? digest_state(arena, old->verdict, old->emulated) : NULL;
    if (!new)
        return arena_printf(arena, "was %s%s", before,
                            is_lost ? ", and is missing from an incomplete run" : "");
    const char *after = digest_state(arena, new->verdict, new->emulated);
    if (!old)
        return new->diagnostic || new->verdict == VERDICT_UNCONFIRMED
                   ? arena_printf(arena, "%s: %s", after, cause_of(arena, new))
                   : after;
    if (old->diagnostic &&
        (g_strcmp0(old->diagnostic, new->diagnostic) != 0 || old->stage != new->stage))
        before = arena_printf(arena, "%s (%s)", before, failure_of(arena, old));
    return arena_printf(arena, "%s -> %s: %s", before, after, cause_of(arena, new));
}

static ChangeGroup classify(Arena *arena, const Changes *changes, const CellPair *pair)
{
    const SnapshotCell *old = pair->old;
    const SnapshotCell *new = pair->new;
    g_assert(old || new);
    if (old && new && !change_differ(old, new))
        return (ChangeGroup){.kind = CHANGE_SAME};
    /* A cell that an incomplete run lacks was lost, not dropped. */
    bool is_lost = !new && !changes->to.run->complete && old->verdict != VERDICT_SKIP;
    ChangeKind kind = !old      ? CHANGE_NEW
                      : is_lost ? CHANGE_WORSE
                      : !new    ? CHANGE_GONE
                                : weigh(old, new);
    bool needs_attention = new &&digest_needs_attention(new->verdict);
    return (ChangeGroup){kind, describe(arena, old, new, is_lost), .is_lacking = !new,
                         .is_urgent =
                             kind == CHANGE_WORSE || (kind != CHANGE_BETTER && needs_attention)};
}

static bool ran_with_gpu(const Snapshot *run, const SnapshotCell *cell)
{
    const ToolchainFacts *toolchain = snapshot_toolchain_of(run, cell);
    return toolchain && facts_has_real_gpu(toolchain) && change_is_observed(cell) &&
           (cell->stage == STAGE_NONE || cell->stage > STAGE_LINK);
}

/* Compares outcomes and not verdicts, since the two may have different expectations. */
static void compare_with_gpu(Changes *changes, const char *name, const SnapshotCell *emulated,
                             const Snapshot *run, const SnapshotCell *real)
{
    if (!emulated->emulated || !change_is_observed(emulated) || !ran_with_gpu(run, real))
        return;
    if (emulated->stage == real->stage && g_strcmp0(emulated->diagnostic, real->diagnostic) == 0)
        changes->agreeing++;
    else
        list_add(changes->disagreeing, name);
}

Changes changes_between(Arena *arena, const Snapshot *old, const Snapshot *new, bool by_node)
{
    Changes changes = changes_find(arena, (ChangeSide){old->path, old, old->cells, by_node},
                                   (ChangeSide){new->path, new, new->cells, by_node},
                                   &(ChangeRule){change_cell_name, classify});
    FOR_EACH (const CellPair, pair, changes.pairs) {
        if (!pair->old || !pair->new)
            continue;
        changes.compared += change_is_observed(pair->old) || change_is_observed(pair->new);
        compare_with_gpu(&changes, pair->name, pair->old, new, pair->new);
        compare_with_gpu(&changes, pair->name, pair->new, old, pair->old);
    }
    changes.environment = environment_diff(arena, old, new, by_node);
    return changes;
}

const char *change_cell_name(Arena *arena, const SnapshotCell *cell, bool by_node)
{
    return by_node ? arena_printf(arena, "%s@%s", cell->id, cell->node) : cell->id;
}
