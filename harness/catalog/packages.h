/* What `offcheck setup` can install: a toolchain's packages, and the runtimes that cases use. */
#pragma once

#include "base/fields.h"

/* The lists hold Word, but `links` holds Binding. */
typedef struct {
    const char *label;  /* the toolchain or runtime that asks for them */
    bool is_root;       /* with all they depend on, and able to run from their folder */
    const char *debian; /* a release; NULL for conda-forge */
    GPtrArray *names;
    GPtrArray *links;   /* from a new path to one that the packages hold */
    GPtrArray *without; /* globs of the unpacked files to remove */
    GPtrArray *flags;   /* what a compiler needs to work from that folder */
} Packages;

/* Libraries or tools from another release, which a case or toolchain names as ${NAME}. */
typedef struct {
    const char *name;
    Location at;
    const char *title;
    const char *folder;       /* a site's own, or NULL */
    const Packages *packages; /* NULL if `folder` is set */
} Runtime;

const Packages *packages_read(Arena *arena, const YamlNode *node, const char *label, bool is_root,
                              GError **error);

Runtime *runtime_load(Arena *arena, const char *name, const char *path, GError **error);
