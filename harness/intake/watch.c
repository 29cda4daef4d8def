/* In the user's folder, only --build and --run are started: once each, and as they were given. All
 * else that must be seen is watched in a copy. */
#include "intake/watch.h"

#include <string.h>

#include "base/environment.h"
#include "base/files.h"
#include "base/list.h"
#include "base/ownership.h"
#include "base/signals.h"
#include "base/text.h"
#include "intake/compdb.h"
#include "intake/copy.h"
#include "intake/draft.h"
#include "intake/one_command.h"
#include "intake/quote.h"
#include "intake/sandbox.h"

/* A rule that keeps make's intermediate files. */
#define KEEP_INTERMEDIATES "--eval=.SECONDARY:"

/* Their exit status answers a question, and either answer may be the good one. */
#define QUESTION "^([efz]?grep|test|\\[|expr|which|pgrep|false)$"

#define SCRIPT "^(\\w{0,2}sh|env|time|timeout|ctest|python[\\d.]*)$"
#define SAYS_FAILED "\\b(?<![\\d:=] |[#=])FAIL(ED|URE)?\\b(?![:=]? *0)"

/* The user's own commands; each is NULL until it has run. */
typedef struct {
    const Trace *build, *run;
} UserTraces;

typedef struct {
    ObservedBuild found;
    UserTraces *given;
} BuildWatcher;

static BuildWatcher new_watcher(Arena *arena, const WatchRequest *request, UserTraces *given)
{
    return (BuildWatcher){{.arena = arena,
                           .request = request,
                           .build = build_new(arena, request->catalog),
                           .targets = arena_list(arena),
                           .gaps = arena_list(arena),
                           .settings = arena_list(arena),
                           .result = ARENA_NEW(arena, DraftedCase)},
                          given};
}

static void compare_with(BuildWatcher *watcher, const Trace *trace, Ending ending, bool ran)
{
    watcher->found.result->observed = trace;
    watcher->found.result->ending = ending;
    watcher->found.result->ran = ran;
}

static bool fail_with_output(const BuildWatcher *watcher, const Trace *trace, const char *what,
                             GError **error)
{
    g_autofree char *how = ending_describe(trace->ending);
    const char *quoted =
        quote_output(watcher->found.arena, watcher->found.request->catalog, trace->output);
    return fail(error, "%s. It ended with %s%s%s", what, how,
                *quoted ? ", and printed:\n" : ", and printed nothing", quoted);
}

/* Each folder in which the user's build worked, or that it gave to make. */
static GPtrArray *project_folders(const BuildWatcher *watcher)
{
    Arena *arena = watcher->found.arena;
    GPtrArray *named = arena_list(arena);
    FOR_EACH (const TracedCommand, traced, watcher->given->build->programs) {
        list_add(named, traced->folder);
        FOR_STRINGS (word, traced_is_build_tool(traced) ? traced->argv : NULL)
            if (strchr(word, '='))
                list_add(named, files_locate_folder(arena, traced->folder, strchr(word, '=') + 1));
    }
    FOR_EACH (const Action, action, watcher->found.build->actions)
        list_add(named, files_parent(arena, action->output));
    const char *here = files_locate_folder(arena, ".", ".");
    const CaseLayout *layout = layout_new(arena, watcher->found.request->installation, here);
    GPtrArray *folders = arena_list(arena);
    FOR_EACH (const char, folder, named)
        if (!strings_contain(folders, folder) && files_is_folder(folder) &&
            !layout_is_installed(layout, folder) && !files_below(folder, g_get_home_dir()) &&
            !files_below(folder, files_temporary_parent()))
            list_add(folders, folder);
    return folders;
}

/* Whether only shells and build tools stand between TRACED and the user's command. */
static bool is_users_step(const TracedCommand *traced)
{
    for (traced = traced->parent; traced; traced = traced->parent)
        if (!text_matches(SCRIPT, traced_name(traced)) && !traced_is_build_tool(traced) &&
            !ownership_has_mark(traced->program, "#!*"))
            return false;
    return true;
}

/* Notes what failed after the program had started, although the whole command exits 0. */
static void find_ignored_failure(Arena *arena, const Trace *trace, const ProgramLaunch *launch,
                                 DraftedCase *result)
{
    if (text_matches(SAYS_FAILED, trace->output))
        result->doubt = "its output says that something failed";
    FOR_EACH (const TracedCommand, traced, trace->programs) {
        if (traced->ending.kind != END_EXITED || traced->ending.code == 0 ||
            traced->started + traced->ending.seconds <= launch->command->started ||
            traced_descends_from(traced, launch->command) || !is_users_step(traced))
            continue;
        if (text_matches(QUESTION, traced_name(traced)))
            result->doubt =
                arena_printf(arena, "its %s exits %d", traced_name(traced), traced->ending.code);
        else
            result->ignored_checker = traced_name(traced);
    }
}

