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
        g_string_append_printf(page->text, " It prints nothing that matches %s.",
                               bugpage_code(page, text_pattern_source(pattern)));
    const char *lead = " Its output matches ";
    FOR_EACH (const GRegex, pattern, conventions->patterns[SIGN_PASS]) {
        g_string_append_printf(page->text, "%s%s", lead,
                               bugpage_code(page, text_pattern_source(pattern)));
        lead = " or ";
    }
    g_string_append(page->text, conventions->patterns[SIGN_PASS]->len > 0 ? "." : "");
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
    g_string_append_printf(
        page->text, "\n## Expected\n\nIt builds%s.",
        cell->runs->len == 0 ? ""
        : cell->kernels > 0
            ? ", its kernels run on the device (`device=1` in the output), and the program exits 0"
        : is_misplaced ? ", its kernels run on the device, and the program exits 0"
                       : ", and the program exits 0");
    if (conventions)
        add_expected_patterns(page, conventions);
    if (ending_is_success(symptom->ending) && symptom->line && !symptom->mismatch &&
        !(conventions && conventions->patterns[SIGN_FAIL]->len > 0))
        g_string_append_printf(page->text, " It does not print %s.",
                               bugpage_code(page, symptom->line));
    if (!conventions || !conventions->like_host) {
        g_string_append_c(page->text, '\n');
        return;
    }
    const char *host = like_host_text(page->export->path_map);
    if (*host) {
        g_string_append_printf(
            page->text,
            " It prints what it prints on the host, with real numbers within a relative %g:\n",
            conventions->like_host->relative);
        bugpage_add_block(page, cut_output(page, host));
    } else {
        g_string_append(page->text, " It prints nothing, as on the host.\n");
    }
}

static void add_failure(const BugPage *page)
{
    const Judgement *judgement = page->subject->judgement;
    const Symptom *symptom = page->subject->symptom;
    const Cell *cell = judgement->cell;
    g_string_append_printf(page->text, "# %s\n\nWith %s.\n", bugpage_prose(page, cell->title),
                           bugpage_prose(page, version_of(page, cell)));
    add_expected(page);
    g_string_append_printf(page->text, "\n## Observed\n\n%s\n",
                           bugpage_code(page, symptom->summary));
    const char *driver = device_traits[cell->toolchain->device->kind].driver;
    if (judgement->outcome.emulated)
        g_string_append_printf(
            page->text,
            "\n**This was emulated, and has not been seen on a GPU.** The real compiler and "
            "runtime were used, with a software device in place of `%s`. That device is "
            "stricter about memory than a GPU, and may have faults of its own.\n",
            driver ? driver : "the driver");
    g_autofree char *how = ending_describe(symptom->ending);
    g_string_append_printf(page->text, "\nThe last command below %s, and printed%s\n",
                           symptom->ending.kind == END_TIMED_OUT
                               ? "did not end within its time limit"
                               : arena_printf(page->arena, "ended with %s", how),
                           *symptom->output ? ":" : " nothing.");
    if (*symptom->output)
        bugpage_add_block(page, cut_output(page, symptom->output));
    if (judgement->cause)
        g_string_append_printf(page->text, "\nLikely cause: %s\n",
                               bugpage_prose(page, judgement->cause));
    if (judgement->fix)
        g_string_append_printf(page->text, "\nWorkaround: %s\n",
                               bugpage_prose(page, judgement->fix));
    const Expectation *expectation = judgement->expectation;
    if (judgement->verdict == VERDICT_KNOWN && expectation->why)
        g_string_append_printf(page->text, "\nNote: %s\n", bugpage_prose(page, expectation->why));
}

static void add_commands(const BugPage *page)
{
    const Export *export = page->export;
    g_string_append(page->text,
                    "\n## To reproduce\n\n`" REPRO_FILE
                    "` runs these commands in a copy of `src/`. It exits 0 if the same failure "
                    "shows, 1 if the program works, and 2 for anything else. It takes the "
                    "compilers from `CC`, `CXX` and `FC`.");
    if (export->path_map->container)
        g_string_append(
            page->text,
            " The commands run in a container whose image is not in this folder. To use another, "
            "pass its command as the script's arguments; to use none, pass `env`.");
    if (export->device)
        g_string_append_printf(
            page->text,
            " Kernels run on the software device in `%s`; with `" EMULATE_VARIABLE
            "=no` they run on the machine's GPU.",
            export->device->path);
    if (export->ptx_keeper)
        g_string_append(page->text, " For that device, `$keep_ptx` adds `-lineinfo` to each run of "
                                    "`ptxas`, which leaves the machine code as it is.");
    if (export->checked)
        g_string_append_printf(page->text,
                               " It was run on the machine that made this report, and %s.",
                               bugpage_prose(page, export->checked));
    g_string_append_c(page->text, '\n');
    bugpage_add_block(page, export->repro.commands);
    if (export->path_map->sysroot || strstr(export->repro.commands, "$prefix"))
        g_string_append_printf(
            page->text,
            "\nThe script derives the lower-case variables from the compiler's location.%s\n",
            export->path_map->sysroot ? " Our compiler's packages were unpacked into `$sysroot`; "
                                        "for an installed compiler, that variable is empty."
                                      : "");
}

