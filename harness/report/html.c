/* index.html: the run as JSON, and a script that draws it. */
#include <string.h>

#include "base/list.h"
#include "base/secrets.h"
#include "base/text.h"
#include "report/digest.h"
#include "report/excerpt.h"
#include "report/notes.h"
#include "report/page.h"
#include "report/transcript.h"

/* The page must stay small enough to open; the whole output is in logs/. */
enum { LINES_OF_SUCCESS = 20, LINES_OF_FAILURE = 150 };

/* WAY is the relative address of the run's folder. */
static json_t *describe_step(const Run *run, const Judgement *judgement, const Step *step,
                             const char *way)
{
    static const GPtrArray no_matches;
    g_autoptr(Arena) arena = arena_new();
    const Outcome *outcome = &judgement->outcome;
    bool decides = step == outcome->step && outcome_is_failure(outcome);
    const GPtrArray *matches = decides                                  ? outcome->matches
                               : ending_is_success(step->result.ending) ? NULL
                                                                        : &no_matches;
    g_autofree char *output = run_read_output(run, step);
    Excerpt excerpt = excerpt_make(arena, output ? output : "[its log is missing]", matches,
                                   decides ? judgement->line : NULL,
                                   matches ? LINES_OF_FAILURE : LINES_OF_SUCCESS);
    g_autofree char *title = transcript_title(step);
    g_autofree char *command = transcript_command(step, judgement->cell->toolchain->environment);
    json_t *marks = excerpt.marks->len ? json_array() : NULL;
    for (guint i = 0; i < excerpt.marks->len; i++)
        json_array_append_new(marks, json_integer(g_array_index(excerpt.marks, guint, i)));
    return json_pack("{so so so so* ss*}", "title", json_text(title), "command", json_text(command),
                     "output", json_text(excerpt.text), "marks", marks, "log",
                     excerpt.is_cut ? arena_printf(arena, "%slogs/%u.log", way, step->id) : NULL);
}

static GPtrArray *steps_of(const Cell *cell)
{
    GPtrArray *steps = g_ptr_array_copy(cell->builds, NULL, NULL);
    g_ptr_array_extend(steps, cell->runs, NULL, NULL);
    return steps;
}

static json_t *pair_of(const char *first, const char *second)
{
    return json_pack("[oo]", json_text(first), json_text(second));
}

/* Whether the page may offer this cell as the way around another's failure. */
static bool works(const Judgement *judgement)
{
    OutcomeKind kind = judgement->outcome.kind;
    return (kind == OUTCOME_WORKING || kind == OUTCOME_NO_DEVICE) && !judgement->is_undefined &&
           !judgement->on_device && !judgement->predicted;
}

/* These are left out where they are empty or false, to keep the page small. */
static void add_optional_fields(json_t *object, Arena *arena, const Report *report,
                                const Judgement *judgement)
{
    const Outcome *outcome = &judgement->outcome;
    if (judgement->cell->control)
        json_set_text(object, "control", digest_cell_name(arena, report, judgement->cell->control));
    if (outcome_is_failure(outcome))
        json_set_text(object, "brief", digest_failure(arena, judgement));
    if (outcome->step)
        json_object_set_new(object, "decider", json_integer(outcome->step->id));
    if (judgement->line)
        json_set_text(object, "message", judgement->line->line);
    if (judgement->separator)
        json_set_text(object, "separator", judgement->separator);
    if (works(judgement))
        json_object_set_new(object, "works", json_true());
    if (outcome->ran)
        json_object_set_new(object, "ran", json_true());
    if (outcome->emulated)
        json_object_set_new(object, "emulated", json_true());
    if (judgement->mispredicted)
        json_object_set_new(object, "mispredicted", json_true());
}

