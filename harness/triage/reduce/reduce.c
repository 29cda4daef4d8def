#include "triage/reduce/reduce.h"

#include <string.h>

#include "base/files.h"
#include "base/list.h"
#include "base/placeholder.h"
#include "base/signals.h"
#include "base/text.h"
#include "exec/scheduler.h"
#include "report/console.h"
#include "store/folder.h"
#include "triage/export/script.h"
#include "triage/reduce/blocks.h"
#include "triage/reduce/cvise.h"
#include "triage/reduce/flags.h"
#include "triage/reduce/procedures.h"
#include "triage/reduce/prune.h"
#include "triage/reduce/sources.h"
#include "triage/reference.h"

enum { TIDY_SECONDS = 30, MANY_FILES = 4 };

/* C-Vise's parallel tests are speculative, and more than these seldom help. */
static guint jobs_of(const Reduction *reduction)
{
    enum { MOST_USEFUL_JOBS = 8 };
    return reduction->jobs ? reduction->jobs : MIN(scheduler_default_jobs(), MOST_USEFUL_JOBS);
}

static bool find_combination(const Case *reproducer, const Cell *cell, guint *found, GError **error)
{
    for (*found = 0; *found < reproducer->axes.combinations; ++*found) {
        bool same = true;
        FOR_EACH (const Axis, axis, reproducer->axes.list)
            same &= !g_strcmp0(axis_value(axis, *found)->label, cell_label(cell, axis->name));
        if (same)
            return true;
    }
    return fail(error, "the run's copy of %s has no cell %s", reproducer->name, cell->id);
}

/* The run's inherited variables may cause the failure, so they go into the case. Ours are unset. */
static void take_over_environment(Arena *arena, EditableCase *editable, const ToolchainFacts *facts)
{
    CaseKey *case_key = editable_key(arena, editable->run, "env", FORM_ENV);
    GPtrArray *own = case_key->pieces;
    case_key->pieces = arena_list(arena);
    FOR_EACH (const char, setting, script_inherited(arena, facts)) {
        g_autofree char *name = g_strndup(setting, strcspn(setting, "=") + 1);
        Sides unset = SIDE_BOTH;
        FOR_EACH (const Piece, piece, own)
            unset &= g_str_has_prefix(piece->text, name) ? ~piece->sides : SIDE_BOTH;
        g_autofree char *literal = placeholder_escape(setting);
        if (unset)
            editable_add_piece(arena, case_key, literal, unset);
        g_unsetenv(g_strdelimit(name, "=", '\0'));
    }
    g_ptr_array_extend(case_key->pieces, own, NULL, NULL);
}

static EditableCase *draft(Arena *arena, const FailingCell *subject, const Cell *control,
                           GError **error)
{
    const Cell *cell = subject->judgement->cell;
    const char *folder = failing_cell_cases_path(arena, subject, cell->case_name);
    const Case *reproducer = case_load(arena, cell->case_name, folder, error);
    guint failing = 0;
    guint working = 0;
    if (!reproducer || !find_combination(reproducer, cell, &failing, error) ||
        !find_combination(reproducer, control ? control : cell, &working, error))
        return NULL;
    EditableCase *editable = editable_of_case(arena, reproducer, failing, working, error);
    if (!editable || !(editable->files = tree_of_case(arena, folder, error)))
        return NULL;
    editable_set(arena, editable->head, "reduced_from",
                 reproducer->reduced_from ? reproducer->reduced_from : cell->id);
    if (cell->runs->len > 0)
        take_over_environment(arena, editable, cell->toolchain);
    return editable;
}

/* TOOLCHAIN, for the architecture and device that the run's FACTS had. */
static const Installation *install_like(Arena *arena, const Catalog *catalog,
                                        const Toolchain *toolchain, const ToolchainFacts *facts,
                                        GError **error)
{
    Installation *found =
        installation_find(arena, catalog, toolchain, (const char *[]){facts->arch, NULL}, error);
    return found && (!facts->emulates || runner_emulate(arena, found, error)) ? found : NULL;
}

