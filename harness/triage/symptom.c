#include "triage/symptom.h"

#include <string.h>

#include "base/list.h"
#include "base/text.h"
#include "catalog/runtime_trace.h"
#include "catalog/witness.h"
#include "triage/wildcards.h"

enum { MESSAGE_WIDTH = 200, SHOWN_WIDTH = 400, RULE_WIDTH = 74 };

#define WRONG_RESULT WITNESS_MARK "wrong result"

/* The software device names the kind of bad address; libgomp prints the same error for all. */
#define BAD_ADDRESS "offcheck-device: fault: .*? at (an? [a-z' ]*address)"

#define NO_WITNESS "^(?![^\\n]*" WITNESS_MARK ")"

/* For output that no diagnostic knows, the most specific first. Group 1 is the message. */
static const char *const telling_lines[] = {
    "(internal compiler error.*)",
    NO_WITNESS "(?i)[^\\n]*?\\b((?:error|fatal|undefined|unresolved|assertion)\\b.*)",
    NO_WITNESS "(?i)[^\\n]*?\\b((?:wrong|mismatch|incorrect|fail(?:s|ed|ure)?|expected|stop)\\b.*)",
    NULL,
};

/* A line of the output, and the part of it that stands for the failure. Either may be NULL. */
typedef struct {
    char *line, *message;
} Quote;

static Quote quote_match(const GRegex *pattern, int group, const char *output)
{
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    int end = 0;
    if (!g_regex_match(pattern, output, 0, &match) ||
        !g_match_info_fetch_pos(match, group, &start, &end))
        return (Quote){0};
    return (Quote){text_line_around(output, strlen(output), (size_t)start, (size_t)start + 1),
                   g_strndup(output + start, strcspn(output + start, "\n"))};
}

static Quote quote_first(const char *pattern, const char *output)
{
    g_autoptr(GRegex) compiled = text_pattern(pattern, NULL);
    return quote_match(compiled, 1, output);
}

/* Open MPI puts its own words between rules of 74 dashes. */
static char *last_line(const char *output)
{
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    const char *last = NULL;
    bool is_launchers = false;
    for (char **line = lines; *line; line++) {
        is_launchers ^= strspn(*line, "-") == RULE_WIDTH;
        if (is_launchers && last)
            break;
        if (!is_launchers && !strstr(*line, WITNESS_MARK) &&
            strpbrk(*line, G_CSET_a_2_z G_CSET_A_2_Z))
            last = *line;
    }
    return g_strdup(last);
}

static Quote guess(const Symptom *symptom)
{
    g_autofree char *output = runtime_trace_remove(symptom->output);
    Quote quote = {0};
    FOR_STRINGS (pattern, telling_lines)
        quote = quote.line ? quote : quote_first(pattern, output);
    /* What a program printed last before a crash says nothing about the crash. */
    if (quote.line || symptom->kind == OUTCOME_SIGNAL)
        return quote;
    quote.line = last_line(output);
    quote.message = symptom->kind == OUTCOME_FAILURE ? g_strdup(quote.line) : NULL;
    return quote;
}

/* The wrong values themselves may be anything in the next try, so the message ends before them.
 * The number of a Fortran STOP is none: it tells which check failed. */
static Quote quote_wrong_result(const Symptom *symptom, const Conventions *conventions)
{
    Quote quote = quote_first("(" WRONG_RESULT ")", symptom->output);
    if (quote.line) {
        quote.message[strlen(WRONG_RESULT)] = '\0';
        return quote;
    }
    for (guint i = 0; conventions && !quote.line && i < conventions->patterns[SIGN_FAIL]->len; i++)
        quote = quote_match(conventions->patterns[SIGN_FAIL]->pdata[i], 0, symptom->output);
    if (!quote.line && !ending_is_success(symptom->ending))
        quote = guess(symptom);
    g_autoptr(GRegex) words =
        text_pattern("^.*?[A-Za-z](?<!STOP)(?=\\W+(?i:\\d|nan\\b|inf))", NULL);
    g_autofree char *before = quote.message ? text_extract(words, quote.message) : NULL;
    if (before)
        quote.message[strlen(before)] = '\0';
    return quote;
}

/* A launcher's report of a signal or an exit status names no cause, and hides the program's
 * message. */
