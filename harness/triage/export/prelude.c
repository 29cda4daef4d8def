#include "triage/export/prelude.h"

#include <string.h>

#include "base/host.h"
#include "base/list.h"
#include "base/text.h"
#include "probe/emulation.h"
#include "triage/export/shell.h"

const char prelude_starter[] =
    "#!/bin/sh\n"
    "# " STARTER_FILE " SYSROOT LIBRARY_PATH PROGRAM [ARGUMENT]...\n"
    "# A compiler from a newer distribution builds programs for that distribution's glibc. This\n"
    "# starts a program through that glibc's loader, and searches LIBRARY_PATH last.\n"
    "glibc=$1/glibc\n"
    "path=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$2\n"
    "shift 2\n"
    "if [ ! -d \"$glibc\" ]; then\n"
    "    LD_LIBRARY_PATH=$path exec \"$@\"\n"
    "elif [ -f \"$1\" ] && head -c 4096 \"$1\" | grep -aqF " HOST_SYSTEM_LOADER "; then\n"
    "    exec \"$glibc/" HOST_LOADER "\" --library-path \"$glibc:$path\" \"$@\"\n"
    "fi\n"
    "exec \"$@\"\n";

/* Only `conclude` leaves with 0 or 1, so that a command that fails is never taken for an answer. */
static const char opening[] =
    "set -e\n"
    "work=$(mktemp -d) || exit 2\n"
    "trap '{ set +x; } 2>/dev/null; rm -rf \"$work\"; echo \"A command failed before the script "
    "could tell whether the failure shows.\" >&2; "
    "exit 2' EXIT\n"
    "trap exit HUP INT TERM\n"
    "conclude() { trap - EXIT; rm -rf \"$work\" || true; echo \"$2\" || true; exit \"$1\"; }\n";
static const char giving_up[] = "give_up() { conclude 2 \"$*\" >&2; }\n";
static const char entering[] = "here=$(CDPATH='' cd \"$(dirname \"$0\")\" && pwd)\n"
                               "cp -R \"$here/src/.\" \"$work\"\n"
                               "chmod -R u+w \"$work\"\n"
                               "cd \"$work\"\n";

static const char *hidden(const PathMap *path_map, const char *path, char *(*quote)(const char *))
{
    g_autofree char *marked = swap_all(path_map->private_swaps, path);
    return arena_own(path_map->arena, quote(marked), g_free);
}

static void append_compiler(const PathMap *path_map, Language language, GString *script)
{
    const MappedCompiler *compiler = &path_map->compilers[language];
    const char *variable = path_map_compiler_names[language];
    g_autofree char *name = g_path_get_basename(compiler->path);
    g_autofree char *rest = g_strjoinv(" ", (char **)compiler->rest);
    const char *found = hidden(path_map, compiler->path, shell_word);
    if (!path_map->container)
        found = arena_printf(path_map->arena, "$(command -v %s || echo %s)", found,
                             hidden(path_map, name, shell_word));
    g_string_append_printf(
        script, "[ -n \"$%s\" ] || %s=%s%s\n", variable, variable, found,
        *rest ? hidden(path_map, arena_printf(path_map->arena, " %s", rest), shell_word) : "");
}

const char *prelude_origin(const PathMap *path_map, const Runtime *runtime)
{
    const Packages *packages = runtime->packages;
    if (!packages)
        return "the site's own installation";
    g_autoptr(GString) origin = g_string_new("conda-forge's");
    if (packages->debian)
        g_string_printf(origin, "Debian %s's", packages->debian);
    FOR_EACH (const Word, name, packages->names) {
        const char *version =
            json_get_text(path_map->subject->judgement->cell->toolchain->packages,
                          arena_printf(path_map->arena, "%s/%s", runtime->name, name->text));
        g_string_append_printf(origin, " %s%s%s", name->text, version ? " " : "",
                               version ? version : "");
    }
    return arena_printf(path_map->arena, "%s, unpacked", origin->str);
}

