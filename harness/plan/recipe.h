/* Turns one cell into steps. */
#pragma once

#include "plan/needs.h"
#include "plan/plan.h"

/* The steps planned so far. Identical compile, archive and link steps are kept once. */
typedef struct {
    Arena *arena;
    GPtrArray *steps;
    GHashTable *shared; /* the digest of a step's identity to the Step */
} StepTable;

/* Fills in CELL's builds, runs and ranks. NEEDS must have passed needs_check. */
bool recipe_write(StepTable *table, CellNeeds *needs, guint repeats, Cell *cell, GError **error);
