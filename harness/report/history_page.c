/* history.html. It has no script. */
#include "report/history.h"

#include "base/list.h"
#include "base/text.h"
#include "report/digest.h"

enum { NAMES_SHOWN = 5, ROWS_SHOWN = 2000 };

typedef struct {
    Document *document;
    Arena *arena;
    const History *history;
    const char **addresses; /* of each run's index.html; NULL where there is none */
} Page;

static const HistoryRun *run_at(const Page *page, guint run)
{
    return page->history->runs->pdata[run];
}

static const char *time_of(const Page *page, guint run)
{
    return page_time(page->arena, run_at(page, run)->snapshot->started);
}

/* TEXT links to that run's page if it has one, and opens CELL there unless that is NULL. */
static void write_link(const Page *page, guint run, const SnapshotCell *cell, const char *text)
{
    const char *address = page->addresses[run];
    if (cell)
        address = snapshot_cell_address(page->arena, run_at(page, run)->snapshot, address, cell);
    document_link(page->document, SPAN_PLAIN, text, address);
}

static void write_note(Document *document, const char *class, const char *text)
{
    document_block(document, BLOCK_PARAGRAPH, text);
    document_class(document, class);
}

/* Errors and failures come first, even new cells' ones; then whatever else got worse. */
static int urgency_of(const ChangeGroup *group)
{
    Verdict verdict = ((const SnapshotCell *)group->cells->pdata[0])->verdict;
    if (!group->is_urgent)
        return 2;
    return !group->is_lacking && digest_needs_attention(verdict) ? 0 : 1;
}

static int by_urgency(const void *left, const void *right)
{
    return urgency_of(*(const ChangeGroup *const *)left) -
           urgency_of(*(const ChangeGroup *const *)right);
}

static GPtrArray *groups_of(const Page *page, guint run)
{
    GPtrArray *groups = arena_list(page->arena);
    g_ptr_array_extend(groups, run_at(page, run)->changes.groups, NULL, NULL);
    g_ptr_array_sort(groups, by_urgency);
    return groups;
}

static void write_changes(const Page *page, guint run)
{
    Document *document = page->document;
    const GPtrArray *groups = groups_of(page, run);
    if (run > 0)
        document_block(document, BLOCK_ENTRY,
                       groups->len ? "Changes that first appeared in this run" : "No cell changed");
    FOR_EACH (const ChangeGroup, group, groups) {
        guint count = group->names->len;
        document_fold(document, NULL, group->is_urgent && count <= NAMES_SHOWN);
        document_class(document, group->is_urgent ? "urgent" : NULL);
        document_printf(document, "%u %s: %s", count, change_kind_names[group->kind], group->what);
        for (guint i = 0; i < count; i++) {
            document_block(document, BLOCK_ITEM, NULL);
            write_link(page, run - group->is_lacking, group->cells->pdata[i],
                       group->names->pdata[i]);
        }
        document_end(document);
    }
    const GPtrArray *environment = run_at(page, run)->changes.environment;
    if (environment->len > 0)
        document_block(document, BLOCK_ENTRY, "Environment changes");
    FOR_EACH (const char, line, environment)
        document_block(document, BLOCK_ITEM, line);
}

static void write_run(const Page *page, guint run)
{
    Document *document = page->document;
    const Snapshot *snapshot = run_at(page, run)->snapshot;
    const char *trouble = history_trouble(page->arena, snapshot);
    document_group(document, trouble ? "run troubled" : "run");
    document_block(document, BLOCK_SUBSECTION, NULL);
    write_link(page, run, NULL, time_of(page, run));
    document_printf(document, " `%s`", snapshot->path);
    document_paragraph(document, "%s. %s", digest_counts(page->arena, snapshot->counts),
                       notes_devices(page->arena, snapshot->devices));
    if (trouble)
        write_note(document, "alert", trouble);
    write_changes(page, run);
    document_end(document);
}

/* The names of the cells that changed, the latest change first. TRACES takes each to its
 * SnapshotCell, or NULL, in every run. */
