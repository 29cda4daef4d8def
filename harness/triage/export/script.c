#include "triage/export/script.h"

#include <errno.h>
#include <string.h>

#include "base/environment.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "plan/needs.h"
#include "triage/export/conditions.h"
#include "triage/export/like_host.h"
#include "triage/export/prelude.h"
#include "triage/export/shell.h"

enum { FLAKY_ROUNDS = 10 };

#define QUIET "{ set +x; } 2>/dev/null\n"

typedef struct {
    PathMap *path_map;
    Arena *arena;
    GString *body, *commands;
    GPtrArray *exported; /* settings that no command need repeat */
    const char *folder;  /* where the script is, if steps have folders of their own */
    const char *checks;  /* for the prelude; NULL if that makes them all */
    size_t set_up;       /* how much of the body goes before any command */
} ScriptWriter;

GPtrArray *script_inherited(Arena *arena, const ToolchainFacts *facts)
{
    GPtrArray *settings = arena_list(arena);
    FOR_JSON_TEXTS (name, value, facts->environment)
        if (value && !strchr(value, '/') && !g_str_has_suffix(name, "PATH") &&
            !g_str_has_suffix(name, "_VISIBLE_DEVICES") && text_matches("^[A-Z_]\\w*\\z", name))
            list_add(settings, arena_printf(arena, "%s=%s", name, value));
    return settings;
}

GPtrArray *script_builds_until(Arena *arena, const Cell *cell, const Step *last)
{
    GPtrArray *steps = arena_list(arena);
    FOR_EACH (const Step, step, cell->builds) {
        list_add(steps, step);
        if (step == last)
            break;
    }
    return steps;
}

/* With one of its runs. */
static GPtrArray *steps_of(Arena *arena, const Cell *cell)
{
    GPtrArray *steps = script_builds_until(arena, cell, NULL);
    if (cell->runs->len > 0)
        list_add(steps, cell->runs->pdata[0]);
    return steps;
}

static void add_line(ScriptWriter *writer, const char *line)
{
    g_string_append_printf(writer->body, "%s\n", line);
    g_string_append_printf(writer->commands, "%s\n", line);
}

/* PATH is exported once: it does not harm the run steps, and would clutter each build command. */
static bool is_shared_by(const GPtrArray *steps, const char *setting)
{
    FOR_EACH (const Step, step, steps)
        if (!g_strv_contains(step->env, setting) &&
            !(step->kind == STEP_RUN && g_str_has_prefix(setting, "PATH=")))
            return false;
    return !g_str_has_prefix(setting, "LD_");
}

static void export_setting(ScriptWriter *writer, const char *setting)
{
    list_add(writer->exported, setting);
    add_line(writer,
             arena_printf(writer->arena, "export %s", path_map_setting(writer->path_map, setting)));
}

static void name_container(ScriptWriter *writer)
{
    const char *words = path_map_container(writer->path_map);
    g_string_append_printf(writer->commands, "set -- %s\n", words);
    g_string_append_printf(writer->body,
                           "\n# Commands run in this container. To use another, pass its command "
                           "as arguments; for none, pass 'env'.\n"
                           "[ $# -gt 0 ] || set -- %s\n",
                           words);
}

/* With JUDGES, the script will ask whether the program worked. */
static ScriptWriter begin(PathMap *path_map, const GPtrArray *steps, bool judges)
{
    Arena *arena = path_map->arena;
    ScriptWriter writer = {
        path_map, arena, g_string_new(""), g_string_new(""), arena_list(arena), "", NULL, 0};
    FOR_EACH (const char, setting,
              script_inherited(arena, path_map->subject->judgement->cell->toolchain))
        export_setting(&writer, setting);
    FOR_EACH (const char, setting, path_map->settings)
        export_setting(&writer, setting);
    FOR_STRINGS (setting, ((const Step *)steps->pdata[0])->env)
        if (is_shared_by(steps, setting))
            export_setting(&writer, setting);
    if (path_map->container)
        name_container(&writer);
    writer.set_up = writer.body->len;
    g_string_append_printf(writer.body, "%s\nset -x\n", judges ? like_host_function(path_map) : "");
    return writer;
}

