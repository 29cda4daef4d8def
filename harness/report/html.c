/* index.html: the run as JSON, and a script that draws it. */
#include <string.h>

#include "base/list.h"
#include "base/text.h"
#include "report/digest.h"
#include "report/page.h"
#include "report/transcript.h"

/* The page must stay small enough to open; the whole output is in logs/. */
enum { LINES_OF_SUCCESS = 20, LINES_OF_FAILURE = 150 };

typedef struct {
    const Report *report;
    json_t *steps; /* by id, each once */
} Data;

static json_t *describe_step(const Run *run, const Cell *cell, const Step *step)
{
    g_autofree char *title = transcript_title(step);
    g_autofree char *command = transcript_command(step, cell->toolchain->environment);
    g_autofree char *output = run_read_output(run, step);
    guint most = ending_is_success(step->result.ending) ? LINES_OF_SUCCESS : LINES_OF_FAILURE;
    g_autofree char *shown = text_last_lines(output ? output : "[its log is missing]", most);
    g_autofree char *longer = text_last_lines(output ? output : "", most + 1);
    g_autofree char *rest = g_strdup_printf("logs/%u.log", step->id);
    return json_pack("{so so so so}", "title", json_text(title), "command", json_text(command),
                     "output", json_text(shown), "log",
                     json_text(strlen(longer) > strlen(shown) ? rest : NULL));
}

static void add_steps(const Data *data, const Cell *cell, const GPtrArray *steps, json_t *ids)
{
    FOR_EACH (const Step, step, steps) {
        g_autofree char *id = g_strdup_printf("%u", step->id);
        if (!json_object_get(data->steps, id))
            json_object_set_new(data->steps, id, describe_step(data->report->run, cell, step));
        json_array_append_new(ids, json_integer(step->id));
    }
}

static json_t *describe_cell(const Data *data, const Judgement *judgement)
{
    g_autoptr(Arena) arena = arena_new();
    const Cell *cell = judgement->cell;
    json_t *details = json_array();
    FOR_EACH (const Detail, detail, digest_details(arena, judgement))
        json_array_append_new(details, json_pack("[so]", detail->label, json_text(detail->text)));
    json_t *marks = json_array();
    FOR_EACH (const DiagnosticMatch, match, judgement->finding.matches)
        if (json_array_size(marks) < LINES_OF_FAILURE)
            json_array_append_new(marks, json_text(match->line));
    json_t *steps = json_array();
    add_steps(data, cell, cell->builds, steps);
    add_steps(data, cell, cell->runs, steps);

    g_autofree char *axes = cell_axes_text(cell);
    const char *control =
        cell->control ? digest_cell_name(arena, data->report, cell->control) : NULL;
    return json_pack("{so so si so so ss so so so so so}", "name",
                     json_text(digest_cell_name(arena, data->report, cell)), "case",
                     json_text(cell->case_name), "column", report_column_of(data->report, cell),
                     "node", json_text(cell->toolchain->node), "axes", json_text(axes), "verdict",
                     verdict_names[judgement->verdict], "reason", json_text(judgement->reason),
                     "control", json_text(control), "details", details, "marks", marks, "steps",
                     steps);
}

static json_t *describe_column(Arena *arena, const Column *column)
{
    json_t *notes = json_array();
    FOR_EACH (const ToolchainFacts, toolchain, column->toolchains) {
        g_autofree char *device = device_report_describe(toolchain->device);
        json_array_append_new(notes, json_text(arena_printf(arena, "%s on %s; device %s",
                                                            digest_versions(arena, toolchain),
                                                            toolchain->node, device)));
    }
    return json_pack("{so so}", "name", json_text(column->name), "notes", notes);
}

static json_t *describe_run(Arena *arena, const Report *report)
{
    Data data = {report, json_object()};
    json_t *verdicts = json_array();
    for (int i = 0; i < VERDICT_COUNT; i++) {
        Verdict verdict = digest_order[i];
        json_array_append_new(verdicts, json_pack("{ss ss si sb}", "name", verdict_names[verdict],
                                                  "glyph", page_glyphs[verdict], "count",
                                                  report->status.counts[verdict], "urgent",
                                                  verdict >= VERDICT_FAIL));
    }
    json_t *columns = json_array();
    FOR_EACH (const Column, column, report->columns)
        json_array_append_new(columns, describe_column(arena, column));
    json_t *titles = json_object();
    json_t *cells = json_array();
    FOR_EACH (const Judgement, judgement, report->judgements) {
        json_set_text(titles, judgement->cell->case_name, judgement->cell->title);
        json_array_append_new(cells, describe_cell(&data, judgement));
    }
    return json_pack("{so so so so so}", "verdicts", verdicts, "columns", columns, "titles", titles,
                     "cells", cells, "steps", data.steps);
}

/* Inside a script element, only "<" could end the data early. */
static void write_data(Markup *html, const json_t *data)
{
    g_autofree char *json = json_line(data);
    markup_open(html, "script");
    markup_attribute(html, "id", "data");
    markup_attribute(html, "type", "application/json");
    for (char *rest = json, *piece; (piece = strsep(&rest, "<"));) {
        markup_trusted(html, piece);
        markup_trusted(html, rest ? "\\u003c" : "");
    }
    markup_close(html);
}

GString *report_html(const Report *report)
{
    g_autoptr(Arena) arena = arena_new();
    const RunStatus *status = &report->status;
    const char *counts = digest_counts(arena, status->counts);
    Markup *html = page_begin(arena_printf(arena, "offcheck: %s", counts));
    markup_open(html, "header");
    markup_element(html, "h1", NULL, "offcheck");
    markup_element(html, "p", NULL,
                   arena_printf(arena, "Started %s: %s. %s", report->run->started,
                                *counts ? counts : "no cells", digest_gpu_evidence(arena, report)));
    if (status->why)
        markup_element(html, "p", "alert",
                       arena_printf(arena, "Exit status %d: %s.", status->status, status->why));
    markup_close(html);
    markup_trusted(html, page_matrix_body);

    g_autoptr(json_t) data = describe_run(arena, report);
    write_data(html, data);
    markup_open(html, "script");
    markup_trusted(html, page_matrix_script);
    markup_close(html);
    markup_close(html);
    return markup_finish(html);
}
