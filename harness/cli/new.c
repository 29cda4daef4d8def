#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "cli/mistakes.h"
#include "intake/comparison.h"
#include "intake/launch.h"
#include "intake/new_case.h"
#include "intake/quote.h"
#include "report/console.h"

static char *title, *run_command, *model_name, *build_command, *database, *main_source;
static GStrv without, data;
static GStrv statuses[SIGN_COUNT], outputs[SIGN_COUNT], ignored;
static gboolean like_host;
static char *tolerance;
static int timeout = DEFAULT_TIMEOUT;

static const GOptionEntry own_options[] = {
    {"build", 0, 0, G_OPTION_ARG_FILENAME, &build_command,
     "Run this build command, such as 'make -j4', and record what it compiles and links",
     "COMMAND"},
    {"compile-commands", 0, 0, G_OPTION_ARG_FILENAME, &database,
     "Read the compiles from this compile_commands.json; give the link flags after --", "FILE"},
    {"main", 0, 0, G_OPTION_ARG_FILENAME, &main_source,
     "With --compile-commands, use this main program if there are several", "SOURCE"},
    {"data", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &data,
     "Also copy this file or folder into the case (repeatable)", "PATH"},
    {"timeout", 0, 0, G_OPTION_ARG_INT, &timeout,
     "Stop the program after this many seconds (default: 60)", "SECONDS"},
    {"title", 0, 0, G_OPTION_ARG_FILENAME, &title, "Give the case this title (default: its name)",
     "TEXT"},
    {"run", 0, 0, G_OPTION_ARG_FILENAME, &run_command,
     "Start the program with this command, such as 'OMP_NUM_THREADS=2 mpirun -n 2 ./app input'",
     "COMMAND"},
    {"without", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &without,
     "Also try the case without this flag or variable, for comparison (repeatable)", "FLAG"},
    {"like-host", 0, 0, G_OPTION_ARG_NONE, &like_host,
     "Fail if the output differs from that of a build without offloading", NULL},
    {"tolerance", 0, 0, G_OPTION_ARG_FILENAME, &tolerance,
     "With --like-host, let real numbers differ by this much (default: " HOST_OUTPUT_TOLERANCE ")",
     "RELATIVE[,ABSOLUTE]"},
    {"ignore-output", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &ignored,
     "With --like-host, do not compare lines that match this (repeatable)", "REGEX"},
    {"fail-output", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &outputs[SIGN_FAIL],
     "Fail if the output matches this, whatever the exit status (repeatable)", "REGEX"},
    {"pass-output", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &outputs[SIGN_PASS],
     "Fail unless the output matches this; if repeated, any one will do", "REGEX"},
    {"pass-exit", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &statuses[SIGN_PASS],
     "Count this exit status as success, like 0 (repeatable)", "N"},
    {"model", 0, 0, G_OPTION_ARG_FILENAME, &model_name,
     "Use the toolchain's flags for openmp or openacc; with none, keep your own offload flags "
     "(default: detected from your flags)",
     "MODEL"},
    {0},
};

/* Prints "offcheck COMMAND", the roots, and then WORDS. */
static void print_command(const NewCase *new_case, const char *label, const char *command,
                          Strings words)
{
    g_autoptr(GPtrArray) argv = strings_new();
    g_autoptr(GPtrArray) seen = strings_new();
    g_autofree char *out = files_resolve(new_case->root);
    strings_add(seen, out);
    FOR_STRINGS (root, new_case->roots) {
        g_autofree char *real = files_resolve(root);
        if (real && !strings_contain(seen, real))
            strings_add_all(argv, (const char *[]){"--root", root, NULL});
        strings_add(seen, real ? real : root);
    }
    strings_add_all(argv, (const char *[]){"--root", new_case->root, NULL});
    strings_add_all(argv, words);
    g_autofree char *shown = text_command(strings_view(argv));
    console_print("%s offcheck %s %s\n", label, command, shown);
}

/* Says how to run the case: with the CHOSEN toolchain, or if that is NULL with the one that LINE
 * fits. */
static void print_run(const NewCase *new_case, const Installation *chosen, const CommandLine *line)
{
    g_autofree char *names = strings_join(line->toolchains, ", ");
    if (!chosen && line->toolchains->len > 1)
        notice("several toolchains have a compiler called %s; use one of these as NAME: %s",
               line->compiler, names);
    if (!chosen && line->toolchains->len == 0)
        notice("no toolchain has the compiler %s; write a toolchain file for it (see "
               "docs/toolchains.md), or use one that 'offcheck toolchains' lists as NAME",
               line->compiler);
    const char *name = chosen ? chosen->facts.name : line->toolchains->len == 1 ? names : "NAME";
    g_autoptr(GPtrArray) words = strings_new();
    strings_add_all(words, (const char *[]){"--case", new_case->name, "--toolchain", name, NULL});
    Strings inherited = new_case->activation ? new_case->activation->archs : NULL;
    const char *const typed[] = {line->arch, NULL};
    FOR_STRINGS (arch, line->arch ? typed : inherited)
        strings_add_all(words, (const char *[]){"--arch", arch, NULL});
    if (chosen ? chosen->facts.emulates : new_case->toolchain.emulate)
        strings_add(words, "--emulate");
    print_command(new_case, "Next:", "run", strings_view(words));
}

