#include "report/terminal.h"

#include <string.h>

#include "base/list.h"
#include "base/signals.h"
#include "base/text.h"
#include "report/console.h"
#include "report/grouping.h"
#include "report/table.h"
#include "report/transcript.h"

/* With the toolchain, the notes and the totals, either layout stays within 40 lines. */
enum { MOST_DETAILED_LINES = 24, FAMILIES_LISTED = 12, CAUSES_LISTED = 3, SKIPS_LISTED = 2 };

static void print_toolchain(Arena *arena, const ToolchainFacts *toolchain, guint other_nodes)
{
    g_autofree char *device = device_report_describe(toolchain->device);
    console_print("%s: %s\n    %s device on %s, %s", toolchain->name,
                  digest_versions(arena, toolchain), device_kind_names[toolchain->device->kind],
                  toolchain->node, device);
    if (other_nodes)
        console_print("; and %u other node%s", other_nodes, text_plural(other_nodes));
    console_print("\n");
}

static void print_toolchains(Arena *arena, const Report *report, bool verbose)
{
    FOR_EACH (const Column, column, report->columns) {
        guint count = column->toolchains->len;
        for (guint i = 0; i < (verbose ? count : 1); i++)
            print_toolchain(arena, column->toolchains->pdata[i], verbose ? 0 : count - 1);
    }
}

static void print_first_cell(Arena *arena, const Report *report, const CellGroup *group)
{
    const Judgement *first = group->judgements->pdata[0];
    console_verdict(first->verdict, digest_state(arena, first->verdict, first->outcome.emulated));
    console_print("  %s", digest_cell_name(arena, report, first->cell));
    if (group->judgements->len > 1)
        console_print(" and %u more", group->judgements->len - 1);
    console_print("\n");
}

static void print_known(Arena *arena, const Report *report)
{
    const GPtrArray *groups = digest_groups(arena, report, VERDICT_KNOWN);
    if (groups->len > 0)
        console_heading(HEADING_KNOWN);
    FOR_EACH (const CellGroup, group, groups) {
        const Judgement *first = group->judgements->pdata[0];
        print_first_cell(arena, report, group);
        console_print("    at %s: %s\n", stage_names[first->outcome.stage], group->reason);
    }
}

static void print_predictions(Arena *arena, const Report *report, bool wrong)
{
    const GPtrArray *groups = digest_predictions(arena, report, wrong);
    if (groups->len > 0)
        console_heading(wrong ? HEADING_MISPREDICTED : HEADING_PREDICTED);
    FOR_EACH (const CellGroup, group, groups) {
        print_first_cell(arena, report, group);
        console_print("    %s\n", group->reason);
    }
}

static void print_show(Arena *arena, const Report *report, const TerminalOptions *options,
                       const Judgement *judgement)
{
    g_autofree char *command = text_command(options->show);
    g_autofree char *name = text_quote(digest_cell_name(arena, report, judgement->cell));
    console_print("    %s %s\n", command, name);
}

static void print_groups(Arena *arena, const Report *report, const TerminalOptions *options,
                         Verdict verdict, const char *heading)
{
    const GPtrArray *groups = digest_groups(arena, report, verdict);
    if (groups->len > 0)
        console_heading(heading);
    FOR_EACH (const CellGroup, group, groups) {
        const Judgement *first = group->judgements->pdata[0];
        console_verdict(
            verdict, arena_printf(arena, "%u %s", group->judgements->len, verdict_names[verdict]));
        console_print("  %s\n", group->reason);
        if (verdict == VERDICT_ERROR)
            console_print("    first seen in %s\n", digest_cell_name(arena, report, first->cell));
        if (first->fix)
            console_print("    fix: %s\n", first->fix);
        if (verdict == VERDICT_ERROR)
            print_show(arena, report, options, first);
    }
}

static void print_details(Arena *arena, const Report *report, const TerminalOptions *options)
{
    if (report->judgements->len > 0)
        table_print(arena, report, digest_matrix(arena, report));
    print_known(arena, report);
    print_groups(arena, report, options, VERDICT_SKIP, HEADING_SKIPPED);
    print_predictions(arena, report, false);
    print_predictions(arena, report, true);
}

