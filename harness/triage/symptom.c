#include "triage/symptom.h"

#include <string.h>

#include "base/list.h"
#include "base/text.h"
#include "catalog/witness.h"

enum { MESSAGE_WIDTH = 200 };

#define WRONG_RESULT WITNESS_MARK "wrong result"

/* For output that no diagnostic knows, the most telling first. */
static const char *const telling_lines[] = {
    "internal compiler error.*",
    "(?i)\\b(?:error|fatal|undefined|unresolved|assertion)\\b.*",
    "(?s)^((?!\\s*" WITNESS_MARK ")[^\\n]*[A-Za-z][^\\n]*)\\s*\\z",
    NULL,
};

static char *guess_message(const Symptom *symptom)
{
    /* What a program printed last before a crash says nothing about the crash. */
    size_t count = G_N_ELEMENTS(telling_lines) - (symptom->kind == FOUND_SIGNAL ? 2 : 1);
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GRegex) pattern = text_pattern(telling_lines[i], NULL);
        char *message = text_extract(pattern, symptom->output);
        if (message)
            return message;
    }
    return NULL;
}

/* A launcher's word of a signal is no cause. */
static const DiagnosticMatch *telling_match(const Judgement *judgement)
{
    if (judgement->line && !judgement->line->signal)
        return judgement->line;
    FOR_EACH (const DiagnosticMatch, match, judgement->finding.matches)
        if (!match->signal)
            return match;
    return NULL;
}

/* What comes before the diagnostic's own words is often a file name, or another rank's output. */
static const char *from_first_word(const DiagnosticMatch *match, const char *mentions)
{
    g_autoptr(GMatchInfo) found = NULL;
    int start = 0;
    if (g_regex_match(match->diagnostic->pattern, match->line, 0, &found))
        g_match_info_fetch_pos(found, 0, &start, NULL);
    /* A pattern may start inside a word, or inside quotes. */
    while (start > 0 && g_ascii_isalnum(match->line[start]) &&
           (g_ascii_isalnum(match->line[start - 1]) || match->line[start - 1] == '\''))
        start--;
    const char *mentioned = mentions ? strstr(match->line, mentions) : NULL;
    return mentioned ? MIN(mentioned, match->line + start) : match->line + start;
}

static char *find_message(const Judgement *judgement, Symptom *symptom)
{
    const DiagnosticMatch *match = telling_match(judgement);
    if (symptom->kind == FOUND_HOST_FALLBACK)
        return g_strdup(WITNESS_MARK "device=0");
    if (symptom->kind == FOUND_WRONG_RESULT)
        return strstr(symptom->output, WRONG_RESULT) ? g_strdup(WRONG_RESULT) : NULL;
    if (symptom->kind != FOUND_FAILURE && symptom->kind != FOUND_SIGNAL)
        return NULL;
    if (!match)
        return guess_message(symptom);
    symptom->diagnostic = match->diagnostic->id;
    if (match_is_met(judgement->expectation, &judgement->finding))
        symptom->mentions = judgement->expectation->mentions;
    return g_strdup(from_first_word(match, symptom->mentions));
}

static void describe_failure(Arena *arena, const Judgement *judgement, Symptom *symptom)
{
    g_autofree char *message = find_message(judgement, symptom);
    g_autofree char *valid = message ? g_utf8_make_valid(g_strstrip(message), -1) : NULL;
    if (valid)
        symptom->message = arena_own(
            arena, g_utf8_substring(valid, 0, MIN(g_utf8_strlen(valid, -1), MESSAGE_WIDTH)),
            g_free);
    bool by_message = symptom->message && (symptom->diagnostic || symptom->kind == FOUND_FAILURE);
    symptom->summary = arena_printf(arena, "fails at %s: %s", stage_names[symptom->stage],
                                    by_message ? symptom->message : judgement->finding.summary);
    if (symptom->failed_repeats < symptom->repeats)
        symptom->summary = arena_printf(arena, "%s (%u of %u repeats)", symptom->summary,
                                        symptom->failed_repeats, symptom->repeats);
}

