/* The diagnostics and expectations of the expected/ folders, against which a run is judged. */
#pragma once

#include "catalog/expectation.h"

typedef struct {
    GPtrArray *diagnostics;     /* Diagnostic */
    GPtrArray *cascades;        /* Diagnostic: cascades and healthy lines, which verdicts ignore */
    GPtrArray *contexts;        /* Diagnostic */
    GPtrArray *shortages;       /* Diagnostic: those that mean a lack of resources */
    GPtrArray *expectations;    /* Expectation */
    const Prefilter *prefilter; /* of the diagnostics and cascades */
} Knowledge;

/* A later root's diagnostic replaces an earlier one of the same id. */
bool knowledge_load(Arena *arena, const GPtrArray *roots, Knowledge *knowledge, GError **error);

/* With the far larger set in diagnostics/explain/ as well. */
bool knowledge_load_for_logs(Arena *arena, const GPtrArray *roots, Knowledge *knowledge,
                             GError **error);

/* Adds "FILE:LINE: ..." to FINDINGS for each mistake in the diagnostics of ROOTS. */
void knowledge_lint(const GPtrArray *roots, GPtrArray *findings);
