#include "probe/wrappers.h"

#include <dlfcn.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/host.h"
#include "base/list.h"
#include "base/text.h"
#include "probe/sysroot.h"

/* What a makefile calls a compiler when it has no particular one in mind. */
static const char *const plain_names[LANGUAGE_COUNT] = {
    [LANGUAGE_C] = "cc", [LANGUAGE_CXX] = "c++", [LANGUAGE_FORTRAN] = "f95"};

static void append_function(GString *script, const char *name, const GPtrArray *before,
                            const GPtrArray *after)
{
    g_autofree char *head = text_command(strings_view(before));
    g_autofree char *tail = text_command(strings_view(after));
    g_string_append_printf(script, "%s() { exec %s \"$@\" %s; }\n", name, head, tail);
}

static void append_variable(GString *script, const char *name, const char *value)
{
    g_autofree char *quoted = g_shell_quote(value ? value : "");
    g_string_append_printf(script, "%s=%s\n", name, quoted);
}

/* All of a newer glibc must be loaded together. Only DT_RPATH applies to indirect dependencies too,
 * and comes before LD_LIBRARY_PATH. */
static void add_rpaths(const RunSetting *run, GPtrArray *before, GPtrArray *after)
{
    g_autofree char *runtimes = g_strconcat("-Wl,-rpath,", run->library_path, NULL);
    if (*run->library_path)
        strings_add(after, runtimes);
    if (!run->glibc)
        return;
    g_autofree char *glibc = g_strdup_printf("-Wl,--dynamic-linker=%s/" HOST_LOADER ",-rpath,%s",
                                             run->glibc, run->glibc);
    strings_add(before, glibc);
    /* A library with a RUNPATH, as libomptarget, ignores the RPATH and would load the host's libm.
     * libmvec loads the right one first, and does not hide that a build lacks -lm. */
    g_autofree char *libm =
        g_strdup_printf("-Wl,--push-state,--no-as-needed,%s/libmvec.so.1,--pop-state", run->glibc);
    strings_add(before, libm);
    strings_add(after, "-Wl,--disable-new-dtags");
}

static void append_functions(GString *script, const Installation *installation, Language language)
{
    g_autoptr(GPtrArray) before = strings_new();
    g_autoptr(GPtrArray) after = strings_new();
    strings_add_all(before, installation->compilers[language]);
    append_function(script, "ask", before, after);
    sysroot_add_system_headers(installation, language, after);
    append_function(script, "compile", before, after);
    sysroot_add_system_libraries(installation, after);
    append_function(script, "link_static", before, after);
    add_rpaths(&installation->run, before, after);
    append_function(script, "link_dynamic", before, after);
}

const char *wrappers_compiler_name(const GPtrArray *bindings, Language language)
{
    const Binding *binding = bindings_find(bindings, language_names[language]);
    const char *name = NULL;
    for (guint i = 0; binding && i < binding->words->len; i++) {
        const Word *word = binding->words->pdata[i];
        if (*word->text == '-')
            break;
        name = strchr(word->text, '/') ? strrchr(word->text, '/') + 1 : word->text;
    }
    return name;
}

/* Two languages may have one driver, with other flags. */
static const char *add_script(const Toolchain *toolchain, Language language, const char *text,
                              json_t *scripts)
{
    const char *names[] = {wrappers_compiler_name(toolchain->compilers, language),
                           wrappers_compiler_name(toolchain->other_names, language),
                           plain_names[language]};
    const char *first = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (!names[i] || json_object_get(scripts, names[i]) || strpbrk(names[i], " \t"))
            continue;
        json_set_text(scripts, names[i], text);
        first = first ? first : names[i];
    }
    return first;
}

static char *system_library_folder(void)
{
    Dl_info libc = {0};
    dladdr(dlsym(RTLD_DEFAULT, "gnu_get_libc_version"), &libc);
    return g_path_get_dirname(libc.dli_fname);
}

/* DT_RUNPATH does not serve a runtime's own plugins and libraries, so these go on LD_LIBRARY_PATH:
 * all but those that would replace one that the machine's programs are linked with. */
static void plan_libraries(const Installation *installation, json_t *libraries)
{
    g_autofree char *system = system_library_folder();
    g_auto(GStrv) folders = g_strsplit(installation->run.library_path, ":", -1);
    FOR_STRINGS (folder, folders) {
        g_autoptr(GPtrArray) names = files_list(folder, NULL);
        for (guint i = 0; names && i < names->len; i++) {
            const char *name = names->pdata[i];
            g_autofree char *path = g_build_filename(folder, name, NULL);
            g_autofree char *system_copy = g_build_filename(system, name, NULL);
            if (strstr(name, ".so") && !json_object_get(libraries, name) &&
                (!files_exist(system_copy) || words_match(installation->toolchain->opens, name)))
                json_set_text(libraries, name, path);
        }
    }
}

bool wrappers_plan(Arena *arena, const Installation *installation, const char *top,
                   const char *tools, Wrappers *wrappers, GError **error)
{
    g_autofree char *shipped = files_shipped_root();
    g_autofree char *body = NULL;
    if (!g_file_get_contents(arena_printf(arena, "%s/setup/compiler.sh", shipped), &body, NULL,
                             error))
        return false;
    *wrappers = (Wrappers){.scripts = json_own(arena, json_object()),
                           .libraries = json_own(arena, json_object())};
    for (int language = 0; language < LANGUAGE_COUNT; language++) {
        if (!installation->compilers[language])
            continue;
        g_autoptr(GString) script = g_string_new("#!/bin/sh\n");
        append_variable(script, "wrappers", top);
        append_variable(script, "tools", tools);
        append_variable(script, "sysroot", installation->root);
        append_variable(script, "ptx_keeper", installation->ptx_keeper);
        append_functions(script, installation, language);
        g_string_append(script, body);
        wrappers->compilers[language] =
            add_script(installation->toolchain, language, script->str, wrappers->scripts);
    }
    if (!installation->run.glibc && !installation->exec_env->container)
        plan_libraries(installation, wrappers->libraries);
    return true;
}

bool wrappers_write(const Wrappers *wrappers, const char *folder, GError **error)
{
    g_autofree char *bin = g_build_filename(folder, "bin", NULL);
    g_autofree char *lib = g_build_filename(folder, "lib", NULL);
    if (!files_make_folder(bin, error) || !files_make_folder(lib, error))
        return false;
    FOR_JSON_TEXTS (name, text, wrappers->scripts) {
        g_autofree char *path = g_build_filename(bin, name, NULL);
        if (!files_write_durably(path, text, strlen(text), 0777, error))
            return false;
    }
    FOR_JSON_TEXTS (name, target, wrappers->libraries) {
        g_autofree char *path = g_build_filename(lib, name, NULL);
        if (symlink(target, path) != 0 && errno != EEXIST)
            return fail_system(error, "cannot make %s", path);
    }
    return true;
}
