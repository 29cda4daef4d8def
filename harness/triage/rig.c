#include "triage/rig.h"

#include <string.h>

#include "base/files.h"
#include "base/list.h"
#include "base/signals.h"
#include "exec/scheduler.h"
#include "store/folder.h"

Case *rig_narrow(Arena *arena, const Case *reproducer, guint combination, const Axis *axis,
                 const AxisValue *value)
{
    Case *narrowed = ARENA_NEW(arena, Case);
    *narrowed = *reproducer;
    narrowed->axes = (Axes){arena_list(arena), arena_list(arena), 1, 0};
    FOR_EACH (const Axis, whole, reproducer->axes.list) {
        Axis *single = ARENA_NEW(arena, Axis);
        *single = (Axis){whole->name, whole->at, arena_list(arena), 1};
        list_add(single->values, whole == axis ? value : axis_value(whole, combination));
        list_add(narrowed->axes.list, single);
    }
    return narrowed;
}

static void keep_quiet(guint settled G_GNUC_UNUSED, guint total G_GNUC_UNUSED,
                       const Step *latest G_GNUC_UNUSED)
{
}

static GPtrArray *list_of(Arena *arena, const void *item)
{
    GPtrArray *list = arena_list(arena);
    list_add(list, item);
    return list;
}

static const Report *observe(Arena *arena, const Rig *rig, const Case *reproducer,
                             const char *folder, GError **error)
{
    const Knowledge *knowledge = &rig->catalog->knowledge;
    GPtrArray *installations = list_of(arena, rig->installation);
    if (rig->second)
        list_add(installations, rig->second);
    Selection selection = {.catalog = rig->catalog,
                           .cases = list_of(arena, reproducer),
                           .installations = installations,
                           .repeats = rig->repeats};
    Run *run = folder_new_run(arena, &selection);
    run->roots = rig->roots ? rig->roots : run->roots;
    json_object_set_new(run->request, "repeats", json_integer(rig->repeats));
    if (!planner_plan(arena, &selection, &run->plan, error) ||
        !(run->folder = folder_make(arena, folder, error)))
        return NULL;

    g_autoptr(Journal) journal = journal_create(run->folder, error);
    SchedulerOptions options = {
        .jobs = 1, .diagnostics = knowledge->diagnostics, .progress = keep_quiet};
    bool done = journal && folder_fill(run, &selection, error) &&
                journal_write_plan(journal, run, error) &&
                scheduler_run(arena, run, journal, &options, error) &&
                (!signals_interruption() || fail(error, "interrupted"));
    return done ? report_make(arena, run, knowledge, error) : NULL;
}

const Report *rig_run(Arena *arena, const Rig *rig, const Case *reproducer, const char *folder,
                      GError **error)
{
    const Report *report = observe(arena, rig, reproducer, folder, error);
    return report && report_write(report, report->run->folder, error) ? report : NULL;
}

static guint count_warnings(const Run *run, const Step *step)
{
    g_autofree char *output = step->kind == STEP_COMPILE ? run_read_output(run, step) : NULL;
    guint count = 0;
    for (const char *at = output; at && (at = strcasestr(at, "warning:")); at++)
        count++;
    return count;
}

static const Outcome *read_outcome(Arena *arena, const Report *report)
{
    Outcome *outcome = ARENA_NEW(arena, Outcome);
    outcome->symptom = symptom_of(arena, report->run, report->judgements->pdata[0]);
    FOR_EACH (const Step, step, report->run->plan.steps) {
        outcome->warnings += count_warnings(report->run, step);
        outcome->seconds = MAX(outcome->seconds, step->result.ending.seconds);
    }
    return outcome;
}

const Outcome *rig_try(Arena *arena, const Rig *rig, const Case *narrowed, const char *keep,
                       GError **error)
{
    g_autofree char *scratch = keep ? NULL : files_make_temporary(error);
    if (!keep && !scratch)
        return NULL;
    const Report *report = keep ? rig_run(arena, rig, narrowed, keep, error)
                                : observe(arena, rig, narrowed, scratch, error);
    const Outcome *outcome = report ? read_outcome(arena, report) : NULL;
    if (scratch)
        files_remove(scratch);
    return outcome;
}
