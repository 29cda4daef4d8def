#include "report/terminal.h"

#include "base/list.h"
#include "base/signals.h"
#include "base/text.h"
#include "report/console.h"
#include "report/transcript.h"

enum { GAP = 2 };

static int width_of(const char *text)
{
    return (int)g_utf8_strlen(text, -1);
}

static void pad(int used, int width)
{
    console_print("%*s", MAX(width - used, 0) + GAP, "");
}

static void print_toolchains(Arena *arena, const Report *report)
{
    FOR_EACH (const ToolchainFacts, toolchain, report->run->plan.toolchains) {
        g_autofree char *device = device_report_describe(toolchain->device);
        console_print("%s: %s\n    %s device on %s, %s\n", toolchain->name,
                      digest_versions(arena, toolchain), device_kind_names[toolchain->device->kind],
                      toolchain->node, device);
    }
}

static void print_counts(const guint counts[VERDICT_COUNT])
{
    const char *separator = "";
    for (int i = 0; i < VERDICT_COUNT; i++) {
        Verdict verdict = digest_order[i];
        if (counts[verdict] == 0)
            continue;
        g_autofree char *text = g_strdup_printf("%u %s", counts[verdict], verdict_names[verdict]);
        console_print("%s", separator);
        console_verdict(verdict, text);
        separator = ", ";
    }
}

typedef struct {
    const GPtrArray *rows;
    const char **headings;
    int *widths;
    int name_width;
} Matrix;

static Matrix measure(Arena *arena, const Report *report)
{
    const GPtrArray *columns = report->columns;
    Matrix matrix = {digest_matrix(arena, report),
                     arena_alloc(arena, columns->len * sizeof(char *)),
                     arena_alloc(arena, columns->len * sizeof(int)), 0};
    for (guint i = 0; i < columns->len; i++) {
        matrix.headings[i] = ((const Column *)columns->pdata[i])->name;
        matrix.widths[i] = width_of(matrix.headings[i]);
        FOR_EACH (const MatrixRow, row, matrix.rows) {
            matrix.name_width = MAX(matrix.name_width, width_of(row->case_name));
            matrix.widths[i] =
                MAX(matrix.widths[i], width_of(digest_counts(arena, row->counts[i])));
        }
    }
    return matrix;
}

static void print_columns(Arena *arena, const Matrix *matrix, guint first, guint end)
{
    g_autoptr(GString) heading = g_string_new("");
    int gap = matrix->name_width + GAP;
    for (guint i = first; i < end; i++) {
        g_string_append_printf(heading, "%*s%s", gap, "", matrix->headings[i]);
        gap = matrix->widths[i] - width_of(matrix->headings[i]) + GAP;
    }
    console_heading(heading->str);
    FOR_EACH (const MatrixRow, row, matrix->rows) {
        console_print("%s", row->case_name);
        pad(width_of(row->case_name), matrix->name_width);
        for (guint i = first; i < end; i++) {
            print_counts(row->counts[i]);
            if (i + 1 < end)
                pad(width_of(digest_counts(arena, row->counts[i])), matrix->widths[i]);
        }
        console_print("\n");
    }
}

/* As many toolchains side by side as fit, and the rest below. */
static void print_matrix(Arena *arena, const Report *report)
{
    Matrix matrix = measure(arena, report);
    guint columns = report->columns->len;
    for (guint first = 0, end = 1; first < columns; first = end++) {
        int used = matrix.name_width + GAP + matrix.widths[first];
        while (end < columns && (used += GAP + matrix.widths[end]) <= (int)console_width())
            end++;
        print_columns(arena, &matrix, first, end);
    }
}

static void print_first_cell(Arena *arena, const Report *report, const Bunch *bunch)
{
    const Judgement *first = bunch->judgements->pdata[0];
    console_verdict(first->verdict, verdict_names[first->verdict]);
    console_print("  %s", digest_cell_name(arena, report, first->cell));
    if (bunch->judgements->len > 1)
        console_print(" and %u more", bunch->judgements->len - 1);
    console_print("\n");
}

static void print_known(Arena *arena, const Report *report)
{
    const GPtrArray *bunches = digest_bunches(arena, report, VERDICT_KNOWN);
    if (bunches->len > 0)
        console_heading("Known failures");
    FOR_EACH (const Bunch, bunch, bunches) {
        const Judgement *first = bunch->judgements->pdata[0];
        print_first_cell(arena, report, bunch);
        console_print("    at %s: %s\n", stage_names[first->finding.stage], bunch->reason);
    }
}