static void append_runtime(const PathMap *path_map, const MappedRuntime *placed, GString *script)
{
    Arena *arena = path_map->arena;
    const Runtime *runtime = placed->runtime;
    const char *about =
        arena_printf(arena, "%s: %s", runtime->title ? runtime->title : runtime->name,
                     prelude_origin(path_map, runtime));
    shell_comment(script, privacy_text(arena, path_map->privacy, about, NULL));
    g_string_append_printf(script, "[ -n \"$%s\" ] || %s=%s\n", placed->variable, placed->variable,
                           hidden(path_map, placed->folder, shell_word));
}

/* A line that gives up unless TEST, with ESCAPED for its %s, succeeds where the commands run. */
static void add_check(const PathMap *path_map, const char *test, const char *escaped,
                      const char *variable, const char *missing, GString *script)
{
    g_autoptr(GString) command = g_string_new(test);
    g_string_replace(command, "%s", path_map->container ? "$0" : escaped, 1);
    if (path_map->container) {
        g_autofree char *inside = shell_word(command->str);
        g_string_printf(command, "\"$@\" /bin/sh -c %s \"%s\"", inside, escaped);
    }
    g_string_append_printf(script, "%s || give_up \"set %s: there is no %s%s\"\n", command->str,
                           variable, missing, path_map->container ? " in the container" : "");
}

/* The loader passes over a folder that is not there, and the failure would then seem fixed. */
static void check_runtime(const PathMap *path_map, const MappedRuntime *placed, GString *script)
{
    const Runtime *runtime = placed->runtime;
    const GPtrArray *links = runtime->packages ? runtime->packages->links : NULL;
    const char *inside = links && links->len ? ((const Binding *)links->pdata[0])->name : "";
    const char *path =
        arena_printf(path_map->arena, EXPANDED("$%s") "/%s", placed->variable, inside);
    g_autofree char *escaped = shell_escape(path);
    add_check(path_map, "[ -e \"%s\" ]", escaped, placed->variable, escaped, script);
}

const char *prelude_checks(PathMap *path_map)
{
    g_autoptr(GString) checks = g_string_new("");
    for (Language language = 0; language <= LANGUAGE_FORTRAN; language++) {
        MappedCompiler *compiler = &path_map->compilers[language];
        const char *variable = path_map_compiler_names[language];
        if (compiler->used && !compiler->checked)
            add_check(path_map, "command -v \"%s\" >/dev/null",
                      arena_printf(path_map->arena, "${%s%%%% *}", variable), variable,
                      arena_printf(path_map->arena, "$%s", variable), checks);
        compiler->checked = compiler->used;
    }
    FOR_EACH (MappedRuntime, placed, path_map->runtimes) {
        if (placed->swap->used && !placed->checked)
            check_runtime(path_map, placed, checks);
        placed->checked = placed->swap->used;
    }
    return arena_text(path_map->arena, checks->str);
}

static bool any_used(const GPtrArray *swaps)
{
    FOR_EACH (const Swap, swap, swaps)
        if (swap->used)
            return true;
    return false;
}

static void append_sysroot(const PathMap *path_map, const char *first, GString *script)
{
    const char *library = path_map->subject->toolchain->runtime_library;
    g_string_append(script, "# A compiler whose packages were unpacked into a folder needs "
                            "--sysroot; an installed one does not.\n"
                            "sysroot=${compiler%/usr/bin/*}\n"
                            "[ -d \"$sysroot/glibc\" ] || sysroot=\n");
    for (Language language = 0; language <= LANGUAGE_FORTRAN; language++)
        if (path_map->compilers[language].used)
            g_string_append_printf(script, "%s=\"$%s${sysroot:+ --sysroot=$sysroot}\"\n",
                                   path_map_compiler_names[language],
                                   path_map_compiler_names[language]);
    if (!path_map->library_swap->used)
        return;
    g_autofree char *name = library ? g_strndup(library, strcspn(library, "*?")) : g_strdup(".");
    g_string_append_printf(script,
                           "# The compiler's own runtime libraries.\n"
                           "libraries=$sysroot/runtime\n"
                           "[ -n \"$sysroot\" ] || libraries=$(dirname \"$(readlink -f "
                           "\"$($%s -print-file-name=%s)\")\")\n",
                           first, hidden(path_map, name, shell_word));
}

