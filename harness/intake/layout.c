#include "intake/layout.h"

#include <string.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/list.h"
#include "base/placeholder.h"
#include "base/text.h"
#include "inspect/dynamic.h"
#include "intake/mentions.h"
#include "probe/cache.h"
#include "triage/source_scan.h"
#include "triage/tree.h"

enum { LARGEST_MIB = 64 };

CaseLayout *layout_new(Arena *arena, const Installation *installation, const char *project)
{
    CaseLayout *layout = ARENA_NEW(arena, CaseLayout);
    *layout = (CaseLayout){.arena = arena,
                           .installation = installation,
                           .project = project,
                           .run_folder = project,
                           .top = "/",
                           .files = arena_list(arena),
                           .taken = arena_table(arena),
                           .searched = arena_table(arena),
                           .written = arena_list(arena),
                           .installed = arena_list(arena),
                           .remarks = arena_list(arena)};
    return layout;
}

/* Sources in /opt and a build in /tmp have only / in common. */
bool layout_has_project(const CaseLayout *layout)
{
    return !g_str_equal(layout->project, "/") && !g_str_equal(layout->project, "/usr");
}

bool layout_is_toolchains(const CaseLayout *layout, const char *path)
{
    const Installation *installation = layout->installation;
    const char *own = !installation        ? NULL
                      : installation->root ? installation->root
                                           : installation->toolchain->prefix;
    return text_matches("/lib(64)?/(gcc|clang)/", path) ||
           (own && files_below(files_locate_folder(layout->arena, "/", own), path));
}

bool layout_is_installed(const CaseLayout *layout, const char *path)
{
    g_autofree char *cache = cache_top();
    g_autofree char *programs = files_beside_self(".");
    if (files_below(cache, path) || files_below(programs, path) ||
        layout_is_toolchains(layout, path))
        return true;
    return !(layout_has_project(layout) && files_below(layout->project, path)) &&
           files_is_system(path);
}

void layout_remark(CaseLayout *layout, const char *format, ...)
{
    FORMATTED(text, format);
    if (!strings_contain(layout->remarks, text))
        list_add(layout->remarks, arena_text(layout->arena, text));
}

void layout_need_installed(CaseLayout *layout, const char *name)
{
    if (!strings_contain(layout->installed, name))
        list_add(layout->installed, arena_text(layout->arena, name));
}

const char *layout_readable(const CaseLayout *layout, const char *path)
{
    if (!layout->rebuilt || files_exist(path))
        return path;
    g_autofree char *spare = g_strconcat(layout->rebuilt, path, NULL);
    return files_exist(spare) ? arena_text(layout->arena, spare) : path;
}

static const char *obstacle(CaseLayout *layout, const char *path)
{
    struct stat status;
    if (stat(layout_readable(layout, path), &status) != 0) {
        layout->is_partial = true;
        return "it is no longer there";
    }
    if (!S_ISREG(status.st_mode))
        return "it is not a regular file";
    if (status.st_size > (off_t)LARGEST_MIB << 20)
        return arena_printf(layout->arena, "it is larger than %d MiB", LARGEST_MIB);
    return g_str_equal(files_name(path), "case.yaml")
               ? "that name is reserved for the case's own file"
               : NULL;
}

bool layout_can_hold(CaseLayout *layout, const char *path)
{
    const char *reason = obstacle(layout, path);
    if (reason)
        layout_remark(layout, "%s is not copied, because %s.", path, reason);
    return !reason;
}

bool layout_take(CaseLayout *layout, const char *path)
{
    if (g_hash_table_contains(layout->taken, path))
        return true;
    if (!layout_can_hold(layout, path))
        return false;
    path = arena_text(layout->arena, path);
    g_hash_table_add(layout->taken, (char *)path);
    list_add(layout->files, path);
    layout_name(layout, path);
    return true;
}

/* An absolute RPATH cannot point into the case, so the linker and the loader need search paths. */
static void take_needed(CaseLayout *layout, const char *folder, const DynamicInfo *library)
{
    Arena *arena = layout->arena;
    GPtrArray *folders = arena_list(arena);
    list_add(folders, folder);
    FOR_EACH (const char, searched, library->search) {
        if (g_str_has_prefix(searched, "$ORIGIN"))
            list_add(folders, arena_printf(arena, "%s%s", folder, searched + strlen("$ORIGIN")));
        else if (*searched == '/' && !layout_is_installed(layout, searched))
            layout_remark(layout, "A copied library still has %s as its RPATH.", searched);
    }
    FOR_EACH (const char, name, library->needed)
        FOR_EACH (const char, each, folders)
            if (files_is_regular(files_locate(arena, each, name)))
                layout_take_library(layout, files_locate(arena, each, name));
}