/* Tries use the run's copies of the toolchain and of cases/support. */
static bool set_up_runner(Arena *arena, const Reduction *reduction, Runner *runner, GError **error)
{
    const FailingCell *subject = reduction->subject;
    const ToolchainFacts *facts = subject->judgement->cell->toolchain;
    Catalog *catalog = ARENA_NEW(arena, Catalog);
    *catalog = *subject->catalog;
    catalog->roots = arena_list(arena);
    g_ptr_array_extend(catalog->roots, subject->copied_roots, NULL, NULL);
    g_autoptr(GError) cause = NULL;
    const Symptom *wanted = subject->symptom;
    const Diagnostic *last_words =
        wanted->kind == OUTCOME_TIMEOUT && wanted->diagnostic
            ? diagnostics_find(catalog->knowledge.diagnostics, wanted->diagnostic)
            : NULL;
    *runner = (Runner){
        .catalog = catalog,
        .case_name = runner->case_name,
        .installation = install_like(arena, catalog, subject->toolchain, facts, &cause),
        .hangs_after = last_words ? diagnostic_regex(last_words) : NULL,
        .jobs = jobs_of(reduction),
        .repeats =
            subject->judgement->verdict == VERDICT_FLAKY ? 2 * subject->judgement->repeats : 1};
    if (!runner->installation) {
        g_prefix_error(&cause, "toolchain %s cannot run: ", facts->name);
        return fail_from(error, &cause);
    }
    if (!g_str_equal(facts->version, runner->installation->facts.version))
        notice("%s is version %s here, and was %s in the run", facts->name,
               runner->installation->facts.version, facts->version);
    return true;
}

static bool check_failure(Oracle *oracle, GError **error)
{
    if (reference_is_wanted(oracle->editable) &&
        !reference_settle(oracle->arena, &oracle->runner, oracle->editable, &oracle->reference_kind,
                          error))
        return false;
    const TrialResult *result = oracle_calibrate(oracle, CRITERION_FAIL, error);
    if (!result)
        return false;
    return oracle->baselines[CRITERION_FAIL] ||
           fail(error,
                "the cell does not fail here as it did in the run\n  in the run: %s\n  here:       "
                "%s",
                oracle->wanted->summary, result->symptom->summary);
}

static bool settle_good(Arena *arena, const Reduction *reduction, Oracle *oracle, GError **error)
{
    const FailingCell *subject = reduction->subject;
    if (!reduction->good)
        return true;
    if (g_str_equal(reduction->good, subject->toolchain->name))
        return fail(error, "--good %s: that is the toolchain with which the cell fails",
                    reduction->good);
    const Catalog *catalog =
        catalog_load(arena, arena_strings(arena, subject->catalog->roots) + 1, error);
    const GPtrArray *named =
        catalog ? catalog_select_toolchains(arena, catalog, (const char *[]){reduction->good, NULL},
                                            error)
                : NULL;
    oracle->good = named ? install_like(arena, catalog, named->pdata[0],
                                        subject->judgement->cell->toolchain, error)
                         : NULL;
    const TrialResult *result =
        oracle->good ? oracle_calibrate(oracle, CRITERION_GOOD, error) : NULL;
    if (!result)
        return false;
    return oracle->baselines[CRITERION_GOOD] ||
           fail(error, "--good %s: the cell does not work with it (%s)", reduction->good,
                result->symptom->summary);
}

static bool settle_control(Arena *arena, const FailingCell *subject, Oracle *oracle, GError **error)
{
    /* Like the failure, the cell's own control is tried however little time is left. */
    if (subject->control && !oracle_calibrate(oracle, CRITERION_CONTROL, error))
        return false;
    if (oracle->baselines[CRITERION_CONTROL])
        return true;
    if (!(oracle->editable = draft(arena, subject, NULL, error)))
        return false;
    notice("looking for a variant of the cell that works, to serve as its control");
    const char *left_out = flags_find_control(oracle);
    if (left_out)
        notice("the program works when it is built without %s, so that build is the control",
               left_out);
    else if (!oracle->good && !oracle_must_stop(oracle))
        notice("no variant works, so reduce cannot check that the result is still a valid program");
    return true;
}

/* A GPU has no checks, so the software device runs each try too. */
static void settle_checker(Arena *arena, const FailingCell *subject, Oracle *oracle)
{
    const ToolchainFacts *facts = &oracle->runner.installation->facts;
    if (facts->emulates || !device_kind_is_gpu(facts->device->kind) ||
        !placement_reached_device(oracle->baselines[CRITERION_FAIL]->symptom->placement))
        return;
    Installation *checker =
        facts->can_emulate ? installation_find(arena, oracle->runner.catalog, subject->toolchain,
                                               (const char *[]){facts->arch, NULL}, NULL)
                           : NULL;
    oracle->checker = checker && runner_emulate(arena, checker, NULL) ? checker : NULL;
    if (!oracle->checker || !oracle_add_criterion(oracle, CRITERION_CHECKED))
        notice("the software device cannot run this program, so a lost map or update may go "
               "unnoticed");
}

static bool has_files_of(const Oracle *oracle, Language language)
{
    FOR_EACH (const TreeFile, file, oracle->editable->files)
        if (sources_language(file) == language && !sources_is_empty(file))
            return true;
    return false;
}

