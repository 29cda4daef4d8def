/* The headers and libraries that a cell's build takes from outside its case. A run keeps no copy
 * of them, so they are read as they are now. */
#pragma once

#include "triage/export/path_map.h"

typedef struct {
    const char *from; /* a file or folder, as a command or variable spells it */
    const char *to;   /* from the case's folder */
    bool is_folder;
} MovedPath;

typedef struct {
    GPtrArray *moves;    /* MovedPath */
    GPtrArray *settings; /* inherited search paths, as NAME=VALUE with only the moved folders */
    GPtrArray *left;     /* paths of this site that the export names but has no copy of */
} OutsideFiles;

/* Adds them to FILES, the case's own, and redirects each #include of an absolute path. SEEN holds
 * the absolute paths that a preprocessor opened, or is NULL. */
const OutsideFiles *outside_gather(const PathMap *path_map, GPtrArray *files,
                                   const GPtrArray *seen);

/* Makes the moved folders below FOLDER. One that has no file may still lead to "../x.h". */
bool outside_make_folders(const OutsideFiles *outside, const char *folder, GError **error);

/* The variables by which a build inherits folders to search. */
extern const char *const outside_search_paths[];
