/* Shrinks a failing cell to a small case that fails in the same way. */
#pragma once

#include "triage/failing_cell.h"

typedef struct {
    const FailingCell *subject;
    const char *out;  /* becomes a root with the case, and a run of it */
    const char *good; /* a toolchain with which the cell must go on working, or NULL */
    double seconds;
    guint jobs; /* 0 for the default */
    bool thorough;
} Reduction;

/* Prints a summary. Even if it fails or is interrupted, OUT holds the smallest case so far. */
bool reduce_run(Arena *arena, const Reduction *reduction, GError **error);