const Symptom *symptom_of(Arena *arena, const Run *run, const Judgement *judgement)
{
    const Finding *finding = &judgement->finding;
    const Step *step = finding->step;
    const char *output = step ? arena_own(arena, run_read_output(run, step), g_free) : NULL;
    Symptom *symptom = ARENA_NEW(arena, Symptom);
    *symptom =
        (Symptom){.kind = judgement->verdict == VERDICT_ERROR ? FOUND_NOTHING : finding->kind,
                  .stage = STAGE_NONE,
                  .ending = step ? step->result.ending : (Ending){0},
                  .signal = finding->signal,
                  .ran = finding->ran,
                  .witnessed = finding->witnessed,
                  .repeats = judgement->repeats,
                  .failed_repeats = judgement->failed_repeats,
                  .summary = judgement->reason,
                  .output = output ? output : "",
                  .matches = finding->matches};
    if (symptom_works(symptom))
        symptom->summary = arena_printf(arena, "works: %s", finding->summary);
    if (symptom_fails(symptom)) {
        symptom->stage = finding->stage;
        describe_failure(arena, judgement, symptom);
    }
    return symptom;
}

bool symptom_fails(const Symptom *symptom)
{
    return symptom->kind >= FOUND_FAILURE;
}

bool symptom_works(const Symptom *symptom)
{
    return symptom->kind == FOUND_WORKING || symptom->kind == FOUND_NO_DEVICE;
}

static bool has_message(const Symptom *wanted, const Symptom *seen)
{
    /* A witness's digit is its meaning, and the kind of finding has told that already. */
    if (!wanted->message || g_str_has_prefix(wanted->message, WITNESS_MARK))
        return !wanted->message || strstr(seen->output, wanted->message);
    g_autofree char *text = symptom_pattern(wanted->message);
    g_autoptr(GRegex) pattern = text_pattern(text, NULL);
    return g_regex_match(pattern, seen->output, 0, NULL);
}

bool symptom_is_like(const Symptom *wanted, const Symptom *seen)
{
    if (!symptom_fails(seen) || wanted->stage != seen->stage)
        return false;
    if (!wanted->diagnostic)
        return wanted->kind == seen->kind && wanted->signal == seen->signal &&
               (wanted->message || wanted->ending.code == seen->ending.code) &&
               has_message(wanted, seen);
    FOR_EACH (const DiagnosticMatch, match, seen->matches)
        if (g_str_equal(match->diagnostic->id, wanted->diagnostic) &&
            (!wanted->mentions || strstr(match->line, wanted->mentions)))
            return seen->kind != FOUND_TIMEOUT;
    return false;
}

bool symptom_is_same(const Symptom *wanted, const Symptom *seen)
{
    return symptom_is_like(wanted, seen) && has_message(wanted, seen);
}

/* Each group is one kind of thing that differs from one machine, or one try, to the next. */
#define CHANGING                                                                                   \
    "([^\\s'\"`(]*/[^\\s'\"`):,]*|[\\w.+-]+\\.\\w+(?=:\\d)|\\[[\\w.-]+:\\d+\\]|[\\x80-\\xff]+)"    \
    "|(\\b0x[0-9a-f]+|(?<![a-z])(?=[a-f]*\\d)[0-9a-f]{4,}(?![a-z]))"                               \
    "|(\\d+)"                                                                                      \
    "|([][(){}.*+?^$|\\\\])"

static gboolean leave_open(const GMatchInfo *match, GString *pattern, void *unused G_GNUC_UNUSED)
{
    static const char *const stand_ins[] = {NULL, NULL, ".*", "[0-9a-fx]+", "[0-9]+", NULL};
    const char *stand_in = stand_ins[g_match_info_get_match_count(match)];
    g_autofree char *special = g_match_info_fetch(match, 0);
    if (stand_in)
        g_string_append(pattern, stand_in);
    else if (strchr("]}", *special))
        g_string_append(pattern, special);
    else
        g_string_append_printf(pattern, "\\%s", special);
    return FALSE;
}

char *symptom_pattern(const char *message)
{
    g_autoptr(GRegex) changing = text_pattern(CHANGING, NULL);
    return g_regex_replace_eval(changing, message, -1, 0, 0, leave_open, NULL, NULL);
}