static bool take_run(BuildWatcher *watcher, const Trace *trace, GError **error)
{
    const ProgramLaunch *launch = launch_find_checked(watcher->found.build, trace->programs);
    if (!launch)
        return fail_with_output(watcher, trace,
                                "the --run command started no program that the build made", error);
    bool works = ending_is_success(launch->command->ending);
    compare_with(watcher, trace,
                 works || trace->ending.kind == END_TIMED_OUT ? trace->ending
                                                              : launch->command->ending,
                 true);
    if (works && !ending_is_success(trace->ending))
        list_add(watcher->found.gaps,
                 "The program worked, and a later step failed that is not in the case. Give both "
                 "in one shell command, such as --run './app && cmp out expected'.");
    else if (works)
        find_ignored_failure(watcher->found.arena, trace, launch, watcher->found.result);
    watcher->found.launch = launch;
    list_add(watcher->found.targets, launch->program);
    g_ptr_array_extend(watcher->found.targets,
                       launch_products(watcher->found.build, launch, trace->programs), NULL, NULL);
    return true;
}

static bool watch_given_run(BuildWatcher *watcher, GError **error)
{
    const WatchRequest *request = watcher->found.request;
    if (!watcher->given->run) {
        notice("watching the program: %s", request->run);
        TraceOptions options = {.argv = (const char *[]){"/bin/sh", "-c", request->run, NULL},
                                .env = request->env,
                                .timeout = request->timeout,
                                .with_files = true};
        watcher->given->run = trace_command(watcher->found.arena, &options, error);
    }
    return watcher->given->run && take_run(watcher, watcher->given->run, error);
}

/* Takes --run as it is written, for a program that was not built and so cannot be traced. */
static bool parse_run(BuildWatcher *watcher, const TracedCommand *command, GError **error)
{
    watcher->found.launch = launch_of_command(watcher->found.build, command);
    if (watcher->found.launch)
        list_add(watcher->found.targets, watcher->found.launch->program);
    list_add(watcher->found.gaps, "Your program was not started, so any input files that it opens "
                                  "by itself may be missing. Add them with --data.");
    return watcher->found.launch ||
           fail(error, "the --run command does not start the program that the build links; name it "
                       "as the link's -o does, or as ./a.out");
}

static const Action *last_program(const Build *build, guint *count)
{
    const Action *last = NULL;
    FOR_EACH (const Action, action, build->actions) {
        last = action_links_program(action) ? action : last;
        *count += last == action;
    }
    return last;
}

static const TracedCommand *plain_start(const BuildWatcher *watcher, const Action *program)
{
    Arena *arena = watcher->found.arena;
    const char *way = files_relative(arena, files_locate_folder(arena, ".", "."), program->output);
    g_autofree char *word = text_quote(arena_printf(arena, "./%s", way));
    return launch_parse(arena, word, watcher->found.request->env, NULL);
}

/* Of a program that was not watched to its end, only a start by the build shows how it ends. */
static void compare_with_build(BuildWatcher *watcher, const TracedCommand *command)
{
    compare_with(watcher, command->parent ? watcher->given->build : NULL, command->ending,
                 command->parent != NULL);
}

/* Starts COMMAND in a copy, to see which files it opens. */
static bool watch_in_copy(BuildWatcher *watcher, const TracedCommand *command, GError **error)
{
    Arena *arena = watcher->found.arena;
    if (!sandbox_is_available()) {
        notice("not starting the program, because this Linux kernel has no Landlock to protect "
               "your files from it; give --run to start it in your folder");
        compare_with_build(watcher, command);
        return parse_run(watcher, command, error);
    }
    g_autofree char *shown = text_command(command->argv);
    notice("watching the program in a copy of the project: %s", shown);
    g_autoptr(GPtrArray) argv = strings_new();
    const char *const with_input[] = {"/bin/sh", "-c", "exec \"$@\" <\"$0\"", command->input, NULL};
    strings_add_all(argv, command->input ? with_input : NULL);
    strings_add_all(argv, command->argv);
    TraceOptions options = {.argv = strings_view(argv),
                            .env = command->env,
                            .folder = command->folder,
                            .timeout = watcher->found.request->timeout,
                            .with_files = true};
    const ProjectCopy *copy = copy_make(arena, project_folders(watcher), PRODUCTS_KEPT, error);
    const Trace *trace = copy ? copy_trace(arena, copy, options, error) : NULL;
    if (!trace || !take_run(watcher, trace, error))
        return false;
    if (trace->was_hindered) {
        list_add(watcher->found.gaps,
                 "The program tried to write outside the copy of the project, which was blocked, "
                 "so what it does after that was not seen. Give --run to start it in your folder.");
        compare_with_build(watcher, command);
    }
    return true;
}

