/* Finds the toolchains that a command asks for and, with --setup, installs what is missing. */
#pragma once

#include "probe/installation.h"

typedef struct {
    Strings names; /* NULL for all that are here */
    Strings archs;
    bool emulate;
    bool set_up; /* named ones first get what they lack */
    bool yes;    /* without asking */
} ToolchainRequest;

/* A list of Installation. Their commands must be able to work in FOLDER; NULL is for reports/. */
GPtrArray *provision_toolchains(Arena *arena, const Catalog *catalog,
                                const ToolchainRequest *request, const char *folder,
                                GError **error);

/* Looks for one as provision_toolchains would. SEEN is as for installation_find_unasked. */
Installation *provision_find(Arena *arena, const Catalog *catalog, const Toolchain *toolchain,
                             const ToolchainRequest *request, const Installation **seen,
                             GError **error);

/* Adds PACKAGES to WANTED if they are not in the cache and can be fetched. They may be NULL. */
void provision_want(GPtrArray *wanted, const Packages *packages);

/* Says what will be unpacked, asks on a terminal unless YES, and unpacks each Packages in WANTED.
 */
bool provision_install(const GPtrArray *wanted, bool yes, GError **error);