/* What follows from the compiler must change along with it. */
static void append_derived(const PathMap *path_map, const char *first, GString *script)
{
    bool uses_prefix = any_used(path_map->prefix_swaps);
    if (uses_prefix || path_map->sysroot)
        g_string_append_printf(script, "compiler=$(command -v \"${%s%%%% *}\" || true)\n", first);
    if (uses_prefix)
        g_string_append(script,
                        "prefix=$(dirname \"$(dirname \"$(readlink -f \"$compiler\")\")\")\n");
    if (path_map->sysroot)
        append_sysroot(path_map, first, script);
}

static const char *append_compilers(const PathMap *path_map, GString *script)
{
    const char *first = NULL;
    for (Language language = 0; language <= LANGUAGE_FORTRAN; language++) {
        const char *variable = path_map_compiler_names[language];
        if (!path_map->compilers[language].used)
            continue;
        append_compiler(path_map, language, script);
        first = first ? first : variable;
    }
    return first;
}

/* The choice among this machine's GPUs would hide the software device too. */
static void append_device(const PathMap *path_map, GString *script)
{
    DeviceKind kind = path_map->subject->judgement->cell->toolchain->device->kind;
    const DeviceTraits *traits = &device_traits[kind];
    g_string_append(script,
                    "\n# Kernels run on a GPU that is emulated in software. " EMULATE_VARIABLE
                    "=no uses this machine's GPU.\n"
                    "device=$work/.device\n"
                    "mkdir \"$device\"\n"
                    "cp \"$here/" DEVICE_FOLDER EARLY_LIBRARY "\" \"$device\"\n");
    if (path_map->uses_ptx_keeper)
        g_string_append(script, "keep_ptx=\n");
    g_string_append_printf(script,
                           "if [ \"$" EMULATE_VARIABLE "\" != no ]; then\n"
                           "    cp \"$here/" DEVICE_FOLDER "%s\" \"$device\"\n"
                           "    ln -s %s \"$device/%s\"\n"
                           "    unset %s\n",
                           traits->driver, traits->driver, traits->driver_link, traits->visible);
    if (path_map->uses_ptx_keeper)
        g_string_append(
            script, "    # This gives ptxas -lineinfo, so that it keeps the PTX for the device.\n"
                    "    cp \"$here/" PTX_KEEPER_FILE "\" \"$device\"\n"
                    "    keep_ptx=$device/" KEPT_PTX_LIBRARY "\n");
    g_string_append(script, "fi\n");
}

void prelude_wrap(const PathMap *path_map, const char *checks, const char *body, GString *script)
{
    const char *own = path_map->subject->judgement->cell->toolchain->compiler;
    g_autoptr(GString) settings = g_string_new("");
    const char *first = append_compilers(path_map, settings);
    /* A case that only runs things may still use the compiler's libraries. */
    if (!first && own && (path_map->sysroot || any_used(path_map->prefix_swaps))) {
        first = path_map_compiler_names[LANGUAGE_C];
        g_string_append_printf(
            settings,
            "[ -n \"$CC\" ] || CC=%s\n"
            "command -v \"${CC%%%% *}\" >/dev/null || give_up \"set CC: there is no $CC\"\n",
            hidden(path_map, own, shell_word));
    }
    FOR_EACH (const MappedRuntime, placed, path_map->runtimes)
        if (placed->swap->used)
            append_runtime(path_map, placed, settings);
    g_string_append(settings, checks);
    if (first)
        append_derived(path_map, first, settings);

    g_string_append(script, opening);
    if (strstr(settings->str, "give_up") || strstr(body, "give_up"))
        g_string_append(script, giving_up);
    g_string_append(script, entering);
    if (path_map->device_swap && path_map->device_swap->used)
        append_device(path_map, script);
    if (settings->len > 0)
        g_string_append_printf(script,
                               "\n# To override these defaults, set them in the environment. Give "
                               "a name on PATH or an absolute path.\n%s",
                               settings->str);
    g_string_append(script, body);
}
