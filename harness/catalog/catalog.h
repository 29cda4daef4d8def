/* Everything in the shipped root and a site's own, loaded and checked. */
#pragma once

#include "catalog/case.h"
#include "catalog/knowledge.h"
#include "catalog/toolchain.h"

/* Each list is sorted by name. A later root's entry replaces an earlier one of that name. */
typedef struct {
    GPtrArray *roots; /* absolute paths, the shipped one first */
    GPtrArray *cases, *toolchains, *runtimes;
    Knowledge knowledge;
} Catalog;

/* The shipped root, then each of SITE_ROOTS (which may be NULL). */
GPtrArray *catalog_roots(Arena *arena, Strings site_roots, GError **error);

const Catalog *catalog_load(Arena *arena, Strings site_roots, GError **error);

/* Only the cases and runtimes, which is far quicker. Their placeholders are not checked. */
Catalog *catalog_load_cases(Arena *arena, Strings site_roots, GError **error);

/* Only the runtimes. */
Catalog *catalog_load_runtimes(Arena *arena, Strings site_roots, GError **error);

const Toolchain *catalog_toolchain(const Catalog *catalog, const char *name);
const Runtime *catalog_runtime(const Catalog *catalog, const char *name);

/* The toolchains with these NAMES, each once; all of them if NAMES is NULL. */
GPtrArray *catalog_select_toolchains(Arena *arena, const Catalog *catalog, Strings names,
                                     GError **error);

/* The cases that match one of GLOBS and have one of TAGS. Either may be NULL, for any. */
GPtrArray *catalog_select_cases(Arena *arena, const Catalog *catalog, Strings globs, Strings tags,
                                GError **error);
