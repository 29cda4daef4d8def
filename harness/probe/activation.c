#include "probe/activation.h"

#include <string.h>

#include "base/environment.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "probe/cache.h"
#include "probe/wrappers.h"

/* The folders of the activations in force, as a search path. */
#define MARK "OFFCHECK_EXEC"
#define RECORD "activation.json"

/* Not passed on: the locale, and the module system's bookkeeping variables. */
#define NOT_HANDED_ON "^(LC_ALL|LOADEDMODULES|_LMFILES_)="

/* Not every *_PATH is one: CUDA_PATH is a single folder. */
#define SEARCH_PATH                                                                                \
    "^((C|MAN|INFO|PYTHON|MODULE)?PATH|\\w*(LIBRARY|INCLUDE|CONFIG|PREFIX|RUN)_PATH)$"

enum { DIGEST_LENGTH = 12 };

static const char *const change_names[] = {"set", "unset", "prepend", "append", NULL};

/* What make and CMake read, then the wrappers of Open MPI, MPICH and Intel MPI. */
static const char *const *const compiler_settings[LANGUAGE_COUNT] = {
    [LANGUAGE_C] = (const char *const[]){"CC", "OMPI_CC", "MPICH_CC", "I_MPI_CC", NULL},
    [LANGUAGE_CXX] = (const char *const[]){"CXX", "OMPI_CXX", "MPICH_CXX", "I_MPI_CXX", NULL},
    [LANGUAGE_FORTRAN] = (const char *const[]){"FC", "F77", "OMPI_FC", "MPICH_FC", "MPICH_F77",
                                               "I_MPI_FC", "I_MPI_F90", NULL}};

static void add_change(Arena *arena, Activation *activation, EnvChangeKind kind, const char *name,
                       const char *value)
{
    if (kind != ENV_SET && kind != ENV_UNSET && !*value)
        return;
    EnvChange *change = ARENA_NEW(arena, EnvChange);
    *change = (EnvChange){kind, arena_text(arena, name), arena_text(arena, value)};
    list_add(activation->changes, change);
}

static void set_or_unset(Arena *arena, Activation *activation, const char *name, const char *value)
{
    add_change(arena, activation, value ? ENV_SET : ENV_UNSET, name, value ? value : "");
}

static bool is_search_path(const char *name)
{
    return text_matches(SEARCH_PATH, name);
}

/* Splits the search path WHOLE around the first run of folders that equals PART. */
static bool split_around(Arena *arena, const char *whole, const char *part, const char **before,
                         const char **after)
{
    const char *padded = arena_printf(arena, ":%s:", whole);
    const char *at = strstr(padded, arena_printf(arena, ":%s:", part));
    if (!at)
        return false;
    const char *rest = at + strlen(part) + 2;
    *before = arena_printf(arena, "%.*s", MAX((int)(at - padded) - 1, 0), padded + 1);
    *after = arena_printf(arena, "%.*s", MAX((int)strlen(rest) - 1, 0), rest);
    return true;
}

/* A search path that only grew is stored as a prepend or append, to suit any shell. */
static void add_difference(Arena *arena, Activation *activation, const char *name,
                           const char *value)
{
    const char *old = g_getenv(name);
    const char *before = value;
    const char *after = "";
    if (!is_search_path(name) ||
        (old && *old && !split_around(arena, value, old, &before, &after))) {
        add_change(arena, activation, ENV_SET, name, value);
        return;
    }
    add_change(arena, activation, ENV_PREPEND, name, before);
    add_change(arena, activation, ENV_APPEND, name, after);
}

static void add_toolchain_changes(Arena *arena, Activation *activation,
                                  const Installation *installation)
{
    g_autoptr(GPtrArray) settings = strings_new();
    strings_add_all(settings, installation->build_env);
    FOR_STRINGS (setting, installation->run.env)
        if (!g_str_has_prefix(setting, "PATH="))
            environment_set_all(settings, (const char *[]){setting, NULL});
    FOR_EACH (const char, setting, settings) {
        g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
        if (text_matches(NOT_HANDED_ON, setting))
            continue;
        if (!*parts[1] && strings_index(installation->exec_env->unset, parts[0]) >= 0)
            set_or_unset(arena, activation, parts[0], NULL);
        else
            add_difference(arena, activation, parts[0], parts[1]);
    }
    /* A job's list of real GPUs would hide the software device. */
    if (installation->facts.emulates)
        set_or_unset(arena, activation,
                     device_visibility_variable(installation->facts.device->kind), NULL);
    for (Model model = 0; model < MODEL_COUNT; model++) {
        Strings flags = installation->model_flags[model];
        g_autofree char *name = g_ascii_strup(model_names[model], -1);
        g_autofree char *words = flags ? text_command(flags) : NULL;
        if (model != MODEL_NONE)
            set_or_unset(arena, activation, arena_printf(arena, "OFFCHECK_%s_FLAGS", name), words);
    }
}

