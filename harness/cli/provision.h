/* Finds toolchains for a command, setting up what they lack if asked to. */
#pragma once

#include "cli/command.h"
#include "probe/installation.h"

/* The Installation of each toolchain that OPTIONS names, or with none named, of each that is here.
 * With `--setup`, named ones first get what they lack. */
GPtrArray *provision_toolchains(Arena *arena, const Catalog *catalog, const Options *options,
                                GError **error);

/* Looks for one as a run with OPTIONS would. SEEN is as for installation_find_unasked. */
Installation *provision_find(Arena *arena, const Catalog *catalog, const Toolchain *toolchain,
                             const Options *options, const Installation **seen, GError **error);

/* Says what will be unpacked, asks on a terminal unless YES, and unpacks each of PACKAGES. */
bool provision_install(const GPtrArray *packages, bool yes, GError **error);
