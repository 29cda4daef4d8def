/* junit.xml: one suite for each toolchain, within what the Jenkins xUnit schema allows. */
#include "base/list.h"
#include "base/text.h"
#include "report/digest.h"
#include "report/markup.h"
#include "report/notes.h"
#include "report/transcript.h"

/* GitLab refuses a file over 30 MB. */
enum { OUTPUT_LINES = 60 };

typedef enum { PASSED, SKIPPED, FAILURE, ERRORED, RESULT_COUNT } Result;

static const char *const result_elements[] = {NULL, "skipped", "failure", "error"};

typedef struct {
    guint counts[RESULT_COUNT], tests;
    double seconds;
} Totals;

static Result result_of(Verdict verdict)
{
    if (verdict == VERDICT_PASS || verdict == VERDICT_EMULATED)
        return PASSED;
    if (verdict == VERDICT_ERROR)
        return ERRORED;
    return verdict_is_surprise(verdict) ? FAILURE : SKIPPED;
}

/* A shared step counts for each cell that needed it. */
static double seconds_of(const Cell *cell)
{
    double seconds = 0;
    FOR_EACH (const Step, step, cell->builds)
        seconds += step->result.ending.seconds;
    FOR_EACH (const Step, step, cell->runs)
        seconds += step->result.ending.seconds;
    return seconds;
}

/* COLUMN is NULL for the whole run. */
static bool is_in(const Report *report, const Judgement *judgement, const Column *column)
{
    return !column || g_hash_table_lookup(report->column_of, judgement->cell->toolchain) == column;
}

static Totals add_up(const Report *report, const Column *column)
{
    Totals totals = {0};
    FOR_EACH (const Judgement, judgement, report->judgements) {
        if (!is_in(report, judgement, column))
            continue;
        totals.counts[result_of(judgement->verdict)]++;
        totals.tests++;
        totals.seconds += seconds_of(judgement->cell);
    }
    return totals;
}

static void write_time(Markup *xml, double seconds)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    markup_attribute(xml, "time", g_ascii_formatd(text, sizeof text, "%.3f", seconds));
}

static void write_totals(Markup *xml, const Totals *totals)
{
    markup_count(xml, "tests", totals->tests);
    markup_count(xml, "failures", totals->counts[FAILURE]);
    markup_count(xml, "errors", totals->counts[ERRORED]);
    write_time(xml, totals->seconds);
}

static void write_property(Markup *xml, const char *name, const char *value)
{
    if (!value)
        return;
    markup_open(xml, "property");
    markup_attribute(xml, "name", name);
    markup_attribute(xml, "value", value);
    markup_close(xml);
}

static void write_details(Markup *xml, Arena *arena, const Judgement *judgement)
{
    const GPtrArray *details = digest_details(arena, judgement);
    FOR_EACH (const Detail, detail, details)
        markup_text(xml, arena_printf(arena, "\n%s: %s", detail->label, detail->text));
}

/* Jenkins reads the attribute and GitLab the text, so the reason goes in both. */
static void write_result(Markup *xml, Arena *arena, const Judgement *judgement)
{
    const char *verdict = verdict_names[judgement->verdict];
    const char *message = arena_printf(
        arena, "%s: %s", digest_state(arena, judgement->verdict, judgement->outcome.emulated),
        judgement->reason);
    markup_open(xml, result_elements[result_of(judgement->verdict)]);
    markup_attribute(xml, "type", verdict);
    markup_attribute(xml, "message", message);
    markup_text(xml, message);
    write_details(xml, arena, judgement);
    markup_close(xml);
}

/* A passed test has no message, so this is where it can say more. */
static void write_remarks(Markup *xml, Arena *arena, const Judgement *judgement)
{
    markup_open(xml, "system-out");
    markup_text(
        xml, arena_printf(arena, "%s: %s", verdict_names[judgement->verdict], judgement->reason));
    write_details(xml, arena, judgement);
    markup_close(xml);
}

