/* Turns one cell into steps. */
#pragma once

#include "plan/plan.h"
#include "plan/supply.h"

/* The steps planned so far. Identical compile, archive and link steps are kept once. */
typedef struct {
    Arena *arena;
    GPtrArray *steps;
    GHashTable *shared; /* the digest of a step's identity to the Step */
} StepBook;

/* Fills in CELL's builds, runs and ranks. SUPPLY must have passed supply_check. */
bool recipe_write(StepBook *book, Supply *supply, guint repeats, Cell *cell, GError **error);
