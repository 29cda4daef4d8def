#include "cluster/portable.h"

#include <string.h>

#include "base/environment.h"
#include "base/files.h"
#include "base/host.h"
#include "base/list.h"
#include "inspect/dynamic.h"

#define WOULD_CHANGE "a bundle would change what it tests: "

/* A folder may be searched itself, or be a launcher's prefix. */
static void take_path(Arena *arena, const char *path, Libraries *libraries)
{
    if (!g_str_has_prefix(path, BUNDLE_HOST "/"))
        return;
    path += strlen(BUNDLE_HOST);
    libraries_add_folder(libraries, path);
    libraries_add_folder(libraries, arena_printf(arena, "%s/lib", path));
    libraries_add_file(libraries, path);
}

/* Returns the first library or library folder in WORDS that lies outside the bundle, or NULL. */
static const char *take_words(Arena *arena, Strings words, Libraries *libraries)
{
    FOR_STRINGS (word, words) {
        g_auto(GStrv) parts = g_strsplit_set(word, ":,=", -1);
        FOR_STRINGS (part, parts) {
            bool is_for_loader = g_str_has_prefix(word, "LD_") || strstr(part, ".so");
            if (is_for_loader && *part == '/' && files_exist(part))
                return arena_text(arena, part);
            take_path(arena, part, libraries);
        }
    }
    return NULL;
}

static const char *take_command(Arena *arena, const Invocation *command, Libraries *libraries)
{
    const char *const own[] = {command->library_path, command->program, NULL};
    const Strings parts[] = {command->launcher, own, command->arguments, command->env};
    const char *outside = NULL;
    for (size_t i = 0; !outside && i < G_N_ELEMENTS(parts); i++)
        outside = take_words(arena, parts[i], libraries);
    return outside;
}

/* Returns a path that is fixed in the file and lies outside the bundle, or NULL. */
static const char *take_binary(Arena *arena, const DynamicInfo *info, Libraries *libraries)
{
    if (info->interpreter && *info->interpreter == '/' &&
        !g_str_equal(info->interpreter, HOST_SYSTEM_LOADER))
        return info->interpreter;
    take_path(arena, info->interpreter ? info->interpreter : "", libraries);
    FOR_EACH (const char, name, info->needed) {
        if (*name == '/')
            return name;
        take_path(arena, name, libraries);
        libraries_add_name(libraries, name);
        FOR_EACH (const char, folder, info->search)
            if (*folder == '/' && files_exist(arena_printf(arena, "%s/%s", folder, name)))
                return folder;
    }
    FOR_EACH (const char, folder, info->search)
        take_path(arena, folder, libraries);
    return NULL;
}

static const char *take_folder(Arena *arena, const char *folder, Libraries *libraries)
{
    g_autoptr(GPtrArray) names = files_list(folder, NULL);
    const char *outside = NULL;
    for (guint i = 0; names && !outside && i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        const DynamicInfo *info = dynamic_read(arena, path);
        if (info)
            outside = take_binary(arena, info, libraries);
        else if (files_is_folder(path) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            outside = take_folder(arena, path, libraries);
    }
    return outside;
}

/* Only the program that the shim starts gets the bundle's libraries; its children do not. */
static bool starts_a_built_program(Arena *arena, const Run *run, const Step *step)
{
    const char *program = step->command.program;
    g_autofree char *path =
        g_canonicalize_filename(program, arena_printf(arena, "%s/%s", run->folder, step->folder));
    return *program == '.' && dynamic_read(arena, path);
}

const char *portable_check(Arena *arena, const Run *run, const Cell *cell, Libraries *libraries)
{
    const Step *start = cell->runs->pdata[0];
    if (g_str_has_prefix(invocation_first_word(&start->command), BUNDLE_HOST "/"))
        return "its launcher belongs to a separately installed runtime, which a bundle cannot "
               "carry";
    if (cell->builds->len > 0 && !starts_a_built_program(arena, run, start))
        return WOULD_CHANGE "its program is started by a script or another program";
    const char *outside = take_command(arena, &start->command, libraries);
    FOR_EACH (const Step, step, cell->builds)
        if (!outside && (step->kind == STEP_LINK || !g_str_has_prefix(step->folder, "steps/")))
            outside = take_folder(arena, arena_printf(arena, "%s/%s", run->folder, step->folder),
                                  libraries);
    return outside
               ? arena_printf(arena, WOULD_CHANGE "it loads from %s, which the node may not have",
                              outside)
               : NULL;
}

static void drop_inherited_path(Arena *arena, Invocation *command)
{
    const char *inherited = g_getenv("LD_LIBRARY_PATH");
    const char *path = environment_get(command->env, "LD_LIBRARY_PATH");
    if (!inherited || !*inherited || strlen(path) <= strlen(inherited) ||
        !g_str_has_suffix(path, inherited))
        return;
    g_autofree char *own = g_strndup(path, strlen(path) - strlen(inherited) - 1);
    g_autoptr(GPtrArray) settings = strings_new();
    strings_add_all(settings, command->env);
    environment_set(settings, "LD_LIBRARY_PATH", own);
    command->env = arena_strings(arena, settings);
}

/* By a relative path: Open MPI takes an absolute one for a --prefix. */
static void use_bundled_launcher(Arena *arena, Invocation *command)
{
    g_autoptr(GPtrArray) words = strings_new();
    strings_add(words, arena_printf(arena, BUNDLE_PATH "/bin/%s", command->launcher[0]));
    strings_add_all(words, command->launcher + 1);
    command->launcher = arena_strings(arena, words);
}

const Tool *portable_adapt(Arena *arena, const GPtrArray *tools, Step *step)
{
    Invocation command = step->command;
    const Tool *launcher = NULL;
    FOR_EACH (const Tool, tool, tools)
        if (!launcher && command.launcher &&
            g_strcmp0(tool->launcher.program, command.launcher[0]) == 0)
            launcher = tool;
    if (launcher)
        use_bundled_launcher(arena, &command);
    drop_inherited_path(arena, &command);
    step_set_command(arena, step, &command);
    return launcher;
}
