#include "plan/planner.h"

#include "base/list.h"
#include "plan/recipe.h"

typedef struct {
    Arena *arena;
    const Selection *selection;
    Plan *plan;
    StepTable table;
} Planner;

static Cell *new_cell(Arena *arena, const ResolvedCase *resolved, const ToolchainFacts *toolchain)
{
    const Case *reproducer = resolved->reproducer;
    g_autoptr(GPtrArray) axes = g_ptr_array_new();
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    FOR_EACH (const Axis, axis, reproducer->axes.list) {
        list_add(axes, axis->name);
        list_add(labels, axis_value(axis, resolved->combination)->label);
    }
    Cell *cell = ARENA_NEW(arena, Cell);
    *cell = (Cell){.case_name = reproducer->name,
                   .title = reproducer->title,
                   .references = words_texts(arena, reproducer->references),
                   .toolchain = toolchain,
                   .axes = arena_strings(arena, axes),
                   .labels = arena_strings(arena, labels),
                   .model = resolved->model,
                   .kernels = resolved->kernels,
                   .on_host = resolved->on_host,
                   .is_untraced = !reproducer->run.trace,
                   .ranks = 1,
                   .builds = arena_list(arena),
                   .runs = arena_list(arena)};
    g_autofree char *values = cell_axes_text(cell);
    cell->id = arena_printf(arena, "%s/%s%s%s", reproducer->name, toolchain->name,
                            *values ? "/" : "", values);
    return cell;
}

static Cell *plan_cell(Planner *planner, const ResolvedCase *resolved, Installation *installation,
                       GError **error)
{
    Cell *cell = new_cell(planner->arena, resolved, &installation->facts);
    CellNeeds needs = {planner->selection->catalog, installation, resolved,
                       arena_printf(planner->arena, "cells/%u", planner->plan->cells->len)};
    list_add(planner->plan->cells, cell);

    /* So that the benchmark can measure what sharing saves. */
    if (g_getenv("OFFCHECK_NO_SHARING"))
        g_hash_table_remove_all(planner->table.shared);
    g_autoptr(GError) cause = NULL;
    if (needs_check(&needs, &cause))
        return recipe_write(&planner->table, &needs, planner->selection->repeats, cell, error)
                   ? cell
                   : NULL;
    if (!error_is(cause, ERROR_LACKING)) {
        fail_from(error, &cause);
        return NULL;
    }
    cell->skip = arena_text(planner->arena, cause->message);
    return cell;
}

static bool can_run(const Cell *cell)
{
    return cell && !cell->skip;
}

/* If this toolchain lacks what the control takes, such as OpenACC, the nearest cell that can run
 * stands in: the control, but with one axis as the cell has it. With no such cell, the skip stays.
 */
static const Cell *find_control(const Axes *axes, Cell *const *cells, guint combination)
{
    if (can_run(cells[axes->control]))
        return cells[axes->control];
    FOR_EACH (const Axis, axis, axes->list) {
        const Cell *nearby = cells[axis_copy(axis, combination, axes->control)];
        if (can_run(nearby) && nearby != cells[combination])
            return nearby;
    }
    return cells[axes->control];
}

static bool plan_case(Planner *planner, const Case *reproducer, Installation *installation,
                      GError **error)
{
    const Axes *axes = &reproducer->axes;
    g_autofree Cell **cells = g_new0(Cell *, axes->combinations);
    for (guint combination = 0; combination < axes->combinations; combination++) {
        if (axes_exclude(axes, combination))
            continue;
        g_autoptr(ResolvedCase) resolved = resolved_case_new(reproducer, combination, error);
        cells[combination] = resolved ? plan_cell(planner, resolved, installation, error) : NULL;
        if (!cells[combination])
            return false;
    }
    for (guint combination = 0; combination < axes->combinations; combination++) {
        Cell *cell = cells[combination];
        const Cell *control = can_run(cell) ? find_control(axes, cells, combination) : NULL;
        if (control && control != cell)
            cell->control = control;
    }
    return true;
}

bool planner_plan(Arena *arena, const Selection *selection, Plan *plan, GError **error)
{
    *plan = plan_new(arena);
    g_autoptr(GHashTable) shared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Planner planner = {arena, selection, plan, {arena, plan->steps, shared}};
    FOR_EACH (Installation, installation, selection->installations)
        list_add(plan->toolchains, &installation->facts);
    const bool *chosen = selection->chosen;
    FOR_EACH (const Case, reproducer, selection->cases)
        FOR_EACH (Installation, installation, selection->installations)
            if ((!chosen || *chosen++) && !plan_case(&planner, reproducer, installation, error))
                return false;
    return true;
}
