#include "triage/reduce/oracle.h"

#include <string.h>

#include "base/environment.h"
#include "base/list.h"
#include "base/signals.h"
#include "base/text.h"
#include "catalog/witness.h"
#include "triage/reduce/kernels.h"
#include "triage/reduce/shrink.h"
#include "triage/reduce/sources.h"
#include "triage/reference.h"

enum { SHOW_EVERY = 2 * G_USEC_PER_SEC };

/* A candidate that loops for ever must not cost the case's whole time limit. */
#define SHORTEST_LIMIT 5.0
#define LIMIT_FACTOR 10.0

static Sides side_for(Criterion criterion)
{
    return criterion == CRITERION_CONTROL || criterion == CRITERION_VALID ? SIDE_CONTROL
                                                                          : SIDE_FAILING;
}

static const EditableCase *editable_for(Arena *arena, const Oracle *oracle, Criterion criterion)
{
    return criterion == CRITERION_VALID
               ? hostbuild_case(arena, oracle->editable, oracle->host_build)
               : oracle->editable;
}

/* The software device keeps its hints to itself if the program exits 0. */
static const Installation *with_hints(Arena *arena, const Installation *installation)
{
    if (!installation->facts.emulates)
        return installation;
    g_autoptr(GPtrArray) env = strings_new();
    strings_add_all(env, installation->run.env);
    environment_set(env, "OFFCHECK_DEVICE_CHECKS", "hints");
    Installation *copy = ARENA_NEW(arena, Installation);
    *copy = *installation;
    copy->run.env = arena_strings(arena, env);
    return copy;
}

/* LIMIT is in seconds, or 0 for the case's own. */
static const TrialResult *observe(Arena *arena, const Oracle *oracle, Criterion criterion,
                                  double limit, GError **error)
{
    bool must_time_out = criterion == CRITERION_FAIL && oracle->wanted->kind == OUTCOME_TIMEOUT &&
                         !oracle->runner.hangs_after;
    Runner runner = oracle->runner;
    runner.installation = with_hints(arena, criterion == CRITERION_GOOD      ? oracle->good
                                            : criterion == CRITERION_CHECKED ? oracle->checker
                                                                             : runner.installation);
    runner.objects = &(ObjectCache){oracle->objects, oracle->editable->files};
    if (criterion == CRITERION_VALID || criterion == CRITERION_CHECKED)
        runner.repeats = 1;
    return runner_try_editable(arena, &runner, editable_for(arena, oracle, criterion),
                               side_for(criterion), must_time_out ? 0 : limit, error);
}

/* A candidate that is no valid case is simply rejected; only a machine error is kept. */
static void note_error(Oracle *oracle, GError **cause)
{
    if (error_is(*cause, ERROR_MACHINE) && !oracle->error)
        oracle->error = g_steal_pointer(cause);
}

/* If a host build claims a device, the reduction has turned the witness into a constant. */
static bool meets(const Oracle *oracle, const TrialResult *result, Criterion criterion)
{
    if (!result || criterion == CRITERION_FAIL)
        return result && symptom_is_same(oracle->wanted, result->symptom);
    /* The failure need not show there, but the checks must have seen the program. */
    if (criterion == CRITERION_CHECKED)
        return result->launches > 0 && result->symptom->kind != OUTCOME_TIMEOUT &&
               (symptom_works(result->symptom) || symptom_fails(result->symptom));
    bool is_on_host = criterion == CRITERION_VALID && oracle->host_build->kind != HOST_NOT;
    return (criterion == CRITERION_GOOD ? symptom_clears : symptom_is_control_of)(result->symptom,
                                                                                  oracle->wanted) &&
           !(is_on_host && strstr(result->symptom->output, WITNESS_MARK "device=1"));
}

const TrialResult *oracle_calibrate(Oracle *oracle, Criterion criterion, GError **error)
{
    /* A program that works may take far longer than one that fails. */
    const TrialResult *result = observe(oracle->arena, oracle, criterion, 0, error);
    oracle->baselines[criterion] = meets(oracle, result, criterion) ? result : NULL;
    if (oracle->baselines[criterion])
        oracle->run_limit =
            MAX(oracle->run_limit, MAX(result->seconds * LIMIT_FACTOR, SHORTEST_LIMIT));
    if (criterion == CRITERION_FAIL) {
        g_autoptr(Arena) arena = arena_new();
        oracle->has_main = sources_have_main(arena, oracle->editable, false);
        oracle->names_main = sources_have_main(arena, oracle->editable, true);
    }
    return result;
}

