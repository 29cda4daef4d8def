/* REPORT.md. Bugzilla shows it as plain text, so it has no tables and no folded parts. */
#include <string.h>

#include "base/list.h"
#include "base/text.h"
#include "report/digest.h"
#include "triage/export/bugpage.h"
#include "triage/export/like_host.h"
#include "triage/export/prelude.h"

enum {
    OUTPUT_LINES = 60,
    NEAR_LINES = 5,
    LINE_WIDTH = 400,
    LINES_PASTED = 150,
    ALL_LINES_PASTED = 400
};

/* Its head, its tail, and what is around the failing line. */
static const char *cut_output(const BugPage *page, const char *output)
{
    g_auto(GStrv) lines = g_strsplit(path_map_output(page->export->path_map, output), "\n", -1);
    guint count = g_strv_length(lines);
    const char *quoted = page->subject->symptom->line;
    const char *wanted = quoted ? path_map_output(page->export->path_map, quoted) : NULL;
    guint failing = wanted ? 0 : count;
    while (failing < count && !strstr(lines[failing], wanted))
        failing++;
    g_autoptr(GString) kept = g_string_new("");
    for (guint i = 0, left_out = 0; i < count; i++) {
        g_autofree char *line = text_shorten(lines[i], LINE_WIDTH);
        bool is_near = failing < count && i + NEAR_LINES >= failing && i <= failing + NEAR_LINES;
        if (i >= OUTPUT_LINES / 2 && i + OUTPUT_LINES / 2 < count && !is_near) {
            left_out++;
            continue;
        }
        if (left_out)
            g_string_append_printf(kept, "\n[%u line%s left out]", left_out, text_plural(left_out));
        g_string_append_printf(kept, "%s%s", i ? "\n" : "", line);
        left_out = 0;
    }
    return arena_text(page->arena, kept->str);
}

static const char *version_of(const BugPage *page, const Cell *cell)
{
    const ToolchainFacts *facts = cell->toolchain;
    const char *compiler = arena_printf(page->arena, "%s %s", facts->family, facts->version);
    if (cell->model == MODEL_NONE)
        return compiler;
    return arena_printf(page->arena, "%s, offloading to %s%s%s%s", compiler,
                        device_kind_names[facts->device->kind], facts->arch ? " " : "",
                        facts->arch ? facts->arch : "", facts->emulates ? ", emulated" : "");
}

static void add_expected_patterns(const BugPage *page, const Conventions *conventions)
{
    FOR_EACH (const GRegex, pattern, conventions->patterns[SIGN_FAIL])
        document_printf(page->document, " It prints nothing that matches `%s`.",
                        bugpage_public(page, text_pattern_source(pattern)));
    const char *lead = " Its output matches ";
    FOR_EACH (const GRegex, pattern, conventions->patterns[SIGN_PASS]) {
        document_printf(page->document, "%s`%s`", lead,
                        bugpage_public(page, text_pattern_source(pattern)));
        lead = " or ";
    }
    if (conventions->patterns[SIGN_PASS]->len > 0)
        document_printf(page->document, ".");
}

/* A program may fail with an exit status of 0, so that alone would not differ from what was seen.
 */
static void add_expected(const BugPage *page)
{
    const Symptom *symptom = page->subject->symptom;
    const Cell *cell = page->subject->judgement->cell;
    const Conventions *conventions =
        cell->runs->len > 0 ? ((const Step *)cell->runs->pdata[0])->conventions : NULL;
    bool is_misplaced =
        symptom->kind == OUTCOME_HOST_FALLBACK || symptom->kind == OUTCOME_NO_WITNESS;
    document_block(page->document, BLOCK_SECTION, "Expected");
    if (cell->runs->len == 0)
        document_paragraph(page->document, "It builds.");
    else if (cell->kernels > 0)
        document_paragraph(page->document, "It builds, its kernels run on the device (`device=1` "
                                           "in the output), and the program exits 0.");
    else
        document_paragraph(page->document, "It builds, %sand the program exits 0.",
                           is_misplaced ? "its kernels run on the device, " : "");
    if (conventions)
        add_expected_patterns(page, conventions);
    if (ending_is_success(symptom->ending) && symptom->line && !symptom->mismatch &&
        !(conventions && conventions->patterns[SIGN_FAIL]->len > 0))
        document_printf(page->document, " It does not print `%s`.",
                        bugpage_public(page, symptom->line));
    if (!conventions || !conventions->like_host)
        return;
    const char *host = like_host_text(page->export->path_map);
    if (*host) {
        document_printf(
            page->document,
            " It prints what it prints on the host, with real numbers within a relative %g:",
            conventions->like_host->relative);
        document_code(page->document, cut_output(page, host));
    } else {
        document_printf(page->document, " It prints nothing, as on the host.");
    }
}