static void add_attachments(const BugPage *page)
{
    const Export *export = page->export;
    g_autoptr(GPtrArray) names = strings_new();
    FOR_EACH (const TreeFile, file, export->preprocessed.files)
        strings_add(names, bugpage_code(page, file->path));
    g_autofree char *listed = strings_join(names, ", ");
    if (*listed)
        g_string_append_printf(page->text, "\nPreprocessed source: %s.\n", listed);
    if (export->preprocessed.problem)
        g_string_append_printf(page->text, "\nPreprocessed source is missing: %s.\n",
                               bugpage_prose(page, export->preprocessed.problem));
    if (export->outside->left->len > 0)
        g_string_append(page->text, "\nThe commands or sources name these paths of our site, which "
                                    "this folder does not hold:\n\n");
    FOR_EACH (const char, path, export->outside->left)
        g_string_append_printf(page->text, "- %s\n", bugpage_code(page, path));
}

static void add_control(const BugPage *page)
{
    const Export *export = page->export;
    const Judgement *control = page->subject->control;
    if (!control)
        return;
    const Symptom *seen = symptom_of(page->arena, page->subject->report->run, control);
    g_string_append_printf(
        page->text,
        "\n## Control\n\n`" CONTROL_FILE
        "` is the most similar build that is expected to work. It %s (%s).\n",
        symptom_works(seen)   ? "works"
        : symptom_fails(seen) ? "fails too"
                              : "gave no result",
        bugpage_prose(page, symptom_works(seen) ? control->outcome.summary : seen->summary));
    bugpage_add_block(page, export->control.commands);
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
                                 : subject_came_from(page->subject, other->cell) ? ""
                                                                                 : NULL;
        if (!difference || other->cell == cell ||
            (*difference && !g_str_equal(facts->name, cell->toolchain->name)))
            continue;
        const char *result = compare(page, symptom_of(page->arena, report->run, other));
        const char *line = arena_printf(
            page->arena, "- %s: %s (%s)%s%s\n", result ? result : "",
            bugpage_prose(page, version_of(page, other->cell)), bugpage_prose(page, facts->name),
            *difference ? " with " : "", *difference ? bugpage_code(page, difference) : "");
        if (result && !strings_contain(lines, line))
            list_add(lines, line);
    }
}

static char *list_versions(const BugPage *page, bool of_origin)
{
    GPtrArray *lines = arena_list(page->arena);
    if (!of_origin)
        add_neighbours(page, page->subject->report, false, lines);
    FOR_EACH (const Report, other, page->export->others)
        add_neighbours(page, other, of_origin, lines);
    strings_sort(lines);
    return strings_join(lines, "");
}

static void add_versions(const BugPage *page)
{
    g_autofree char *own = list_versions(page, false);
    g_autofree char *original = list_versions(page, true);
    g_string_append_printf(page->text, "\n## Versions that work, and that do not\n\n%s",
                           *own || *original ? own : "No other version was tried.\n");
    if (*original)
        g_string_append_printf(
            page->text,
            "%sThese were tried with the larger program from which this one was reduced:\n\n%s",
            *own ? "\n" : "", original);
}

static void add_runtimes(const BugPage *page)
{
    FOR_EACH (const MappedRuntime, placed, page->export->repro.path_map->runtimes) {
        const Packages *packages = placed->runtime->packages;
        if (!placed->swap->used)
            continue;
        g_string_append_printf(
            page->text, "\nSet `%s` to a folder with %s.\n", placed->variable,
            bugpage_prose(page, prelude_origin(page->export->path_map, placed->runtime)));
        if (!packages || packages->links->len == 0)
            continue;
        g_autoptr(GString) commands = g_string_new("");
        FOR_EACH (const Binding, link, packages->links) {
            g_autofree char *parent = g_path_get_dirname(link->name);
            g_string_append_printf(commands, "mkdir -p %s && ln -sr %s %s\n", parent,
                                   ((const Word *)link->words->pdata[0])->text, link->name);
        }
        g_string_append(page->text, "Then, in that folder:\n");
        bugpage_add_block(page, path_map_output(page->export->path_map, commands->str));
    }
}

static void add_sources(const BugPage *page)
{
    guint pasted = 0;
    g_autoptr(GString) others = g_string_new("");
    g_string_append(page->text, "\n## Sources\n");
    FOR_EACH (const TreeFile, file, page->export->sources) {
        const char *name = bugpage_code(page, arena_printf(page->arena, "src/%s", file->path));
        guint lines = tree_file_lines(file);
        if (!tree_file_is_text(file) || lines > LINES_PASTED || pasted + lines > ALL_LINES_PASTED) {
            g_string_append_printf(others, "- %s\n", name);
            continue;
        }
        pasted += lines;
        g_autofree char *clean = text_clean(file->bytes, file->length);
        g_string_append_printf(page->text, "\n%s\n", name);
        bugpage_add_block(page, clean);
    }
    if (others->len > 0)
        g_string_append_printf(page->text, "\nThese files are attached, but not shown here:\n\n%s",
                               others->str);
}

GString *export_report(Arena *arena, const Export *export)
{
    BugPage page = {arena, export, export->subject, g_string_new("")};
    add_failure(&page);
    add_commands(&page);
    add_attachments(&page);
    add_control(&page);
    add_runtimes(&page);
    add_versions(&page);
    bugpage_add_environment(&page);
    add_sources(&page);
    const GPtrArray *references = digest_references(arena, export->subject->judgement);
    g_string_append(page.text, references->len > 0 ? "\n## See also\n\n" : "");
    FOR_EACH (const char, reference, references)
        g_string_append_printf(page.text, "- %s\n", bugpage_prose(&page, reference));
    return page.text;
}
