#include "diagnose/failure.h"

#include <string.h>

#include "base/list.h"
#include "base/secrets.h"
#include "base/text.h"

enum { LINES_KEPT = 20, LINE_WIDTH = 500, CASES_SHOWN = 3 };

/* If more cases than this end in one diagnostic, the diagnostic alone points to none of them. */
enum { MOST_CASES_OF_ONE_CAUSE = 5 };

/* A source line, a place in an object, or the linker's own name. */
#define PLACE "[^\\s:]+(?::\\d+)+: |[^\\s:]+(?::\\d+)?:\\([^)]*\\): |\\S*\\bld: "

/* LINE without what differs between repeats of one error: who printed it, the place that it begins
 * with, and addresses. A place further on stays, as in the software device's findings. */
static char *key_of(const char *line)
{
    static GRegex *varying;
    if (!varying) {
        g_autoptr(GRegex) pattern = text_pattern(
            "^(?:" PLACE "|" LOG_PREFIX "){1,8}+|\\b0x[0-9a-f]+|\\b(?:rank|PID|task|on node) \\S+",
            NULL);
        varying = text_pattern_optimised(pattern);
    }
    char *key = g_regex_replace_literal(varying, line, -1, 0, "", 0, NULL);
    return key ? key : g_strdup(line);
}

void failure_add_line(Arena *arena, Failure *failure, guint64 number, const char *line,
                      bool is_note)
{
    if (!failure->lines)
        failure->lines = arena_list(arena);
    failure->count += !is_note;

    g_autofree char *key = key_of(line);
    FOR_EACH (QuotedLine, earlier, failure->lines) {
        if (g_str_equal(earlier->key, key)) {
            earlier->count++;
            return;
        }
    }
    if (failure->lines->len == LINES_KEPT)
        return;

    /* Shortening could cut off the part of a form that tells a secret. */
    g_autofree char *masked = secrets_mask(NULL, line);
    g_autofree char *text = g_strstrip(text_shorten(masked, LINE_WIDTH));
    QuotedLine *quoted = ARENA_NEW(arena, QuotedLine);
    *quoted = (QuotedLine){arena_text(arena, key), arena_text(arena, text), number, 1, is_note};
    list_add(failure->lines, quoted);
}

bool failure_is_vague(const Diagnostic *diagnostic, const Diagnostic *advice)
{
    return advice == diagnostic && diagnostic->means == MEANS_ERROR;
}

void failure_mask(Arena *arena, Failure *failure, const GPtrArray *secrets)
{
    FOR_EACH (QuotedLine, line, failure->lines)
        line->text = arena_own(arena, secrets_mask(secrets, line->text), g_free);
}

static guint count_messages(const Failure *failure)
{
    guint count = 0;
    FOR_EACH (const QuotedLine, line, failure->lines)
        count += !line->is_note;
    return count;
}

GPtrArray *failure_quote(Arena *arena, const Failure *failure)
{
    GPtrArray *quotes = arena_list(arena);
    bool has_several = count_messages(failure) > 1;
    FOR_EACH (const QuotedLine, line, failure->lines) {
        const char *times = has_several && line->count > 1 && !line->is_note
                                ? arena_printf(arena, " (%" G_GUINT64_FORMAT " times)", line->count)
                                : "";
        list_add(quotes, arena_printf(arena, "line %" G_GUINT64_FORMAT ": %s%s", line->number,
                                      line->text, times));
    }
    return quotes;
}

/* The advice that the expectation's own line gets, as far as its sample tells. */
static const Diagnostic *advice_of(const Expectation *expectation)
{
    const Diagnostic *diagnostic = expectation->diagnostic;
    const char *mentions = expectation_words(expectation);
    FOR_EACH (const Diagnostic, variant, diagnostic->variants)
        if (mentions && variant->context->len == 0 &&
            ((variant->sample && strstr(variant->sample, mentions)) ||
             diagnostic_variant_fits(variant, mentions)))
            return variant;
    return diagnostic;
}

/* The form of EXPECTATION that has DIAGNOSTIC: its pin on the software device, or itself. Or NULL.
 */
static const Expectation *form_with(const Expectation *expectation, const Diagnostic *diagnostic)
{
    FOR_EACH (const Expectation, pin, expectation->pinned)
        if (pin->diagnostic == diagnostic)
            return pin;
    return expectation->diagnostic == diagnostic ? expectation : NULL;
}

