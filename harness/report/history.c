#include "report/history.h"

#include <string.h>

#include "base/list.h"
#include "base/text.h"
#include "report/digest.h"
#include "report/page.h"

enum { NAMES_SHOWN = 5, ROWS_SHOWN = 2000 };

static int by_start(const void *left, const void *right)
{
    return strcmp((*(const Night *const *)left)->snapshot->started,
                  (*(const Night *const *)right)->snapshot->started);
}

bool history_load(Arena *arena, Strings paths, History *history, GError **error)
{
    *history = (History){arena_list(arena), arena_list(arena), false};
    FOR_STRINGS (path, paths) {
        Night *night = ARENA_NEW(arena, Night);
        g_autoptr(GError) cause = NULL;
        night->snapshot = snapshot_load(arena, path, &cause);
        if (!night->snapshot) {
            list_add(history->left_out, arena_text(arena, cause->message));
            continue;
        }
        history->by_node |= night->snapshot->by_node;
        list_add(history->nights, night);
    }
    if (history->nights->len == 0)
        return fail(error, "%s", (const char *)history->left_out->pdata[0]);
    g_ptr_array_sort(history->nights, by_start);

    const Snapshot *previous = NULL;
    FOR_EACH (Night, night, history->nights) {
        night->changes =
            previous ? changes_between(arena, previous, night->snapshot, history->by_node)
                     : (Changes){.groups = arena_list(arena), .underneath = arena_list(arena)};
        previous = night->snapshot;
    }
    return true;
}

static void write_headings(Markup *html, const char *title, Strings headings)
{
    markup_element(html, "h2", NULL, title);
    markup_open(html, "table");
    markup_attribute(html, "class", "history");
    markup_open(html, "thead");
    markup_open(html, "tr");
    FOR_STRINGS (heading, headings)
        markup_element(html, "th", NULL, heading);
    markup_close(html);
    markup_close(html);
}

static void write_group(Markup *html, Arena *arena, const ChangeGroup *group)
{
    markup_open(html, "details");
    if (group->kind == CHANGE_WORSE && group->names->len <= NAMES_SHOWN)
        markup_attribute(html, "open", "");
    markup_element(html, "summary", NULL,
                   arena_printf(arena, "%u %s: %s", group->names->len,
                                change_kind_names[group->kind], group->what));
    FOR_EACH (const char, name, group->names)
        markup_element(html, "span", "faint", name);
    markup_close(html);
}

static void write_night(Markup *html, Arena *arena, const Night *night)
{
    const Snapshot *snapshot = night->snapshot;
    markup_open(html, "tr");
    markup_open(html, "th");
    markup_element(html, "span", "night", snapshot->started);
    markup_element(html, "span", "faint", snapshot->path);
    markup_close(html);
    markup_element(html, "td", NULL,
                   arena_printf(arena, "%s%s", digest_counts(arena, snapshot->counts),
                                snapshot->complete ? "" : " (incomplete)"));
    markup_open(html, "td");
    FOR_EACH (const ChangeGroup, group, night->changes.groups)
        write_group(html, arena, group);
    markup_close(html);
    markup_open(html, "td");
    FOR_EACH (const char, line, night->changes.underneath)
        markup_element(html, "span", "faint", line);
    markup_close(html);
    markup_close(html);
}

/* One cell over all nights: its verdict, or ABSENT. */
enum { ABSENT = VERDICT_COUNT };