static Script finish(ScriptWriter *writer, const char *purpose)
{
    PathMap *path_map = writer->path_map;
    GString *text = g_string_new("#!/bin/sh\n");
    const char *heading =
        arena_printf(writer->arena, "%s\n\n%s", path_map->subject->judgement->cell->title, purpose);
    shell_comment(text, privacy_text(writer->arena, path_map->privacy, heading, NULL));
    if (text_matches(" \\$(CC|CXX|FC)\\b", writer->body->str))
        g_string_append(text, "# shellcheck disable=SC2086 # a compiler may be several words\n");
    const char *checks = writer->checks ? writer->checks : prelude_checks(path_map);
    /* A container may start only with the body's settings, as when a module brings it. */
    if (path_map->container)
        g_string_insert(writer->body, (gssize)writer->set_up, checks);
    prelude_wrap(path_map, path_map->container ? "" : checks, writer->body->str, text);
    g_string_free(writer->body, TRUE);
    return (Script){arena_own(writer->arena, g_string_free(text, FALSE), g_free),
                    arena_own(writer->arena, g_string_free(writer->commands, FALSE), g_free),
                    path_map};
}

static void enter_folder(ScriptWriter *writer, const Step *step)
{
    Arena *arena = writer->arena;
    if (writer->path_map->flat || g_str_equal(writer->folder, step->folder))
        return;
    writer->folder = step->folder;
    g_autofree char *folder =
        shell_word(arena_printf(arena, EXPANDED("$work") "/%s", step->folder));
    add_line(writer, arena_printf(arena, "mkdir -p %s; cd %s", folder, folder));
    if (!step->seed)
        return;
    g_autofree char *seed = shell_word(arena_printf(arena, RUN_FOLDER "/cases/%s/.", step->seed));
    add_line(writer, arena_printf(arena, "cp -R %s .", seed));
}

/* Which GPU the scheduler chose is of no use elsewhere. */
static const char *command_line(ScriptWriter *writer, const Step *step)
{
    GPtrArray *words = arena_list(writer->arena);
    enter_folder(writer, step);
    FOR_STRINGS (setting, step->env) {
        const char *word = strings_contain(writer->exported, setting)
                               ? NULL
                               : path_map_setting(writer->path_map, setting);
        if (word)
            list_add(words, word);
    }
    FOR_STRINGS (setting, step->result.added_env)
        if (!strstr(setting, "_VISIBLE_DEVICES="))
            list_add(words, path_map_setting(writer->path_map, setting));
    if (condition_needs_device_trace(step))
        list_add(words, "OFFCHECK_DEVICE_TRACE=1");
    list_add(words, path_map_command(writer->path_map, &step->command));
    return arena_own(writer->arena, strings_join(words, " "), g_free);
}

/* Adds STEPS from FIRST up to, but without, LAST. */
static void add_steps(ScriptWriter *writer, const GPtrArray *steps, guint first, guint last)
{
    for (guint i = first; i < last; i++) {
        const Step *step = steps->pdata[i];
        add_line(writer, command_line(writer, step));
    }
}

/* A hang that follows a known line was cut short in the run, and can be here too. */
static const char *time_limit(const ScriptWriter *writer, const Step *step, bool hangs)
{
    enum { LEAST_SECONDS = 5 };
    double seconds = MIN(step->timeout, 2 * step->result.ending.seconds + LEAST_SECONDS);
    if (hangs)
        return arena_printf(writer->arena, "timeout -k 5 %.10g env ",
                            seconds < step->timeout ? (double)(long)seconds : step->timeout);
    /* In the foreground it still gets a Control-C. */
    return step->kind == STEP_RUN
               ? arena_printf(writer->arena, "timeout --foreground -k 5 %.10g env ", step->timeout)
               : "";
}

/* Leaves its status in $status, and its output in ATTEMPT_LOG. */
static void add_attempt(ScriptWriter *writer, const Step *step, const char *command, bool hangs)
{
    const char *limit = time_limit(writer, step, hangs);
    g_string_append_printf(writer->commands, "%s%s\n", hangs ? limit : "", command);
    g_string_append_printf(writer->body,
                           "status=0\n%s%s </dev/null >" ATTEMPT_LOG " 2>&1 || status=$?\n" QUIET
                           "cat " ATTEMPT_LOG "\n",
                           limit, command);
}

