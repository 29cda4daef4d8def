#include "report/history.h"

#include <string.h>

#include "base/files.h"
#include "base/list.h"
#include "cli/command.h"
#include "report/console.h"
#include "report/page.h"
#include "report/terminal.h"

enum { CELLS_LISTED = 3, HEAD_BYTES = 200 };

/* A nightly job writes the same page again and again; any other file is someone's. */
static bool check_replaceable(const char *path, GError **error)
{
    g_autofree char *contents = NULL;
    return !files_exist(path) ||
           (g_file_get_contents(path, &contents, NULL, NULL) &&
            g_strstr_len(contents, HEAD_BYTES, PAGE_MARK) &&
            strstr(contents, "<title>offcheck history</title>")) ||
           fail(error, "%s exists, and is not an earlier history page; name another file", path);
}

static void print_nights(Arena *arena, const History *history)
{
    FOR_EACH (const Night, night, history->nights) {
        const Snapshot *snapshot = night->snapshot;
        console_print("%s  %s: %s%s\n", snapshot->started, snapshot->path,
                      digest_counts(arena, snapshot->counts),
                      snapshot->complete ? "" : " (incomplete)");
        terminal_print_changes(&night->changes, CELLS_LISTED);
    }
}

static int history(Arena *arena, const Options *options, GError **error)
{
    const char *path = options->out ? options->out : "history.html";
    History nights;
    if (!check_replaceable(path, error) ||
        !history_load(arena, (Strings)options->operands, &nights, error))
        return EXIT_USAGE;
    g_autoptr(GString) page = history_html(&nights);
    if (!files_write(path, page->str, page->len, error))
        return EXIT_MACHINE;
    print_nights(arena, &nights);
    FOR_EACH (const char, reason, nights.left_out)
        notice("left out: %s", reason);
    console_print("The page is %s\n", path);
    return EXIT_FINE;
}

const Command command_history = {
    .name = "history",
    .operands = "RUN...",
    .least = 1,
    .most = G_MAXUINT,
    .summary = "Write history.html: many runs, with the first of each change",
    .options = "out",
    .run = history,
};
