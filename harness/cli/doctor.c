#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "cli/command.h"
#include "diagnose/compare.h"
#include "diagnose/ranks.h"
#include "probe/enter.h"
#include "report/console.h"
#include "report/diagnosis.h"

#define DEFAULT_LAUNCHER "mpirun -n 1"

static char *launcher_option;

static json_t *view_to_json(const ProcessView *view)
{
    return json_pack("{so so sO so so sO}", "node", json_text(view->node), "rank",
                     view->rank < 0 ? json_null() : json_integer(view->rank), "environment",
                     view->environment, "cpus", json_text(view->cpus), "gpus",
                     view->gpus ? json_texts(view->gpus) : json_null(), "file", view->file);
}

static int deliver(Arena *arena, const Options *options, const char *launcher,
                   const ProcessView *direct, const GPtrArray *ranks)
{
    Comparison comparison = compare_views(arena, direct, ranks);
    json_t *views = json_array();
    FOR_EACH (const ProcessView, rank, ranks)
        json_array_append_new(views, view_to_json(rank));
    g_autoptr(json_t) document = json_pack(
        "{so so so so}", "launcher", json_text(launcher), "direct", view_to_json(direct), "ranks",
        views, "other_differences", json_texts(arena_strings(arena, comparison.differences)));
    if (!options->json) {
        diagnosis_print_file(direct->file);
        console_print("%s: %u rank%s\n", launcher, ranks->len, text_plural(ranks->len));
        FOR_EACH (const char, difference, comparison.differences)
            console_print("    %s\n", difference);
    }
    const char *none = arena_printf(
        arena, "No finding%s.%s",
        json_array_size(json_object_get(direct->file, "unseen")) ? " in what could be read" : "",
        direct->uses_a_runtime ? ""
                               : " The program does not load an OpenMP runtime when it starts.");
    return (int)diagnosis_deliver(comparison.findings, document, options->json, none);
}

/* Starts again under exec, so that the launcher and the variables are the toolchain's. */
static bool doctor_under_exec(Arena *arena, const Options *options, int *status, GError **error)
{
    ActiveToolchain entered;
    if (!command_enter(arena, options, &entered, error))
        return false;
    g_autoptr(GPtrArray) argv = strings_new();
    strings_add_all(
        argv, (const char *[]){files_self(), "doctor", options->json ? "--json" : NULL, NULL});
    strings_add_all(argv,
                    launcher_option ? (const char *[]){"--launcher", launcher_option, NULL} : NULL);
    strings_add(argv, "--");
    strings_add_all(argv, (Strings)options->operands);
    enter_command(&entered, strings_view(argv));
    *status = EXIT_USAGE;
    return true;
}

static bool doctor(Arena *arena, const Options *options, int *status, GError **error)
{
    if (options->toolchains || options->roots || options->emulate)
        return doctor_under_exec(arena, options, status, error);
    const char *launcher = launcher_option ? launcher_option : DEFAULT_LAUNCHER;
    const char *program = options->operands[0];
    g_auto(GStrv) words = NULL;
    g_autoptr(GError) cause = NULL;
    if (!g_shell_parse_argv(launcher, NULL, &words, &cause))
        return fail(error, "--launcher: %s", cause->message);
    const ProcessView *direct = ranks_observe_direct(arena, (Strings)options->operands, error);
    const GPtrArray *ranks = direct ? ranks_observe(arena, (Strings)words, program, error) : NULL;
    if (!ranks)
        return false;
    *status = deliver(arena, options, launcher, direct, ranks);
    return true;
}

const Command command_doctor = {
    .name = "doctor",
    .operands = "-- PROGRAM [ARG]...",
    .least = 1,
    .most = G_MAXUINT,
    .program = PROGRAM_FIRST,
    .summary = "Show how mpirun or srun changes the libraries, variables, CPUs and GPUs that a "
               "program gets",
    .options = "json toolchain root emulate",
    .own_options =
        (const GOptionEntry[]){{"launcher", 0, 0, G_OPTION_ARG_FILENAME, &launcher_option,
                                "The launcher and its options (default: " DEFAULT_LAUNCHER ")",
                                "CMD"},
                               {0}},
    .run = doctor,
};

static bool report_rank(Arena *arena G_GNUC_UNUSED, const Options *options,
                        int *status G_GNUC_UNUSED, GError **error)
{
    return ranks_report(options->operands[0], options->operands[1], error);
}

/* What doctor has the launcher start in the program's place. */
const Command command_report_rank = {
    .name = "report-rank",
    .operands = "FOLDER PROGRAM",
    .least = 2,
    .most = 2,
    .options = "",
    .run = report_rank,
};