static void print_contents(const NewCase *new_case, const DraftedCase *watched)
{
    const CaseLayout *layout = watched->layout;
    console_print("Wrote %s: %u file%s, %u compile%s, model %s.\n", new_case->folder,
                  layout->files->len, text_plural(layout->files->len), watched->compiles,
                  text_plural(watched->compiles), model_names[watched->line.model]);
    g_autofree char *installed = strings_join(layout->installed, ", ");
    if (*installed)
        console_print("These are not copied, and must be installed wherever the case runs: %s\n",
                      installed);
    if (layout->remarks->len > 0)
        console_print("Notes:\n");
    FOR_EACH (const char, remark, layout->remarks)
        console_print("    %s\n", remark);
}

static void print_output(Arena *arena, const NewCase *new_case, const char *whose,
                         const char *output)
{
    g_auto(GStrv) lines = g_strsplit(quote_output(arena, new_case->catalog, output), "\n", -1);
    FOR_STRINGS (line, lines)
        if (*line)
            console_print("    %s: %s\n", whose, line);
}

/* What to tell the user about a case that behaves as the project did. */
static const char *conclusion(Arena *arena, const DraftedCase *watched, const Symptom *seen)
{
    if (seen->kind == OUTCOME_HOST_FALLBACK)
        return "The project's program exits with the same status, which hides that failure. If its "
               "kernels are meant to run on the host, set on_host: true under run in case.yaml.";
    if (seen->mismatch)
        return "That is the same failure as the project's. If that line only gives a time or a "
               "device's name, leave it out with --ignore-output.";
    if (symptom_fails(seen))
        return "That is the same failure as the project's.";
    if (watched->doubt)
        return arena_printf(arena,
                            "The project's --run exits 0 too, but %s. If that is the failure, "
                            "change the command so that it exits with an error there.",
                            watched->doubt);
    if (watched->lacks_device_code && placement_reached_device(seen->placement))
        return "The project's program exits 0 too, but its build made no device code, so its "
               "kernels ran on the host. The case uses the toolchain's offload flags; add them to "
               "your own build.";
    bool has_kernels = seen->ran && seen->placement != RAN_NO_KERNELS &&
                       (watched->line.model != MODEL_NONE || seen->placement != RAN_UNKNOWN);
    if (has_kernels && !placement_reached_device(seen->placement))
        return "The project works too. But no kernel was seen on a device, so it may still fail on "
               "a GPU. Try it on a GPU node, or with --emulate.";
    if (like_host || outputs[SIGN_FAIL] || outputs[SIGN_PASS] || !seen->ran)
        return "The project works too, so there is no failure to triage.";
    return "The project works too, so there is no failure to triage. Only the exit status was "
           "checked; to catch a wrong answer, give --like-host or --fail-output.";
}

static bool print_comparison(Arena *arena, const NewCase *new_case, const DraftedCase *watched,
                             const Conventions *conventions, const Symptom *seen)
{
    if (!watched->observed) {
        console_print("The project's own program was not watched to its end, so there is nothing "
                      "to compare the case with.\n");
        return true;
    }
    if (comparison_is_same(watched, conventions, seen)) {
        console_print("%s\n", conclusion(arena, watched, seen));
        return true;
    }
    g_autofree char *theirs = comparison_describe_project(watched, conventions);
    console_print("That is NOT what the project does: it %s.\n", theirs);
    print_output(arena, new_case, "project", watched->observed->output);
    print_output(arena, new_case, "case", seen->output);
    if (!text_matches("^(C|POSIX|en)(\\b|_)", launch_locale(new_case->env)))
        console_print("If only the language of the messages differs, try again with LC_ALL=C.\n");
    return false;
}

static void print_next(const NewCase *new_case, const char *run, const Cell *cell, bool fails)
{
    bool emulates = cell->toolchain->emulates;
    g_autofree char *shown =
        text_command((const char *[]){fails ? "reduce" : "show", run, cell->id, NULL});
    if (fails)
        print_command(
            new_case, "Next:", "bisect",
            (const char *[]){cell->id, "TOOLCHAIN...", emulates ? "--emulate" : NULL, NULL});
    console_print("%s offcheck %s%s\n", fails ? "     " : "Next:", shown,
                  fails ? " --out DIR" : "");
}

static bool try_case(Arena *arena, const NewCase *new_case, const Installation *installation,
                     const DraftedCase *watched, int *status, GError **error)
{
    const char *folder = NULL;
    const Report *report = new_case_run(arena, new_case, installation, &folder, error);
    if (!report)
        return false;
    const Judgement *last = report->judgements->pdata[report->judgements->len - 1];
    const Symptom *seen = symptom_of(arena, report->run, last);
    console_print(
        "With %s, the case %s%s\n", installation->facts.name,
        symptom_fails(seen) || symptom_works(seen) ? "" : "gives no result: ", seen->summary);
    const Step *step = last->outcome.step;
    bool is_same =
        print_comparison(arena, new_case, watched, step ? step->conventions : NULL, seen);
    print_next(new_case, folder, last->cell, is_same && symptom_fails(seen));
    *status = is_same ? EXIT_FINE : EXIT_SURPRISE;
    return true;
}