/* What print_details takes at most for one toolchain. A heading takes two. */
static guint count_detailed_lines(Arena *arena, const Report *report)
{
    const GPtrArray *lists[] = {
        digest_groups(arena, report, VERDICT_KNOWN), digest_groups(arena, report, VERDICT_SKIP),
        digest_predictions(arena, report, false), digest_predictions(arena, report, true)};
    guint lines = 2 + digest_matrix(arena, report)->len;
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        lines += lists[i]->len ? 2 + 2 * lists[i]->len : 0;
    return lines;
}

/* On one line of the terminal. */
static void print_fitted(guint used, const char *text)
{
    g_autofree char *line = text_one_line(text);
    g_autofree char *fitted = text_shorten(line, MAX((long)console_width() - used, 0));
    console_print("%s\n", fitted);
}

static const char *cause_of(Arena *arena, const Judgement *judgement)
{
    if (judgement->verdict == VERDICT_SKIP)
        return judgement->reason;
    return arena_printf(arena, "%s%s", digest_failure(arena, judgement),
                        judgement->outcome.emulated ? " (emulated)" : "");
}

/* The MOST commonest causes of VERDICT, and a line for the rest. */
static void print_commonest(Arena *arena, const Report *report, Verdict verdict, guint most)
{
    Grouping by_cause = grouping_new(arena);
    FOR_EACH (const Judgement, judgement, report->judgements)
        if (judgement->verdict == verdict)
            grouping_add(&by_cause, cause_of(arena, judgement), judgement);
    grouping_sort_by_size(&by_cause);
    guint left = report->status.counts[verdict];
    for (guint i = 0; left > 0; i++) {
        const GPtrArray *alike = by_cause.groups->pdata[i];
        bool is_rest = i == most && alike->len < left;
        guint count = is_rest ? left : alike->len;
        const char *label = arena_printf(arena, "%4u %-5s", count, verdict_names[verdict]);
        console_verdict(verdict, label);
        console_print("  ");
        print_fitted((guint)strlen(label) + 2,
                     is_rest ? arena_printf(arena, "for %u other causes", by_cause.groups->len - i)
                             : cause_of(arena, alike->pdata[0]));
        left -= count;
    }
}

static void print_outline(Arena *arena, const Report *report)
{
    const GPtrArray *cases = digest_matrix(arena, report);
    table_print(arena, report,
                cases->len <= FAMILIES_LISTED
                    ? cases
                    : digest_matrix_of_families(arena, report, FAMILIES_LISTED));
    const guint *counts = report->status.counts;
    if (counts[VERDICT_KNOWN] + counts[VERDICT_SKIP] > 0)
        console_heading("The most common known failures and skips");
    print_commonest(arena, report, VERDICT_KNOWN, CAUSES_LISTED);
    print_commonest(arena, report, VERDICT_SKIP, SKIPS_LISTED);
    guint predicted = 0;
    guint mispredicted = 0;
    FOR_EACH (const Judgement, judgement, report->judgements) {
        predicted += judgement->predicted != NULL;
        mispredicted += judgement->mispredicted != NULL;
    }
    if (predicted)
        console_print(HEADING_PREDICTED ": %u cell%s may fail on a device. ", predicted,
                      text_plural(predicted));
    if (mispredicted)
        console_print(HEADING_MISPREDICTED ": %u. ", mispredicted);
    console_print("Add --verbose to list every case, known failure and skip.\n");
}

static void print_unconfirmed(Arena *arena, const Report *report)
{
    const GPtrArray *groups = digest_groups(arena, report, VERDICT_UNCONFIRMED);
    if (groups->len == 0)
        return;
    console_heading(HEADING_UNCONFIRMED);
    FOR_EACH (const CellGroup, group, groups) {
        print_first_cell(arena, report, group);
        console_print("    %s\n", group->reason);
    }
    console_print("These do not fail the run. 'offcheck accept' drafts expectations from what "
                  "happened here.\n");
}

/* The details of similar ones are printed once, unless --verbose is given. The worst come last. */
static void print_surprises(Arena *arena, const Report *report, const TerminalOptions *options)
{
    const GPtrArray *groups = digest_surprises(arena, report, false);
    if (groups->len > 0)
        console_heading(HEADING_SURPRISES);
    FOR_EACH (const CellGroup, group, groups) {
        guint count = group->judgements->len;
        for (guint i = 0; i < count; i++) {
            if (i == 0 || options->verbose)
                console_judgement(arena, report, group->judgements->pdata[i]);
            else if (i == 1)
                console_print("    and %u more like it:\n", count - 1);
            print_show(arena, report, options, group->judgements->pdata[i]);
        }
    }
}