static char *digest_of(Arena *arena, const EditableCase *editable, Criterion criterion)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)editable_yaml(arena, editable, side_for(criterion)),
                      -1);
    tree_digest(editable->files, checksum);
    return g_strdup_printf("%d %s", criterion, g_checksum_get_string(checksum));
}

/* A changed program prints something else on the host. Returns false if it fails there. */
static bool renew_reference(Oracle *oracle)
{
    EditableCase *editable = oracle->editable;
    if (!reference_is_wanted(editable))
        return true;
    g_autoptr(Arena) arena = arena_new();
    g_autofree char *digest = digest_of(
        arena, reference_case(arena, editable, oracle->reference_kind), CRITERION_CONTROL);
    const char *conventions = g_hash_table_lookup(oracle->references, digest);
    if (!conventions) {
        g_autoptr(GError) cause = NULL;
        Runner runner = oracle->runner;
        runner.objects = &(ObjectCache){oracle->objects, editable->files};
        conventions = reference_observe(arena, &runner, editable, oracle->reference_kind,
                                        oracle->run_limit, &cause);
        note_error(oracle, &cause);
        oracle->tries += !conventions;
        conventions = arena_text(oracle->arena, conventions ? conventions : "");
        g_hash_table_insert(oracle->references, (char *)arena_text(oracle->arena, digest),
                            (char *)conventions);
    }
    if (*conventions)
        reference_set(oracle->arena, editable, conventions);
    return *conventions;
}

bool oracle_add_criterion(Oracle *oracle, Criterion criterion)
{
    if (oracle_must_stop(oracle) || !renew_reference(oracle))
        return false;
    g_autoptr(GError) cause = NULL;
    oracle_calibrate(oracle, criterion, &cause);
    note_error(oracle, &cause);
    oracle->tries++;
    return oracle->baselines[criterion] != NULL;
}

void oracle_guard_validity(Oracle *oracle)
{
    static const HostBuild strictest_first[] = {
        {HOST_WITH_RUNTIME, true, true},  {HOST_SERIAL, true, true},
        {HOST_WITH_RUNTIME, true, false}, {HOST_SERIAL, true, false},
        {HOST_NOT, true, false},
    };
    if (oracle_lines(oracle) == 0)
        return;
    /* Other flags may bring other warnings. A flaky cell keeps its first baseline. */
    for (Criterion criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        const TrialResult *before = oracle->baselines[criterion];
        if (before && !oracle_add_criterion(oracle, criterion))
            oracle->baselines[criterion] = before;
    }
    oracle->heeds_warnings = true;
    g_hash_table_remove_all(oracle->answers);
    for (size_t i = 0; oracle->baselines[CRITERION_CONTROL] && i < G_N_ELEMENTS(strictest_first);
         i++) {
        oracle->host_build = &strictest_first[i];
        if (oracle_add_criterion(oracle, CRITERION_VALID))
            return;
    }
}

static bool adds_none(const GPtrArray *messages, const GPtrArray *before)
{
    FOR_EACH (const char, message, messages)
        if (!strings_contain(before, message))
            return false;
    return true;
}

/* A second finding may differ from the first only in its numbers. */
static bool adds_no_more(const GPtrArray *messages, const GPtrArray *before)
{
    g_autoptr(GPtrArray) left = g_ptr_array_copy((GPtrArray *)before, NULL, NULL);
    FOR_EACH (const char, message, messages) {
        guint position = 0;
        if (!g_ptr_array_find_with_equal_func(left, message, g_str_equal, &position))
            return false;
        g_ptr_array_remove_index_fast(left, position);
    }
    return true;
}

/* A program that has lost a kernel, a map or an update goes wrong too, but by its own fault. */
static bool keeps_to_device(const TrialResult *result, const TrialResult *baseline)
{
    return placement_can_clear(result->symptom->placement, baseline->symptom->placement) &&
           adds_no_more(result->findings, baseline->findings);
}

/* C compilers accept much invalid code with only a warning, so a new warning rejects it. */
static bool is_fine(const Oracle *oracle, const TrialResult *result, Criterion criterion)
{
    const TrialResult *baseline = oracle->baselines[criterion];
    return meets(oracle, result, criterion) &&
           (criterion == CRITERION_FAIL || result->symptom->kind == baseline->symptom->kind) &&
           keeps_to_device(result, baseline) && adds_none(result->errors, baseline->errors) &&
           (!oracle->heeds_warnings || adds_none(result->warnings, baseline->warnings));
}

