/* A prefilter: picks out the lines of a large text that may match a diagnostic, in one pass for all
 * of them. */
#pragma once

#include "catalog/diagnostic.h"

/* Its table is filled by the first scan, so one that is never used costs nothing. */
Prefilter *prefilter_new(Arena *arena, const GPtrArray *diagnostics);

/* LINE has no newline and no NUL at its end. CANDIDATES are the Diagnostics worth trying on it:
 * the most precise first, and otherwise in their first order. */
typedef void (*PrefilterVisit)(const char *line, size_t length, const GPtrArray *candidates,
                               void *context);

/* TEXT must be free of terminal escapes. */
void prefilter_scan(const Prefilter *prefilter, const char *text, size_t length,
                    PrefilterVisit visit, void *context);
