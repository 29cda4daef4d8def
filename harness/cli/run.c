#include "base/files.h"
#include "base/list.h"
#include "cli/provision.h"
#include "exec/scheduler.h"
#include "report/console.h"
#include "store/folder.h"

static bool select_cells(Arena *arena, const Options *options, Selection *selection, GError **error)
{
    selection->repeats = (guint)options->repeats;
    selection->catalog = catalog_load(arena, (Strings)options->roots, error);
    if (!selection->catalog)
        return false;
    selection->cases = catalog_select_cases(arena, selection->catalog, (Strings)options->cases,
                                            (Strings)options->tags, error);
    if (!selection->cases || (options->out && !folder_check_free(options->out, error)))
        return false;
    selection->installations = provision_toolchains(arena, selection->catalog, options, error);
    return selection->installations != NULL;
}

/* A tie must not wait until the night's work is done. */
static bool check_ties(const Plan *plan, const Knowledge *knowledge, GError **error)
{
    const Expectation *winner = NULL;
    FOR_EACH (const Cell, cell, plan->cells)
        if (!match_expectation(knowledge, cell, match_has_device(cell), &winner, error))
            return false;
    return true;
}

static char *make_folder(const char *out, GError **error)
{
    if (!out)
        return folder_make_default(error);
    /* Asked again, as a set-up may have taken minutes. */
    return folder_check_free(out, error) && files_make_folder(out, error) ? g_strdup(out) : NULL;
}

static int execute(Arena *arena, const Options *options, const Selection *selection, Run *run,
                   GError **error)
{
    const Knowledge *knowledge = &selection->catalog->knowledge;
    g_autoptr(Journal) journal = journal_create(run->folder, error);
    if (!journal || !folder_fill(run, selection, error) || !journal_write_plan(journal, run, error))
        return EXIT_MACHINE;

    /* Whatever stops the steps, what was observed until then is still reported. */
    SchedulerOptions scheduling = {(guint)options->jobs, knowledge->diagnostics, console_progress};
    GError **later_error = scheduler_run(arena, run, journal, &scheduling, error) ? error : NULL;
    const Report *report = report_make(arena, run, knowledge, later_error);
    return report ? command_deliver(report, run->folder, later_error) : EXIT_MACHINE;
}

static int run(Arena *arena, const Options *options, GError **error)
{
    Selection selection;
    Plan plan;
    if (!select_cells(arena, options, &selection, error) ||
        !planner_plan(arena, &selection, &plan, error) ||
        !check_ties(&plan, &selection.catalog->knowledge, error))
        return EXIT_USAGE;
    g_autofree char *folder = make_folder(options->out, error);
    if (!folder)
        return EXIT_USAGE;

    Run *new_run = folder_new_run(arena, folder, &selection);
    new_run->plan = plan;
    new_run->require_device = options->require_device;
    new_run->no_skip = options->no_skip;
    return execute(arena, options, &selection, new_run, error);
}

const Command command_run = {
    .name = "run",
    .summary = "Build and run the cases, and judge each cell",
    .options = "toolchain case tag root out jobs arch repeat require-device no-skip setup yes",
    .run = run,
};
