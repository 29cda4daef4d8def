#include "judge/verdict.h"

#include <string.h>

#include "base/environment.h"
#include "base/list.h"

const char *const verdict_names[] = {"pass",  "known",    "no-device",   "skip",
                                     "fail",  "changed",  "fixed",       "flaky",
                                     "error", "emulated", "unconfirmed", NULL};

static bool is_machine_error(const Expectation *expectation, const Outcome *outcome)
{
    return outcome->kind == OUTCOME_NOTHING || match_machine_fault(expectation, outcome);
}

static const Diagnostic *leading_diagnostic(const Outcome *outcome)
{
    const DiagnosticMatch *line = match_leading_line(NULL, outcome);
    return line ? line->diagnostic : NULL;
}

static bool is_allowed(const Expectation *expectation, const Outcome *outcome)
{
    return match_is_met(expectation, outcome) ||
           (expectation && expectation_allows_success(expectation) &&
            outcome->kind == OUTCOME_WORKING);
}

static bool agree(const Expectation *expectation, const Outcome *left, const Outcome *right)
{
    bool left_met = is_allowed(expectation, left);
    bool right_met = is_allowed(expectation, right);
    if (left_met || right_met)
        return left_met == right_met;
    return left->kind == right->kind && left->stage == right->stage &&
           left->signal == right->signal && leading_diagnostic(left) == leading_diagnostic(right);
}

/* Keeps the outcome that matters most: a machine error, else a failure, else the first.
 * Returns whether the repeats agree. */
static bool read_repeats(Arena *arena, const Observation *observation, const Knowledge *knowledge,
                         Judgement *judgement)
{
    const Expectation *expectation = judgement->expectation;
    Outcome *kept = &judgement->outcome;
    bool agreed = true;
    if (observation->attempts->len == 0)
        *kept = outcome_make(arena, observation->cell, NULL, knowledge->diagnostics);
    FOR_EACH (const Attempt, attempt, observation->attempts) {
        Outcome outcome = outcome_make(arena, observation->cell, attempt, knowledge->diagnostics);
        if (expectation && outcome_is_failure(&outcome))
            outcome.output = arena_text(arena, attempt->output);
        bool is_first = judgement->repeats++ == 0;
        judgement->failed_repeats += outcome_is_failure(&outcome);
        agreed = agreed && (is_first || agree(expectation, kept, &outcome));
        if (is_first || is_machine_error(expectation, &outcome) ||
            (outcome_is_failure(&outcome) && !outcome_is_failure(kept)))
            *kept = outcome;
        if (is_machine_error(expectation, kept))
            break;
    }
    return agreed;
}

static const char *describe_failure(Arena *arena, const Judgement *judgement)
{
    const Outcome *outcome = &judgement->outcome;
    bool by_message =
        judgement->line && !outcome->fell_back &&
        (outcome->kind == OUTCOME_FAILURE || judgement->line->diagnostic->means == MEANS_FINDING);
    return arena_printf(arena, "failed at %s: %s", stage_names[outcome->stage],
                        by_message ? judgement->line->diagnostic->id : outcome->summary);
}

static void decide(Judgement *judgement, Verdict verdict, const char *reason)
{
    judgement->verdict = verdict;
    judgement->reason = reason;
}

static void judge_failure(Arena *arena, Judgement *judgement)
{
    const char *failure = describe_failure(arena, judgement);
    if (!judgement->expectation) {
        decide(judgement, VERDICT_FAIL, failure);
        return;
    }
    g_autofree char *expected = expectation_describe(judgement->expectation);
    g_autofree char *more = match_describe_excess(judgement->expectation, &judgement->outcome);
    const Expectation *met = match_met_form(judgement->expectation, &judgement->outcome);
    if (met && judgement->is_undefined)
        decide(judgement, VERDICT_KNOWN,
               arena_printf(arena, "the program is invalid, and %s", failure));
    else if (met && match_is_forestalled(met, &judgement->outcome))
        decide(judgement, VERDICT_KNOWN,
               arena_printf(arena,
                            "expected %s, and the software device found the mistake before that "
                            "could happen: %s",
                            expected, outcome_finding(&judgement->outcome)->diagnostic->id));
    else if (met)
        decide(judgement, VERDICT_KNOWN, arena_printf(arena, "failed as expected: %s", expected));
    else if (more && !strstr(failure, more))
        decide(judgement, VERDICT_CHANGED,
               arena_printf(arena, "expected %s, but %s, with %s", expected, failure, more));
    else
        decide(judgement, VERDICT_CHANGED,
               arena_printf(arena, "expected %s, but %s", expected, failure));
}

