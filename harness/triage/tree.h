/* A folder's files, held in memory. A tree is a list of TreeFile. */
#pragma once

#include "base/arena.h"

typedef struct {
    const char *path; /* from the top */
    const char *bytes;
    size_t length;
    bool executable;
} TreeFile;

/* Adds the file, or all in the folder, at FROM under the name PATH, which is "" for the top. */
bool tree_add(Arena *arena, GPtrArray *tree, const char *from, const char *path, GError **error);

/* All of a case's files but its case.yaml. */
GPtrArray *tree_of_case(Arena *arena, const char *folder, GError **error);

TreeFile *tree_find(const GPtrArray *tree, const char *path);

/* Those of TREE that TEXT names, and those that they name in turn. */
GPtrArray *tree_named_by(Arena *arena, const GPtrArray *tree, const char *text);

bool tree_write(const GPtrArray *tree, const char *folder, GError **error);
bool tree_write_file(const TreeFile *file, const char *folder, GError **error);

bool tree_file_is_text(const TreeFile *file);
guint tree_file_lines(const TreeFile *file);