static void add_failing_step(ScriptWriter *writer, const Step *step)
{
    const FailingCell *subject = writer->path_map->subject;
    bool is_flaky = subject->judgement->verdict == VERDICT_FLAKY;
    const char *command = command_line(writer, step);
    if (is_flaky)
        g_string_append_printf(writer->body,
                               "# It does not fail every time.\nfor _ in $(seq %u); do\n",
                               subject->symptom->repeats * FLAKY_ROUNDS);
    add_attempt(writer, step, command, subject->symptom->kind == OUTCOME_TIMEOUT);
    g_string_append_printf(writer->body, "if %s; then\n    conclude 0 'The failure shows.'\nfi\n%s",
                           condition_failure(writer->path_map), is_flaky ? "done\n" : "");
    writer->checks = prelude_checks(writer->path_map);
}

static void add_demand(ScriptWriter *writer, const char *condition, const char *otherwise)
{
    g_string_append_printf(writer->body, "{ %s; } ||\n    %s\n", condition, otherwise);
}

/* If the failing command works, the later steps must work too. The report leaves these out. */
static void add_rest(ScriptWriter *writer, const GPtrArray *steps, guint first)
{
    const Step *last = steps->pdata[steps->len - 1];
    size_t listed = writer->commands->len;
    g_string_append(writer->body, "\n# That command works here. Does the rest?\n");
    gssize start = (gssize)writer->body->len;
    g_string_append(writer->body, "set -x\n");
    add_steps(writer, steps, first, steps->len - 1);
    add_attempt(writer, last, command_line(writer, last), false);
    add_demand(writer, condition_success(writer->arena, last),
               "give_up \"The reported failure does not show, but a later command fails (status "
               "$status).\"");
    g_string_insert(writer->body, start, prelude_checks(writer->path_map));
    g_string_truncate(writer->commands, listed);
}

static void add_all_clear(ScriptWriter *writer, const FailingCell *subject)
{
    const Judgement *judgement = subject->judgement;
    const Step *last = judgement->outcome.step;
    bool takes_device = subject->symptom->had_device && !judgement->cell->on_host &&
                        judgement->outcome.placement != RAN_NO_KERNELS;
    if (takes_device && condition_tells_placement(last))
        add_demand(writer, condition_on_device(writer->arena, last),
                   "give_up 'The failure needs a device, and the kernels did not run on one.'");
    g_string_append(writer->body,
                    takes_device && !condition_tells_placement(last)
                        ? "give_up 'The program works, but nothing shows that it used a device.'\n"
                        : "conclude 1 'The failure does not show: the program works.'\n");
}

Script script_repro(PathMap *path_map)
{
    Arena *arena = path_map->arena;
    const FailingCell *subject = path_map->subject;
    const Cell *cell = subject->judgement->cell;
    const GPtrArray *steps = steps_of(arena, cell);
    guint failing = steps->len - 1;
    g_ptr_array_find((GPtrArray *)steps, subject->judgement->outcome.step, &failing);
    const Step *step = subject->judgement->outcome.step;
    path_map->keeps_ptx = cell->runs->len > 0;
    ScriptWriter writer = begin(path_map, steps, true);
    if (subject->symptom->kind == OUTCOME_HOST_FALLBACK && subject->control &&
        subject->control->outcome.kind == OUTCOME_WORKING)
        g_string_append(writer.body,
                        "# With no device every kernel runs on the host, so first check that the "
                        "control reaches one.\n"
                        "sh \"$here/" CONTROL_FILE "\" \"$@\" >" ATTEMPT_LOG " 2>&1 ||\n"
                        "    { cat " ATTEMPT_LOG
                        "; give_up 'The control does not reach a device here.'; }\n");
    add_steps(&writer, steps, 0, failing);
    add_failing_step(&writer, step);
    add_demand(&writer, condition_success(arena, step),
               "give_up \"It fails in another way (status $status).\"");
    if (failing + 1 < steps->len)
        add_rest(&writer, steps, failing + 1);
    add_all_clear(&writer, subject);
    PathMap *unused = path_map_new(arena, subject, path_map->privacy, path_map->flat);
    return finish(&writer,
                  arena_printf(arena,
                               "Exits 0 if it %s\n"
                               "Exits 1 if the program works, and 2 for anything else.%s",
                               path_map_output(unused, subject->symptom->summary),
                               subject->judgement->outcome.emulated
                                   ? "\nIt was seen on a software device, and not on a GPU."
                                   : ""));
}

