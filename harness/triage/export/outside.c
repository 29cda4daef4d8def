#include "triage/export/outside.h"

#include <string.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "probe/kept_ptx.h"
#include "triage/source_scan.h"

enum { LARGEST_FILE = 64 << 20 };

#define HEADER_OPTION "^-(I|isystem|iquote|idirafter)(/|\\z)"
#define PATH_IN_WORD "(?:^(?:-[A-Za-z]+|@)?|[=,:])(/[^,:]*)"
#define QUOTED_PATH "[\"'](/[^\"'\\n]+)[\"']"

const char *const outside_search_paths[] = {"CPATH",        "C_INCLUDE_PATH",  "CPLUS_INCLUDE_PATH",
                                            "LIBRARY_PATH", "LD_LIBRARY_PATH", NULL};

/* Each list but `files` holds strings. */
typedef struct {
    Arena *arena;
    const PathMap *path_map;
    const json_t *environment;
    GPtrArray *named;     /* every path of this site in a command, as it is spelled there */
    GPtrArray *searched;  /* the folders in which the build may look */
    GPtrArray *moved;     /* those of both that the copy stands in for */
    GPtrArray *libraries; /* the names after -l */
    GPtrArray *files;     /* TreeFile, under their absolute paths */
    const char *top;      /* the folder that holds the copies */
    const char *common;   /* the deepest folder that holds all the originals */
} OutsideScan;

static void add_once(GPtrArray *list, const char *text)
{
    if (!strings_contain(list, text))
        list_add(list, text);
}

/* The workspaces of CI servers lie below /var/lib, so that counts as the site's. */
static bool is_of_site(const OutsideScan *search, const char *path)
{
    const char *canonical = files_absolute(search->arena, "/", path);
    return *path == '/' && files_exist(path) && !g_str_has_suffix(path, "/" KEPT_PTX_LIBRARY) &&
           (!files_is_system(canonical) || files_below("/var", canonical)) &&
           !text_matches("^/(tmp)?$", canonical) &&
           !path_map_is_of_toolchain(search->path_map, path);
}

/* A prefix whose bin/ is on PATH, such as an MPI's, counts as installed and is not copied. */
static bool is_installed(const OutsideScan *search, const char *path)
{
    const char *search_path = json_get_text(search->environment, "PATH");
    g_auto(GStrv) folders = g_strsplit(search_path ? search_path : "", ":", -1);
    FOR_STRINGS (folder, folders)
        if (g_str_has_suffix(folder, "/bin") &&
            g_str_has_prefix(path,
                             files_absolute(search->arena, "/",
                                            arena_printf(search->arena, "%s/../lib", folder))))
            return true;
    return false;
}

static void scan(OutsideScan *search, const TreeFile *file);