static void judge_success(Arena *arena, Judgement *judgement)
{
    const Outcome *outcome = &judgement->outcome;
    const Expectation *expectation = judgement->expectation;
    /* A program that was only built cannot have shown that a failure at run time is gone. */
    if (expectation && !expectation_allows_success(expectation) &&
        (outcome->ran || expectation->stage <= STAGE_LINK)) {
        g_autofree char *expected = expectation_describe(expectation);
        decide(judgement, VERDICT_FIXED,
               arena_printf(arena, "expected %s, but nothing went wrong: %s", expected,
                            outcome->summary));
    } else if (outcome->kind != OUTCOME_WORKING) {
        decide(judgement, VERDICT_NO_DEVICE, outcome->summary);
    } else {
        bool is_emulated = outcome->offloads && judgement->cell->toolchain->device->emulated;
        decide(judgement, is_emulated ? VERDICT_EMULATED : VERDICT_PASS, outcome->summary);
    }
    if (judgement->is_undefined)
        judgement->reason = arena_printf(
            arena, "%s; but the program is invalid, and may fail elsewhere", judgement->reason);
}

static void judge_flaky(Arena *arena, Judgement *judgement)
{
    const char *failure = describe_failure(arena, judgement);
    if (judgement->failed_repeats == judgement->repeats)
        decide(judgement, VERDICT_FLAKY,
               arena_printf(arena, "all %u repeats failed, in different ways; the first %s",
                            judgement->repeats, failure));
    else
        decide(judgement, VERDICT_FLAKY,
               arena_printf(arena, "%u of %u repeats %s", judgement->failed_repeats,
                            judgement->repeats, failure));
}

/* An expectation's cause and fix are more specific, but apply only to the expected failure. */
static void explain(Judgement *judgement)
{
    const Expectation *met = match_met_form(judgement->expectation, &judgement->outcome);
    judgement->line = match_leading_line(met ? met : judgement->expectation, &judgement->outcome);
    const DiagnosticMatch *telling = judgement->line ? judgement->line : judgement->outcome.hint;
    if (telling) {
        judgement->cause = telling->advice->cause;
        judgement->fix = telling->advice->fix;
    }
    const Expectation *advice = met;
    if (judgement->is_undefined && !outcome_is_failure(&judgement->outcome))
        advice = judgement->expectation;
    if (advice) {
        judgement->cause = advice->cause ? advice->cause : judgement->cause;
        judgement->fix = advice->fix ? advice->fix : judgement->fix;
    }
}

/* Only a finding that was certain can be wrong; the others name a risk. */
static void weigh_predictions(Arena *arena, Judgement *judgement)
{
    const Outcome *outcome = &judgement->outcome;
    if (!outcome->step || !outcome->step->result.predictions)
        return;
    bool worked = outcome->witnessed && outcome->kind == OUTCOME_WORKING;
    GPtrArray **list = worked ? &judgement->mispredicted : &judgement->predicted;
    FOR_EACH (const Finding, problem, outcome->step->result.predictions) {
        if (worked ? !problem->certain : judgement->verdict != VERDICT_NO_DEVICE)
            continue;
        *list = *list ? *list : arena_list(arena);
        list_add(*list, problem);
    }
}

/* The caller's environment may be the cause, and not the toolchain. */
static void name_inherited(Arena *arena, Judgement *judgement)
{
    g_autofree char *names = verdict_is_surprise(judgement->verdict)
                                 ? facts_name_inherited(judgement->cell->toolchain)
                                 : NULL;
    if (names)
        judgement->reason = arena_printf(arena, "%s (with inherited %s)", judgement->reason, names);
}