static void add_wrapper_changes(Arena *arena, Activation *activation, const Wrappers *wrappers,
                                const Installation *installation)
{
    const char *bin = arena_printf(arena, "%s/bin", activation->folder);
    for (int language = 0; language < LANGUAGE_COUNT; language++) {
        const char *script = wrappers->compilers[language];
        FOR_STRINGS (name, compiler_settings[language])
            set_or_unset(arena, activation, name,
                         script ? arena_printf(arena, "%s/%s", bin, script) : NULL);
    }
    add_change(arena, activation, ENV_PREPEND, "PATH", bin);
    if (installation->exec_env->container)
        add_change(arena, activation, ENV_APPEND, "LD_LIBRARY_PATH",
                   installation->run.library_path);
    else if (json_object_size(wrappers->libraries) > 0)
        add_change(arena, activation, ENV_APPEND, "LD_LIBRARY_PATH",
                   arena_printf(arena, "%s/lib", activation->folder));
    add_change(arena, activation, ENV_PREPEND, MARK, activation->folder);
}

static json_t *to_json(const Activation *activation)
{
    json_t *changes = json_array();
    FOR_EACH (const EnvChange, change, activation->changes)
        json_array_append_new(changes, json_pack("{ss so so}", "kind", change_names[change->kind],
                                                 "name", json_text(change->name), "value",
                                                 json_text(change->value)));
    return json_pack("{so so so sb so}", "toolchain", json_text(activation->toolchain), "roots",
                     json_texts(activation->roots), "archs", json_texts(activation->archs),
                     "emulates", activation->emulates, "changes", changes);
}

static const char *name_folder(Arena *arena, const char *top, const Activation *activation,
                               const Wrappers *wrappers)
{
    g_autoptr(json_t) content =
        json_pack("[oOO]", to_json(activation), wrappers->scripts, wrappers->libraries);
    g_autofree char *text = json_line(content);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return arena_printf(arena, "%s/%s-%.*s", top, activation->toolchain, DIGEST_LENGTH, digest);
}

static const char *tool_path(const Activation *activation)
{
    FOR_EACH (const EnvChange, change, activation->changes)
        if (change->kind == ENV_PREPEND && g_str_equal(change->name, "PATH"))
            return change->value;
    return NULL;
}

/* The record is written last, and so marks the folder as complete. */
static bool write_folder(const Activation *activation, const Wrappers *wrappers, GError **error)
{
    g_autofree char *record = g_build_filename(activation->folder, RECORD, NULL);
    g_autoptr(json_t) object = to_json(activation);
    g_autofree char *text = json_pretty(object);
    return files_exist(record) || (wrappers_write(wrappers, activation->folder, error) &&
                                   files_write_durably(record, text, strlen(text), 0666, error));
}

static bool check_folder(const char *folder, const ExecEnv *exec_env, GError **error)
{
    if (strpbrk(folder, " \t\n:;'\"$\\"))
        return fail(
            error,
            "the compiler scripts cannot be put in %s, because build systems need CC to be one "
            "plain word; set OFFCHECK_CACHE to a path with no spaces or special characters",
            folder);
    return files_make_folder(folder, error) &&
           (exec_env_has_folder(exec_env, folder) ||
            fail(error,
                 "%s is not visible in the toolchain's container; bind-mount it, or set "
                 "OFFCHECK_CACHE to a folder that is",
                 folder));
}