/* The cells whose verdict changed, the latest change first, each to its verdict in every night. */
static GPtrArray *trace_cells(Arena *arena, const History *history, GHashTable *traces)
{
    GPtrArray *names = arena_list(arena);
    guint count = history->nights->len;
    for (guint i = count; i > 0; i--) {
        FOR_EACH (const ChangeGroup, group,
                  ((const Night *)history->nights->pdata[i - 1])->changes.groups) {
            FOR_EACH (const char, name, group->names) {
                if (group->kind >= CHANGE_NEW || g_hash_table_contains(traces, name))
                    continue;
                g_hash_table_insert(traces, (char *)name,
                                    memset(arena_alloc(arena, count), ABSENT, count));
                list_add(names, name);
            }
        }
    }
    for (guint i = 0; i < count; i++) {
        FOR_EACH (const SnapshotCell, cell,
                  ((const Night *)history->nights->pdata[i])->snapshot->cells) {
            guint8 *trace =
                g_hash_table_lookup(traces, change_cell_name(arena, cell, history->by_node));
            if (trace)
                trace[i] = (guint8)cell->verdict;
        }
    }
    return names;
}

static const char *started(const History *history, guint night)
{
    return ((const Night *)history->nights->pdata[night])->snapshot->started;
}

/* Each stretch of nights with one verdict is one bar, as wide as it lasted. */
static void write_trace(Markup *html, Arena *arena, const History *history, const char *name,
                        const guint8 *trace)
{
    const char *latest = "";
    markup_open(html, "tr");
    markup_element(html, "td", NULL, name);
    markup_open(html, "td");
    markup_open(html, "div");
    markup_attribute(html, "class", "strip");
    for (guint first = 0, end = 1; first < history->nights->len; first = end++) {
        while (end < history->nights->len && trace[end] == trace[first])
            end++;
        const char *verdict = trace[first] == ABSENT ? "absent" : verdict_names[trace[first]];
        latest = arena_printf(arena, "%s since %s", verdict, started(history, first));
        markup_open(html, "span");
        markup_attribute(html, "class", arena_printf(arena, "chip %s", verdict));
        markup_attribute(html, "style", arena_printf(arena, "flex-grow: %u", end - first));
        markup_attribute(
            html, "title",
            arena_printf(arena, "%s, for %u run%s", latest, end - first, text_plural(end - first)));
        markup_text(html, trace[first] == ABSENT ? "" : page_glyphs[trace[first]]);
        markup_close(html);
    }
    markup_close(html);
    markup_close(html);
    markup_element(html, "td", "night", latest);
    markup_close(html);
}

static void write_cells(Markup *html, Arena *arena, const History *history)
{
    GHashTable *traces = arena_table(arena);
    const GPtrArray *names = trace_cells(arena, history, traces);
    if (names->len == 0)
        return;
    write_headings(html, "Cells that changed",
                   (const char *[]){"cell", "oldest to latest", "now", NULL});
    for (guint i = 0; i < MIN(names->len, ROWS_SHOWN); i++)
        write_trace(html, arena, history, names->pdata[i],
                    g_hash_table_lookup(traces, names->pdata[i]));
    markup_close(html);
    if (names->len > ROWS_SHOWN)
        markup_element(
            html, "p", NULL,
            arena_printf(arena, "%u more are listed only above.", names->len - ROWS_SHOWN));
}

GString *history_html(const History *history)
{
    g_autoptr(Arena) arena = arena_new();
    guint count = history->nights->len;
    Markup *html = page_begin("offcheck history");
    markup_open(html, "header");
    markup_element(html, "h1", NULL, "offcheck history");
    markup_element(html, "p", NULL,
                   arena_printf(arena, "%u run%s, from %s to %s.", count, text_plural(count),
                                started(history, 0), started(history, count - 1)));
    FOR_EACH (const char, reason, history->left_out)
        markup_element(html, "p", "alert", arena_printf(arena, "Left out: %s", reason));
    markup_close(html);

    markup_open(html, "main");
    write_headings(
        html, "Runs, the latest first",
        (const char *[]){"run", "verdicts", "first seen in this run", "changed underneath", NULL});
    for (guint i = count; i > 0; i--)
        write_night(html, arena, history->nights->pdata[i - 1]);
    markup_close(html);
    write_cells(html, arena, history);
    markup_close(html);
    return markup_finish(html);
}
