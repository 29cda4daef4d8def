#include <string.h>

#include "base/list.h"
#include "base/secrets.h"
#include "cli/command.h"
#include "report/console.h"
#include "store/folder.h"
#include "triage/export/export.h"

static GStrv with_runs;
static gboolean no_check;

static const GOptionEntry own_options[] = {
    {"with", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &with_runs,
     "Also list the compiler versions that were tried in this run, or folder of runs (repeatable)",
     "RUN"},
    {"no-check", 0, 0, G_OPTION_ARG_NONE, &no_check,
     "Do not run repro.sh to check that it shows the failure", NULL},
    {0},
};

static bool export(Arena *arena, const Options *options, int *status G_GNUC_UNUSED, GError **error)
{
    if (!folder_check_free(options->out, error))
        return false;
    Export made = {.check = !no_check};
    made.subject = failing_cell_open(arena, options->operands[0], options->operands[1],
                                     (Strings)options->roots, error);
    if (!made.subject ||
        !(made.others = export_judge_others(arena, made.subject, (Strings)with_runs, error)) ||
        !export_write(arena, &made, options->out, error))
        return false;

    console_print("%s\n  %s\n", made.subject->judgement->cell->id, made.subject->symptom->summary);
    if (!made.compilers_say)
        notice("the run's compiler is not on this machine, so the report has no -v output");
    if (made.preprocessed.problem)
        notice("preprocessed source is missing: %s", made.preprocessed.problem);
    FOR_EACH (const char, path, made.outside->left)
        notice("the export refers to %s and has no copy of it, so it may not work elsewhere", path);
    if (strstr(made.repro.text, ":-" SECRET_MASK "}"))
        notice("the commands held a secret; " REPRO_FILE " takes it from a variable instead");
    if (made.checked)
        console_print("Ran a copy of " REPRO_FILE " in another folder: %s.\n", made.checked);
    console_print("The report is %s/REPORT.md. Read the folder over before you send it.\n",
                  options->out);
    return true;
}

const Command command_export = {
    .name = "export",
    .operands = "RUN CELL --out DIR",
    .least = 2,
    .most = 2,
    .summary = "Write one failure of a run as a bug report, with a script that reproduces it "
               "without offcheck",
    .options = "root out",
    .own_options = own_options,
    .needs_out = "name a new folder for the report with --out DIR",
    .makes_folder = true,
    .run = export,
};