static void add_failure(const BugPage *page)
{
    const Judgement *judgement = page->subject->judgement;
    const Symptom *symptom = page->subject->symptom;
    const Cell *cell = judgement->cell;
    document_paragraph(page->document, "With %s.", bugpage_public(page, version_of(page, cell)));
    add_expected(page);
    document_block(page->document, BLOCK_SECTION, "Observed");
    document_paragraph(page->document, "`%s`", bugpage_public(page, symptom->summary));
    const char *driver = device_traits[cell->toolchain->device->kind].driver;
    if (judgement->outcome.emulated) {
        document_block(page->document, BLOCK_PARAGRAPH, NULL);
        document_span(page->document, SPAN_STRONG,
                      "This was emulated, and has not been seen on a GPU.");
        document_printf(
            page->document,
            " The real compiler and "
            "runtime were used, with a software device in place of `%s`. That device is "
            "stricter about memory than a GPU, and may have faults of its own.",
            driver ? driver : "the driver");
    }
    g_autofree char *how = ending_describe(symptom->ending);
    document_paragraph(page->document, "The last command below %s, and printed%s",
                       symptom->ending.kind == END_TIMED_OUT
                           ? "did not end within its time limit"
                           : arena_printf(page->arena, "ended with %s", how),
                       *symptom->output ? ":" : " nothing.");
    if (*symptom->output)
        document_code(page->document, cut_output(page, symptom->output));
    if (judgement->cause)
        document_paragraph(page->document, "Likely cause: %s",
                           bugpage_public(page, judgement->cause));
    if (judgement->fix)
        document_paragraph(page->document, "Workaround: %s", bugpage_public(page, judgement->fix));
    const Expectation *expectation = judgement->expectation;
    if (judgement->verdict == VERDICT_KNOWN && expectation->why)
        document_paragraph(page->document, "Note: %s", bugpage_public(page, expectation->why));
}

static void add_commands(const BugPage *page)
{
    const Export *export = page->export;
    document_block(page->document, BLOCK_SECTION, "To reproduce");
    document_paragraph(page->document,
                       "`" REPRO_FILE
                       "` runs these commands in a copy of `src/`. It exits 0 if the same failure "
                       "shows, 1 if the program works, and 2 for anything else. It takes the "
                       "compilers from `CC`, `CXX` and `FC`.");
    if (export->path_map->container)
        document_printf(
            page->document,
            " The commands run in a container whose image is not in this folder. To use another, "
            "pass its command as the script's arguments; to use none, pass `env`.");
    if (export->device)
        document_printf(page->document,
                        " Kernels run on the software device in `%s`; with `" EMULATE_VARIABLE
                        "=no` they run on the machine's GPU.",
                        export->device->path);
    if (export->ptx_keeper)
        document_printf(page->document,
                        " For that device, `$keep_ptx` adds `-lineinfo` to each run of "
                        "`ptxas`, which leaves the machine code as it is.");
    if (export->checked)
        document_printf(page->document, " It was run on the machine that made this report, and %s.",
                        bugpage_public(page, export->checked));

    document_code(page->document, export->repro.commands);
    if (export->path_map->sysroot || strstr(export->repro.commands, "$prefix"))
        document_paragraph(
            page->document,
            "The script derives the lower-case variables from the compiler's location.");
    if (export->path_map->sysroot)
        document_printf(page->document, " Our compiler's packages were unpacked into `$sysroot`; "
                                        "for an installed compiler, that variable is empty.");
}

