#include "run/lifecycle.h"

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "exec/scheduler.h"
#include "report/console.h"
#include "report/products.h"
#include "store/folder.h"
#include "store/replay.h"
#include "store/resume.h"

void lifecycle_clear(Lifecycle *life)
{
    g_clear_pointer(&life->journal, journal_close);
}

bool lifecycle_reopen(Lifecycle *life, GError **error)
{
    const char *out = life->request.out;
    if (!life->request.resume || !files_exist(arena_printf(life->arena, "%s/" JOURNAL_FILE, out)))
        return true;
    life->folder = files_absolute(life->arena, NULL, out);
    life->journal = journal_reopen(out, error);
    if (!life->journal)
        return false;
    g_autoptr(GError) cause = NULL;
    life->run = replay_run(life->arena, out, &cause);
    if (life->run)
        return !json_object_get(life->run->request, "merged") ||
               fail(error,
                    "%s was merged from several runs; resume each of those, or repeat the command "
                    "with --slurm",
                    out);
    /* It was stopped before it had a plan, so nothing has run. */
    return error_is(cause, ERROR_LACKING) ? journal_clear(life->journal, error)
                                          : fail_from(error, &cause);
}

/* Two expectations that tie are an error, which must not wait until all steps have run. */

static bool check_ties(const Plan *plan, const Knowledge *knowledge, GError **error)
{
    const Expectation *winner = NULL;
    FOR_EACH (const Cell, cell, plan->cells)
        if (!match_expectation(knowledge, cell, match_has_device(cell), &winner, error))
            return false;
    return true;
}

Run *lifecycle_plan(const Lifecycle *life, const Selection *selection, GError **error)
{
    Run *run = folder_new_run(life->arena, selection);
    request_record(&life->request, run);
    return planner_plan(life->arena, selection, &run->plan, error) &&
                   check_ties(&run->plan, &selection->catalog->knowledge, error)
               ? run
               : NULL;
}

bool lifecycle_copy_selection(const Run *run, const void *source, GError **error)
{
    return folder_fill(run, source, error);
}

bool lifecycle_begin(Lifecycle *life, Run *planned, FolderFiller *fill, const void *source,
                     GError **error)
{
    if (!life->folder && !(life->folder = folder_make(life->arena, life->request.out, error)))
        return false;
    planned->folder = life->folder;
    if (life->run)
        return resume_take_over(life->run, planned, life->journal, error);
    if (!life->journal && !(life->journal = journal_create(life->folder, error)))
        return false;
    life->run = planned;
    return fill(planned, source, error) && journal_write_plan(life->journal, planned, error);
}

static void announce_set_aside(const Run *run)
{
    enum { WIDTH = 120 };
    const GPtrArray *toolchains = run->plan.toolchains;
    g_autoptr(GPtrArray) names = strings_new();
    if (!run->complete && toolchains->len > 0)
        facts_add_set_aside(toolchains->pdata[toolchains->len - 1], names);
    g_autofree char *all = strings_join(names, ", ");
    g_autofree char *shown = text_shorten(all, WIDTH);
    if (names->len > 0)
        notice("compilers and programs will not inherit these environment variables: %s", shown);
}

static bool went_wrong(const Run *run, const Step *step, const void *knowledge)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Observation) observation = observation_read(run, step->cell);
    const Judgement *judgement = verdict_judge(arena, observation, knowledge, NULL);
    return judgement &&
           (judgement->verdict == VERDICT_FAIL || judgement->verdict == VERDICT_CHANGED ||
            judgement->verdict == VERDICT_ERROR);
}

static void announce_retries(const Run *run)
{
    guint count = 0;
    FOR_EACH (const Step, step, run->plan.steps)
        count += step->result.first_try != NULL;
    if (count > 0)
        notice("%u cell%s went wrong on a shared GPU, and ran again alone; the output of each "
               "first try is in logs/*.shared",
               count, text_plural(count));
}

/* The scheduler counts a step as settled when it reports it, so a trial needs a listener too. */
static void ignore_progress(guint settled G_GNUC_UNUSED, guint total G_GNUC_UNUSED,
                            const Step *latest G_GNUC_UNUSED)
{
}

static bool run_steps(const Lifecycle *life, const Knowledge *knowledge, GError **error)
{
    Run *run = life->run;
    /* A step that fails on a shared GPU runs again, which would hide what --repeat looks for. */
    bool may_share = life->mode == RUN_WHOLE && json_get_integer(run->request, "repeats") <= 1;
    SchedulerOptions options = {
        .jobs = life->request.jobs ? life->request.jobs : scheduler_default_jobs(),
        .diagnostics = knowledge->diagnostics,
        .progress = life->mode == RUN_TRIAL ? ignore_progress : console_progress,
        .went_wrong = may_share ? went_wrong : NULL,
        .context = knowledge,
        .builds_only = life->mode == RUN_BUILDS_ONLY};
    match_mark_hangs(knowledge, &run->plan);
    if (run->no_faults)
        match_mark_faults(knowledge, &run->plan);
    FOR_EACH (Step, step, run->plan.steps)
        if (step->kind == STEP_RUN && life->hangs_after)
            step->hangs_after = life->hangs_after;
    return run->complete || scheduler_run(life->arena, run, life->journal, &options, error);
}

bool lifecycle_finish(Lifecycle *life, const Knowledge *knowledge, GError **error)
{
    if (life->mode == RUN_WHOLE)
        announce_set_aside(life->run);
    bool ran = run_steps(life, knowledge, error);
    announce_retries(life->run);
    life->report = report_make(life->arena, life->run, knowledge, ran ? error : NULL);
    if (life->report && life->mode == RUN_WHOLE && life->run->complete && !life->request.keep)
        products_remove(life->report);
    return ran && life->report;
}

/* The copies of the cases were not synced, so a power failure may have left some blank. */
static bool restore_copies(const Run *stored, const Run *planned, const Selection *selection,
                           GError **error)
{
    return stored == planned || stored->complete || !json_equal(stored->inputs, planned->inputs) ||
           folder_fill(stored, selection, error);
}

bool lifecycle_run(Arena *arena, const RunRequest *request, const Report **report, GError **error)
{
    g_auto(Lifecycle) life = {.arena = arena, .request = *request};
    if (!lifecycle_reopen(&life, error) || (!life.run && !request_check_new(request, error)))
        return false;
    if (life.run)
        life.request = request_recall(arena, life.run, request);

    Selection selection;
    /* The folder is checked before a set-up that may take minutes, and again when it is made. */
    if (!request_select_cases(arena, &life.request, &selection, error) ||
        (!life.folder && request->out && !folder_check_free(request->out, error)) ||
        !request_select_toolchains(arena, &life.request, &selection, error))
        return false;
    Run *planned = lifecycle_plan(&life, &selection, error);
    bool done = planned &&
                lifecycle_begin(&life, planned, lifecycle_copy_selection, &selection, error) &&
                restore_copies(life.run, planned, &selection, error) &&
                lifecycle_finish(&life, &selection.catalog->knowledge, error);
    *report = life.report;
    return done;
}