static json_t *describe_cell(const Report *report, const Judgement *judgement)
{
    g_autoptr(Arena) arena = arena_new();
    const Cell *cell = judgement->cell;
    json_t *details = json_array();
    FOR_EACH (const Detail, detail, digest_details(arena, judgement))
        json_array_append_new(details,
                              json_pack("[ooo*]", json_text(detail->label), json_text(detail->text),
                                        detail->verbatim ? json_true() : NULL));
    json_t *axes = json_array();
    for (size_t i = 0; cell->axes[i]; i++)
        json_array_append_new(axes, pair_of(cell->axes[i], cell->labels[i]));
    json_t *steps = json_array();
    g_autoptr(GPtrArray) own = steps_of(cell);
    FOR_EACH (const Step, step, own)
        json_array_append_new(steps, json_integer(step->id));
    guint host = 0;
    g_ptr_array_find(report->run->plan.toolchains, cell->toolchain, &host);

    json_t *object = json_pack(
        "{so so si si so ss so so so}", "name", json_text(digest_cell_name(arena, report, cell)),
        "case", json_text(cell->case_name), "column", report_column_of(report, cell), "host", host,
        "axes", axes, "verdict", verdict_names[judgement->verdict], "reason",
        json_text(judgement->reason), "details", details, "steps", steps);
    add_optional_fields(object, arena, report, judgement);
    return object;
}

static bool is_shell_name(const char *name)
{
    return text_matches("^[A-Za-z_][A-Za-z0-9_]*\\z", name);
}

/* Shell lines that recreate the steps' environment. A variable that holds a secret is not set. */
static json_t *describe_setup(Arena *arena, const ToolchainFacts *toolchain)
{
    json_t *lines = json_array();
    FOR_JSON_TEXTS (name, value, toolchain->set_aside)
        if (value && is_shell_name(name))
            json_array_append_new(lines, json_text(arena_printf(arena, "unset %s", name)));
    FOR_JSON_TEXTS (name, value, toolchain->environment) {
        g_autofree char *masked = secrets_mask(NULL, value ? value : SECRET_MASK);
        g_autofree char *quoted = text_quote(masked);
        if (is_shell_name(name) && !strstr(masked, SECRET_MASK))
            json_array_append_new(lines,
                                  json_text(arena_printf(arena, "export %s=%s", name, quoted)));
    }
    return lines;
}

static json_t *describe_host(Arena *arena, const ToolchainFacts *toolchain)
{
    g_autofree char *device = device_report_describe(toolchain->device);
    return json_pack(
        "{so so so}", "versions", json_text(digest_versions(arena, toolchain)), "device",
        json_text(arena_printf(arena, "%s on %s, %s", device_kind_names[toolchain->device->kind],
                               toolchain->node, device)),
        "setup", describe_setup(arena, toolchain));
}

static json_t *describe_run(Arena *arena, const Report *report)
{
    json_t *verdicts = json_array();
    for (int i = 0; i < VERDICT_COUNT; i++) {
        Verdict verdict = digest_order[i];
        json_array_append_new(verdicts,
                              json_pack("{ss ss ss si sb}", "name", verdict_names[verdict], "glyph",
                                        page_glyphs[verdict], "meaning", digest_meanings[verdict],
                                        "count", report->status.counts[verdict], "urgent",
                                        digest_needs_attention(verdict)));
    }
    json_t *columns = json_array();
    FOR_EACH (const Column, column, report->columns)
        json_array_append_new(columns, json_text(column->label));
    json_t *hosts = json_array();
    FOR_EACH (const ToolchainFacts, toolchain, report->run->plan.toolchains)
        json_array_append_new(hosts, describe_host(arena, toolchain));
    json_t *titles = json_array();
    GHashTable *titled = arena_table(arena);
    FOR_EACH (const Judgement, judgement, report->judgements)
        if (g_hash_table_add(titled, (char *)judgement->cell->case_name))
            json_array_append_new(titles,
                                  pair_of(judgement->cell->case_name, judgement->cell->title));
    json_t *notes = json_array();
    FOR_EACH (const char, note, notes_of_run(arena, report))
        json_array_append_new(notes, json_text(note));
    return json_pack("{so so so so so so}", "notes", notes, "verdicts", verdicts, "columns",
                     columns, "hosts", hosts, "titles", titles, "folder",
                     json_text(report->run->folder));
}