static void add_attachments(const BugPage *page)
{
    const Export *export = page->export;
    const GPtrArray *files = export->preprocessed.files;
    if (files->len > 0)
        document_paragraph(page->document, "Preprocessed source:");
    FOR_EACH (const TreeFile, file, files)
        document_printf(page->document, " `%s`%s", bugpage_public(page, file->path),
                        file == files->pdata[files->len - 1] ? "." : ",");
    if (export->preprocessed.problem)
        document_paragraph(page->document, "Preprocessed source is missing: %s.",
                           bugpage_public(page, export->preprocessed.problem));
    if (export->outside->left->len > 0)
        document_paragraph(page->document,
                           "The commands or sources name these paths of our site, which "
                           "this folder does not hold:");
    FOR_EACH (const char, path, export->outside->left)
        document_item(page->document, "`%s`", bugpage_public(page, path));
}

static void add_control(const BugPage *page)
{
    const Export *export = page->export;
    const Judgement *control = page->subject->control;
    if (!control)
        return;
    const Symptom *seen = symptom_of(page->arena, page->subject->report->run, control);
    document_block(page->document, BLOCK_SECTION, "Control");
    /* The summary of a cell that works or fails begins with that verb. */
    document_paragraph(page->document,
                       "`" CONTROL_FILE
                       "` is the most similar build that is expected to work. %s %s.",
                       symptom_works(seen)   ? "It"
                       : symptom_fails(seen) ? "However, it also"
                                             : "It gave no result:",
                       bugpage_public(page, seen->summary));
    document_code(page->document, export->control.commands);
}

/* "linker=bfd" if that is all that OTHER differs by; "" if by nothing; else NULL. */
static const char *one_difference(const BugPage *page, const Cell *cell, const Cell *other)
{
    const char *difference = "";
    if (!g_str_equal(cell->case_name, other->case_name) || !g_strv_equal(cell->axes, other->axes) ||
        (other->model == MODEL_NONE) != (cell->model == MODEL_NONE))
        return NULL;
    for (size_t i = 0; cell->axes[i]; i++) {
        if (g_str_equal(cell->labels[i], other->labels[i]))
            continue;
        if (*difference)
            return NULL;
        difference = arena_printf(page->arena, "%s=%s", cell->axes[i], other->labels[i]);
    }
    return difference;
}

static const char *compare(const BugPage *page, const Symptom *seen)
{
    const Symptom *symptom = page->subject->symptom;
    if (symptom_fails(seen))
        return symptom_is_like(symptom, seen) ? "Fails alike" : "Fails in another way";
    if (!symptom_clears(seen, symptom))
        return NULL;
    return seen->kind == OUTCOME_WORKING ? "Works"
           : seen->ran                   ? "Builds, and runs on the host (there was no device)"
                                         : "Builds (there was no device)";
}

/* With OF_ORIGIN, the cells of the program from which this one was reduced. */
static void add_neighbours(const BugPage *page, const Report *report, bool of_origin,
                           GPtrArray *lines)
{
    const Cell *cell = page->subject->judgement->cell;
    FOR_EACH (const Judgement, other, report->judgements) {
        const ToolchainFacts *facts = other->cell->toolchain;
        const char *difference = !of_origin ? one_difference(page, cell, other->cell)
                                 : failing_cell_came_from(page->subject, other->cell) ? ""
                                                                                      : NULL;
        if (!difference || other->cell == cell ||
            (*difference && !g_str_equal(facts->name, cell->toolchain->name)))
            continue;
        const char *result = compare(page, symptom_of(page->arena, report->run, other));
        /* A newline stands before the difference, which is set as code. */
        const char *line =
            arena_printf(page->arena, "%s: %s (%s)\n%s", result ? result : "",
                         bugpage_public(page, version_of(page, other->cell)),
                         bugpage_public(page, facts->name), bugpage_public(page, difference));
        if (result && !strings_contain(lines, line))
            list_add(lines, line);
    }
}