/* With no --run: as the build itself last started it, or else with no arguments. */
static bool choose_run(BuildWatcher *watcher, GError **error)
{
    guint count = 0;
    const Trace *built = watcher->given->build;
    const Action *program = last_program(watcher->found.build, &count);
    if (!program) {
        g_ptr_array_extend(watcher->found.targets, watcher->found.build->actions, NULL, NULL);
        return true;
    }
    if (count > 1)
        notice("the build links %u programs; the case runs the last one, unless you choose another "
               "with --run",
               count);
    if (!built)
        return parse_run(watcher, plain_start(watcher, program), error);
    const ProgramLaunch *earlier = launch_find(watcher->found.build, built->programs, false);
    return watch_in_copy(watcher,
                         earlier && earlier->program == program ? earlier->command
                                                                : plain_start(watcher, program),
                         error);
}

static void take_failed_build(BuildWatcher *watcher, const Action *failed)
{
    const WatchRequest *request = watcher->found.request;
    watcher->found.result->ending = failed->command->ending;
    list_add(watcher->found.targets, failed);
    if (!request->run)
        return;
    const TracedCommand *command =
        launch_parse(watcher->found.arena, request->run, request->env, NULL);
    if (command && parse_run(watcher, command, NULL))
        return;
    g_ptr_array_set_size(watcher->found.gaps, 0);
    list_add(watcher->found.gaps, "The case leaves out the --run command, because the build failed "
                                  "before that could be watched.");
}

/* The watcher's build has its actions. How it went is always taken from the user's own. */
static bool follow_build(BuildWatcher *watcher, GError **error)
{
    const Trace *built = watcher->given->build;
    const char *run = watcher->found.request->run;
    compare_with(watcher, built, built->ending, false);
    const Action *failed = build_failed_action(watcher->found.build);
    if (failed) {
        take_failed_build(watcher, failed);
        return true;
    }
    const ProgramLaunch *failed_run =
        run ? NULL : launch_find(watcher->found.build, built->programs, true);
    if (failed_run)
        return watch_in_copy(watcher, failed_run->command, error);
    if (!ending_is_success(built->ending))
        return fail_with_output(watcher, built,
                                "no case was made, because the build did not fail in a compiler, "
                                "an archiver or a program that it built",
                                error);
    if (watcher->found.build->actions->len == 0)
        return fail_with_output(watcher, built,
                                "the build compiled nothing; clean the project first, or give a "
                                "command such as --build 'make clean all'",
                                error);
    return run ? watch_given_run(watcher, error) : choose_run(watcher, error);
}

/* The first word that is a path, and not of something installed or a launcher's input. */
static const char *program_in(Arena *arena, const TracedCommand *command)
{
    FOR_STRINGS (word, command ? command->argv : NULL) {
        const char *path = files_locate(arena, command->folder, word);
        if (strchr(word, '/') && !g_str_has_prefix(path, "/usr/") &&
            (!files_exist(path) || g_file_test(path, G_FILE_TEST_IS_EXECUTABLE)))
            return path;
    }
    return NULL;
}

static bool read_database(BuildWatcher *watcher, GError **error)
{
    const WatchRequest *request = watcher->found.request;
    const TracedCommand *command = request->run ? launch_parse(watcher->found.arena, request->run,
                                                               watcher->found.request->env, error)
                                                : NULL;
    CompileDatabase database = {request->database, request->main,
                                program_in(watcher->found.arena, command), request->link_flags};
    if ((request->run && !command) || !compdb_read(watcher->found.build, &database, error))
        return false;
    if (!command)
        return choose_run(watcher, error);
    return database.program && files_exist(database.program) ? watch_given_run(watcher, error)
                                                             : parse_run(watcher, command, error);
}

static bool read_command(BuildWatcher *watcher, GError **error)
{
    const WatchRequest *request = watcher->found.request;
    if (!one_command_read(watcher->found.build, request->command, request->env,
                          watcher->found.settings, error))
        return false;
    if (!request->run)
        return choose_run(watcher, error);
    const TracedCommand *command =
        launch_parse(watcher->found.arena, request->run, request->env, error);
    return command && parse_run(watcher, command, error);
}

