#include "probe/exec_env.h"

#include <string.h>

#include "base/environment.h"
#include "base/files.h"
#include "base/list.h"
#include "base/process.h"
#include "base/text.h"
#include "probe/modules.h"

/* A container's first start may have to unpack its image. */
#define CONTAINER_SECONDS 300.0

/* A container's own messages may come before or after an answer. */
#define ANSWER_MARK "offcheck-answer: "

/* These would change how the container's command, or env, is itself found and loaded. */
static bool is_for_inside(const char *setting)
{
    return g_str_has_prefix(setting, "LD_") || g_str_has_prefix(setting, "PATH=");
}

Strings exec_env_host_settings(const ExecEnv *exec_env, Strings settings)
{
    g_autoptr(GPtrArray) outside = strings_new();
    strings_add_all(outside, exec_env->host_env);
    FOR_STRINGS (setting, settings)
        if (!exec_env->container || !is_for_inside(setting))
            environment_set_all(outside, (const char *[]){setting, NULL});
    return arena_strings(exec_env->arena, outside);
}

static bool stays_unset(const ExecEnv *exec_env, const char *setting)
{
    FOR_STRINGS (name, exec_env->unset)
        if (g_str_has_prefix(setting, name) && g_str_equal(setting + strlen(name), "="))
            return true;
    return false;
}

static void replace_strings(GPtrArray *list, const GPtrArray *with)
{
    g_ptr_array_set_size(list, 0);
    list->pdata[0] = NULL;
    strings_add_all(list, strings_view(with));
}

/* env would take a program with '=' in its path for one more setting. */
static const char *const shell_as_env[] = {
    "/bin/sh", "-c", "until [ \"$1\" = -- ]; do export \"$1\"; shift; done; shift; exec \"$@\"",
    "sh", NULL};

/* A container must hand the environment on, but its image may set variables over it. */
void exec_env_wrap(const ExecEnv *exec_env, GPtrArray *argv, GPtrArray *settings)
{
    if (!exec_env->container && !exec_env->unset[0])
        return;
    g_autoptr(GPtrArray) wrapped = strings_new();
    strings_add_all(wrapped, exec_env->container);
    strings_add(wrapped, "/usr/bin/env");
    FOR_STRINGS (name, exec_env->unset)
        strings_add_all(wrapped, (const char *[]){"-u", name, NULL});
    bool needs_shell = strchr(argv->pdata[0], '=') != NULL;
    strings_add_all(wrapped, needs_shell ? shell_as_env : NULL);

    g_autoptr(GPtrArray) outside = strings_new();
    strings_add_all(outside, exec_env->container ? exec_env->host_env : NULL);
    FOR_EACH (const char, setting, settings) {
        g_autofree char *name = g_strndup(setting, strcspn(setting, "="));
        bool is_unset_inside = g_strv_contains(exec_env->unset, name);
        if (!is_for_inside(setting))
            environment_set_all(outside, (const char *[]){setting, NULL});
        if ((exec_env->container || is_for_inside(setting) || is_unset_inside) &&
            !stays_unset(exec_env, setting))
            strings_add(wrapped, setting);
    }
    if (needs_shell)
        strings_add(wrapped, "--");
    strings_add_all(wrapped, strings_view(argv));
    replace_strings(argv, wrapped);
    replace_strings(settings, outside);
}

bool exec_env_output(const ExecEnv *exec_env, Strings argv, Strings settings, const char *folder,
                     double timeout, char **output)
{
    g_autoptr(GPtrArray) words = strings_new();
    g_autoptr(GPtrArray) env = strings_new();
    strings_add_all(words, argv);
    strings_add_all(env, settings);
    exec_env_wrap(exec_env, words, env);
    return ending_is_success(process_output((ProcessOptions){.argv = strings_view(words),
                                                             .settings = strings_view(env),
                                                             .folder = folder,
                                                             .timeout = timeout},
                                            output));
}

/* What a line of shell prints in the container, or NULL if it fails. Each is asked once. */
static const char *ask(const ExecEnv *exec_env, const char *line, const char *first,
                       const char *second)
{
    const char *key = arena_printf(exec_env->arena, "%s\n%s\n%s", line, first, second);
    void *known = NULL;
    if (g_hash_table_lookup_extended(exec_env->answers, key, NULL, &known))
        return known;

    g_autofree char *script =
        g_strdup_printf("answer=$(%s) && printf '\\n" ANSWER_MARK "%%s\\n' \"$answer\"", line);
    g_autofree char *output = NULL;
    exec_env_output(exec_env, (const char *[]){"/bin/sh", "-c", script, "sh", first, second, NULL},
                    exec_env->env, NULL, CONTAINER_SECONDS, &output);
    const char *mark = strstr(output, ANSWER_MARK);
    const char *rest = mark ? mark + strlen(ANSWER_MARK) : NULL;
    const char *answer =
        rest ? arena_printf(exec_env->arena, "%.*s", (int)strcspn(rest, "\n"), rest) : NULL;
    g_hash_table_insert(exec_env->answers, (char *)key, (char *)answer);
    return answer;
}

const char *exec_env_find_program(const ExecEnv *exec_env, const char *name,
                                  const char *search_path)
{
    if (exec_env->container)
        return ask(exec_env, "PATH=$2; command -v -- \"$1\"", name, search_path ? search_path : "");
    return arena_own(exec_env->arena, files_find_program(name, search_path), g_free);
}

