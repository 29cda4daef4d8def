/* Which failure is expected on which toolchain, from the files alone. Tools count as present. */
#pragma once

#include "catalog/catalog.h"

typedef enum {
    SHOWS_NOT_APPLICABLE, /* the toolchain can run none of the cells that show it elsewhere */
    SHOWS_NOT,
    SHOWS_REPORTED,
    SHOWS_EMULATED,
    SHOWS_OBSERVED,
} CoverageState;

/* One way in which a case fails. */
typedef struct {
    const Expectation *expectation; /* the first that describes it */
    CoverageState *showings;        /* for each toolchain */
    bool differs;                   /* between two versions of one compiler for one device */
} CoverageRow;

/* The toolchains that `setup` can install. Only for those is the version known without running
 * them. */
GPtrArray *coverage_toolchains(Arena *arena, const Catalog *catalog);

GPtrArray *coverage_rows(Arena *arena, const Catalog *catalog, const Case *reproducer,
                         const GPtrArray *toolchains);
