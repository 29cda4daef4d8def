/* Installs toolchains and runtimes into the cache, by name. */
#pragma once

#include "catalog/catalog.h"

/* Installs each of NAMES, and stops at the first failure. Asks first, unless YES. */
bool setup_named(Arena *arena, const Catalog *catalog, Strings names, bool yes, GError **error);

/* Whether each is a toolchain or a runtime. */
bool setup_check_names(const Catalog *catalog, Strings names, GError **error);