const char *exec_env_resolve(const ExecEnv *exec_env, const char *path)
{
    if (exec_env->container)
        return ask(exec_env, "test -e \"$1\" && readlink -f -- \"$1\"", path, "");
    return arena_own(exec_env->arena, files_resolve(path), g_free);
}

bool exec_env_has_folder(const ExecEnv *exec_env, const char *path)
{
    return exec_env->container ? ask(exec_env, "test -d \"$1\"", path, "") != NULL
                               : files_is_folder(path);
}

/* Starts in a new folder of ours, and must be seen to have written there. */
static bool works_in(const ExecEnv *exec_env, const char *folder, char **output)
{
    g_autofree char *proof = g_build_filename(folder, "proof", NULL);
    exec_env_output(exec_env,
                    (const char *[]){"/bin/sh", "-c", "[ -d ../\"$0\" ] && : >proof",
                                     strrchr(folder, '/') + 1, NULL},
                    exec_env->env, folder, CONTAINER_SECONDS, output);
    return files_exist(proof);
}

bool exec_env_check_folder(const ExecEnv *exec_env, const char *folder, GError **error)
{
    if (!exec_env->container)
        return true;
    g_autofree char *nearest = g_canonicalize_filename(folder, NULL);
    while (!files_is_folder(nearest)) {
        g_autofree char *missing = g_steal_pointer(&nearest);
        nearest = g_path_get_dirname(missing);
    }
    /* If we cannot write there ourselves, that is reported later, where it matters. */
    g_autofree char *trial = g_build_filename(nearest, ".offcheck-XXXXXX", NULL);
    if (!g_mkdtemp(trial))
        return true;
    g_autofree char *output = NULL;
    bool works = works_in(exec_env, trial, &output);
    files_remove(trial);
    g_autofree char *said = text_last_lines(output, 1);
    return works || fail_lacking(error,
                                 "its container must start in the caller's working folder, and "
                                 "must mount %s writable at the same path%s%s",
                                 nearest, *said ? ": " : "", said);
}

static void take_variable(const char *name, const char *output, GPtrArray *env, GPtrArray *unset)
{
    g_autofree char *pattern = g_strdup_printf("^%s=(.*)$", name);
    g_autoptr(GRegex) line = text_pattern(pattern, NULL);
    g_autofree char *value = text_extract(line, output);
    environment_set(env, name, value ? value : "");
    if (!value && !strings_contain(unset, name))
        strings_add(unset, name);
}

/* The container's own search paths are the ones that the toolchain extends. */
static bool enter_container(ExecEnv *exec_env, const GPtrArray *words, GError **error)
{
    g_autoptr(GPtrArray) argv = strings_new();
    strings_add_all(argv, words_texts(exec_env->arena, words));
    exec_env->container = arena_strings(exec_env->arena, argv);
    strings_add(argv, "/usr/bin/env");
    g_autoptr(GPtrArray) marked = strings_new();
    strings_add_all(marked, exec_env->env);
    environment_set(marked, "OFFCHECK_HANDED_ON", "1");

    g_autofree char *output = NULL;
    Ending ending = process_output((ProcessOptions){.argv = strings_view(argv),
                                                    .settings = strings_view(marked),
                                                    .timeout = CONTAINER_SECONDS},
                                   &output);
    g_autofree char *how = ending_describe(ending);
    g_autofree char *said = text_last_lines(output, 1);
    if (!ending_is_success(ending))
        return fail_lacking(error, "its container does not work: %s: %s%s%s",
                            exec_env->container[0], how, *said ? ": " : "", said);
    if (!strstr(output, "OFFCHECK_HANDED_ON=1"))
        return fail_lacking(
            error, "its container must pass environment variables through, as that is how a "
                   "program is given its GPU");

    g_autoptr(GPtrArray) unset = strings_new();
    strings_add_all(unset, exec_env->unset);
    g_autoptr(GPtrArray) env = strings_new();
    strings_add_all(env, exec_env->env);
    take_variable("PATH", output, env, unset);
    take_variable("LD_LIBRARY_PATH", output, env, unset);
    exec_env->env = arena_strings(exec_env->arena, env);
    exec_env->unset = arena_strings(exec_env->arena, unset);
    return exec_env_check_folder(exec_env, files_temporary_parent(), error);
}

const ExecEnv *exec_env_enter(Arena *arena, const Toolchain *toolchain, GError **error)
{
    g_autoptr(GPtrArray) env = strings_new();
    g_autoptr(GPtrArray) unset = strings_new();
    if (toolchain->modules->len > 0 &&
        !modules_load(words_texts(arena, toolchain->modules), env, unset, error))
        return NULL;
    ExecEnv *exec_env = ARENA_NEW(arena, ExecEnv);
    *exec_env = (ExecEnv){.arena = arena,
                          .env = arena_strings(arena, env),
                          .unset = arena_strings(arena, unset),
                          .answers = arena_table(arena)};
    exec_env->host_env = exec_env->env;
    return toolchain->container->len == 0 || enter_container(exec_env, toolchain->container, error)
               ? exec_env
               : NULL;
}