static GPtrArray *find_versions(const BugPage *page, bool of_origin)
{
    GPtrArray *lines = arena_list(page->arena);
    if (!of_origin)
        add_neighbours(page, page->subject->report, false, lines);
    FOR_EACH (const Report, other, page->export->others)
        add_neighbours(page, other, of_origin, lines);
    strings_sort(lines);
    return lines;
}

static void list_versions(const BugPage *page, const GPtrArray *lines)
{
    FOR_EACH (const char, line, lines) {
        const char *difference = strchr(line, '\n') + 1;
        document_item(page->document, "%.*s", (int)(difference - 1 - line), line);
        if (*difference)
            document_printf(page->document, " with `%s`", difference);
    }
}

static void add_versions(const BugPage *page)
{
    const GPtrArray *own = find_versions(page, false);
    const GPtrArray *original = find_versions(page, true);
    document_block(page->document, BLOCK_SECTION, "Versions that work, and that do not");
    if (own->len + original->len == 0)
        document_paragraph(page->document, "No other version was tried.");
    list_versions(page, own);
    if (original->len > 0)
        document_paragraph(
            page->document,
            "These were tried with the larger program from which this one was reduced:");
    list_versions(page, original);
}

static void add_runtimes(const BugPage *page)
{
    FOR_EACH (const MappedRuntime, placed, page->export->repro.path_map->runtimes) {
        const Packages *packages = placed->runtime->packages;
        if (!placed->swap->used)
            continue;
        document_paragraph(
            page->document, "Set `%s` to a folder with %s.", placed->variable,
            bugpage_public(page, prelude_origin(page->export->path_map, placed->runtime)));
        if (!packages || packages->links->len == 0)
            continue;
        g_autoptr(GString) commands = g_string_new("");
        FOR_EACH (const Binding, link, packages->links) {
            g_autofree char *parent = g_path_get_dirname(link->name);
            g_string_append_printf(commands, "mkdir -p %s && ln -sr %s %s\n", parent,
                                   ((const Word *)link->words->pdata[0])->text, link->name);
        }
        document_printf(page->document, " Then, in that folder:");
        document_code(page->document, path_map_output(page->export->path_map, commands->str));
    }
}

static void add_sources(const BugPage *page)
{
    guint pasted = 0;
    GPtrArray *others = arena_list(page->arena);
    document_block(page->document, BLOCK_SECTION, "Sources");
    FOR_EACH (const TreeFile, file, page->export->sources) {
        const char *name = bugpage_public(page, arena_printf(page->arena, "src/%s", file->path));
        guint lines = tree_file_lines(file);
        if (!tree_file_is_text(file) || lines > LINES_PASTED || pasted + lines > ALL_LINES_PASTED) {
            list_add(others, name);
            continue;
        }
        pasted += lines;
        g_autofree char *clean = text_clean(file->bytes, file->length);
        document_paragraph(page->document, "`%s`", name);
        document_code(page->document, clean);
    }
    if (others->len > 0)
        document_paragraph(page->document, "These files are attached, but not shown here:");
    FOR_EACH (const char, name, others)
        document_item(page->document, "`%s`", name);
}

GString *export_report(Arena *arena, const Export *export)
{
    BugPage page = {arena, export, export->subject, NULL};
    page.document =
        document_new(arena, bugpage_public(&page, export->subject->judgement->cell->title));
    add_failure(&page);
    add_commands(&page);
    add_attachments(&page);
    add_control(&page);
    add_runtimes(&page);
    add_versions(&page);
    bugpage_add_environment(&page);
    add_sources(&page);
    const GPtrArray *references = digest_references(arena, export->subject->judgement);
    if (references->len > 0)
        document_block(page.document, BLOCK_SECTION, "See also");
    FOR_EACH (const char, reference, references)
        document_block(page.document, BLOCK_ITEM, bugpage_public(&page, reference));
    return document_render(page.document, DOCUMENT_TRACKER_MARKDOWN);
}
