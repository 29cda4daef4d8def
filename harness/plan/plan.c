#include "plan/plan.h"

#include "base/list.h"

const char *const step_kind_names[] = {"compile", "archive", "link", "run", NULL};
const char *const withheld_names[] = {"no", "no-device", "device-fault", "exclusive", NULL};

Plan plan_new(Arena *arena)
{
    return (Plan){arena_list(arena), arena_list(arena), arena_list(arena)};
}

const char *cell_label(const Cell *cell, const char *axis)
{
    int position = strings_index(cell->axes, axis);
    return position < 0 ? NULL : cell->labels[position];
}

char *cell_axes_text(const Cell *cell)
{
    GString *text = g_string_new("");
    for (size_t i = 0; cell->axes[i]; i++)
        g_string_append_printf(text, "%s%s=%s", i ? "," : "", cell->axes[i], cell->labels[i]);
    return g_string_free(text, FALSE);
}

Stage step_stage(const Step *step)
{
    if (step->kind == STEP_RUN)
        return STAGE_RUN;
    return step->kind == STEP_COMPILE ? STAGE_COMPILE : STAGE_LINK;
}

bool step_is_over(const Step *step)
{
    EndKind kind = step->result.ending.kind;
    return step->result.withheld || (kind != END_PENDING && kind != END_INTERRUPTED);
}