static void write_output(Markup *xml, const Run *run, const Judgement *judgement)
{
    const Step *step = judgement->outcome.step;
    g_autofree char *command = transcript_words(step);
    g_autofree char *output = transcript_output(run, judgement->cell, step);
    g_autofree char *last = text_last_lines(output ? output : "", OUTPUT_LINES);
    g_autofree char *text = g_strdup_printf("$ %s\n%s", command, last);
    markup_element(xml, "system-out", NULL, text);
}

static void write_case(Markup *xml, const Report *report, const Judgement *judgement,
                       const char *class)
{
    g_autoptr(Arena) arena = arena_new();
    markup_open(xml, "testcase");
    markup_attribute(xml, "name", judgement->cell->id);
    markup_attribute(xml, "classname", class);
    write_time(xml, seconds_of(judgement->cell));
    if (result_of(judgement->verdict) != PASSED)
        write_result(xml, arena, judgement);
    if (outcome_is_failure(&judgement->outcome))
        write_output(xml, report->run, judgement);
    else if (judgement->verdict == VERDICT_EMULATED ||
             (judgement->verdict == VERDICT_PASS && judgement->mispredicted))
        write_remarks(xml, arena, judgement);
    markup_close(xml);
}

static void write_properties(Markup *xml, const ToolchainFacts *toolchain)
{
    g_autofree char *device = device_report_describe(toolchain->device);
    g_autofree char *inherited = facts_name_inherited(toolchain);
    g_autofree char *set_aside = notes_name_set_aside(toolchain);
    markup_open(xml, "properties");
    write_property(xml, "arch", toolchain->arch);
    write_property(xml, "device", device);
    write_property(xml, "driver", toolchain->device->driver);
    write_property(xml, "inherited", inherited);
    write_property(xml, "set aside", set_aside);
    FOR_JSON_TEXTS (tool, version, toolchain->tools)
        write_property(xml, tool, version);
    markup_close(xml);
}

static void write_suite(Markup *xml, const Report *report, const Column *column)
{
    const ToolchainFacts *toolchain = column->toolchains->pdata[0];
    const char *name = column->label;
    Totals totals = add_up(report, column);
    markup_open(xml, "testsuite");
    markup_attribute(xml, "name", name);
    write_totals(xml, &totals);
    markup_count(xml, "skipped", totals.counts[SKIPPED]);
    markup_attribute(xml, "timestamp", report->run->started);
    if (column->toolchains->len == 1)
        markup_attribute(xml, "hostname", toolchain->node);

    write_properties(xml, toolchain);

    /* Jenkins splits a class name at its last dot. */
    g_autofree char *class = g_strdelimit(g_strdup(name), ".", '_');
    FOR_EACH (const Judgement, judgement, report->judgements)
        if (is_in(report, judgement, column))
            write_case(xml, report, judgement, class);
    markup_close(xml);
}

/* A missing shard leaves no cell to carry the error, and the rest would look like a whole run. */
static void write_incompleteness(Markup *xml, const Report *report)
{
    markup_open(xml, "testsuite");
    markup_attribute(xml, "name", "offcheck");
    write_totals(xml, &(Totals){.counts[ERRORED] = 1, .tests = 1});
    markup_open(xml, "testcase");
    markup_attribute(xml, "name", "the run is complete");
    markup_attribute(xml, "classname", "offcheck");
    markup_open(xml, "error");
    markup_attribute(xml, "message", report->status.why);
    markup_text(xml, report->status.why);
    for (int level = 0; level < 3; level++)
        markup_close(xml);
}

GString *report_junit_xml(const Report *report)
{
    Markup *xml = markup_new(MARKUP_XML);
    Totals totals = add_up(report, NULL);
    totals.tests += !report->run->complete;
    totals.counts[ERRORED] += !report->run->complete;
    markup_open(xml, "testsuites");
    markup_attribute(xml, "name", "offcheck");
    write_totals(xml, &totals);
    FOR_EACH (const Column, column, report->columns)
        write_suite(xml, report, column);
    if (!report->run->complete)
        write_incompleteness(xml, report);
    return markup_finish(xml);
}
