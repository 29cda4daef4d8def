#include "triage/tree.h"

#include <string.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"

static bool add_folder(Arena *arena, GPtrArray *tree, const char *from, const char *path,
                       GError **error)
{
    g_autoptr(GPtrArray) names = files_list(from, error);
    if (!names)
        return false;
    FOR_EACH (const char, name, names) {
        g_autofree char *source = g_build_filename(from, name, NULL);
        g_autofree char *below = g_build_filename(path, name, NULL);
        if (!tree_add(arena, tree, source, below, error))
            return false;
    }
    return true;
}

bool tree_add(Arena *arena, GPtrArray *tree, const char *from, const char *path, GError **error)
{
    if (files_is_folder(from))
        return add_folder(arena, tree, from, path, error);
    char *bytes = NULL;
    gsize length = 0;
    if (!g_file_get_contents(from, &bytes, &length, error))
        return false;
    TreeFile *file = ARENA_NEW(arena, TreeFile);
    *file = (TreeFile){arena_text(arena, path), arena_own(arena, bytes, g_free), length,
                       g_file_test(from, G_FILE_TEST_IS_EXECUTABLE)};
    list_add(tree, file);
    return true;
}

GPtrArray *tree_of_case(Arena *arena, const char *folder, GError **error)
{
    GPtrArray *tree = arena_list(arena);
    if (!tree_add(arena, tree, folder, "", error))
        return NULL;
    g_ptr_array_remove(tree, tree_find(tree, "case.yaml"));
    return tree;
}

TreeFile *tree_find(const GPtrArray *tree, const char *path)
{
    FOR_EACH (TreeFile, file, tree)
        if (g_str_equal(file->path, path))
            return file;
    return NULL;
}

static void add_named(GPtrArray *named, const GPtrArray *tree, const char *text)
{
    FOR_EACH (const TreeFile, file, tree) {
        g_autofree char *name = g_path_get_basename(file->path);
        if (g_ptr_array_find(named, file, NULL) || !strstr(text, name))
            continue;
        list_add(named, file);
        add_named(named, tree, file->bytes);
    }
}

GPtrArray *tree_named_by(Arena *arena, const GPtrArray *tree, const char *text)
{
    GPtrArray *named = arena_list(arena);
    add_named(named, tree, text);
    return named;
}

bool tree_write_file(const TreeFile *file, const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, file->path, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    struct stat status;
    if (!files_make_folder(parent, error) || !files_write(path, file->bytes, file->length, error))
        return false;
    /* Whoever may read it may run it. */
    return !file->executable ||
           (stat(path, &status) == 0 &&
            chmod(path, status.st_mode | (status.st_mode & 0444) >> 2) == 0) ||
           fail_system(error, "cannot make %s executable", path);
}

bool tree_write(const GPtrArray *tree, const char *folder, GError **error)
{
    FOR_EACH (const TreeFile, file, tree)
        if (!tree_write_file(file, folder, error))
            return false;
    return files_make_folder(folder, error);
}

bool tree_file_is_text(const TreeFile *file)
{
    return !memchr(file->bytes, '\0', file->length);
}

guint tree_file_lines(const TreeFile *file)
{
    guint lines = file->length > 0 && file->bytes[file->length - 1] != '\n';
    for (size_t i = 0; i < file->length; i++)
        lines += file->bytes[i] == '\n';
    return lines;
}
