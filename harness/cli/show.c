#include "base/list.h"
#include "cli/command.h"
#include "report/console.h"
#include "report/terminal.h"
#include "run/stored.h"

static bool show(Arena *arena, const Options *options, int *status G_GNUC_UNUSED, GError **error)
{
    const Report *report =
        stored_judge(arena, options->operands[0], (Strings)options->roots, error);
    const GPtrArray *cells =
        report ? digest_find_cells(arena, report, options->operands[1], error) : NULL;
    if (!cells)
        return false;
    FOR_EACH (const Judgement, judgement, cells) {
        console_print("%s", judgement == cells->pdata[0] ? "" : "\n");
        terminal_print_cell(report, judgement);
    }
    return true;
}

const Command command_show = {
    .name = "show",
    .operands = "RUN CELL",
    .least = 2,
    .most = 2,
    .summary = "Show one result of a run, with its commands and output; CELL is its id, or a glob",
    .options = "root",
    .run = show,
};