static bool is_telling(const DiagnosticMatch *match)
{
    return !match->signal && diagnostic_weight(match->diagnostic) > WEIGHT_AFTERMATH;
}

static const DiagnosticMatch *telling_match(const Judgement *judgement)
{
    bool is_expected = judgement->line && judgement->expectation &&
                       judgement->line->diagnostic == judgement->expectation->diagnostic;
    if (judgement->line && (is_expected || is_telling(judgement->line)))
        return judgement->line;
    FOR_EACH (const DiagnosticMatch, match, judgement->outcome.matches)
        if (is_telling(match))
            return match;
    return NULL;
}

/* What comes before the diagnostic's own words is often a file name, or another rank's output. */
static const char *from_first_word(const DiagnosticMatch *match, const char *mentions)
{
    g_autoptr(GMatchInfo) found = NULL;
    int start = 0;
    if (g_regex_match(diagnostic_regex(match->diagnostic), match->line, 0, &found))
        g_match_info_fetch_pos(found, 0, &start, NULL);
    /* A pattern may start inside a word, or inside quotes. */
    while (start > 0 && g_ascii_isalnum(match->line[start]) &&
           (g_ascii_isalnum(match->line[start - 1]) || match->line[start - 1] == '\''))
        start--;
    const char *mentioned = mentions ? strstr(match->line, mentions) : NULL;
    return mentioned ? MIN(mentioned, match->line + start) : match->line + start;
}

const char *symptom_message_of(const DiagnosticMatch *match)
{
    return from_first_word(match, NULL);
}

static Quote find_quote(const Judgement *judgement, Symptom *symptom)
{
    const DiagnosticMatch *match = telling_match(judgement);
    const Step *step = judgement->outcome.step;
    if (symptom->mismatch)
        return (Quote){g_strdup(judgement->outcome.mismatch.seen), NULL};
    if (symptom->kind == OUTCOME_WRONG_RESULT)
        return quote_wrong_result(symptom, step ? step->conventions : NULL);
    if (symptom->kind == OUTCOME_HOST_FALLBACK || symptom->kind == OUTCOME_NO_WITNESS)
        return (Quote){0};
    if (!match)
        return symptom->kind == OUTCOME_TIMEOUT ? (Quote){0} : guess(symptom);
    symptom->diagnostic = match->diagnostic->id;
    if (match_is_met(judgement->expectation, &judgement->outcome))
        symptom->mentions = expectation_words(judgement->expectation);
    return (Quote){g_strdup(match->line), g_strdup(from_first_word(match, symptom->mentions))};
}

/* Takes TEXT, and cuts it at the end of a word. */
static const char *keep_start(Arena *arena, char *text)
{
    if (!text)
        return NULL;
    size_t length = MIN(strlen(g_strstrip(text)), MESSAGE_WIDTH);
    while (length > MESSAGE_WIDTH / 2 && (g_ascii_isalnum(text[length]) || text[length] == '_'))
        length--;
    char *valid = g_utf8_make_valid(text, (gssize)length);
    g_free(text);
    return arena_own(arena, g_strchomp(valid), g_free);
}

/* QUOTE's line for the user to read. Only what comes long after the message's start is cut. */
static const char *whole_line(Arena *arena, Quote quote)
{
    if (!quote.line)
        return NULL;
    g_autofree char *line = g_strstrip(g_utf8_make_valid(quote.line, -1));
    const char *message = quote.message ? strstr(line, quote.message) : NULL;
    return arena_own(arena, text_shorten(line, (message ? message - line : 0) + SHOWN_WIDTH),
                     g_free);
}

static void describe_failure(Arena *arena, const Judgement *judgement, Symptom *symptom)
{
    if (symptom->kind == OUTCOME_WRONG_RESULT)
        symptom->mismatch = mismatch_label(arena, judgement->outcome.mismatch);
    Quote quote = find_quote(judgement, symptom);
    const char *shown = whole_line(arena, quote);
    symptom->line = keep_start(arena, quote.line);
    symptom->message = keep_start(arena, quote.message);
    g_autoptr(GRegex) address = text_pattern(BAD_ADDRESS, NULL);
    symptom->bad_address = arena_own(arena, text_extract(address, symptom->output), g_free);
    const char *how = judgement->outcome.summary;
    if (symptom->message && symptom->kind == OUTCOME_TIMEOUT)
        how = arena_printf(arena, "%s; then it hangs", shown);
    else if (symptom->message && (symptom->diagnostic || symptom->kind == OUTCOME_FAILURE))
        how = shown;
    else if (symptom->line)
        how = arena_printf(arena, "%s (%s)", shown, how);
    symptom->summary = arena_printf(arena, "fails at %s: %s", stage_names[symptom->stage], how);
    if (symptom->failed_repeats < symptom->repeats)
        symptom->summary = arena_printf(arena, "%s (%u of %u repeats)", symptom->summary,
                                        symptom->failed_repeats, symptom->repeats);
}

