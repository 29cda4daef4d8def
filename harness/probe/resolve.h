/* Expands a toolchain's placeholders for one candidate location of its compilers. */
#pragma once

#include "probe/installation.h"

typedef struct {
    const GPtrArray *compilers; /* Binding */
    const ExecEnv *exec_env;
    const char *root;     /* NULL to look on PATH */
    bool side_by_side;    /* the names are generic, so all must be in one folder */
    const char *driver;   /* the file for the probe to open, or NULL for the loader's choice */
    const Tool *bypassed; /* one that builds are to do without, or NULL */
    bool exists;          /* set once its first compiler is found */
    bool resolved;        /* set once that compiler has an accepted version */
} Candidate;

/* Fails with ERROR_LACKING if the compiler is not there, or its version is not accepted. */
Installation *resolve_candidate(Arena *arena, const Catalog *catalog, const Toolchain *toolchain,
                                Candidate *candidate, Strings archs, GError **error);

/* Only the first half of that: the compiler's version. */
const char *resolve_version(Arena *arena, const Catalog *catalog, const Toolchain *toolchain,
                            Candidate *candidate, GError **error);