/* The counts, and what each verdict among them means. */
static void print_totals(Arena *arena, const Report *report)
{
    const RunStatus *status = &report->status;
    guint cells = report->judgements->len;
    console_print("\n%u cell%s%s", cells, text_plural(cells), cells ? ": " : "");
    table_print_counts(status->counts);
    console_print(". %s\n    %-12s" DIGEST_CELL_MEANING "\n", digest_headline(arena, report),
                  "cell");
    for (int i = 0; i < VERDICT_COUNT; i++) {
        Verdict verdict = digest_order[i];
        if (status->counts[verdict] > 0)
            console_print("    %-12s%s\n", verdict_names[verdict], digest_meanings[verdict]);
    }
    console_print("%s\n", notes_devices(arena, notes_count_devices(report->judgements)));
    if (status->why && !signals_interruption())
        console_print("Exit status %d: %s.\n", status->status, status->why);
}

/* What needs attention comes last, where it does not scroll away. */
void terminal_print_report(const Report *report, const TerminalOptions *options)
{
    g_autoptr(Arena) arena = arena_new();
    print_toolchains(arena, report, options->verbose);
    if (options->verbose || count_detailed_lines(arena, report) <= MOST_DETAILED_LINES)
        print_details(arena, report, options);
    else
        print_outline(arena, report);
    const GPtrArray *notes = notes_of_run(arena, report);
    FOR_EACH (const char, note, notes)
        console_print("%s\n", note);
    print_unconfirmed(arena, report);
    print_surprises(arena, report, options);
    print_groups(arena, report, options, VERDICT_ERROR, HEADING_ERRORS);
    print_totals(arena, report);
}

static bool is_same_try(const Step *left, const Step *right)
{
    return left->kind == STEP_RUN && left->result.ending.kind == right->result.ending.kind &&
           left->result.ending.code == right->result.ending.code &&
           left->result.output_bytes == right->result.output_bytes;
}

/* Repeats of a run that ended alike and printed the same are counted, and not printed again. */
static void print_steps(const Run *run, const Cell *cell, const GPtrArray *steps)
{
    for (guint first = 0, end = 1; first < steps->len; first = end++) {
        const Step *step = steps->pdata[first];
        g_autofree char *title = transcript_title(step);
        g_autofree char *command = transcript_command(step, NULL);
        g_autofree char *output = transcript_output(run, cell, step);
        console_heading(title);
        console_print("$ %s\n%s", command, output ? output : "[its log is missing]\n");
        if (output && *output && !g_str_has_suffix(output, "\n"))
            console_print("\n");
        for (; output && end < steps->len && is_same_try(step, steps->pdata[end]); end++) {
            g_autofree char *again = transcript_output(run, cell, steps->pdata[end]);
            if (g_strcmp0(again, output) != 0)
                break;
        }
        if (end - first > 1)
            console_print("[%u repeats in a row ended in this way, with this output]\n",
                          end - first);
    }
}

void terminal_print_cell(const Report *report, const Judgement *judgement)
{
    g_autoptr(Arena) arena = arena_new();
    const Cell *cell = judgement->cell;
    console_judgement(arena, report, judgement);
    console_print("    %-10s%s\n", "case", cell->title);
    console_print("    %-10s%s\n", "toolchain", digest_versions(arena, cell->toolchain));
    if (cell->control)
        console_print("    %-10s%s\n", "control", cell->control->id);
    FOR_JSON_TEXTS (name, value, cell->toolchain->environment)
        console_print("    %-10s%s=%s\n", "inherited", name, value);
    g_autofree char *set_aside = notes_name_set_aside(cell->toolchain);
    if (set_aside)
        console_print("    %-10s%s\n", "set aside", set_aside);
    if (!cell->skip)
        console_print("\nTo repeat a step, paste its command into a shell in %s\n",
                      report->run->folder);
    print_steps(report->run, cell, cell->builds);
    print_steps(report->run, cell, cell->runs);
}

void terminal_print_changes(const Changes *changes, guint most)
{
    g_autoptr(Arena) arena = arena_new();
    console_document(changes_outline(arena, changes, most));
}
