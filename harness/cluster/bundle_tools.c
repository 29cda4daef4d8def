#include "cluster/bundle_tools.h"

#include <string.h>
#include <unistd.h>

#include "base/environment.h"
#include "base/files.h"
#include "base/host.h"
#include "base/list.h"
#include "base/text.h"
#include "probe/emulation.h"

static void add_own(Arena *arena, const Bundle *bundle, Libraries *libraries, const char *path,
                    const char *target)
{
    libraries_add_own(libraries, path, arena_printf(arena, "%s/%s", bundle->payload, target),
                      arena_printf(arena, "%s/system", bundle->payload),
                      arena_printf(arena, "%s/host-glibc", bundle->payload));
}

/* bin/NAME runs libexec/NAME with the bundle's libraries. In ENV, $host is the bundle's host/. */
static bool add_program(Arena *arena, const Bundle *bundle, Libraries *libraries, const char *path,
                        const char *name, const GPtrArray *env, GError **error)
{
    add_own(arena, bundle, libraries, path, arena_printf(arena, "libexec/%s", name));
    g_autoptr(GString) script =
        g_string_new("#!/bin/sh\ntop=${0%/*}/..\nhost=$(cd -P \"$top\" && pwd)/host\n");
    for (guint i = 0; env && i < env->len; i++) {
        const Binding *setting = env->pdata[i];
        const char *value = ((const Word *)setting->words->pdata[0])->text;
        bool in_host = g_str_has_prefix(value, "$host");
        g_autofree char *rest = text_quote(value + (in_host ? strlen("$host") : 0));
        g_string_append_printf(script, "export %s=%s%s\n", setting->name,
                               in_host ? "\"$host\"" : "", rest);
    }
    g_autofree char *quoted = text_quote(name);
    g_string_append_printf(
        script,
        "exec \"$top/host-glibc/" HOST_LOADER "\" --library-path \\\n"
        "    \"$top/host-glibc:$top/system${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}\" \\\n"
        "    \"$top\"/libexec/%s \"$@\"\n",
        quoted);
    const char *starter = arena_printf(arena, "%s/bin/%s", bundle->payload, name);
    return files_write_durably(starter, script->str, script->len, 0755, error);
}

static bool add_device(Arena *arena, const Bundle *bundle, GError **error)
{
    DeviceKind kind = bundle->installation->facts.device->kind;
    const DeviceTraits *traits = &device_traits[kind];
    if (!bundle->installation->facts.can_emulate || !traits->software)
        return true;
    g_autofree char *name = emulation_library(kind);
    g_autofree char *library = files_beside_self(name);
    const char *copy = arena_printf(arena, "%s/bin/%s", bundle->payload, name);
    const char *link =
        arena_printf(arena, "%s/bin/%s/%s", bundle->payload, traits->software, traits->driver_link);
    const char *early = arena_printf(arena, "%s/" EARLY_LIBRARY, traits->software);
    g_autofree char *shipped_early = files_beside_self(early);
    return !files_exist(library) ||
           (files_copy(library, copy, error) &&
            files_copy(shipped_early, arena_printf(arena, "%s/bin/%s", bundle->payload, early),
                       error) &&
            (symlink(traits->driver, link) == 0 || fail_system(error, "cannot make %s", link)));
}

bool bundle_tools_add_harness(Arena *arena, const Bundle *bundle, Libraries *libraries,
                              GError **error)
{
    g_autofree char *xz = g_find_program_in_path("xz");
    g_autofree char *shim = files_beside_self("offcheck-shim");
    g_autofree char *shipped = files_shipped_root();
    const char *unpack = arena_printf(arena, "%s/unpack", bundle->folder);
    if (!xz)
        return fail(error, "making a bundle needs xz on PATH");
    libraries_add_own(libraries, xz, arena_printf(arena, "%s/xz", unpack), unpack, unpack);
    return add_device(arena, bundle, error) &&
           files_copy(shim, arena_printf(arena, "%s/bin/offcheck-shim", bundle->payload), error) &&
           files_copy_if_there(shipped, bundle->payload, "expected", error) &&
           files_copy(arena_printf(arena, "%s/setup/bundle-run.sh", shipped),
                      arena_printf(arena, "%s/run.sh", bundle->folder), error) &&
           add_program(arena, bundle, libraries, files_self(), "offcheck", NULL, error);
}

static bool is_left_out(const LauncherFiles *launcher, const char *name)
{
    FOR_EACH (const Word, glob, launcher->without)
        if (g_pattern_match_simple(glob->text, name))
            return true;
    return false;
}

static void add_folder(Arena *arena, const Bundle *bundle, const LauncherFiles *launcher,
                       Libraries *libraries, const char *folder)
{
    g_autoptr(GPtrArray) names = files_list(folder, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        const char *path = arena_printf(arena, "%s/%s", folder, (const char *)names->pdata[i]);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && !is_left_out(launcher, names->pdata[i]))
            add_own(arena, bundle, libraries, path, arena_printf(arena, "host%s", path));
    }
}

bool bundle_tools_add_launcher(Arena *arena, const Bundle *bundle, const Tool *tool,
                               Libraries *libraries, GError **error)
{
    const LauncherFiles *launcher = &tool->launcher;
    Strings settings = bundle->installation->run.env;
    g_autoptr(GRegex) any_path = text_pattern("/.*", NULL);
    FOR_EACH (const Binding, question, launcher->folders) {
        g_autofree char *answer = NULL;
        Ending ending = process_output(
            (ProcessOptions){.argv = words_texts(arena, question->words), .settings = settings},
            &answer);
        g_autofree char *folder = ending_is_success(ending) ? text_extract(any_path, answer) : NULL;
        if (!folder)
            return fail_at(error, question->at,
                           "this command failed, or did not print the folder that holds %s's files",
                           launcher->program);
        add_folder(arena, bundle, launcher, libraries, folder);
    }
    g_autofree char *path =
        files_find_program(launcher->program, environment_get(settings, "PATH"));
    return path ? add_program(arena, bundle, libraries, path, launcher->program, launcher->env,
                              error)
                : fail(error, "%s is not on PATH", launcher->program);
}