/* Returns whether PATH is carried. */
static bool carry(OutsideScan *search, const char *path)
{
    struct stat status;
    path = files_absolute(search->arena, "/", path);
    if (tree_find(search->files, path))
        return true;
    if (!is_of_site(search, path) || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    if (status.st_size > LARGEST_FILE ||
        !tree_add(search->arena, search->files, path, path, NULL)) {
        add_once(search->named, path);
        return false;
    }
    scan(search, tree_find(search->files, path));
    return true;
}

static void look_for(OutsideScan *search, const char *name)
{
    FOR_EACH (const char, folder, search->searched)
        if (carry(search, arena_printf(search->arena, "%s/%s", folder, name)))
            add_once(search->moved, folder);
}

static void scan(OutsideScan *search, const TreeFile *file)
{
    Arena *arena = search->arena;
    if (!tree_file_is_text(file))
        return;
    const char *beside = files_parent(arena, file->path);
    FOR_EACH (const char, written, source_includes(arena, file->bytes)) {
        const char *name = written + 1;
        /* The line may be prose, and an absolute path in it may be that of a key. */
        if (*name == '/' && !source_is_code(name))
            continue;
        if (*name == '/' || *beside == '/')
            carry(search, files_absolute(arena, *beside == '/' ? beside : "/", name));
        look_for(search, name);
    }
    FOR_EACH (const char, name, source_used_modules(arena, file->bytes))
        look_for(search, arena_printf(arena, "%s.mod", name));
}

/* The preprocessor read PATH, perhaps by a name that only a macro holds. */
static void carry_preprocessed(OutsideScan *search, const char *path)
{
    if (!carry(search, path))
        return;
    FOR_EACH (const char, folder, search->searched)
        if (files_below(files_absolute(search->arena, "/", folder),
                        files_absolute(search->arena, "/", path)))
            add_once(search->moved, folder);
}

/* The loader asks for a shared library by another of its names than the linker does. */
static void look_for_libraries(OutsideScan *search, const char *folder)
{
    g_autoptr(GPtrArray) names = is_installed(search, folder) ? NULL : files_list(folder, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        FOR_EACH (const char, library, search->libraries) {
            g_autofree char *escaped = g_regex_escape_string(library, -1);
            g_autofree char *pattern = g_strdup_printf("^lib%s\\.(a|so(\\.\\d+)*)\\z", escaped);
            if (text_matches(pattern, names->pdata[i]) &&
                carry(search, files_absolute(search->arena, folder, names->pdata[i])))
                add_once(search->moved, folder);
        }
    }
}

static void read_arguments(OutsideScan *search, const Step *step)
{
    const char *before = "";
    FOR_STRINGS (word, path_map_words(search->arena, step)) {
        bool is_for_headers = text_matches(HEADER_OPTION, *word == '/' ? before : word);
        if (step->kind != STEP_RUN && g_str_has_prefix(word, "-l"))
            add_once(search->libraries, word + strlen("-l"));
        FOR_EACH (const char, path, swap_find_all(search->arena, PATH_IN_WORD, word)) {
            if (!is_of_site(search, path))
                continue;
            add_once(search->named, path);
            if (step->kind != STEP_RUN && *before)
                add_once(files_is_folder(path) ? search->searched : search->moved, path);
            if (is_for_headers)
                add_once(search->moved, path);
        }
        before = word;
    }
}

static void read_settings(OutsideScan *search, const Step *step)
{
    FOR_STRINGS (setting, step->command.env) {
        g_autofree char *name = g_strndup(setting, strcspn(setting, "="));
        const char *inherited = json_get_text(search->environment, name);
        FOR_EACH (const char, path, swap_find_all(search->arena, PATH_IN_WORD, setting)) {
            if (!is_of_site(search, path) || (inherited && strstr(inherited, path)))
                continue;
            add_once(search->named, path);
            if (g_strv_contains(outside_search_paths, name))
                add_once(search->searched, path);
        }
    }
}

static GPtrArray *inherited_folders(const OutsideScan *search, const char *name)
{
    const char *value = json_get_text(search->environment, name);
    return swap_find_all(search->arena, "(?:^|:)(/[^:]*)", value ? value : "");
}

static void find_files(OutsideScan *search, const GPtrArray *own, const GPtrArray *seen)
{
    FOR_EACH (const Step, step, path_map_steps(search->path_map)) {
        read_arguments(search, step);
        read_settings(search, step);
    }
    FOR_STRINGS (name, outside_search_paths)
        FOR_EACH (const char, folder, inherited_folders(search, name))
            if (is_of_site(search, folder))
                add_once(search->searched, folder);
    g_autoptr(GPtrArray) given = g_ptr_array_copy(search->moved, NULL, NULL);
    FOR_EACH (const char, path, given)
        if (!files_is_folder(path) && (is_installed(search, path) || !carry(search, path)))
            g_ptr_array_remove(search->moved, (void *)path);
    FOR_EACH (const TreeFile, file, own)
        scan(search, file);
    for (guint i = 0; seen && i < seen->len; i++)
        carry_preprocessed(search, seen->pdata[i]);
    FOR_EACH (const char, folder, search->searched)
        look_for_libraries(search, folder);
}

static const char *neutral(const OutsideScan *search, const char *path)
{
    const char *text = privacy_text(search->arena, search->path_map->privacy,
                                    files_absolute(search->arena, "/", path), "private");
    return files_absolute(search->arena, "/", text);
}

/* The copies keep their relative paths, as "../x.h" needs. */
static void choose_top(OutsideScan *search, const GPtrArray *own)
{
    Arena *arena = search->arena;
    FOR_EACH (const TreeFile, file, search->files)
        search->common = files_common_folder(arena, search->common,
                                             files_parent(arena, neutral(search, file->path)));
    FOR_EACH (const char, path, search->moved)
        search->common =
            files_common_folder(arena, search->common, files_parent(arena, neutral(search, path)));
    search->top = "outside/";
    FOR_EACH (const TreeFile, file, own)
        while (g_str_has_prefix(file->path, search->top))
            search->top = arena_printf(arena, "more-%s", search->top);
}

static const char *copy_of(const OutsideScan *search, const char *path)
{
    return arena_printf(search->arena, "%s%s", search->top,
                        files_below(search->common, neutral(search, path)));
}

static void redirect(OutsideScan *search, TreeFile *file)
{
    Arena *arena = search->arena;
    GPtrArray *swaps = arena_list(arena);
    const char *folder = files_parent(arena, files_absolute(arena, "/", file->path));
    FOR_EACH (const char, path, swap_find_all(arena, QUOTED_PATH, file->bytes)) {
        if (tree_find(search->files, files_absolute(search->arena, "/", path)))
            swap_add(
                arena, swaps, SWAP_WHOLE_PATH, path,
                files_relative(arena, folder, files_absolute(arena, "/", copy_of(search, path))));
        else if (is_of_site(search, path))
            add_once(search->named, path);
    }
    if (swaps->len == 0)
        return;
    file->bytes = arena_own(arena, swap_all(swaps, file->bytes), g_free);
    file->length = strlen(file->bytes);
}

static GPtrArray *moved_settings(const OutsideScan *search)
{
    GPtrArray *settings = arena_list(search->arena);
    FOR_STRINGS (name, outside_search_paths) {
        g_autoptr(GPtrArray) kept = g_ptr_array_new();
        FOR_EACH (const char, folder, inherited_folders(search, name))
            if (strings_contain(search->moved, folder))
                list_add(kept, folder);
        g_autofree char *value = strings_join(kept, ":");
        if (*value)
            list_add(settings, arena_printf(search->arena, "%s=%s", name, value));
    }
    return settings;
}

const OutsideFiles *outside_gather(const PathMap *path_map, GPtrArray *files, const GPtrArray *seen)
{
    Arena *arena = path_map->arena;
    OutsideScan search = {.arena = arena,
                          .path_map = path_map,
                          .environment = path_map->subject->judgement->cell->toolchain->environment,
                          .named = arena_list(arena),
                          .searched = arena_list(arena),
                          .moved = arena_list(arena),
                          .libraries = arena_list(arena),
                          .files = arena_list(arena)};
    find_files(&search, files, seen);
    choose_top(&search, files);
    FOR_EACH (const TreeFile, file, search.files) {
        TreeFile *copy = ARENA_NEW(arena, TreeFile);
        *copy = (TreeFile){copy_of(&search, file->path), file->bytes, file->length, TREE_PLAIN};
        list_add(files, copy);
    }
    FOR_EACH (TreeFile, file, files)
        if (tree_file_is_text(file))
            redirect(&search, file);

    OutsideFiles *outside = ARENA_NEW(arena, OutsideFiles);
    *outside = (OutsideFiles){arena_list(arena), moved_settings(&search), arena_list(arena)};
    FOR_EACH (const char, path, search.moved) {
        MovedPath *move = ARENA_NEW(arena, MovedPath);
        *move = (MovedPath){path, copy_of(&search, path), files_is_folder(path)};
        list_add(outside->moves, move);
    }
    FOR_EACH (const char, path, search.named)
        if (!strings_contain(search.moved, path))
            list_add(outside->left, path);
    return outside;
}

bool outside_make_folders(const OutsideFiles *outside, const char *folder, GError **error)
{
    FOR_EACH (const MovedPath, move, outside->moves) {
        g_autofree char *path = g_build_filename(folder, move->to, NULL);
        if (move->is_folder && !files_make_folder(path, error))
            return false;
    }
    return true;
}
