#include "triage/runner.h"

#include <string.h>

#include "base/files.h"
#include "base/list.h"
#include "base/signals.h"
#include "probe/emulation.h"
#include "run/lifecycle.h"
#include "triage/swap.h"
#include "triage/wildcards.h"

/* Warnings about unused things are ignored, as most reductions cause some. Group 1 is the message.
 */
#define WARNING "(?i)\\b(warning:(?!.*(?:unused|not used)).*)"
#define ERROR                                                                                      \
    "(?i)\\b((?:error ?:|undefined (?:reference|symbol)|unresolved symbol|multiple definition).*)"

bool runner_emulate(Arena *arena, Installation *installation, GError **error)
{
    if (installation->facts.can_emulate)
        return emulation_install(arena, installation, error);
    notice("the software device cannot run %s's kernels, so that toolchain runs without --emulate",
           installation->facts.name);
    return true;
}

Case *runner_narrow(Arena *arena, const Case *reproducer, guint combination, const Axis *axis,
                    const AxisValue *value)
{
    Case *narrowed = ARENA_NEW(arena, Case);
    *narrowed = *reproducer;
    narrowed->axes = (Axes){arena_list(arena), arena_list(arena), 1, 0};
    FOR_EACH (const Axis, whole, reproducer->axes.list) {
        Axis *single = ARENA_NEW(arena, Axis);
        *single = (Axis){whole->name, whole->at, arena_list(arena), 1, whole->values};
        list_add(single->values, whole == axis ? value : axis_value(whole, combination));
        list_add(narrowed->axes.list, single);
    }
    return narrowed;
}

static GPtrArray *list_of(Arena *arena, const void *item)
{
    GPtrArray *list = arena_list(arena);
    list_add(list, item);
    return list;
}

static const Report *observe(Arena *arena, const Runner *runner, const Case *reproducer,
                             const char *folder, GError **error)
{
    GPtrArray *installations = list_of(arena, runner->installation);
    if (runner->second)
        list_add(installations, runner->second);
    Selection selection = {.catalog = runner->catalog,
                           .cases = list_of(arena, reproducer),
                           .installations = installations,
                           .repeats = runner->repeats};
    RunRequest request = {.toolchains.emulate = runner->installation->facts.emulates,
                          .out = folder,
                          .jobs = runner->jobs,
                          .repeats = runner->repeats};
    g_auto(Lifecycle) life = {arena, request, RUN_TRIAL, .hangs_after = runner->hangs_after};
    Run *run = lifecycle_plan(&life, &selection, error);
    if (run && runner->roots)
        run->roots = runner->roots;
    if (!run || !lifecycle_begin(&life, run, lifecycle_copy_selection, &selection, error))
        return NULL;

    const GPtrArray *keys = runner->objects ? objects_restore(arena, runner->objects, run) : NULL;
    if (!lifecycle_finish(&life, &runner->catalog->knowledge, error))
        return NULL;
    if (keys)
        objects_keep(arena, runner->objects, run, keys);
    return signals_check(error) ? life.report : NULL;
}

const Report *runner_run(Arena *arena, const Runner *runner, const Case *reproducer,
                         const char *folder, GError **error)
{
    const Report *report = observe(arena, runner, reproducer, folder, error);
    return report && report_write(report, report->run->folder, error) ? report : NULL;
}

static void add_messages(Arena *arena, const char *pattern, const char *output, GPtrArray *messages)
{
    FOR_EACH (const char, message, swap_find_all(arena, pattern, output ? output : ""))
        list_add(messages, arena_own(arena, wildcards_pattern(message), g_free));
}

static GPtrArray *findings_in(Arena *arena, const Runner *runner, const char *output)
{
    GPtrArray *findings = arena_list(arena);
    const GPtrArray *matches =
        strstr(output, "offcheck-device:")
            ? diagnostics_match(arena, runner->catalog->knowledge.diagnostics, output, NULL)
            : NULL;
    for (guint i = 0; matches && i < matches->len; i++) {
        const DiagnosticMatch *match = matches->pdata[i];
        if (match->diagnostic->means == MEANS_FINDING || match->diagnostic->means == MEANS_HINT)
            list_add(findings,
                     arena_own(arena, wildcards_pattern(symptom_message_of(match)), g_free));
    }
    return findings;
}

static void read_runs(Arena *arena, const Report *report, TrialResult *result)
{
    result->outputs = arena_list(arena);
    FOR_EACH (const Step, step, report->run->plan.steps) {
        char *output = step->kind == STEP_RUN && step_is_over(step) && !step->result.withheld
                           ? run_read_output(report->run, step)
                           : NULL;
        if (output)
            list_add(result->outputs, arena_own(arena, output, g_free));
        if (step->kind == STEP_RUN)
            result->seconds = MAX(result->seconds, step->result.ending.seconds);
        result->launches += step->result.kernels.launches;
    }
}

static const TrialResult *read_result(Arena *arena, const Runner *runner, const Report *report)
{
    TrialResult *result = ARENA_NEW(arena, TrialResult);
    result->symptom = symptom_of(arena, report->run, report->judgements->pdata[0]);
    result->findings = findings_in(arena, runner, result->symptom->output);
    read_runs(arena, report, result);
    result->warnings = arena_list(arena);
    result->errors = arena_list(arena);
    FOR_EACH (const Step, step, report->run->plan.steps) {
        g_autofree char *output = step->kind != STEP_RUN && step_is_over(step)
                                      ? run_read_unmasked(report->run, step)
                                      : NULL;
        add_messages(arena, WARNING, step->kind == STEP_COMPILE ? output : NULL, result->warnings);
        add_messages(arena, ERROR, output, result->errors);
    }
    return result;
}

const TrialResult *runner_try(Arena *arena, const Runner *runner, const Case *narrowed,
                              const char *keep, GError **error)
{
    g_autofree char *scratch = keep ? NULL : files_make_temporary(error);
    if (!keep && !scratch)
        return NULL;
    const Report *report = keep ? runner_run(arena, runner, narrowed, keep, error)
                                : observe(arena, runner, narrowed, scratch, error);
    const TrialResult *result = report ? read_result(arena, runner, report) : NULL;
    if (scratch)
        files_remove(scratch);
    return result;
}

const TrialResult *runner_try_editable(Arena *arena, const Runner *runner,
                                       const EditableCase *editable, Sides side, double limit,
                                       GError **error)
{
    g_autofree char *folder = files_make_temporary(error);
    if (!folder)
        return NULL;
    Case *reproducer = editable_write(arena, editable, side, folder, error)
                           ? case_load(arena, runner->case_name, folder, error)
                           : NULL;
    if (reproducer && limit > 0)
        reproducer->run.timeout = MIN(reproducer->run.timeout, limit);
    const TrialResult *result =
        reproducer ? runner_try(arena, runner, reproducer, NULL, error) : NULL;
    files_remove(folder);
    return result;
}
