#include "intake/includes.h"

#include <string.h>

#include "base/environment.h"
#include "base/files.h"
#include "base/host.h"
#include "base/list.h"
#include "triage/source_scan.h"

#define PREPROCESSED "out"

/* What the compiles with one list of folders share. */
typedef struct {
    GPtrArray *folders, *installed;
    GHashTable *seen;
    bool has_computed, has_installed;
} IncludePath;

struct IncludeScanner {
    Arena *arena;
    CaseLayout *layout;
    GHashTable *searches;     /* by their folders */
    GHashTable *modules;      /* by source */
    GHashTable *preprocessed; /* the outputs of those that were */
};

IncludeScanner *scanner_new(CaseLayout *layout)
{
    Arena *arena = layout->arena;
    IncludeScanner *scanner = ARENA_NEW(arena, IncludeScanner);
    *scanner = (IncludeScanner){.arena = arena,
                                .layout = layout,
                                .searches = arena_table(arena),
                                .modules = arena_table(arena),
                                .preprocessed = arena_table(arena)};
    return scanner;
}

bool includes_is_mpi_folder(const CaseLayout *layout, const char *folder)
{
    static const char *const signs[] = {"mpi.h",     "mpif.h",   "mpi.mod",
                                        "libmpi.so", "../mpi.h", NULL};
    if (!layout_is_installed(layout, folder) && files_below(layout->project, folder))
        return false;
    FOR_STRINGS (sign, signs)
        if (files_is_regular(files_locate(layout->arena, folder, sign)) &&
            (*sign != '.' || g_str_equal(files_name(folder), "openmpi")))
            return true;
    return false;
}

/* "" for a file that cannot be read. */
static char *read_text(const IncludeScanner *scanner, const char *path)
{
    char *text = NULL;
    return g_file_get_contents(layout_readable(scanner->layout, path), &text, NULL, NULL)
               ? text
               : g_strdup("");
}

static IncludePath *include_path_of(IncludeScanner *scanner, const Action *action)
{
    Arena *arena = scanner->arena;
    g_autoptr(GPtrArray) folders = g_ptr_array_new();
    FOR_EACH (const Argument, argument, action->arguments) {
        const char *folder =
            argument->kind == ARGUMENT_INCLUDE
                ? files_locate_folder(arena, action->command->folder, argument->text)
                : NULL;
        if (folder)
            list_add(folders, folder);
    }
    g_autofree char *key = strings_join(folders, "\n");
    IncludePath *search = g_hash_table_lookup(scanner->searches, key);
    if (search)
        return search;
    search = ARENA_NEW(arena, IncludePath);
    *search = (IncludePath){
        .folders = arena_list(arena), .installed = arena_list(arena), .seen = arena_table(arena)};
    FOR_EACH (const char, folder, folders)
        if (!includes_is_mpi_folder(scanner->layout, folder))
            list_add(layout_is_installed(scanner->layout, folder) ? search->installed
                                                                  : search->folders,
                     folder);
    g_hash_table_insert(scanner->searches, (char *)arena_text(arena, key), search);
    return search;
}

/* Every file that WRITTEN, an include of the file FROM, may mean: #include_next goes on to the
 * next. */
static GPtrArray *resolve(const IncludeScanner *scanner, const IncludePath *search,
                          const char *from, const char *written)
{
    Arena *arena = scanner->arena;
    GPtrArray *found = arena_list(arena);
    for (int i = *written == '<' ? 0 : -1; i < (int)search->folders->len; i++) {
        const char *folder = i < 0 ? files_parent(arena, from) : search->folders->pdata[i];
        g_autofree char *path = g_canonicalize_filename(written + 1, folder);
        if (!files_is_regular(layout_readable(scanner->layout, path)) ||
            layout_is_installed(scanner->layout, path))
            continue;
        list_add(found, arena_text(arena, path));
        if (i >= 0)
            layout_search(scanner->layout, folder);
    }
    return found;
}