const Activation *activation_make(Arena *arena, const Installation *installation, Strings roots,
                                  Strings archs, GError **error)
{
    g_autoptr(GPtrArray) whole_roots = strings_new();
    FOR_STRINGS (root, roots)
        strings_add(whole_roots, files_absolute(arena, NULL, root));
    Activation *activation = ARENA_NEW(arena, Activation);
    *activation = (Activation){.toolchain = installation->facts.name,
                               .roots = arena_strings(arena, whole_roots),
                               .archs = archs,
                               .emulates = installation->facts.emulates,
                               .changes = arena_list(arena)};
    add_toolchain_changes(arena, activation, installation);

    g_autofree char *top = cache_exec_top();
    Wrappers wrappers;
    if (!wrappers_plan(arena, installation, top, tool_path(activation), &wrappers, error))
        return NULL;
    activation->folder = name_folder(arena, top, activation, &wrappers);
    add_wrapper_changes(arena, activation, &wrappers, installation);
    return check_folder(activation->folder, installation->exec_env, error) &&
                   write_folder(activation, &wrappers, error)
               ? activation
               : NULL;
}

static void add_settings(const Activation *activation, GPtrArray *settings)
{
    FOR_EACH (const EnvChange, change, activation->changes) {
        if (change->kind == ENV_PREPEND)
            environment_extend_path(settings, change->name, change->value, NULL);
        else if (change->kind == ENV_APPEND)
            environment_extend_path(settings, change->name, NULL, change->value);
        else if (change->kind == ENV_SET)
            environment_set(settings, change->name, change->value);
    }
}

GStrv activation_wrap(const Activation *activation, const Installation *installation,
                      GPtrArray *argv)
{
    g_autoptr(GPtrArray) settings = strings_new();
    add_settings(activation, settings);
    if (installation->facts.device->state == DEVICE_STATE_ABSENT)
        environment_set_all(settings, installation->facts.no_device_env);
    if (installation->exec_env->container)
        exec_env_wrap(installation->exec_env, argv, settings);
    GStrv environment = environment_with(strings_view(settings));
    FOR_EACH (const EnvChange, change, activation->changes)
        if (change->kind == ENV_UNSET && !installation->exec_env->container)
            environment = g_environ_unsetenv(environment, change->name);
    return environment;
}

static const Activation *read_record(Arena *arena, const char *folder)
{
    g_autoptr(json_t) object = json_load_file(arena_printf(arena, "%s/" RECORD, folder), 0, NULL);
    Activation *activation = ARENA_NEW(arena, Activation);
    *activation = (Activation){.folder = arena_text(arena, folder),
                               .toolchain = json_copy_text(arena, object, "toolchain"),
                               .roots = json_get_texts(arena, object, "roots"),
                               .archs = json_get_texts(arena, object, "archs"),
                               .emulates = json_is_true(json_object_get(object, "emulates")),
                               .changes = arena_list(arena)};
    const json_t *changes = json_object_get(object, "changes");
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const json_t *change = json_array_get(changes, i);
        const char *kind = json_get_text(change, "kind");
        const char *name = json_get_text(change, "name");
        const char *value = json_get_text(change, "value");
        if (kind && name && value && strings_index(change_names, kind) >= 0)
            add_change(arena, activation, strings_index(change_names, kind), name, value);
    }
    return activation->toolchain ? activation : NULL;
}

/* Folder by folder, as a module system drops those that a path has already. */
static void remove_from_path(Arena *arena, const char *name, const char *added)
{
    g_auto(GStrv) folders = g_strsplit(added, ":", -1);
    FOR_STRINGS (folder, folders) {
        const char *before = NULL;
        const char *after = NULL;
        if (!g_getenv(name) || !split_around(arena, g_getenv(name), folder, &before, &after))
            continue;
        if (*before || *after)
            g_setenv(name,
                     arena_printf(arena, "%s%s%s", before, *before && *after ? ":" : "", after),
                     TRUE);
        else
            g_unsetenv(name);
    }
}

static void undo(Arena *arena, const EnvChange *change)
{
    if (change->kind == ENV_PREPEND || change->kind == ENV_APPEND)
        remove_from_path(arena, change->name, change->value);
    else if (!g_strcmp0(g_getenv(change->name), change->value) && !is_search_path(change->name))
        g_unsetenv(change->name);
}

const Activation *activation_leave(Arena *arena)
{
    const Activation *innermost = NULL;
    g_auto(GStrv) folders = g_getenv(MARK) ? g_strsplit(g_getenv(MARK), ":", -1) : NULL;
    FOR_STRINGS (folder, folders) {
        const Activation *activation = read_record(arena, folder);
        if (!activation)
            continue;
        FOR_EACH (const EnvChange, change, activation->changes)
            undo(arena, change);
        innermost = innermost ? innermost : activation;
    }
    return innermost;
}
