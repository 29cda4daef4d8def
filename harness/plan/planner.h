/* From cases and installations to cells, each with its control. */
#pragma once

#include "catalog/catalog.h"
#include "plan/plan.h"

typedef struct {
    const Catalog *catalog;
    const GPtrArray *cases;         /* Case */
    const GPtrArray *installations; /* Installation */
    guint repeats;
    /* For each case, whether each installation has it; NULL for all. */
    const bool *chosen;
} Selection;

bool planner_plan(Arena *arena, const Selection *selection, Plan *plan, GError **error);