static bool is_hidden_by_sysroot(const IncludeScanner *scanner, const char *name)
{
    static const char *const folders[] = {"/usr/include", ("/usr/include/" HOST_MULTIARCH),
                                          "/usr/local/include", NULL};
    const Installation *installation = scanner->layout->installation;
    bool on_machine = false;
    FOR_STRINGS (folder, installation && installation->root ? folders : NULL) {
        g_autofree char *outside = g_build_filename(folder, name, NULL);
        g_autofree char *inside = g_build_filename(installation->root, outside, NULL);
        if (files_exist(inside))
            return false;
        on_machine |= files_is_regular(outside);
    }
    return on_machine;
}

static void note_installed(IncludeScanner *scanner, IncludePath *search, const char *name)
{
    FOR_EACH (const char, folder, search->installed) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (files_is_regular(path) && !g_str_equal(folder, "/usr/include") &&
            !layout_is_toolchains(scanner->layout, folder))
            layout_need_installed(scanner->layout, folder);
    }
    if (is_hidden_by_sysroot(scanner, name)) {
        layout_need_installed(scanner->layout, name);
        search->has_installed = true;
    }
}

static void take_with_includes(IncludeScanner *scanner, IncludePath *search, const char *path)
{
    if (!g_hash_table_add(search->seen, (char *)path) || !layout_take(scanner->layout, path))
        return;
    g_autofree char *text = read_text(scanner, path);
    search->has_computed |= source_includes_by_macro(text);
    FOR_EACH (const char, written, source_includes(scanner->arena, text)) {
        const GPtrArray *headers = resolve(scanner, search, path, written);
        FOR_EACH (const char, header, headers)
            take_with_includes(scanner, search, header);
        if (headers->len == 0)
            note_installed(scanner, search, written + 1);
    }
}

/* It runs in a folder of ours, so each path that it reads is absolute, and none that it writes. */
static GPtrArray *preprocessor_command(Arena *arena, const Action *action, const char *source)
{
    GPtrArray *argv = strings_new();
    strings_add(argv, action->command->program);
    FOR_EACH (const Argument, argument, action->arguments) {
        bool is_joined = argument->option && cmdline_is_joined(argument);
        const char *path = action_path(arena, action, argument->text);
        bool is_path = argument->kind == ARGUMENT_INCLUDE ||
                       (argument->kind == ARGUMENT_HEADER && files_is_regular(path));
        g_autofree char *word =
            g_strconcat(is_joined ? argument->option : "", is_path ? path : argument->text, NULL);
        if (argument->option && !is_joined)
            strings_add(argv, argument->option);
        if (argument->option || *word == '-')
            strings_add(argv, cmdline_with_local_outputs(arena, word));
    }
    strings_add_all(argv, (const char *[]){"-E", source, "-o", PREPROCESSED, NULL});
    return argv;
}

/* Only the preprocessor knows what `#include MACRO` means. */
static void take_preprocessed(IncludeScanner *scanner, IncludePath *search, const Action *action,
                              const char *source)
{
    g_autofree char *scratch = files_make_temporary(NULL);
    const char *folder = scratch ? scratch : "/dev/null";
    g_autofree char *out = g_build_filename(folder, PREPROCESSED, NULL);
    g_autoptr(GPtrArray) argv = preprocessor_command(scanner->arena, action, source);
    g_autoptr(GPtrArray) env = strings_new();
    strings_add_all(env, action->command->env);
    environment_set(env, "TMPDIR", folder);
    g_autofree char *said = NULL;
    if (!ending_is_success(process_output((ProcessOptions){.argv = strings_view(argv),
                                                           .settings = strings_view(env),
                                                           .folder = folder},
                                          &said)))
        layout_remark(scanner->layout,
                      "The preprocessor could not be run on %s, or failed, so headers that it "
                      "includes through a macro may be missing. Add them with --data.",
                      source);
    g_autofree char *text = read_text(scanner, out);
    FOR_EACH (const char, name, source_preprocessed_files(scanner->arena, text)) {
        const char *path = action_path(scanner->arena, action, name);
        bool is_own = files_below(scanner->layout->project, path);
        FOR_EACH (const char, folder, search->folders) {
            if (files_below(folder, path) && !g_hash_table_contains(search->seen, path))
                layout_search(scanner->layout, folder);
            is_own |= files_below(folder, path) != NULL;
        }
        if (is_own && files_is_regular(path) && !layout_is_installed(scanner->layout, path))
            take_with_includes(scanner, search, path);
    }
    if (scratch)
        files_remove(scratch);
}