/* Returns what it left out, or NULL. */
static const char *shrink_c(Arena *arena, Oracle *oracle, const Reduction *reduction, guint jobs)
{
    g_autofree char *program = g_find_program_in_path(CVISE_PROGRAM);
    if (!has_files_of(oracle, LANGUAGE_C) || oracle_must_stop(oracle))
        return NULL;
    if (!program)
        return "only whole lines were removed from the C and C++ sources, because " CVISE_PROGRAM
               " is not on PATH (Debian's package is " CVISE_PROGRAM ")";
    notice("shrinking the sources with " CVISE_PROGRAM);
    g_autoptr(GError) cause = NULL;
    if (cvise_run(oracle, CVISE_QUICK, jobs, &cause) && reduction->thorough &&
        !oracle_must_stop(oracle))
        cvise_run(oracle, CVISE_THOROUGH, jobs, &cause);
    return cause ? arena_printf(arena, "the sources may shrink further, because %s", cause->message)
                 : NULL;
}

/* A library's last file can go only once no command links it, and that frees its own commands. */
static void drop_the_rest(Oracle *oracle, void (*prune)(Oracle *oracle))
{
    prune(oracle);
    for (guint before = G_MAXUINT; oracle->editable->files->len < before;) {
        before = oracle->editable->files->len;
        flags_shrink(oracle);
        prune(oracle);
    }
}

/* It is done even if the time has run out. */
static void tidy_up(Oracle *oracle)
{
    oracle->deadline = g_get_monotonic_time() + (gint64)TIDY_SECONDS * G_USEC_PER_SEC;
    bool has_empty = false;
    FOR_EACH (const TreeFile, file, oracle->editable->files)
        has_empty |= file->length == 0 || sources_is_empty(file);
    if (has_empty)
        drop_the_rest(oracle, prune_empty_files);
    g_autofree char *cvise = g_find_program_in_path(CVISE_PROGRAM);
    if (cvise && !oracle_must_stop(oracle) && has_files_of(oracle, LANGUAGE_C))
        cvise_run(oracle, CVISE_FORMAT, 1, NULL);
}

/* Returns what it left out, or NULL. */
static const char *shrink_all(Arena *arena, Oracle *oracle, const Reduction *reduction)
{
    const Cell *cell = reduction->subject->judgement->cell;
    /* Each program has a GPU to itself, and tries know nothing of each other. */
    bool takes_gpu = match_has_device(cell) && device_kind_is_gpu(cell->toolchain->device->kind) &&
                     !cell->toolchain->emulates;
    /* Every later try then builds less. */
    if (oracle->editable->files->len > MANY_FILES) {
        notice("removing whole files");
        oracle_guard_validity(oracle);
        prune_files(oracle);
        oracle->heeds_warnings = false;
    }
    notice("removing flags and variables");
    flags_shrink_everywhere(oracle);
    oracle_guard_validity(oracle);
    if (oracle_lines(oracle) > 0 && !oracle_must_stop(oracle))
        notice("removing files and procedures");
    prune_files(oracle);
    procedures_shrink(oracle);
    if (oracle_lines(oracle) > 0 && !oracle_must_stop(oracle))
        notice("removing lines from the sources");
    blocks_shrink(oracle);
    const char *left_out = shrink_c(arena, oracle, reduction, takes_gpu ? 1 : jobs_of(reduction));
    drop_the_rest(oracle, prune_files);
    if (!left_out && g_get_monotonic_time() >= oracle->deadline)
        left_out = "the time ran out, and the case may shrink further with a longer --time";
    tidy_up(oracle);
    return left_out;
}

/* A run of the result, from which `export` can go on. Sets SEEN to how that went. */
static const Cell *run_result(Arena *arena, Oracle *oracle, const FailingCell *subject,
                              const char *out, const Symptom **seen, GError **error)
{
    g_autoptr(GPtrArray) roots = strings_new();
    strings_add_all(roots, subject->report->run->roots);
    strings_add(roots, out);
    oracle->runner.second = oracle->good;
    oracle->runner.roots = arena_strings(arena, roots);
    list_add(oracle->runner.catalog->roots, out);
    const Case *reproducer = case_load(arena, oracle->name, oracle->folder, error);
    const Report *report = reproducer ? runner_run(arena, &oracle->runner, reproducer,
                                                   arena_printf(arena, "%s/run", out), error)
                                      : NULL;
    if (!report)
        return NULL;
    /* Each toolchain has the control, and then the failing cell. */
    const Judgement *last = report->judgements->pdata[reproducer->axes.combinations - 1];
    *seen = symptom_of(arena, report->run, last);
    return last->cell;
}

static const char *describe_host_build(const Oracle *oracle)
{
    if (!oracle->baselines[CRITERION_VALID] || oracle->host_build->kind == HOST_NOT)
        return "not checked";
    return oracle->host_build->sanitizes ? "works, with sanitizers" : "works";
}

