#include "judge/controls.h"

#include "base/list.h"

enum { ALTERNATIVES_SHOWN = 4 };

/* The cells of one case and toolchain that have one control and fail in one way. */
typedef struct {
    GPtrArray *members;      /* Judgement */
    GPtrArray *minimal;      /* Cell: those that no other member is nearer to the control than */
    const guint *of_control; /* how many cells with this control fail, in any way */
} FailureGroup;

static void compare_with_control(Arena *arena, Judgement *judgement, const Judgement *control)
{
    if (judgement->verdict != VERDICT_KNOWN &&
        !(judgement->is_undefined && judgement->outcome.kind == OUTCOME_WORKING &&
          verdict_is_surprise(control->verdict)))
        return;
    const Step *stopped_at = control->outcome.step;
    if (verdict_is_surprise(control->verdict)) {
        judgement->verdict = VERDICT_CHANGED;
        judgement->reason = arena_printf(arena, "%s, but %s: %s", judgement->reason,
                                         control->verdict == VERDICT_FIXED
                                             ? "its control cell gave an unexpected result"
                                             : "its control cell failed too",
                                         control->reason);
    } else if (control->verdict == VERDICT_SKIP) {
        judgement->reason =
            arena_printf(arena, "%s; its control cell was skipped", judgement->reason);
    } else if (control->verdict == VERDICT_ERROR && stopped_at &&
               step_stage(stopped_at) <= step_stage(judgement->outcome.step)) {
        judgement->verdict = VERDICT_ERROR;
        judgement->reason = arena_printf(arena, "%s, but its control cell has no result: %s",
                                         judgement->reason, control->reason);
    }
}

static bool differs(const Cell *cell, size_t axis)
{
    return !g_str_equal(cell->labels[axis], cell->control->labels[axis]);
}

/* Whether CELL has every value by which NEARER differs from their control. */
static bool includes(const Cell *cell, const Cell *nearer)
{
    for (size_t axis = 0; cell->axes[axis]; axis++)
        if (differs(nearer, axis) && !g_str_equal(cell->labels[axis], nearer->labels[axis]))
            return false;
    return true;
}

static void join(FailureGroup *group, Judgement *judgement)
{
    list_add(group->members, judgement);
    FOR_EACH (const Cell, known, group->minimal)
        if (includes(judgement->cell, known))
            return;
    for (guint i = group->minimal->len; i > 0; i--)
        if (includes(group->minimal->pdata[i - 1], judgement->cell))
            g_ptr_array_remove_index(group->minimal, i - 1);
    list_add(group->minimal, judgement->cell);
}

static void append_difference(GString *text, const Cell *cell)
{
    const char *separator = "";
    for (size_t axis = 0; cell->axes[axis]; axis++) {
        if (differs(cell, axis)) {
            g_string_append_printf(text, "%s%s=%s", separator, cell->axes[axis],
                                   cell->labels[axis]);
            separator = " and ";
        }
    }
}

/* "Only" is true because the other ways into this failure are named too, the cell's own first. */
static const char *describe(Arena *arena, const FailureGroup *group, const Cell *cell)
{
    const Cell *own = cell;
    FOR_EACH (const Cell, minimal, group->minimal)
        if (own == cell && includes(cell, minimal))
            own = minimal;
    g_autoptr(GString) text =
        g_string_new(*group->of_control > group->members->len ? "fails in this way only with "
                                                              : "fails only with ");
    append_difference(text, own);

    guint shown = 1;
    FOR_EACH (const Cell, minimal, group->minimal) {
        if (minimal == own || shown == ALTERNATIVES_SHOWN)
            continue;
        append_difference(g_string_append(text, ", or "), minimal);
        shown++;
    }
    if (shown < group->minimal->len)
        g_string_append_printf(text, ", or %u more", group->minimal->len - shown);
    return arena_text(arena, text->str);
}

/* A control that was only built says nothing about a failure at run time. */
static bool control_works(const Judgement *control, const Judgement *judgement)
{
    const Outcome *outcome = &control->outcome;
    if (outcome->kind != OUTCOME_WORKING && outcome->kind != OUTCOME_NO_DEVICE)
        return false;
    return outcome->ran || !judgement->outcome.ran;
}

