/* Keeps an adopted suite's cases up to date, and a user's edits to them as they are. */
#pragma once

#include "triage/tree.h"

typedef struct {
    const char *name; /* of its folder */
    GPtrArray *files; /* TreeFile */
} AdoptedCase;

typedef struct {
    guint kept;    /* cases that the user has edited */
    guint removed; /* cases whose tests are gone, or no longer selected */
} RefreshCounts;

/* Makes TOP hold CASES, the tests of SUITE. TOP must be absent, or an earlier adoption of SUITE. */
bool adopted_refresh(Arena *arena, const char *top, const char *suite, const GPtrArray *cases,
                     RefreshCounts *done, GError **error);

/* The source in each adopted case that prints the whole exit status. */
#define ADOPTED_EXIT_SOURCE "offcheck_exit_status.c"