static void name_unchecked(Arena *arena, Judgement *judgement)
{
    const Outcome *outcome = &judgement->outcome;
    if (outcome->emulated &&
        !g_strcmp0(environment_get(outcome->step->command.env, "OFFCHECK_DEVICE_CHECKS"), "none"))
        judgement->reason =
            arena_printf(arena, "%s; the case turns the device's checks off", judgement->reason);
}

static bool shows_shortage(const Knowledge *knowledge, const char *output)
{
    g_autoptr(GPtrArray) found = diagnostics_narrow(knowledge->shortages, output ? output : "");
    return found->len > 0;
}

/* What went wrong only on a shared GPU is a race of the toolchain's, unless the other cells had
 * taken what it needed. */
static void weigh_first_try(Arena *arena, const Observation *observation,
                            const Knowledge *knowledge, Judgement *judgement)
{
    const Step *step = judgement->outcome.step;
    if (!step || !step->result.first_try ||
        (judgement->verdict != VERDICT_PASS && judgement->verdict != VERDICT_KNOWN))
        return;
    Step *first = ARENA_NEW(arena, Step);
    *first = step_first_try(step);
    Outcome outcome =
        outcome_make(arena, judgement->cell, &(Attempt){first, observation->first_output},
                     knowledge->diagnostics);
    if (!outcome_is_failure(&outcome) || is_machine_error(judgement->expectation, &outcome) ||
        shows_shortage(knowledge, observation->first_output)) {
        judgement->reason = arena_printf(
            arena, "%s, when run again alone; its first try had lacked resources on a shared GPU",
            judgement->reason);
        return;
    }
    const char *alone = judgement->reason;
    judgement->failed_repeats++;
    judgement->repeats++;
    judgement->outcome = outcome;
    judgement->cause = judgement->fix = NULL;
    explain(judgement);
    decide(judgement, VERDICT_FLAKY,
           arena_printf(arena, "on a shared GPU it %s; when run again alone: %s",
                        describe_failure(arena, judgement), alone));
}

static const Expectation *if_failure(const Expectation *expectation)
{
    return expectation && (expectation->expected != EXPECT_WORKS || expectation->is_undefined)
               ? expectation
               : NULL;
}

Judgement *verdict_judge(Arena *arena, const Observation *observation, const Knowledge *knowledge,
                         GError **error)
{
    const Cell *cell = observation->cell;
    const Expectation *applying = NULL;
    if (!match_expectation(knowledge, cell, match_has_device(cell), &applying, error))
        return NULL;
    Judgement *judgement = ARENA_NEW(arena, Judgement);
    *judgement = (Judgement){.cell = cell,
                             .expectation = if_failure(applying),
                             .is_undefined = applying && applying->is_undefined};
    bool agreed = read_repeats(arena, observation, knowledge, judgement);
    explain(judgement);

    const Outcome *outcome = &judgement->outcome;
    const char *fault = match_machine_fault(judgement->expectation, outcome);
    if (is_machine_error(judgement->expectation, outcome))
        decide(judgement, VERDICT_ERROR, fault ? fault : outcome->summary);
    else if (outcome->kind == OUTCOME_SKIPPED)
        decide(judgement, VERDICT_SKIP, outcome->summary);
    else if (!agreed)
        judge_flaky(arena, judgement);
    else if (outcome_is_failure(outcome))
        judge_failure(arena, judgement);
    else
        judge_success(arena, judgement);

    if (judgement->verdict == VERDICT_NO_DEVICE &&
        match_expectation(knowledge, cell, true, &applying, NULL))
        judgement->on_device = if_failure(applying);
    /* The host plugin shares the host's memory, so most invalid programs work there. */
    else if (judgement->verdict == VERDICT_PASS && !applying &&
             cell->toolchain->device->kind == DEVICE_KIND_HOST)
        judgement->on_device = match_undefined(knowledge, cell);
    weigh_first_try(arena, observation, knowledge, judgement);
    weigh_predictions(arena, judgement);
    name_inherited(arena, judgement);
    name_unchecked(arena, judgement);
    return judgement;
}

bool verdict_is_surprise(Verdict verdict)
{
    return verdict >= VERDICT_FAIL && verdict <= VERDICT_FLAKY;
}