static const char *describe_checks(const Oracle *oracle)
{
    const TrialResult *checked =
        oracle->baselines[oracle->runner.installation->facts.emulates ? CRITERION_FAIL
                                                                      : CRITERION_CHECKED];
    return checked && checked->launches > 0 ? "no new finding or hint" : "not run";
}

/* SEEN is the result's own run, or NULL if it had none. */
static void print_result(Arena *arena, const Oracle *oracle, const Symptom *seen, guint lines,
                         guint flags)
{
    if (!seen)
        console_print("It still fails at %s.\n", stage_names[oracle->wanted->stage]);
    else if (symptom_is_same(oracle->wanted, seen))
        console_print("It still %s\n", seen->summary);
    else
        console_print("It does not fail every time. Its last run: %s\n", seen->summary);
    const GPtrArray *left = flags_left(arena, oracle->editable);
    g_autofree char *listed = strings_join(left, " ");
    console_print("  lines of source:      %u (was %u)\n"
                  "  flags and variables:  %u (was %u)%s%s\n"
                  "  control:              %s\n"
                  "  host build:           %s\n"
                  "  device's checks:      %s\n"
                  "  %u %s in %ld s\n",
                  oracle_lines(oracle), lines, left->len, flags, *listed ? ": " : "", listed,
                  oracle->baselines[CRITERION_CONTROL] ? "works" : "none",
                  describe_host_build(oracle), describe_checks(oracle), oracle->tries,
                  oracle->tries == 1 ? "try" : "tries",
                  (long)((g_get_monotonic_time() - oracle->started) / G_USEC_PER_SEC));
}

static bool finish(Arena *arena, Oracle *oracle, const Reduction *reduction, const Cell *cell,
                   GError **error)
{
    const FailingCell *subject = reduction->subject;
    console_print("The reduced case is in %s/cases/%s.\n", reduction->out, oracle->name);
    if (oracle->error) {
        fail_from(error, &oracle->error);
        return false;
    }
    const char *run = arena_printf(arena, "%s/run", reduction->out);
    g_autoptr(GPtrArray) next = strings_new();
    if (cell) {
        strings_add_all(next, (const char *[]){"export", run, cell->id, "--out", "DIR", NULL});
    } else {
        strings_add(next, "run");
        FOR_STRINGS (root, subject->report->run->roots)
            strings_add_all(next, (const char *[]){"--root", root, NULL});
        strings_add_all(
            next, (const char *[]){"--root", reduction->out, "--case", oracle->name, "--toolchain",
                                   subject->toolchain->name,
                                   oracle->runner.installation->facts.emulates ? "--emulate" : NULL,
                                   NULL});
    }
    g_autofree char *command = text_command(strings_view(next));
    console_print("%s: offcheck %s\n", cell ? "To make a bug report of it" : "To run it", command);
    return cell != NULL;
}

bool reduce_run(Arena *arena, const Reduction *reduction, GError **error)
{
    const FailingCell *subject = reduction->subject;
    g_autofree char *last = g_path_get_basename(subject->judgement->cell->case_name);
    gint64 now = g_get_monotonic_time();
    Oracle oracle = {.arena = arena,
                     .wanted = subject->symptom,
                     .name = arena_printf(arena, "reduced/%s", last),
                     .started = now,
                     .deadline = now + (gint64)(reduction->seconds * G_USEC_PER_SEC),
                     .answers = arena_table(arena),
                     .references = arena_table(arena)};
    oracle.runner.case_name = oracle.name;
    const char *out = NULL;
    if (!(oracle.objects = tree_make_scratch(arena, error)) ||
        !(oracle.editable =
              draft(arena, subject, subject->control ? subject->control->cell : NULL, error)) ||
        !set_up_runner(arena, reduction, &oracle.runner, error) || !check_failure(&oracle, error) ||
        !settle_good(arena, reduction, &oracle, error) ||
        !settle_control(arena, subject, &oracle, error) ||
        !(out = folder_make(arena, reduction->out, error))) {
        g_clear_error(&oracle.error);
        return false;
    }
    oracle.folder = arena_printf(arena, "%s/cases/%s", out, oracle.name);
    oracle.kept = oracle.editable->files;
    oracle_keep(&oracle);
    settle_checker(arena, subject, &oracle);

    guint lines = oracle_lines(&oracle);
    guint flags = flags_left(arena, oracle.editable)->len;
    const char *left_out = shrink_all(arena, &oracle, reduction);
    const Symptom *seen = NULL;
    const Cell *cell = oracle.error || signals_interruption()
                           ? NULL
                           : run_result(arena, &oracle, subject, out, &seen, error);
    print_result(arena, &oracle, seen, lines, flags);
    if (left_out)
        console_print("The reduction is not finished: %s.\n", left_out);
    return finish(arena, &oracle, reduction, cell, error);
}