bool layout_take_library(CaseLayout *layout, const char *path)
{
    if (g_hash_table_contains(layout->taken, path))
        return true;
    if (layout_is_installed(layout, path) || !layout_take(layout, path))
        return false;
    const char *folder = files_parent(layout->arena, path);
    const DynamicInfo *library = dynamic_read(layout->arena, path);
    layout_search(layout, folder);
    if (library && library->soname &&
        files_is_regular(files_locate(layout->arena, folder, library->soname)))
        layout_take(layout, files_locate(layout->arena, folder, library->soname));
    if (library)
        take_needed(layout, folder, library);
    return true;
}

void layout_search(CaseLayout *layout, const char *folder)
{
    g_hash_table_add(layout->searched, (char *)arena_text(layout->arena, folder));
    layout_folder_name(layout, folder);
}

void layout_write_in(CaseLayout *layout, const char *folder)
{
    layout_search(layout, folder);
    if (!strings_contain(layout->written, folder))
        list_add(layout->written, arena_text(layout->arena, folder));
}

bool layout_is_searched(const CaseLayout *layout, const char *folder)
{
    return g_hash_table_contains(layout->searched, folder);
}

const char *layout_literal(const CaseLayout *layout, const char *text)
{
    g_autofree char *literal = placeholder_escape(text);
    return arena_text(layout->arena, literal);
}

const char *layout_folder_name(CaseLayout *layout, const char *folder)
{
    layout->reach =
        files_common_folder(layout->arena, layout->reach, arena_text(layout->arena, folder));
    return layout_literal(layout, files_relative(layout->arena, layout->top, folder));
}

const char *layout_name(CaseLayout *layout, const char *path)
{
    layout_folder_name(layout, files_parent(layout->arena, path));
    return layout_literal(layout, files_relative(layout->arena, layout->top, path));
}

const char *layout_relocate(const CaseLayout *layout, const char *text, const char *folder)
{
    if (!layout_has_project(layout) || !strstr(text, layout->project))
        return text;
    g_autoptr(GRegex) pattern = mentions_folders_pattern((const char *[]){layout->project, NULL});
    const char *way = files_relative(layout->arena, folder, layout->project);
    return arena_own(layout->arena, g_regex_replace_literal(pattern, text, -1, 0, way, 0, NULL),
                     g_free);
}

void layout_settle(CaseLayout *layout)
{
    if (layout_has_project(layout))
        layout_folder_name(layout, layout->project);
    layout->top = layout->reach;
}

/* An include is found from its own file, and any other path from where the program runs. */
static void relocate_file(CaseLayout *layout, const char *path, TreeFile *file)
{
    if (!tree_file_is_text(file) || layout_relocate(layout, file->bytes, "/") == file->bytes)
        return;
    g_auto(GStrv) lines = g_strsplit(file->bytes, "\n", -1);
    g_autoptr(GPtrArray) moved = g_ptr_array_new();
    FOR_STRINGS (line, lines) {
        list_add(moved,
                 layout_relocate(layout, line,
                                 source_is_include_line(line) ? files_parent(layout->arena, path)
                                                              : layout->run_folder));
    }
    const char *text = arena_own(layout->arena, strings_join(moved, "\n"), g_free);
    if (!g_str_equal(text, file->bytes))
        layout_remark(layout,
                      "%s names the project's folder; its copy has a relative path instead.",
                      file->path);
    file->bytes = text;
    file->length = strlen(text);
}

static bool holds_a_file(const CaseLayout *layout, const char *folder)
{
    FOR_EACH (const char, path, layout->files)
        if (files_below(folder, path))
            return true;
    return false;
}

GPtrArray *layout_tree(CaseLayout *layout, GError **error)
{
    Arena *arena = layout->arena;
    GPtrArray *tree = arena_list(arena);
    FOR_EACH (const char, path, layout->files) {
        if (!tree_add(arena, tree, layout_readable(layout, path), files_below(layout->top, path),
                      error))
            return NULL;
        relocate_file(layout, path, tree->pdata[tree->len - 1]);
    }
    g_autofree Strings folders = (Strings)g_hash_table_get_keys_as_array(layout->searched, NULL);
    FOR_STRINGS (folder, folders)
        if (!holds_a_file(layout, folder) && !strings_contain(layout->written, folder))
            tree_add_text(arena, tree, files_below(layout->top, folder), "", TREE_FOLDER);
    return tree;
}