const Symptom *symptom_of(Arena *arena, const Run *run, const Judgement *judgement)
{
    const Outcome *outcome = &judgement->outcome;
    const Step *step = outcome->step;
    const char *output = step ? arena_own(arena, run_read_output(run, step), g_free) : NULL;
    Symptom *symptom = ARENA_NEW(arena, Symptom);
    *symptom =
        (Symptom){.kind = judgement->verdict == VERDICT_ERROR ? OUTCOME_NOTHING : outcome->kind,
                  .stage = STAGE_NONE,
                  .ending = step ? step->result.ending : (Ending){0},
                  .signal = outcome->signal,
                  .ran = outcome->ran,
                  .had_device = outcome->ran && outcome->offloads &&
                                judgement->cell->toolchain->device->state == DEVICE_STATE_READY,
                  .placement = outcome->placement,
                  .repeats = judgement->repeats,
                  .failed_repeats = judgement->failed_repeats,
                  .summary = judgement->reason,
                  .output = output ? output : "",
                  .matches = outcome->matches};
    /* "works: worked on the host plugin" would say it twice. */
    if (symptom_works(symptom))
        symptom->summary = g_str_has_prefix(outcome->summary, "worked")
                               ? arena_printf(arena, "works%s", outcome->summary + strlen("worked"))
                               : arena_printf(arena, "works: %s", outcome->summary);
    if (symptom_fails(symptom)) {
        symptom->stage = outcome->stage;
        describe_failure(arena, judgement, symptom);
    }
    return symptom;
}

bool symptom_fails(const Symptom *symptom)
{
    return symptom->kind >= OUTCOME_FAILURE;
}

bool symptom_works(const Symptom *symptom)
{
    return symptom->kind == OUTCOME_WORKING || symptom->kind == OUTCOME_NO_DEVICE;
}

bool symptom_is_control_of(const Symptom *seen, const Symptom *failure)
{
    if (!symptom_works(seen) || !failure || !symptom_fails(failure))
        return symptom_works(seen);
    return (seen->ran || !failure->ran) && (seen->kind == OUTCOME_WORKING || !failure->had_device);
}

bool symptom_clears(const Symptom *seen, const Symptom *failure)
{
    return symptom_is_control_of(seen, failure) &&
           (!failure || !symptom_fails(failure) ||
            placement_can_clear(seen->placement, failure->placement));
}

static bool has_message(const Symptom *wanted, const Symptom *seen)
{
    if (!wanted->message)
        return true;
    g_autofree char *text = wildcards_pattern(wanted->message);
    g_autoptr(GRegex) pattern = text_pattern(text, NULL);
    return g_regex_match(pattern, seen->output, 0, NULL);
}

bool symptom_is_like(const Symptom *wanted, const Symptom *seen)
{
    if (!symptom_fails(seen) || wanted->stage != seen->stage)
        return false;
    if (!wanted->diagnostic)
        return wanted->kind == seen->kind && wanted->signal == seen->signal &&
               !wanted->mismatch == !seen->mismatch &&
               (wanted->message || wanted->ending.code == seen->ending.code) &&
               has_message(wanted, seen);
    FOR_EACH (const DiagnosticMatch, match, seen->matches)
        if (g_str_equal(match->diagnostic->id, wanted->diagnostic) &&
            (!wanted->mentions || strstr(match->line, wanted->mentions)))
            return seen->kind != OUTCOME_TIMEOUT || wanted->kind == OUTCOME_TIMEOUT;
    return false;
}

bool symptom_is_same(const Symptom *wanted, const Symptom *seen)
{
    return symptom_is_like(wanted, seen) && has_message(wanted, seen) &&
           !g_strcmp0(wanted->mismatch, seen->mismatch) &&
           !g_strcmp0(wanted->bad_address, seen->bad_address);
}