/* Undefined behaviour explains neither a failed build nor a fallback to the host. */
static bool is_unproven_here(const Judgement *judgement)
{
    const Outcome *outcome = &judgement->outcome;
    const DeviceReport *device = judgement->cell->toolchain->device;
    if (judgement->is_undefined && (!outcome->ran || outcome->fell_back))
        return false;
    /* An entry that names a toolchain with its own emulator was seen on that emulator. */
    bool was_seen_here = device_is_software(device) ||
                         (device->emulated && judgement->expectation->toolchain_globs->len > 0);
    return judgement->expectation->evidence == EVIDENCE_REPORTED ||
           (judgement->expectation->evidence == EVIDENCE_EMULATED &&
            device->state == DEVICE_STATE_READY && !was_seen_here);
}

static void weigh_evidence(Arena *arena, Judgement *judgement, const Judgement *control)
{
    if ((judgement->verdict != VERDICT_CHANGED && judgement->verdict != VERDICT_FIXED) ||
        !control || !judgement->expectation || !control_works(control, judgement) ||
        !is_unproven_here(judgement))
        return;
    judgement->verdict = VERDICT_UNCONFIRMED;
    judgement->reason = arena_printf(arena, "%s; that expectation was %s", judgement->reason,
                                     judgement->expectation->evidence == EVIDENCE_REPORTED
                                         ? "only reported by others, and never observed"
                                         : "seen only on the software device");
}

static guint *failures_under(Arena *scratch, GHashTable *counters, const Cell *control)
{
    if (!g_hash_table_contains(counters, control))
        g_hash_table_insert(counters, (void *)control, ARENA_NEW(scratch, guint));
    return g_hash_table_lookup(counters, control);
}

static FailureGroup *group_for(Arena *scratch, GHashTable *groups, const Judgement *judgement,
                               const guint *of_control)
{
    const Outcome *outcome = &judgement->outcome;
    const char *key =
        arena_printf(scratch, "%p %d %d %s", (const void *)judgement->cell->control, outcome->stage,
                     outcome->kind, judgement->line ? judgement->line->diagnostic->id : "");
    FailureGroup *group = g_hash_table_lookup(groups, key);
    if (!group) {
        group = ARENA_NEW(scratch, FailureGroup);
        *group = (FailureGroup){arena_list(scratch), arena_list(scratch), of_control};
        g_hash_table_insert(groups, (char *)key, group);
    }
    return group;
}

void controls_apply(Arena *arena, const GPtrArray *judgements)
{
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GHashTable) by_cell = g_hash_table_new(NULL, NULL);
    FOR_EACH (Judgement, judgement, judgements)
        g_hash_table_insert(by_cell, (void *)judgement->cell, judgement);

    FOR_EACH (Judgement, judgement, judgements)
        weigh_evidence(arena, judgement, g_hash_table_lookup(by_cell, judgement->cell->control));

    GHashTable *groups = arena_table(scratch);
    g_autoptr(GHashTable) counters = g_hash_table_new(NULL, NULL);
    FOR_EACH (Judgement, judgement, judgements) {
        const Judgement *control = g_hash_table_lookup(by_cell, judgement->cell->control);
        if (!control)
            continue;
        compare_with_control(arena, judgement, control);
        if (!outcome_is_failure(&judgement->outcome) || judgement->verdict == VERDICT_ERROR)
            continue;
        guint *failures = failures_under(scratch, counters, control->cell);
        (*failures)++;
        if (control_works(control, judgement))
            join(group_for(scratch, groups, judgement, failures), judgement);
    }

    GHashTableIter each;
    g_hash_table_iter_init(&each, groups);
    for (void *value = NULL; g_hash_table_iter_next(&each, NULL, &value);) {
        const FailureGroup *group = value;
        FOR_EACH (Judgement, member, group->members)
            member->separator = describe(arena, group, member->cell);
    }
}