static GPtrArray *trace_cells(const Page *page, GHashTable *traces)
{
    GPtrArray *names = arena_list(page->arena);
    guint count = page->history->runs->len;
    for (guint i = count; i > 0; i--) {
        FOR_EACH (const ChangeGroup, group, groups_of(page, i - 1)) {
            FOR_EACH (const char, name, group->names) {
                if ((group->kind >= CHANGE_NEW && !group->is_urgent) ||
                    g_hash_table_contains(traces, name))
                    continue;
                g_hash_table_insert(traces, (char *)name,
                                    names->len < ROWS_SHOWN
                                        ? arena_alloc(page->arena, count * sizeof(void *))
                                        : NULL);
                list_add(names, name);
            }
        }
    }
    for (guint i = 0; i < count; i++) {
        FOR_EACH (const SnapshotCell, cell, run_at(page, i)->snapshot->cells) {
            const SnapshotCell **trace = g_hash_table_lookup(
                traces, change_cell_name(page->arena, cell, page->history->by_node));
            if (trace)
                trace[i] = cell;
        }
    }
    return names;
}

/* The runs from FIRST up to END, in which the cell had one result. */
static void write_bar(const Page *page, const SnapshotCell *cell, guint first, guint end)
{
    Arena *arena = page->arena;
    const char *state = cell ? arena_printf(arena, "%s %s", page_glyphs[cell->verdict],
                                            digest_state(arena, cell->verdict, cell->emulated))
                             : "not in the run";
    write_note(page->document,
               arena_printf(arena, "bar %s", cell ? verdict_names[cell->verdict] : "absent"), NULL);
    write_link(page, first, cell, arena_printf(arena, "%s since %s", state, time_of(page, first)));
    document_printf(page->document, " (%u run%s", end - first, text_plural(end - first));
    if (cell && cell->stage != STAGE_NONE)
        document_printf(page->document, ", at the %s stage", stage_names[cell->stage]);
    document_printf(page->document, ")");
}

static bool is_steady(const SnapshotCell *first, const SnapshotCell *later)
{
    return first && later ? !change_differ(first, later) && first->emulated == later->emulated
                          : first == later;
}

static void write_trace(const Page *page, const char *name, const SnapshotCell **trace)
{
    guint count = page->history->runs->len;
    guint latest = count - 1;
    while (!trace[latest])
        latest--;
    document_group(page->document, "trace");
    document_block(page->document, BLOCK_PARAGRAPH, NULL);
    write_link(page, latest, trace[latest], name);
    for (guint first = 0, end = 1; first < count; first = end++) {
        while (end < count && is_steady(trace[first], trace[end]))
            end++;
        write_bar(page, trace[first], first, end);
    }
    document_end(page->document);
}

static void write_cells(const Page *page)
{
    GHashTable *traces = arena_table(page->arena);
    const GPtrArray *names = trace_cells(page, traces);
    if (names->len > 0)
        document_block(page->document, BLOCK_SECTION,
                       "Cells that changed, each from its oldest result to its latest");
    for (guint i = 0; i < MIN(names->len, ROWS_SHOWN); i++)
        write_trace(page, names->pdata[i], g_hash_table_lookup(traces, names->pdata[i]));
    if (names->len > ROWS_SHOWN)
        document_paragraph(page->document, "The other %u cells are listed only under their runs.",
                           names->len - ROWS_SHOWN);
}

GString *history_html(const History *history, const char *folder)
{
    g_autoptr(Arena) arena = arena_new();
    guint count = history->runs->len;
    Page page = {NULL, arena, history, arena_alloc(arena, count * sizeof(char *))};
    for (guint i = 0; i < count; i++)
        page.addresses[i] = snapshot_page_address(arena, run_at(&page, i)->snapshot, folder);

    page.document = document_new(
        arena, arena_printf(arena, HISTORY_TITLE " up to %s", time_of(&page, count - 1)));
    document_paragraph(
        page.document,
        "This page shows %u run%s since %s, and what changed in each. " DIGEST_CELL_MEANING, count,
        text_plural(count), time_of(&page, 0));
    FOR_EACH (const char, reason, history->left_out)
        write_note(page.document, "alert", arena_printf(arena, "Left out: %s", reason));
    document_block(page.document, BLOCK_SECTION, "Runs, the latest first");
    for (guint i = count; i > 0; i--)
        write_run(&page, i - 1);
    write_cells(&page);
    return document_render(page.document, DOCUMENT_HTML);
}
