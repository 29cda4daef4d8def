/* Files, folders and their paths. A function that takes an arena leaves its result there. */
#pragma once

#include "base/arena.h"

bool files_is_folder(const char *path);
bool files_is_regular(const char *path);
bool files_exist(const char *path);

/* Whether it is an executable binary or script. Some file systems mark every file executable. */
bool files_is_program(const char *path);

/* Whether the canonical PATH belongs to the operating system, as /usr/include and /dev do. */
bool files_is_system(const char *path);

/* When the file was last written, in seconds since 1970; 0 if it is not there. */
double files_modified(const char *path);

/* The sorted names in FOLDER, without hidden ones. A folder that is not there has none. */
GPtrArray *files_list(const char *folder, GError **error);

bool files_make_folder(const char *path, GError **error);

/* $TMPDIR as an absolute path; or /tmp, with a notice, if compilers could not work there. */
const char *files_temporary_parent(void);

/* Makes a new private folder in files_temporary_parent. */
char *files_make_temporary(GError **error);

/* Writes PATH as a whole, or not at all. It waits for the disk only where it replaces something, so
 * a power failure can leave a new file blank, but cannot lose an old one. */
bool files_write(const char *path, const char *bytes, size_t length, GError **error);

/* Always waits for the disk: for a file that is later trusted because it exists. */
bool files_write_durably(const char *path, const char *bytes, size_t length, int mode,
                         GError **error);

/* Waits until all that was written to FOLDER's file system is on the disk. */
void files_sync_all(const char *folder);

/* Copies a file, or all that base/walk.h finds in a folder, and makes TO's parents. It writes as
 * files_write does, and leaves alone a file that is the same already. */
bool files_copy(const char *from, const char *to, GError **error);

/* The same for a folder, without the file at the path EXCEPT in it, if that is not NULL. */
bool files_copy_folder(const char *from, const char *to, const char *except, GError **error);

/* The same from what walk_folder() has listed, into a folder that exists. */
bool files_copy_entries(const GPtrArray *entries, const char *to, const char *except,
                        GError **error);

/* Copies FROM_ROOT/PATH to TO_ROOT/PATH, if there is one. */
bool files_copy_if_there(const char *from_root, const char *to_root, const char *path,
                         GError **error);

/* Adds a file's contents, or the names and contents in a folder, to CHECKSUM. */
void files_digest(const char *path, GChecksum *checksum);

/* Removes PATH and all in it, as far as it can. Follows no link. */
void files_remove(const char *path);

/* PATH with links resolved, or NULL. */
char *files_resolve(const char *path);

/* PATH, absolute, with links resolved as far as it exists yet. */
char *files_resolve_ahead(const char *path);

/* The rest of PATH if it is in FOLDER, "" if it is FOLDER, or else NULL. Both are canonical. */
const char *files_below(const char *folder, const char *path);

/* PATH as seen from FOLDER, or from the current folder if that is NULL. No link is followed. */
const char *files_absolute(Arena *arena, const char *folder, const char *path);

/* PATH as seen from FOLDER, with links followed, so that a folder or a file has only one path. For
 * a file, only the links among its folders are followed. */
const char *files_locate_folder(Arena *arena, const char *folder, const char *path);
const char *files_locate(Arena *arena, const char *folder, const char *path);

/* For /opt/libm.so.6 these are /opt, libm.so.6 and m. */
const char *files_parent(Arena *arena, const char *path);
const char *files_name(const char *path);
const char *files_stem(Arena *arena, const char *path);

/* The deepest folder that holds both FOLDER, which may be NULL, and OTHER. Both are canonical. */
const char *files_common_folder(Arena *arena, const char *folder, const char *other);

/* The relative path from FOLDER to PATH; "." if they are the same. Both are canonical. */
const char *files_relative(Arena *arena, const char *folder, const char *path);

/* Where execvp would find NAME with this search path, or NULL. */
char *files_find_program(const char *name, const char *search_path);

/* The same for a NAME with no slash, as a process in the folder START would. NULL means ours. */
char *files_find_program_from(const char *start, const char *name, const char *search_path);

/* This program; a file beside it; and the folder with the shipped catalogue. */
const char *files_self(void);
char *files_beside_self(const char *name);
char *files_shipped_root(void);