Script script_control(PathMap *path_map)
{
    const Judgement *control = path_map->subject->control;
    const GPtrArray *steps = steps_of(path_map->arena, control->cell);
    const Step *last = steps->pdata[steps->len - 1];
    path_map->keeps_ptx = control->cell->runs->len > 0;
    ScriptWriter writer = begin(path_map, steps, true);
    add_steps(&writer, steps, 0, steps->len - 1);
    add_attempt(&writer, last, command_line(&writer, last), false);
    add_demand(&writer, condition_success(path_map->arena, last),
               "conclude 1 'The control fails.'");
    if (control->outcome.kind == OUTCOME_WORKING && control->outcome.ran &&
        placement_reached_device(control->outcome.placement) && condition_tells_placement(last))
        add_demand(&writer, condition_on_device(path_map->arena, last),
                   "conclude 1 'The control does not reach a device.'");
    g_string_append(writer.body, "conclude 0 'The control works.'\n");
    return finish(&writer, "This is the control: the most similar build that is expected to work. "
                           "Exits 0 if it does.");
}

Script script_instead(PathMap *path_map, const Step *step, Strings argv)
{
    ScriptWriter writer =
        begin(path_map, steps_of(path_map->arena, path_map->subject->judgement->cell), false);
    g_string_append(writer.body, QUIET);
    Step other = *step;
    other.command.launcher = NULL;
    other.command.program = argv[0];
    other.command.arguments = argv + 1;
    add_line(&writer, command_line(&writer, &other));
    g_string_append(writer.body, "conclude 0 '' >/dev/null\n");
    return finish(&writer, "");
}

static Step with_folder_on_path(Arena *arena, const Step *step, const char *folder)
{
    Step other = *step;
    g_autoptr(GPtrArray) env = strings_new();
    strings_add_all(env, step->command.env);
    environment_extend_path(env, "PATH", folder, NULL);
    other.command.env = arena_strings(arena, env);
    return other;
}

Script script_wrapped_build(PathMap *path_map, const GPtrArray *steps, const char *folder,
                            const char *wrapper)
{
    ScriptWriter writer = begin(path_map, steps, false);
    g_string_append(writer.body, QUIET "set +e\ntrap - EXIT\n");
    FOR_STRINGS (name, path_map_compiler_names)
        g_string_append_printf(writer.body, "%s=\"%s $%s\"\n", name, wrapper, name);
    FOR_EACH (const Step, step, steps) {
        /* A command in a container has a PATH of its own. */
        Step wrapped =
            path_map->container ? with_folder_on_path(path_map->arena, step, folder) : *step;
        add_line(&writer, arena_printf(path_map->arena, "timeout -k 5 %.10g env %s", step->timeout,
                                       command_line(&writer, &wrapped)));
    }
    g_string_append(writer.body, "exit 0\n");
    return finish(&writer, "");
}

Ending script_run(const Script *script, const char *folder, Strings settings, const char **output)
{
    Arena *arena = script->path_map->arena;
    const Cell *cell = script->path_map->subject->judgement->cell;
    g_autoptr(GPtrArray) all = strings_new();
    FOR_STRINGS (name, path_map_compiler_names)
        strings_add(all, arena_printf(arena, "%s=", name));
    FOR_EACH (const MappedRuntime, placed, script->path_map->runtimes)
        strings_add(all, arena_printf(arena, "%s=%s", placed->variable, placed->folder));
    strings_add(all, EMULATE_VARIABLE);
    facts_add_set_aside(cell->toolchain, all);
    strings_add_all(all, settings);
    ProcessOptions options = {
        .argv = (const char *[]){"sh", arena_printf(arena, "%s/script.sh", folder), NULL},
        .settings = strings_view(all),
        .folder = "/"};
    FOR_EACH (const Step, step, steps_of(arena, cell))
        options.timeout += step->timeout * FLAKY_ROUNDS;
    *output = "";
    if (!files_write(options.argv[1], script->text, strlen(script->text), NULL))
        return (Ending){.kind = END_UNOBSERVED, .code = errno};
    char *text = NULL;
    Ending ending = process_output(options, &text);
    *output = arena_own(arena, text, g_free);
    return ending;
}