static json_t *given_conventions(Arena *arena)
{
    json_t *conventions =
        json_own(arena, conventions_json((const Strings *)statuses, (const Strings *)outputs));
    if (like_host)
        json_object_set_new(conventions, HOST_OUTPUT_KEY,
                            host_output_json(NULL, tolerance, (Strings)ignored));
    return conventions;
}

static bool make_case(Arena *arena, const Options *options, int *status, GError **error)
{
    NewCase new_case = {.name = options->operands[0],
                        .root = options->out,
                        .given_roots = (Strings)options->roots,
                        .without = (Strings)without,
                        .conventions = given_conventions(arena),
                        .toolchain = command_toolchain_request(options),
                        .jobs = (guint)options->jobs};
    Strings words = (Strings)options->operands + 1;
    Model model = model_name ? (Model)strings_index(model_names, model_name) : MODEL_NONE;
    WatchRequest request = {.title = title && *title ? title : new_case.name,
                            .build = build_command,
                            .database = database,
                            .command = build_command || database ? NULL : words,
                            .run = run_command,
                            .main = main_source,
                            .link_flags = words,
                            .data = (Strings)data,
                            .model = model_name ? &model : NULL,
                            .timeout = timeout};
    const DraftedCase *watched = new_case_begin(arena, &new_case, error)
                                     ? new_case_watch(arena, &new_case, &request, error)
                                     : NULL;
    if (!watched)
        return false;
    print_contents(&new_case, watched);
    if (!request.command) {
        const Installation *installation =
            request.installation ? request.installation
                                 : new_case_find_toolchain(arena, &new_case, &watched->line);
        if (installation)
            return try_case(arena, &new_case, installation, watched, status, error);
        console_print(
            "The case was not run, because no toolchain on this machine has the compiler %s.\n",
            watched->line.compiler);
    }
    print_run(&new_case, request.installation, &watched->line);
    return true;
}

static void check_patterns(const char *option, GStrv patterns, GError **mistakes)
{
    FOR_STRINGS (text, patterns) {
        g_autoptr(GError) cause = NULL;
        g_autoptr(GRegex) pattern = text_pattern(text, &cause);
        if (!pattern)
            mistakes_add(mistakes, "%s: %s", option, cause->message);
    }
}

static void check_conventions(GError **mistakes)
{
    check_patterns("--fail-output", outputs[SIGN_FAIL], mistakes);
    check_patterns("--pass-output", outputs[SIGN_PASS], mistakes);
    check_patterns("--ignore-output", ignored, mistakes);
    FOR_STRINGS (status, statuses[SIGN_PASS])
        if (!g_ascii_string_to_signed(status, 10, G_MININT, G_MAXINT, NULL, NULL))
            mistakes_add(mistakes, "--pass-exit: '%s' is not an exit status", status);
    if ((tolerance || ignored) && !like_host)
        mistakes_add(mistakes, "--tolerance and --ignore-output need --like-host");
    if (tolerance && !host_output_parse_tolerance(tolerance, &(HostOutput){0}))
        mistakes_add(mistakes,
                     "--tolerance %s: give a relative tolerance below 1, such as 1e-5, and "
                     "optionally an absolute one, as in 1e-5,1e-12",
                     tolerance);
}

static void check(const Options *options, GError **mistakes)
{
    check_conventions(mistakes);
    bool has_words = options->operands && options->operands[0] && options->operands[1];
    if ((build_command != NULL) + (database != NULL) + (has_words && !database) != 1)
        mistakes_add(mistakes, "give exactly one of these: --build COMMAND, --compile-commands "
                               "FILE, or a compiler command after --");
    if (build_command && g_str_has_suffix(build_command, ".json") && files_exist(build_command))
        mistakes_add(mistakes, "--build takes a command; for %s, use --compile-commands",
                     build_command);
    if (main_source && !database)
        mistakes_add(mistakes, "--main needs --compile-commands");
    FOR_STRINGS (path, data)
        if (!files_exist(path))
            mistakes_add(mistakes, "--data %s: there is no such file or folder", path);
    if (timeout < 1)
        mistakes_add(mistakes, "--timeout must be at least 1");
    if (model_name && strings_index(model_names, model_name) < 0)
        mistakes_add(mistakes, "--model must be openmp, openacc or none, not '%s'", model_name);
}

const Command command_new = {
    .name = "new",
    .operands =
        "NAME --out ROOT (--build COMMAND | --compile-commands FILE | -- COMPILER ARGUMENT...)",
    .least = 1,
    .most = G_MAXUINT,
    .program = PROGRAM_SECOND,
    .summary = "Make a self-contained test case from your own build, or from one compiler command",
    .options = "root out toolchain emulate jobs",
    .own_options = own_options,
    .needs_out =
        "give --out ROOT; the case is written to ROOT/cases/NAME, and ROOT may be a new folder",
    .check = check,
    .run = make_case,
};
