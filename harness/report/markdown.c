/* summary.md, for a merge request or a CI job's page. */
#include "base/list.h"
#include "base/text.h"
#include "report/digest.h"
#include "report/document.h"
#include "report/notes.h"

typedef struct {
    Arena *arena;
    Document *document;
    const Report *report;
} Summary;

static const char *name_of(const Summary *summary, const Judgement *judgement)
{
    return digest_cell_name(summary->arena, summary->report, judgement->cell);
}

static void write_totals(const Summary *summary)
{
    Arena *arena = summary->arena;
    Document *document = summary->document;
    const Report *report = summary->report;
    const RunStatus *status = &report->status;
    document_paragraph(document, "Started %s. %s %s Exit status %d%s%s.", report->run->started,
                       digest_headline(arena, report),
                       notes_devices(arena, notes_count_devices(report->judgements)),
                       status->status, status->why ? ": " : "", status->why ? status->why : "");
    FOR_EACH (const char, note, notes_of_run(arena, report))
        document_block(document, BLOCK_PARAGRAPH, note);
    document_block(document, BLOCK_PARAGRAPH, DIGEST_CELL_MEANING);
    DOCUMENT_ROW(document, "verdict", "cells", "meaning");
    for (int i = 0; i < VERDICT_COUNT; i++) {
        Verdict verdict = digest_order[i];
        if (status->counts[verdict] > 0)
            DOCUMENT_ROW(document, verdict_names[verdict],
                         arena_printf(arena, "%u", status->counts[verdict]),
                         digest_meanings[verdict]);
    }
}

/* The first cell of each of GROUPS in full, and the names of the others. */
static void write_in_full(const Summary *summary, const GPtrArray *groups, const char *heading)
{
    Document *document = summary->document;
    if (groups->len > 0)
        document_block(document, BLOCK_SECTION, heading);
    FOR_EACH (const CellGroup, group, groups) {
        const Judgement *first = group->judgements->pdata[0];
        document_block(document, BLOCK_SUBSECTION,
                       digest_state(summary->arena, first->verdict, first->outcome.emulated));
        document_printf(document, ": %s", name_of(summary, first));
        document_paragraph(document, "Result: %s.", first->reason);
        FOR_EACH (const Detail, detail, digest_details(summary->arena, first)) {
            if (detail->verbatim)
                document_code(document, detail->text);
            else
                document_fact(document, detail->label, SPAN_PLAIN, detail->text);
        }
        guint others = group->judgements->len - 1;
        if (others > 0)
            document_paragraph(document, "%u more cell%s had the same result:", others,
                               text_plural(others));
        for (guint i = 1; i <= others; i++)
            document_block(document, BLOCK_ITEM, name_of(summary, group->judgements->pdata[i]));
    }
}

static void write_in_brief(const Summary *summary, const GPtrArray *groups, const char *heading)
{
    if (groups->len == 0)
        return;
    document_block(summary->document, BLOCK_SECTION, heading);
    DOCUMENT_ROW(summary->document, "cells", "the first of them", "why");
    FOR_EACH (const CellGroup, group, groups) {
        const Judgement *first = group->judgements->pdata[0];
        bool is_emulated = first->outcome.emulated && first->verdict == VERDICT_KNOWN;
        DOCUMENT_ROW(summary->document,
                     arena_printf(summary->arena, "%u%s", group->judgements->len,
                                  is_emulated ? " (emulated)" : ""),
                     name_of(summary, first), group->reason);
    }
}

static void write_matrix(const Summary *summary)
{
    Document *document = summary->document;
    const GPtrArray *columns = summary->report->columns;
    document_block(document, BLOCK_SECTION, "Matrix");
    document_block(document, BLOCK_ROW, "case");
    FOR_EACH (const Column, column, columns)
        document_cell(document, column->label);
    FOR_EACH (const MatrixRow, row, digest_matrix(summary->arena, summary->report)) {
        document_block(document, BLOCK_ROW, row->case_name);
        for (guint i = 0; i < columns->len; i++)
            document_cell(document, digest_counts(summary->arena, row->counts[i]));
    }
}

static void write_toolchains(const Summary *summary)
{
    document_block(summary->document, BLOCK_SECTION, "Toolchains");
    DOCUMENT_ROW(summary->document, "toolchain", "node", "versions", "device");
    FOR_EACH (const ToolchainFacts, toolchain, summary->report->run->plan.toolchains) {
        g_autofree char *device = device_report_describe(toolchain->device);
        DOCUMENT_ROW(summary->document, toolchain->name, toolchain->node,
                     digest_versions(summary->arena, toolchain), device);
    }
}

GString *report_markdown(const Report *report)
{
    g_autoptr(Arena) arena = arena_new();
    const char *title =
        arena_printf(arena, "offcheck: %s", digest_counts(arena, report->status.counts));
    const Summary *summary = &(Summary){arena, document_new(arena, title), report};
    write_totals(summary);
    write_in_brief(summary, digest_groups(arena, report, VERDICT_ERROR), HEADING_ERRORS);
    write_in_full(summary, digest_surprises(arena, report, true), HEADING_SURPRISES);
    write_in_full(summary, digest_groups(arena, report, VERDICT_UNCONFIRMED), HEADING_UNCONFIRMED);
    write_in_brief(summary, digest_predictions(arena, report, true), HEADING_MISPREDICTED);
    write_matrix(summary);
    write_in_brief(summary, digest_predictions(arena, report, false), HEADING_PREDICTED);
    write_in_brief(summary, digest_groups(arena, report, VERDICT_KNOWN), HEADING_KNOWN);
    write_in_brief(summary, digest_groups(arena, report, VERDICT_SKIP), HEADING_SKIPPED);
    write_toolchains(summary);
    return document_render(summary->document, DOCUMENT_UNMARKED_MARKDOWN);
}
