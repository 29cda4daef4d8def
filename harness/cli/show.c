#include "base/list.h"
#include "base/text.h"
#include "cli/command.h"
#include "report/console.h"
#include "report/terminal.h"

/* Cells whose name is WANTED, or failing that, matches it as a glob. */
static GPtrArray *find_cells(Arena *arena, const Report *report, const char *wanted, GError **error)
{
    GPtrArray *exact = arena_list(arena);
    GPtrArray *matching = arena_list(arena);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH (const Judgement, judgement, report->judgements) {
        const char *name = digest_cell_name(arena, report, judgement->cell);
        if (g_str_equal(wanted, name) || g_str_equal(wanted, judgement->cell->id))
            list_add(exact, judgement);
        else if (g_pattern_match_simple(wanted, name))
            list_add(matching, judgement);
        list_add(names, name);
    }
    if (exact->len > 0 || matching->len > 0)
        return exact->len > 0 ? exact : matching;
    g_autofree char *hint = text_suggest(wanted, names);
    fail(error, "this run has no cell '%s'%s", wanted, hint);
    return NULL;
}

static int show(Arena *arena, const Options *options, GError **error)
{
    const Report *report =
        command_judge_stored(arena, options->operands[0], (Strings)options->roots, error);
    const GPtrArray *cells = report ? find_cells(arena, report, options->operands[1], error) : NULL;
    if (!cells)
        return EXIT_USAGE;
    FOR_EACH (const Judgement, judgement, cells) {
        console_print("%s", judgement == cells->pdata[0] ? "" : "\n");
        terminal_print_cell(report, judgement);
    }
    return EXIT_FINE;
}

const Command command_show = {
    .name = "show",
    .operands = "RUN CELL",
    .least = 2,
    .most = 2,
    .summary = "Print a cell's exact commands and output; CELL may be a glob",
    .options = "root",
    .run = show,
};