/* Whether the user's build skipped what was up to date, so that a second one may show more. */
static bool may_show_more(const BuildWatcher *watcher, bool is_drafted)
{
    const CaseLayout *layout = watcher->found.result->layout;
    if (signals_interruption() || (layout ? !layout->is_partial : is_drafted))
        return false;
    FOR_EACH (const TracedCommand, traced, watcher->given->build->programs)
        if (traced_is_build_tool(traced))
            return true;
    return false;
}

/* Gives AGAIN the actions of the build in a copy of FIRST's project. */
static const Trace *build_in_copy(BuildWatcher *again, const BuildWatcher *first,
                                  ProductPolicy products, GError **error)
{
    Arena *arena = again->found.arena;
    const WatchRequest *request = again->found.request;
    const char *flags = g_environ_getenv((char **)request->env, "MAKEFLAGS");
    g_autoptr(GPtrArray) env = strings_new();
    strings_add_all(env, request->env);
    environment_set(env, "MAKEFLAGS",
                    arena_printf(arena, KEEP_INTERMEDIATES " %s", flags ? flags : ""));
    /* Its cache lies outside the sandbox. */
    environment_set(env, "CCACHE_DISABLE", "1");
    TraceOptions options = {.argv = (const char *[]){"/bin/sh", "-c", request->build, NULL},
                            .env = strings_view(env)};
    const ProjectCopy *copy = copy_make(arena, project_folders(first), products, error);
    const Trace *trace = copy ? copy_trace(arena, copy, options, error) : NULL;
    if (trace) {
        build_add_traced(again->found.build, trace->programs);
        again->found.rebuilt = copy->root;
    }
    return trace;
}

/* Whether AGAIN's build, with its TRACE, got as far as the user's. One that fails later, as when it
 * installs, will do if it is clear which program is meant. */
static bool is_faithful(const BuildWatcher *again, const BuildWatcher *first, const Trace *trace)
{
    const Trace *built = first->given->build;
    Build *build = again->found.build;
    if (!build_failed_action(build) != !build_failed_action(first->found.build))
        return false;
    if (build_failed_action(build) || ending_is_success(trace->ending))
        return true;
    return again->found.request->run || launch_find(build, built->programs, false);
}

/* The case from a second build, or NULL. A project may come with binaries that it cannot make
 * again; so if it does not build without its products, they are only made to look old. */
static const DraftedCase *watch_second_build(const BuildWatcher *first, GError **error)
{
    if (!sandbox_is_available()) {
        notice(
            "not rebuilding in a copy, because this Linux kernel has no Landlock to protect your "
            "files; clean the project first, or give a command such as --build 'make clean all'");
        return NULL;
    }
    notice("the build skipped or removed some files, so it is being watched again in a copy of the "
           "project");
    for (ProductPolicy products = PRODUCTS_LEFT_OUT; products <= PRODUCTS_AGED; products++) {
        BuildWatcher again = new_watcher(first->found.arena, first->found.request, first->given);
        g_clear_error(error);
        const Trace *trace = build_in_copy(&again, first, products, error);
        if (!trace)
            return NULL;
        if (!is_faithful(&again, first, trace))
            fail_with_output(first, trace,
                             "the build behaves differently in a copy; clean the project first, or "
                             "give a command such as --build 'make clean all'",
                             error);
        else if (follow_build(&again, error) && draft_case(&again.found, error))
            return again.found.result;
        else if (ending_is_success(trace->ending))
            return NULL;
    }
    return NULL;
}

const DraftedCase *watch_project(Arena *arena, const WatchRequest *request, GError **error)
{
    UserTraces given = {0};
    BuildWatcher watcher = new_watcher(arena, request, &given);
    if (!request->build)
        return (request->database ? read_database : read_command)(&watcher, error) &&
                       draft_case(&watcher.found, error)
                   ? watcher.found.result
                   : NULL;
    notice("watching the build: %s", request->build);
    TraceOptions options = {.argv = (const char *[]){"/bin/sh", "-c", request->build, NULL},
                            .env = request->env};
    if (!(given.build = trace_command(arena, &options, error)))
        return NULL;
    build_add_traced(watcher.found.build, given.build->programs);

    g_autoptr(GError) cause = NULL;
    g_autoptr(GError) second_cause = NULL;
    bool is_drafted = follow_build(&watcher, &cause) && draft_case(&watcher.found, &cause);
    const DraftedCase *second =
        may_show_more(&watcher, is_drafted) ? watch_second_build(&watcher, &second_cause) : NULL;
    if (second)
        return second;
    if (!is_drafted || (second_cause && signals_interruption())) {
        fail_from(error, second_cause ? &second_cause : &cause);
        return NULL;
    }
    if (second_cause)
        notice("using only the first build, because the second gave no case: %s",
               second_cause->message);
    return watcher.found.result;
}
