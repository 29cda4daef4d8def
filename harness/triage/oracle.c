#include "triage/oracle.h"

#include <string.h>

#include "base/files.h"
#include "base/list.h"
#include "base/signals.h"

enum { SHOW_EVERY = 2 * G_USEC_PER_SEC };

/* A program that has lost its loop's end must not cost the case's whole time limit. */
#define SHORTEST_LIMIT 5.0
#define LIMIT_FACTOR 10.0

static Sides side_for(Duty duty)
{
    return duty == DUTY_CONTROL ? SIDE_CONTROL : SIDE_FAILING;
}

bool oracle_clears(const Oracle *oracle, const Outcome *outcome)
{
    return outcome && symptom_works(outcome->symptom) &&
           (outcome->symptom->ran || !oracle->wanted->ran);
}

const Outcome *oracle_observe(Arena *arena, Oracle *oracle, Duty duty, GError **error)
{
    g_autofree char *folder = files_make_temporary(error);
    if (!folder)
        return NULL;
    Case *reproducer = sketch_write(arena, oracle->sketch, side_for(duty), folder, error)
                           ? case_load(arena, oracle->name, folder, error)
                           : NULL;
    if (reproducer && oracle->run_limit > 0 && oracle->wanted->kind != FOUND_TIMEOUT)
        reproducer->run.timeout = MIN(reproducer->run.timeout, oracle->run_limit);
    Rig rig = oracle->rig;
    rig.installation = duty == DUTY_GOOD ? oracle->good : rig.installation;
    const Outcome *outcome = reproducer ? rig_try(arena, &rig, reproducer, NULL, error) : NULL;
    files_remove(folder);
    return outcome;
}

/* A change that makes the case invalid is just one that does not hold. */
static const Outcome *observe(Arena *arena, Oracle *oracle, Duty duty)
{
    g_autoptr(GError) cause = NULL;
    const Outcome *outcome = oracle_observe(arena, oracle, duty, &cause);
    if (g_error_matches(cause, OFFCHECK_ERROR, ERROR_MACHINE) && !oracle->error)
        oracle->error = g_steal_pointer(&cause);
    return outcome;
}

void oracle_allow_for(Oracle *oracle, const Outcome *outcome)
{
    oracle->run_limit =
        MAX(oracle->run_limit, MAX(outcome->seconds * LIMIT_FACTOR, SHORTEST_LIMIT));
}

bool oracle_calibrate(Oracle *oracle)
{
    g_autoptr(Arena) arena = arena_new();
    /* A program that works may take far longer than one that fails. */
    double limit = oracle->run_limit;
    oracle->run_limit = 0;
    const Outcome *outcome = observe(arena, oracle, DUTY_CONTROL);
    oracle->run_limit = limit;
    oracle->tries++;
    if (!oracle_clears(oracle, outcome))
        return false;
    oracle->has_control = true;
    oracle->control_kind = outcome->symptom->kind;
    oracle->warnings = outcome->warnings;
    oracle_allow_for(oracle, outcome);
    return true;
}

static char *digest_of(Arena *arena, const Sketch *sketch, Duty duty)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)sketch_yaml(arena, sketch, side_for(duty)), -1);
    FOR_EACH (const TreeFile, file, sketch->files) {
        const char *heading = arena_printf(arena, "\n%s %zu\n", file->path, file->length);
        g_checksum_update(checksum, (const guchar *)heading, -1);
        g_checksum_update(checksum, (const guchar *)file->bytes, (gssize)file->length);
    }
    return g_strdup_printf("%d %s", duty, g_checksum_get_string(checksum));
}

/* New warnings are how a C compiler lets a program pass that is no longer valid. */
static bool is_fine(const Oracle *oracle, const Outcome *outcome, Duty duty)
{
    if (!outcome || duty == DUTY_GOOD)
        return oracle_clears(oracle, outcome);
    if (oracle->counts_warnings &&
        outcome->warnings > (duty == DUTY_FAIL ? oracle->failing_warnings : oracle->warnings))
        return false;
    return duty == DUTY_FAIL ? symptom_is_same(oracle->wanted, outcome->symptom)
                             : outcome->symptom->kind == oracle->control_kind;
}

static bool does(Oracle *oracle, Duty duty)
{
    g_autoptr(Arena) arena = arena_new();
    g_autofree char *digest = digest_of(arena, oracle->sketch, duty);
    const bool *known = g_hash_table_lookup(oracle->answers, digest);
    if (known)
        return *known;
    bool *answer = ARENA_NEW(oracle->arena, bool);
    *answer = is_fine(oracle, observe(arena, oracle, duty), duty);
    g_hash_table_insert(oracle->answers, (char *)arena_text(oracle->arena, digest), answer);
    oracle->tries += duty == DUTY_FAIL;
    return *answer;
}

bool oracle_must_stop(const Oracle *oracle)
{
    return oracle->error || signals_interruption() || g_get_monotonic_time() >= oracle->deadline;
}

bool oracle_holds(Oracle *oracle)
{
    return !oracle_must_stop(oracle) && does(oracle, DUTY_FAIL) &&
           (!oracle->has_control || does(oracle, DUTY_CONTROL)) &&
           (!oracle->good || does(oracle, DUTY_GOOD));
}

Language oracle_language_of(const TreeFile *file)
{
    Language language = language_of_source(file->path);
    if (!tree_file_is_text(file))
        return LANGUAGE_NONE;
    if (language == LANGUAGE_CXX ||
        g_regex_match_simple("\\.(h|hh|hpp|hxx)\\z", file->path, G_REGEX_RAW, 0))
        return LANGUAGE_C;
    return language;
}

guint oracle_lines(const Oracle *oracle)
{
    guint lines = 0;
    FOR_EACH (const TreeFile, file, oracle->sketch->files)
        lines += oracle_language_of(file) != LANGUAGE_NONE ? tree_file_lines(file) : 0;
    return lines;
}

void oracle_keep(Oracle *oracle)
{
    g_autoptr(Arena) arena = arena_new();
    sketch_write(arena, oracle->sketch, oracle->has_control ? SIDE_BOTH : SIDE_FAILING,
                 oracle->folder, oracle->error ? NULL : &oracle->error);
    FOR_EACH (const TreeFile, file, oracle->kept)
        if (!tree_find(oracle->sketch->files, file->path))
            files_remove(arena_printf(arena, "%s/%s", oracle->folder, file->path));

    gint64 now = g_get_monotonic_time();
    if (now - oracle->last_shown < SHOW_EVERY)
        return;
    oracle->last_shown = now;
    notice("%3ld s, %u tries: %u lines", (long)((now - oracle->started) / G_USEC_PER_SEC),
           oracle->tries, oracle_lines(oracle));
}