bool scanner_take_source(IncludeScanner *scanner, const Action *action, const char *source)
{
    Arena *arena = scanner->arena;
    IncludePath *search = include_path_of(scanner, action);
    take_with_includes(scanner, search, source);
    FOR_EACH (const Argument, argument, action->arguments) {
        if (argument->kind != ARGUMENT_HEADER)
            continue;
        const char *from = arena_printf(arena, "%s/-", action->command->folder);
        FOR_EACH (const char, header,
                  resolve(scanner, search, from, arena_printf(arena, "\"%s", argument->text)))
            take_with_includes(scanner, search, files_locate(arena, "/", header));
    }
    if (search->has_computed && g_hash_table_add(scanner->preprocessed, (char *)action->output))
        take_preprocessed(scanner, search, action, source);
    return search->has_installed;
}

const FortranModules *scanner_modules(IncludeScanner *scanner, const Action *compile)
{
    Arena *arena = scanner->arena;
    FortranModules *modules = g_hash_table_lookup(scanner->modules, compile->source);
    if (modules)
        return modules;
    modules = ARENA_NEW(arena, FortranModules);
    *modules = (FortranModules){arena_list(arena), arena_list(arena)};
    g_hash_table_insert(scanner->modules, (char *)compile->source, modules);
    GPtrArray *files = arena_list(arena);
    list_add(files, compile->source);
    for (guint i = 0; language_of_source(compile->source) == LANGUAGE_FORTRAN && i < files->len;
         i++) {
        const char *path = files->pdata[i];
        g_autofree char *text = read_text(scanner, path);
        g_ptr_array_extend(modules->used, source_used_modules(arena, text), NULL, NULL);
        g_ptr_array_extend(modules->defined, source_defined_modules(arena, text), NULL, NULL);
        FOR_EACH (const char, written, source_includes(arena, text))
            FOR_EACH (const char, header,
                      resolve(scanner, include_path_of(scanner, compile), path, written))
                if (!strings_contain(files, header))
                    list_add(files, header);
    }
    return modules;
}

const char *scanner_take_module(IncludeScanner *scanner, const Action *compile, const char *name)
{
    Arena *arena = scanner->arena;
    CaseLayout *layout = scanner->layout;
    GPtrArray *folders = arena_list(arena);
    list_add(folders, compile->command->folder);
    g_ptr_array_extend(folders, include_path_of(scanner, compile)->folders, NULL, NULL);
    for (Strings word = compile->words; *word; word++)
        if (g_str_has_prefix(*word, "-J") && ((*word)[2] || word[1]))
            list_add(folders, files_locate_folder(arena, compile->command->folder,
                                                  (*word)[2] ? *word + 2 : word[1]));
    FOR_EACH (const char, folder, folders) {
        const char *path = arena_printf(arena, "%s/%s.mod", folder, name);
        if (!files_is_regular(path) || !layout_take(layout, path))
            continue;
        layout->is_partial |= files_below(layout->project, path) != NULL;
        layout_remark(layout,
                      "The build did not make %s, so it is copied without its source. Other "
                      "compilers may not be able to read it.",
                      path);
        return folder;
    }
    return NULL;
}