static bool does(Oracle *oracle, Criterion criterion)
{
    g_autoptr(Arena) arena = arena_new();
    g_autofree char *digest = digest_of(arena, oracle->editable, criterion);
    const bool *known = g_hash_table_lookup(oracle->answers, digest);
    if (known)
        return *known;
    g_autoptr(GError) cause = NULL;
    bool *answer = ARENA_NEW(oracle->arena, bool);
    *answer =
        is_fine(oracle, observe(arena, oracle, criterion, oracle->run_limit, &cause), criterion);
    note_error(oracle, &cause);
    g_hash_table_insert(oracle->answers, (char *)arena_text(oracle->arena, digest), answer);
    oracle->tries += criterion == CRITERION_FAIL;
    return *answer;
}

bool oracle_must_stop(const Oracle *oracle)
{
    return oracle->error || signals_interruption() || g_get_monotonic_time() >= oracle->deadline;
}

bool oracle_holds(Oracle *oracle)
{
    g_autoptr(Arena) arena = arena_new();
    if (oracle_must_stop(oracle) ||
        (oracle->has_main && !sources_have_main(arena, oracle->editable, oracle->names_main)) ||
        (oracle->outline &&
         kernels_moved_to_host(oracle->outline, kernels_outline(arena, oracle->editable->files))) ||
        !renew_reference(oracle))
        return false;
    for (Criterion criterion = 0; criterion < CRITERION_COUNT; criterion++)
        if (oracle->baselines[criterion] && !does(oracle, criterion))
            return false;
    return true;
}

bool oracle_try(Oracle *oracle, EditableCase *changed)
{
    EditableCase *best = oracle->editable;
    oracle->editable = changed;
    if (!oracle_holds(oracle)) {
        oracle->editable = best;
        return false;
    }
    oracle_keep(oracle);
    return true;
}

typedef struct {
    Oracle *oracle;
    const EditableCase *whole;
    const GPtrArray *items;
    bool *dropped; /* for each item */
    RemoveItems *remove;
} Removal;

static bool holds_without_dropped(void *context)
{
    const Removal *removal = context;
    Oracle *oracle = removal->oracle;
    if (oracle_must_stop(oracle))
        return false;
    g_autoptr(GPtrArray) gone = g_ptr_array_new();
    for (guint i = 0; i < removal->items->len; i++)
        if (removal->dropped[i])
            list_add(gone, removal->items->pdata[i]);
    EditableCase *smaller = editable_copy(oracle->arena, removal->whole);
    removal->remove(oracle->arena, smaller, gone);
    return oracle_try(oracle, smaller);
}

void oracle_shrink(Oracle *oracle, const GPtrArray *items, guint widest, RemoveItems *remove)
{
    g_autofree bool *dropped = g_new0(bool, items->len + 1);
    g_autoptr(GPtrArray) switches = g_ptr_array_new();
    for (guint i = 0; i < items->len; i++)
        list_add(switches, &dropped[i]);
    shrink(switches, widest, holds_without_dropped,
           &(Removal){oracle, oracle->editable, items, dropped, remove});
}

guint oracle_lines(const Oracle *oracle)
{
    return sources_count_lines(oracle->editable->files);
}

void oracle_keep(Oracle *oracle)
{
    /* One of C-Vise's results was tried in another process, which kept the host's output. */
    if (!renew_reference(oracle))
        return;
    g_autoptr(Arena) arena = arena_new();
    EditableCase shown = *oracle->editable;
    shown.files = sources_explain_empty(arena, shown.files);
    editable_write(arena, &shown, oracle->baselines[CRITERION_CONTROL] ? SIDE_BOTH : SIDE_FAILING,
                   oracle->folder, oracle->error ? NULL : &oracle->error);
    FOR_EACH (const TreeFile, file, oracle->kept)
        if (!tree_find(shown.files, file->path))
            tree_remove_file(oracle->folder, file->path);
    oracle->kept = oracle->editable->files;
    if (placement_reached_device(oracle->baselines[CRITERION_FAIL]->symptom->placement))
        oracle->outline = kernels_outline(oracle->arena, oracle->kept);

    gint64 now = g_get_monotonic_time();
    if (now - oracle->last_shown < SHOW_EVERY)
        return;
    oracle->last_shown = now;
    guint lines = oracle_lines(oracle);
    notice("the case has %u line%s after %ld s and %u %s", lines, text_plural(lines),
           (long)((now - oracle->started) / G_USEC_PER_SEC), oracle->tries,
           oracle->tries == 1 ? "try" : "tries");
}
