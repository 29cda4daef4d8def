/* The files that a new case takes, and where each lies in it.
 *
 * They keep their relative paths, below the deepest folder that holds them all. That is
 * known only at the end, so a case is drafted twice: before layout_settle to collect, and after. */
#pragma once

#include "probe/installation.h"

typedef struct {
    Arena *arena;
    const Installation *installation; /* that the build used; NULL if it is not known */
    const char *project;              /* holds the sources and the folders of the commands */
    const char *run_folder;
    const char *rebuilt;     /* the root of a copy in which the build was repeated, or NULL */
    const char *top, *reach; /* the folder that becomes the case's; and the deepest one that holds
                                the files so far */

    GPtrArray *files;     /* absolute */
    GHashTable *taken;    /* the same, as a set */
    GHashTable *searched; /* the folders in which a header or a library was found */
    GPtrArray *written;   /* the folders that must be there for a link or the program to write in */
    GPtrArray *installed; /* headers and libraries that it takes from the machine */
    GPtrArray *remarks;   /* sentences for the user, on what was left out or changed */
    bool is_partial;      /* a clean build might show more */
} CaseLayout;

CaseLayout *layout_new(Arena *arena, const Installation *installation, const char *project);

/* False if `project` is only what unrelated folders have in common. */
bool layout_has_project(const CaseLayout *layout);

/* Where PATH can be read: the user's own file, or else one that only the repeated build kept. */
const char *layout_readable(const CaseLayout *layout, const char *path);

/* The first asks whether PATH belongs to the toolchain. The second also counts the system and
 * offcheck itself. */
bool layout_is_toolchains(const CaseLayout *layout, const char *path);
bool layout_is_installed(const CaseLayout *layout, const char *path);

/* Each returns false, with a remark, for a file that is gone or that a case cannot hold. */
bool layout_can_hold(CaseLayout *layout, const char *path);
bool layout_take(CaseLayout *layout, const char *path);

/* The same for a shared library, with those of its own that lie beside it or on its RPATH. */
bool layout_take_library(CaseLayout *layout, const char *path);

/* Makes FOLDER part of the case, even if it stays empty. */
void layout_search(CaseLayout *layout, const char *folder);
bool layout_is_searched(const CaseLayout *layout, const char *folder);

void layout_write_in(CaseLayout *layout, const char *folder);
void layout_need_installed(CaseLayout *layout, const char *name);
void layout_remark(CaseLayout *layout, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A file's or a folder's path from the top, as a word of a case. */
const char *layout_name(CaseLayout *layout, const char *path);
const char *layout_folder_name(CaseLayout *layout, const char *folder);

/* TEXT as a word of a case, in which nothing is a placeholder. */
const char *layout_literal(const CaseLayout *layout, const char *text);

/* TEXT with each absolute path into the project made relative to FOLDER. */
const char *layout_relocate(const CaseLayout *layout, const char *text, const char *folder);

void layout_settle(CaseLayout *layout);

/* A TreeFile for each file and searched folder. */
GPtrArray *layout_tree(CaseLayout *layout, GError **error);
