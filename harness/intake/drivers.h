/* Tells compilers from other programs, by their names. */
#pragma once

#include "catalog/catalog.h"

/* The language of the driver called NAME, or LANGUAGE_NONE. It is one of a toolchain's, perhaps
 * with a target in front or a version behind, or one of MPI's wrappers. */
Language drivers_language(const Catalog *catalog, const char *name);

/* The part of the command WORDS that starts at its compiler, which skips a prefix such as ccache.
 * NULL if it names no known compiler. */
Strings drivers_find(const Catalog *catalog, Strings words);

bool drivers_is_mpi_wrapper(const char *name);

/* The most specific name of the compiler PROGRAM: gcc-12, for a cc that leads there. */
const char *drivers_real_name(Arena *arena, const Catalog *catalog, const char *program);