static guint count_cases(const Knowledge *knowledge, const Diagnostic *diagnostic)
{
    g_autoptr(GHashTable) cases = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Expectation, expectation, knowledge->expectations)
        if (form_with(expectation, diagnostic))
            g_hash_table_add(cases, (char *)expectation->case_glob);
    return g_hash_table_size(cases);
}

/* Words such as "Segmentation fault" are shared by failures that have nothing else in common. */
static bool only_says_it_failed(const Knowledge *knowledge, const char *words)
{
    FOR_EACH (const Diagnostic, diagnostic, knowledge->cascades)
        if (diagnostic->means == MEANS_CASCADE && diagnostic_matches(diagnostic, words, -1, NULL))
            return true;
    return false;
}

/* Whether one of its lines has the expectation's whole symbol, or the words that it mentions. */
static bool has_words_of(const Failure *failure, const Expectation *expectation)
{
    g_autofree char *words = g_regex_escape_string(expectation_words(expectation), -1);
    g_autofree char *pattern = g_strconcat("(?:(?<!\\w)|(?!\\w))", words,
                                           expectation->symbols->len > 0 ? "(?!\\w)" : "", NULL);
    FOR_EACH (const QuotedLine, line, failure->lines)
        if (text_matches(pattern, line->text))
            return true;
    return false;
}

typedef enum { UNRELATED, SAME_CAUSE, SAME_WORDS, SAME_WORDS_AND_CAUSE } Likeness;

static Likeness likeness(const Knowledge *knowledge, const Expectation *written,
                         const Failure *failure)
{
    const Diagnostic *diagnostic = failure->diagnostic;
    const Expectation *expectation = form_with(written, diagnostic);
    if (!expectation)
        return UNRELATED;
    bool same_advice = advice_of(expectation) == failure->advice;
    const char *words = expectation_words(expectation);
    if (words && has_words_of(failure, expectation) && !only_says_it_failed(knowledge, words))
        return same_advice ? SAME_WORDS_AND_CAUSE : SAME_WORDS;
    if (!same_advice || diagnostic->means == MEANS_ERROR)
        return UNRELATED;

    /* A variant names one cause, as for the functions of libm. That of a crash names only where. */
    bool names_one_cause =
        failure->advice != diagnostic
            ? diagnostic->means != MEANS_CRASH
            : !words && count_cases(knowledge, diagnostic) <= MOST_CASES_OF_ONE_CAUSE;
    return names_one_cause ? SAME_CAUSE : UNRELATED;
}

static void add_references(GPtrArray *references, const GPtrArray *words)
{
    FOR_EACH (const Word, word, words)
        if (!strings_contain(references, word->text))
            strings_add(references, word->text);
}

static void add_cases(const Failure *failure, const Knowledge *knowledge, GPtrArray *cases,
                      GPtrArray *references)
{
    Likeness best = SAME_CAUSE;
    FOR_EACH (const Expectation, expectation, knowledge->expectations)
        best = MAX(best, likeness(knowledge, expectation, failure));
    FOR_EACH (const Expectation, expectation, knowledge->expectations) {
        if (likeness(knowledge, expectation, failure) != best || cases->len == CASES_SHOWN ||
            strings_contain(cases, expectation->case_glob))
            continue;
        strings_add(cases, expectation->case_glob);
        add_references(references, expectation->references);
    }
}

Finding *failure_to_finding(Arena *arena, const Failure *failure, const Knowledge *knowledge)
{
    g_autoptr(GPtrArray) cases = strings_new();
    g_autoptr(GPtrArray) references = strings_new();
    add_references(references, failure->advice->references);
    add_references(references, failure->diagnostic->references);
    add_cases(failure, knowledge, cases, references);

    const char *seen = failure->count > count_messages(failure)
                           ? arena_printf(arena, "%" G_GUINT64_FORMAT " times", failure->count)
                           : NULL;
    const QuotedLine *first = failure->lines->pdata[0];
    Strings quotes = arena_strings(arena, failure_quote(arena, failure));
    json_t *more = json_pack(
        "{so sI sI so ss* ss* so so}", "line", json_text(first->text), "line_number",
        (json_int_t)first->number, "count", (json_int_t)failure->count, "other_lines",
        json_texts(quotes + 1), "seen", seen, "otherwise", failure->advice->otherwise, "cases",
        json_texts(strings_view(cases)), "references", json_texts(strings_view(references)));
    Finding *finding = ARENA_NEW(arena, Finding);
    *finding = (Finding){failure->diagnostic->id,
                         quotes[0],
                         failure->advice->cause,
                         failure->advice->fix,
                         failure->diagnostic->means != MEANS_HINT,
                         json_own(arena, more)};
    return finding;
}
