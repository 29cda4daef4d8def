/* Groups the recognised lines of a log into failures, and drops those that another one caused. */
#pragma once

#include "diagnose/failure.h"

typedef struct {
    Arena *arena;
    GPtrArray *failures; /* Failure */
    Failure cascade;
    GQueue recent; /* lines that a later one may still explain */
    GQueue probed; /* the lines of the last probe of a configure script */
    bool in_probe;
} Causes;

/* Lines must come in their order. */
void causes_add(Causes *causes, const Diagnostic *diagnostic, const Diagnostic *advice,
                guint64 number, const char *line);

/* A line that says only that something failed. */
void causes_add_sign(Causes *causes, guint64 number, const char *line);

/* Whether a failure has been seen that may account for line NUMBER. */
bool causes_has_near(const Causes *causes, guint64 number);

/* Completes `failures`, the most specific first, and otherwise in the order of their first lines.
 */
void causes_finish(Causes *causes);
