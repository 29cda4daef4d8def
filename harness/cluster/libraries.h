/* Gathers the shared libraries that a bundle's programs may load.
 *
 * It does not work out which file wins for each cell. It takes every needed name from every folder
 * that any cell searches, so that the node's loader has the same choice as this one. */
#pragma once

#include "base/arena.h"

typedef struct Libraries Libraries;

/* TOOLCHAIN_PATH is the search path that every program has; GLIBC is its folder, or NULL. */
Libraries *libraries_new(Arena *arena, const char *payload, const char *toolchain_path,
                         const char *glibc, GError **error);

/* A folder that some program searches. */
void libraries_add_folder(Libraries *libraries, const char *folder);

/* A name that some program needs; it may be a glob. */
void libraries_add_name(Libraries *libraries, const char *name);

/* Copies the file at PATH to host/PATH, and takes the libraries that it needs as a program's. */
void libraries_add_file(Libraries *libraries, const char *path);

/* Copies one of this machine's own programs or plug-ins to TARGET, and its libraries into FOLDER,
 * glibc's into GLIBC_FOLDER. Those are all absolute. */
void libraries_add_own(Libraries *libraries, const char *path, const char *target,
                       const char *folder, const char *glibc_folder);

/* Copies each named library from every folder that has it. Fails if any copy has failed. */
bool libraries_finish(Libraries *libraries, GError **error);
