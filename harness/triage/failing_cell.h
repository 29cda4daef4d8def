/* The failing cell of a stored run, from which bisect, reduce and export start. */
#pragma once

#include "catalog/catalog.h"
#include "report/report.h"
#include "triage/symptom.h"

typedef struct {
    const Catalog *catalog; /* today's roots, runtimes and knowledge; no cases or toolchains */
    const Report *report;
    const Judgement *judgement;
    const Judgement *control; /* NULL if the run has none that was tried */
    const Symptom *symptom;
    GPtrArray *copied_roots;    /* where the run keeps its copies of the roots */
    const Toolchain *toolchain; /* read from those */
    const char *reduced_from;   /* as in its case */
} FailingCell;

/* NAME is a cell's id, or a glob that matches one failing cell. ROOTS may be NULL. */
const FailingCell *failing_cell_open(Arena *arena, const char *folder, const char *name,
                                     Strings roots, GError **error);

/* Below the run's copy of cases/. */
const char *failing_cell_cases_path(Arena *arena, const FailingCell *subject, const char *name);

/* Whether SUBJECT was reduced from CELL, or from the same cell on another toolchain. */
bool failing_cell_came_from(const FailingCell *subject, const Cell *cell);
