#include "report/history.h"

#include "base/list.h"
#include "base/ownership.h"
#include "cli/command.h"
#include "report/console.h"
#include "report/page.h"
#include "report/terminal.h"

enum { CELLS_LISTED = 3 };

/* A nightly job writes the same page again and again; a file without this mark is left alone. */
#define MARK DOCUMENT_HTML_MARK(HISTORY_TITLE)

static void print_runs(Arena *arena, const History *history)
{
    FOR_EACH (const HistoryRun, run, history->runs) {
        const Snapshot *snapshot = run->snapshot;
        const char *trouble = history_trouble(arena, snapshot);
        console_print("%s  %s: %s. %s%s%s\n", snapshot->started, snapshot->path,
                      digest_counts(arena, snapshot->counts),
                      notes_devices(arena, snapshot->devices), trouble ? " " : "",
                      trouble ? trouble : "");
        terminal_print_changes(&run->changes, CELLS_LISTED);
    }
}

static bool history(Arena *arena, const Options *options, int *status G_GNUC_UNUSED, GError **error)
{
    const char *path = options->out ? options->out : "history.html";
    History runs;
    if (!ownership_check_file(path, MARK, error) ||
        !history_load(arena, (Strings)options->operands, &runs, error))
        return false;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GString) page = history_html(&runs, folder);
    if (!ownership_write(path, MARK, page->str, page->len, error))
        return false;
    print_runs(arena, &runs);
    FOR_EACH (const char, reason, runs.left_out)
        notice("a run was left out: %s", reason);
    console_print("The page is %s\n", path);
    return true;
}

const Command command_history = {
    .name = "history",
    .operands = "RUN...",
    .least = 1,
    .most = G_MAXUINT,
    .summary = "Write a page that shows the run in which each change first appeared",
    .options = "out",
    .run = history,
};