static void print_predictions(Arena *arena, const Report *report, bool wrong)
{
    const GPtrArray *bunches = digest_predictions(arena, report, wrong);
    if (bunches->len > 0)
        console_heading(wrong ? HEADING_MISPREDICTED : HEADING_PREDICTED);
    FOR_EACH (const Bunch, bunch, bunches) {
        print_first_cell(arena, report, bunch);
        console_print("    %s\n", bunch->reason);
    }
}

static void print_bunches(Arena *arena, const Report *report, Verdict verdict, const char *heading)
{
    const GPtrArray *bunches = digest_bunches(arena, report, verdict);
    if (bunches->len > 0)
        console_heading(heading);
    FOR_EACH (const Bunch, bunch, bunches) {
        const Judgement *first = bunch->judgements->pdata[0];
        console_verdict(
            verdict, arena_printf(arena, "%u %s", bunch->judgements->len, verdict_names[verdict]));
        console_print("  %s\n", bunch->reason);
        if (verdict == VERDICT_ERROR)
            console_print("    first in %s\n", digest_cell_name(arena, report, first->cell));
        if (first->fix)
            console_print("    fix: %s\n", first->fix);
    }
}

static void print_surprises(Arena *arena, const Report *report)
{
    bool any = false;
    FOR_EACH (const Judgement, judgement, report->judgements) {
        if (!verdict_is_surprise(judgement->verdict))
            continue;
        if (!any)
            console_heading("Surprises");
        any = true;
        console_judgement(arena, report, judgement);
    }
}

/* What needs attention comes last, where a terminal leaves it in sight. */
void terminal_print_report(const Report *report)
{
    g_autoptr(Arena) arena = arena_new();
    print_toolchains(arena, report);
    if (report->judgements->len > 0)
        print_matrix(arena, report);
    print_known(arena, report);
    print_bunches(arena, report, VERDICT_SKIP, "Skipped");
    print_predictions(arena, report, false);
    print_predictions(arena, report, true);
    print_surprises(arena, report);
    print_bunches(arena, report, VERDICT_ERROR, "Errors of the machine");

    guint cells = report->judgements->len;
    console_print("\n%u cell%s%s", cells, text_plural(cells), cells ? ": " : "");
    print_counts(report->status.counts);
    console_print(". %s\n", digest_gpu_evidence(arena, report));
    if (report->status.why && !signals_interruption())
        console_print("Exit status %d: %s.\n", report->status.status, report->status.why);
}

static void print_steps(const Run *run, const GPtrArray *steps)
{
    FOR_EACH (const Step, step, steps) {
        g_autofree char *title = transcript_title(step);
        g_autofree char *command = transcript_command(step, NULL);
        g_autofree char *output = run_read_output(run, step);
        console_heading(title);
        console_print("$ %s\n%s", command, output ? output : "[its log is missing]\n");
        if (output && *output && !g_str_has_suffix(output, "\n"))
            console_print("\n");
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
    if (!cell->skip)
        console_print("\nEach command starts from %s\n", report->run->folder);
    print_steps(report->run, cell->builds);
    print_steps(report->run, cell->runs);
}

void terminal_print_changes(const Changes *changes, guint most)
{
    static const Verdict colours[CHANGE_KINDS] = {VERDICT_FAIL, VERDICT_PASS, VERDICT_KNOWN,
                                                  VERDICT_NO_DEVICE, VERDICT_NO_DEVICE};
    FOR_EACH (const ChangeGroup, group, changes->groups) {
        guint count = group->names->len;
        g_autofree char *label = g_strdup_printf("%u %s", count, change_kind_names[group->kind]);
        console_verdict(colours[group->kind], label);
        console_print("  %s\n", group->what);
        for (guint i = 0; i < MIN(count, most); i++)
            console_print("    %s\n", (const char *)group->names->pdata[i]);
        if (count > most)
            console_print("    and %u more\n", count - most);
    }
    if (changes->underneath->len > 0)
        console_print("changed underneath\n");
    FOR_EACH (const char, line, changes->underneath)
        console_print("    %s\n", line);
}