/* Takes VALUE. Inside a script element, only "<" could end the data early. */
static void write_value(Markup *html, const char *before, json_t *value)
{
    g_autofree char *json = g_strchomp(json_line(value));
    json_decref(value);
    markup_trusted(html, before);
    for (char *rest = json, *piece; (piece = strsep(&rest, "<"));) {
        markup_trusted(html, piece);
        if (rest)
            markup_trusted(html, "\\u003c");
    }
}

/* Cells share build steps, so each step is written once, under its id. */
static void write_steps(Markup *html, const Report *report, const char *way)
{
    g_autofree bool *written = g_new0(bool, report->run->plan.steps->len + 1);
    const char *separator = "";
    FOR_EACH (const Judgement, judgement, report->judgements) {
        g_autoptr(GPtrArray) steps = steps_of(judgement->cell);
        FOR_EACH (const Step, step, steps) {
            if (written[step->id])
                continue;
            g_autofree char *key = g_strdup_printf("%s\"%u\":", separator, step->id);
            write_value(html, key, describe_step(report->run, judgement, step, way));
            written[step->id] = true;
            separator = ",";
        }
    }
}

/* Writes one cell at a time, because the JSON of all would take more memory than the run itself. */
static void write_data(Markup *html, Arena *arena, const Report *report, const char *way)
{
    markup_open(html, "script");
    markup_attribute(html, "id", "data");
    markup_attribute(html, "type", "application/json");
    g_autoptr(json_t) head = describe_run(arena, report);
    markup_trusted(html, "{");
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (head, key, value) {
        write_value(html, arena_printf(arena, "\"%s\":", key), json_incref(value));
        markup_trusted(html, ",");
    }
    markup_trusted(html, "\"cells\":[");
    FOR_EACH (const Judgement, judgement, report->judgements)
        write_value(html, judgement == report->judgements->pdata[0] ? "" : ",",
                    describe_cell(report, judgement));
    markup_trusted(html, "],\"steps\":{");
    write_steps(html, report, way);
    markup_trusted(html, "}}");
    markup_close(html);
}

/* The count of cells that reached a device is larger than that of `pass` or `emulated`: say why. */
static const char *explain_device_counts(Arena *arena, const Report *report)
{
    guint failed = 0;
    FOR_EACH (const Judgement, judgement, report->judgements)
        failed += placement_reached_device(judgement->outcome.placement) &&
                  outcome_is_failure(&judgement->outcome);
    if (failed == 0)
        return "";
    return arena_printf(arena, " Of the cells that reached a device, %u then failed.", failed);
}

static void write_header(Markup *html, Arena *arena, const Report *report)
{
    const RunStatus *status = &report->status;
    const char *counts = digest_counts(arena, status->counts);
    markup_open(html, "header");
    markup_element(html, "h1", NULL, "offcheck");
    markup_element(html, "p", NULL,
                   arena_printf(arena, "Run of %s: %s.", page_time(arena, report->run->started),
                                *counts ? counts : "no cells"));
    markup_open(html, "p");
    markup_element(html, "strong", NULL, digest_headline(arena, report));
    markup_text(html, arena_printf(arena, " %s",
                                   notes_devices(arena, notes_count_devices(report->judgements))));
    markup_text(html, explain_device_counts(arena, report));
    markup_close(html);
    if (status->why)
        markup_element(html, "p", "alert",
                       arena_printf(arena, "Exit status %d: %s.", status->status, status->why));
    markup_close(html);
}

GString *report_html(const Report *report, const char *folder)
{
    g_autoptr(Arena) arena = arena_new();
    Markup *html =
        page_begin(arena_printf(arena, "offcheck %s: %s", page_time(arena, report->run->started),
                                digest_counts(arena, report->status.counts)));
    markup_trusted(
        html, "<div id=\"split\"><div id=\"left\">"
              "<div id=\"sideways\" hidden><button id=\"further\" type=\"button\"></button></div>"
              "<div id=\"sheet\" role=\"main\" tabindex=\"-1\"><div>");
    write_header(html, arena, report);
    markup_trusted(html, page_matrix_body);

    g_autofree char *way = page_way_to(folder, report->run->folder);
    write_data(html, arena, report, way);
    markup_open(html, "script");
    markup_trusted(html, page_matrix_script);
    markup_close(html);
    markup_close(html);
    return markup_finish(html);
}
