#include "triage/tree.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/walk.h"

TreeFile *tree_add_text(Arena *arena, GPtrArray *tree, const char *path, const char *text,
                        TreeKind kind)
{
    TreeFile *file = ARENA_NEW(arena, TreeFile);
    *file = (TreeFile){path, text, strlen(text), kind};
    list_add(tree, file);
    return file;
}

void tree_replace_text(Arena *arena, GPtrArray *tree, guint position, const char *text)
{
    const TreeFile *old = tree->pdata[position];
    TreeFile *file = ARENA_NEW(arena, TreeFile);
    *file = (TreeFile){old->path, arena_text(arena, text), strlen(text), old->kind};
    tree->pdata[position] = file;
}

static bool add_folder(Arena *arena, GPtrArray *tree, const char *from, const char *path,
                       GError **error)
{
    const GPtrArray *entries = walk_folder(arena, from, error);
    for (guint i = 0; entries && i < entries->len; i++) {
        const WalkEntry *entry = entries->pdata[i];
        g_assert(entry);
        const WalkEntry *next = i + 1 < entries->len ? entries->pdata[i + 1] : NULL;
        const char *below = arena_own(arena, g_build_filename(path, entry->path, NULL), g_free);
        if (entry->kind == WALK_FILE && !tree_add(arena, tree, entry->real, below, error))
            return false;
        if (entry->kind == WALK_ALIAS)
            tree_add_text(arena, tree, below, entry->target, TREE_LINK);
        if (entry->kind == WALK_FOLDER &&
            !(next && g_str_has_prefix(next->path, arena_printf(arena, "%s/", entry->path))))
            tree_add_text(arena, tree, below, "", TREE_FOLDER);
    }
    return entries != NULL;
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
                       g_file_test(from, G_FILE_TEST_IS_EXECUTABLE) ? TREE_EXECUTABLE : TREE_PLAIN};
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
    if (!files_make_folder(file->kind == TREE_FOLDER ? path : parent, error))
        return false;
    if (file->kind == TREE_FOLDER)
        return true;
    if (file->kind == TREE_LINK) {
        unlink(path);
        return symlink(file->bytes, path) == 0 ||
               fail_system(error, "cannot make the link %s", path);
    }
    if (!files_write(path, file->bytes, file->length, error))
        return false;
    /* Whoever may read it may run it. */
    return file->kind != TREE_EXECUTABLE ||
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

static void remove_scratch(void *folder)
{
    files_remove(folder);
    g_free(folder);
}

const char *tree_make_scratch(Arena *arena, GError **error)
{
    return arena_own(arena, files_make_temporary(error), remove_scratch);
}

void tree_remove_file(const char *folder, const char *path)
{
    g_autofree char *whole = g_strconcat(folder, "/", path, NULL);
    while (strlen(whole) > strlen(folder) && remove(whole) == 0)
        *strrchr(whole, '/') = '\0';
}

void tree_digest(const GPtrArray *tree, GChecksum *checksum)
{
    FOR_EACH (const TreeFile, file, tree) {
        g_autofree char *heading = g_strdup_printf("\n%s %zu\n", file->path, file->length);
        g_checksum_update(checksum, (const guchar *)heading, -1);
        g_checksum_update(checksum, (const guchar *)file->bytes, (gssize)file->length);
    }
}

bool tree_file_is_text(const TreeFile *file)
{
    return file->kind != TREE_FOLDER && file->kind != TREE_LINK &&
           !memchr(file->bytes, '\0', file->length);
}

guint tree_file_lines(const TreeFile *file)
{
    guint lines = file->length > 0 && file->bytes[file->length - 1] != '\n';
    for (size_t i = 0; i < file->length; i++)
        lines += file->bytes[i] == '\n';
    return lines;
}
