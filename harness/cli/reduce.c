#include "triage/reduce/reduce.h"
#include "cli/mistakes.h"
#include "store/folder.h"

static int seconds = 240;
static gboolean thorough;
static char *good;

static const GOptionEntry own_options[] = {
    {"time", 0, 0, G_OPTION_ARG_INT, &seconds,
     "Stop shrinking after this long, and keep the best so far (default 240)", "SECONDS"},
    {"good", 0, 0, G_OPTION_ARG_FILENAME, &good,
     "For a regression: keep a change only if the cell still works with this toolchain",
     "TOOLCHAIN"},
    {"thorough", 0, 0, G_OPTION_ARG_NONE, &thorough,
     "Also run all of cvise's own passes, which remove single tokens and take far longer", NULL},
    {0},
};

static void check(const Options *options G_GNUC_UNUSED, GError **mistakes)
{
    if (seconds < 1)
        mistakes_add(mistakes, "--time must be at least 1 second");
}

static bool reduce(Arena *arena, const Options *options, int *status G_GNUC_UNUSED, GError **error)
{
    Reduction reduction = {.out = options->out,
                           .good = good,
                           .seconds = seconds,
                           .jobs = (guint)options->jobs,
                           .thorough = thorough};
    return folder_check_free(options->out, error) &&
           (reduction.subject = failing_cell_open(arena, options->operands[0], options->operands[1],
                                                  (Strings)options->roots, error)) &&
           reduce_run(arena, &reduction, error);
}

const Command command_reduce = {
    .name = "reduce",
    .operands = "RUN CELL --out DIR",
    .least = 2,
    .most = 2,
    .summary =
        "Shrink a failing cell's flags and sources to a small case that fails in the same way",
    .options = "root out jobs",
    .own_options = own_options,
    .needs_out = "name a new folder for the reduced case with --out DIR",
    .makes_folder = true,
    .check = check,
    .run = reduce,
};
