/* The ordered candidates of a bisection: toolchains, install prefixes, or the values of one axis.
 */
#pragma once

#include "probe/installation.h"
#include "triage/cellname.h"

typedef struct {
    const char *name;
    const Toolchain *toolchain; /* for a prefix, the one that it extends */
    const char *prefix;         /* absolute; NULL unless it is one */
    const AxisValue *value;     /* NULL unless the series goes along an axis */
    const char *lacking;        /* why it cannot be tried, where that is known beforehand */
} Candidate;

typedef struct {
    Catalog catalog; /* with a last root of its own, for the prefixes' toolchain files */
    NamedCell cell;
    const Axis *axis; /* may be NULL */
    GPtrArray *candidates;
} Series;

/* OPERANDS, which may be NULL, name toolchains and prefixes; or with AXIS, its values. */
Series *series_new(Arena *arena, const Catalog *catalog, const char *cell, const char *axis,
                   Strings operands, GError **error);

/* Whether CANDIDATE has the cell's own toolchain, or its own value of the axis. */
bool series_is_own(const Series *series, const Candidate *candidate);

/* Fails with ERROR_LACKING if CANDIDATE's compilers are not there, or cannot offload. */
Installation *series_install(Arena *arena, const Series *series, const Candidate *candidate,
                             Strings archs, GError **error);

/* Orders names as versions: 9 before 10. For g_ptr_array_sort. */
int series_compare(const void *left, const void *right);
