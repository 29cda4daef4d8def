/* A folder's files, held in memory. A tree is a list of TreeFile. */
#pragma once

#include "base/arena.h"

typedef enum { TREE_PLAIN, TREE_EXECUTABLE, TREE_FOLDER, TREE_LINK } TreeKind;

typedef struct {
    const char *path;  /* from the top */
    const char *bytes; /* of a link: its target */
    size_t length;
    TreeKind kind;
} TreeFile;

/* Adds the file, or all in the folder, at FROM under the name PATH, which is "" for the top. Only
 * a folder that is empty, and a link to another of these folders, get an entry of their own. */
bool tree_add(Arena *arena, GPtrArray *tree, const char *from, const char *path, GError **error);

/* Adds an entry that borrows PATH and TEXT. */
TreeFile *tree_add_text(Arena *arena, GPtrArray *tree, const char *path, const char *text,
                        TreeKind kind);

/* Gives the entry at POSITION a copy of TEXT. Other trees that share its TreeFile keep the old. */
void tree_replace_text(Arena *arena, GPtrArray *tree, guint position, const char *text);

/* All of a case's files but its case.yaml. */
GPtrArray *tree_of_case(Arena *arena, const char *folder, GError **error);

TreeFile *tree_find(const GPtrArray *tree, const char *path);

/* Those of TREE that TEXT names, and those that they name in turn. */
GPtrArray *tree_named_by(Arena *arena, const GPtrArray *tree, const char *text);

bool tree_write(const GPtrArray *tree, const char *folder, GError **error);
bool tree_write_file(const TreeFile *file, const char *folder, GError **error);

/* A temporary folder that is removed with ARENA. */
const char *tree_make_scratch(Arena *arena, GError **error);

/* Removes FOLDER/PATH, and the folders between that this leaves empty. */
void tree_remove_file(const char *folder, const char *path);

/* Adds the names and contents to CHECKSUM. */
void tree_digest(const GPtrArray *tree, GChecksum *checksum);

bool tree_file_is_text(const TreeFile *file);
guint tree_file_lines(const TreeFile *file);
