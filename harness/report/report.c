#include "report/report.h"

#include "base/list.h"
#include "base/ownership.h"
#include "judge/controls.h"
#include "report/redaction.h"

static const struct {
    const char *file;
    GString *(*render)(const Report *report);
} formats[] = {
    {"junit.xml", report_junit_xml},
    {"summary.md", report_markdown},
    /* Last, so that whoever waits for it finds the others there. */
    {"results.json", report_results_json},
};

static void add_to_column(Arena *arena, Report *report, const ToolchainFacts *toolchain)
{
    guint position = 0;
    FOR_EACH (const Column, column, report->columns) {
        if (run_same_column(report->run, column->toolchains->pdata[0], toolchain))
            break;
        position++;
    }
    if (position == report->columns->len) {
        Column *column = ARENA_NEW(arena, Column);
        column->name = report->run->by_node
                           ? arena_printf(arena, "%s@%s", toolchain->name, toolchain->node)
                           : toolchain->name;
        column->label = toolchain->device->emulated
                            ? arena_printf(arena, "%s (emulated)", column->name)
                            : column->name;
        column->toolchains = arena_list(arena);
        list_add(report->columns, column);
    }
    list_add(((Column *)report->columns->pdata[position])->toolchains, toolchain);
    g_hash_table_insert(report->column_of, (void *)toolchain, report->columns->pdata[position]);
}

guint report_column_of(const Report *report, const Cell *cell)
{
    guint position = 0;
    g_ptr_array_find(report->columns, g_hash_table_lookup(report->column_of, cell->toolchain),
                     &position);
    return position;
}

const Report *report_make(Arena *arena, const Run *run, const Knowledge *knowledge, GError **error)
{
    Report *report = ARENA_NEW(arena, Report);
    *report = (Report){.run = run, .columns = arena_list(arena), .judgements = arena_list(arena)};
    report->column_of =
        arena_own(arena, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
    FOR_EACH (const ToolchainFacts, toolchain, run->plan.toolchains)
        add_to_column(arena, report, toolchain);
    FOR_EACH (const Cell, cell, run->plan.cells) {
        g_autoptr(Observation) observation = observation_read(run, cell);
        const Judgement *judgement = verdict_judge(arena, observation, knowledge, error);
        if (!judgement)
            return NULL;
        list_add(report->judgements, judgement);
    }
    controls_apply(arena, report->judgements);
    FOR_EACH (Judgement, judgement, report->judgements)
        redaction_apply(arena, run, judgement);
    report->status = status_of_run(arena, run, report->judgements);
    return report;
}

static bool write_file(const char *folder, const char *name, GString *taken, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return ownership_renew(path, taken, error);
}

bool report_write(const Report *report, const char *folder, GError **error)
{
    bool written = write_file(folder, "index.html", report_html(report, folder), error);
    for (size_t i = 0; written && i < G_N_ELEMENTS(formats); i++)
        written = write_file(folder, formats[i].file, formats[i].render(report), error);
    return written;
}
