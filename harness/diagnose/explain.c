#include "diagnose/explain.h"

#include <string.h>

#include "base/list.h"
#include "base/secrets.h"
#include "base/text.h"
#include "catalog/prefilter.h"
#include "diagnose/causes.h"
#include "diagnose/context.h"

enum { MOST_PREFIXES = 8 };

#define WRONG_ANSWER "wrong-answer"

static const GPtrArray no_references;

/* For a log whose lines only say that something failed. */
static const Diagnostic unexplained = {
    .id = "unexplained-failure",
    .cause = "Something failed, but offcheck recognises no line of the log as the error behind it.",
    .fix = "Capture standard error too, with 2>&1, and read the lines before this one.",
    .references = (GPtrArray *)&no_references};

typedef struct {
    const Knowledge *knowledge;
    const GRegex *prefix;
    Context context;
    Causes causes;
    guint64 number; /* of the line that `counted` lies in */
    const char *counted;
    guint64 last_known;      /* the number of the last line that matched */
    Diagnostic unrecognised; /* for a line that only sounds like an error; no id if there is none */
    GPtrArray *secrets;      /* inherited, and those that the log has shown so far */
    bool shows_wrong_answer;
    GError *error;
} LogReader;

static void count_lines(LogReader *reader, const char *until)
{
    for (const char *at = reader->counted; (at = memchr(at, '\n', (size_t)(until - at))); at++)
        reader->number++;
    reader->counted = until;
}

static bool matches(LogReader *reader, const Diagnostic *diagnostic, const char *text)
{
    g_autoptr(GError) cause = NULL;
    bool found = diagnostic_matches(diagnostic, text, -1, &cause);
    if (cause && !reader->error)
        fail_at(&reader->error, diagnostic->at,
                "the pattern of '%s' exceeds the regex match limit on line %" G_GUINT64_FORMAT,
                diagnostic->id, reader->number);
    return found;
}

static bool is_anchored(const char *pattern)
{
    for (const char *at = pattern; (at = strchr(at, '^')); at++)
        if (at == pattern || at[-1] != '[')
            return true;
    return false;
}

/* The part of LINE that matches: all of it, or what follows some prefixes. Else NULL. */
static const char *find_match(LogReader *reader, const Diagnostic *diagnostic, const char *line)
{
    for (int i = 0; !matches(reader, diagnostic, line); i++) {
        g_autofree char *prefix = i < MOST_PREFIXES && is_anchored(diagnostic->expression)
                                      ? text_extract(reader->prefix, line)
                                      : NULL;
        if (!prefix || !g_str_has_prefix(line, prefix))
            return NULL;
        line += strlen(prefix);
    }
    return line;
}

/* The diagnostic that TEXT would get as a line of its own, or NULL. */
static const Diagnostic *diagnostic_of(const LogReader *reader, const char *text)
{
    g_autoptr(Arena) arena = arena_new();
    const GPtrArray *found = diagnostics_match(arena, reader->knowledge->diagnostics, text, NULL);
    return found && found->len > 0 ? ((DiagnosticMatch *)found->pdata[0])->diagnostic : NULL;
}

static void add(LogReader *reader, const Diagnostic *diagnostic, const char *line)
{
    causes_add(&reader->causes, diagnostic, context_advice(&reader->context, diagnostic, line),
               reader->number, line);
}

/* A message that is known by itself needs no heading. Any other is read as one line with it. */
static void add_heading(LogReader *reader, const Diagnostic *heading, const char *line,
                        char *message)
{
    const Diagnostic *alone = diagnostic_of(reader, message);
    if (alone && diagnostic_weight(alone) >= WEIGHT_SYMPTOM)
        return;
    g_autofree char *joined = g_strjoin(" ", line, g_strchug(message), NULL);
    const Diagnostic *together = diagnostic_of(reader, joined);
    bool says_more = together && together->source == heading->source &&
                     diagnostic_precision(together) > diagnostic_precision(heading);
    add(reader, says_more ? together : heading, joined);
}

/* Where something has failed with no error in any known form, its last lines may be the error. */
static void add_last_words(LogReader *reader)
{
    const Diagnostic *unrecognised = &reader->unrecognised;
    if (!unrecognised->id || reader->number == reader->last_known ||
        causes_has_near(&reader->causes, reader->number))
        return;
    guint reach = (guint)MIN(unrecognised->within, reader->number - reader->last_known - 1);
    guint distance = 0;
    g_autofree char *line = context_earlier_line(&reader->context, unrecognised, reach, &distance);
    if (line)
        causes_add(&reader->causes, unrecognised, unrecognised, reader->number - distance, line);
}

/* Whether the program's own check of its result may be behind a line with this diagnostic. */
static bool may_be_programs_own(const Diagnostic *diagnostic)
{
    DiagnosticWeight weight = diagnostic_weight(diagnostic);
    return diagnostic->source == SOURCE_PROGRAM || weight == WEIGHT_CASCADE ||
           weight == WEIGHT_AFTERMATH || diagnostic->source == SOURCE_UNKNOWN;
}

static void note(LogReader *reader, const Diagnostic *diagnostic, const char *line)
{
    DiagnosticWeight weight = diagnostic_weight(diagnostic);
    if (weight == WEIGHT_CASCADE || weight == WEIGHT_AFTERMATH)
        add_last_words(reader);
    reader->last_known = reader->number;
    if (!reader->shows_wrong_answer && may_be_programs_own(diagnostic))
        reader->shows_wrong_answer = context_shows(&reader->context, WRONG_ANSWER);
    FOR_EACH (const Word, name, diagnostic->unless) {
        if (context_shows(&reader->context, name->text)) {
            causes_add_sign(&reader->causes, reader->number, line);
            return;
        }
    }
    g_autofree char *next = diagnostic->heading ? context_next_line(&reader->context) : NULL;
    if (next)
        add_heading(reader, diagnostic, line, next);
    else
        add(reader, diagnostic, line);
}

/* As GCC and clang quote the source under a warning: "  48 | puts("error: ...");" */
static bool quotes_source(const char *line)
{
    size_t spaces = strspn(line, " ");
    size_t digits = strspn(line + spaces, "0123456789");
    return digits > 0 && spaces + digits >= 5 && g_str_has_prefix(line + spaces + digits, " | ");
}

/* Healthy lines are common, and matter only where something else may match. */
static bool are_all_idle(const GPtrArray *candidates)
{
    FOR_EACH (const Diagnostic, diagnostic, candidates)
        if (diagnostic->means != MEANS_HEALTHY || diagnostic->probe != PROBE_UNTOUCHED)
            return false;
    return true;
}

static void visit_line(const char *bytes, size_t length, const GPtrArray *candidates, void *context)
{
    LogReader *reader = context;
    if (are_all_idle(candidates))
        return;
    count_lines(reader, bytes);
    context_move(&reader->context, bytes, reader->number);
    g_autofree char *text = text_clean(bytes, length);
    /* A lone carriage return, as after a progress bar, has become a newline. */
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
        g_strchomp(line); /* a copy from a terminal is padded */
        if (!*line || quotes_source(line))
            continue;
        FOR_EACH (const Diagnostic, diagnostic, candidates) {
            const char *part = find_match(reader, diagnostic, line);
            if (part) {
                note(reader, diagnostic, part);
                break;
            }
        }
    }
}

static bool visit_part(const LogPart *part, void *context, GError **error)
{
    LogReader *reader = context;
    reader->context.part = part;
    reader->counted = part->start;
    secrets_find_in_bytes(reader->secrets, part->start, (size_t)(part->end - part->start));
    prefilter_scan(reader->knowledge->prefilter, part->start, (size_t)(part->end - part->start),
                   visit_line, reader);
    count_lines(reader, part->end);
    if (reader->error)
        g_propagate_error(error, reader->error);
    return !reader->error;
}

bool explain_log(Arena *arena, const Knowledge *knowledge, int file, const char *name,
                 Explanation *explanation, GError **error)
{
    g_autoptr(GRegex) prefix = text_pattern("^(?:" LOG_PREFIX ")", NULL);
    g_autoptr(GPtrArray) secrets = secrets_inherited();
    LogReader reader = {.knowledge = knowledge,
                        .secrets = secrets,
                        .prefix = prefix,
                        .context = context_new(arena, knowledge->contexts),
                        .causes = {.arena = arena,
                                   .failures = arena_list(arena),
                                   .cascade = {.diagnostic = &unexplained, .advice = &unexplained}},
                        .number = 1};
    const Diagnostic *unrecognised = diagnostics_find(knowledge->contexts, "unrecognised-error");
    if (unrecognised) {
        diagnostic_regex(unrecognised);
        reader.unrecognised = *unrecognised;
        reader.unrecognised.means = MEANS_ERROR;
    }
    bool is_whole = stream_read(file, name, visit_part, &reader, error);
    causes_finish(&reader.causes);
    *explanation = (Explanation){arena_list(arena), arena_list(arena), .has_failure = false,
                                 .shows_wrong_answer = reader.shows_wrong_answer};
    FOR_EACH (Failure, failure, reader.causes.failures) {
        explanation->has_failure |= failure->diagnostic->means != MEANS_HINT;
        explanation->shows_wrong_answer &= may_be_programs_own(failure->diagnostic);
        failure_mask(arena, failure, secrets);
        list_add(explanation->findings, failure_to_finding(arena, failure, knowledge));
    }
    Failure *cascade = &reader.causes.cascade;
    if (explanation->findings->len == 0 && cascade->lines) {
        failure_mask(arena, cascade, secrets);
        list_add(explanation->findings, failure_to_finding(arena, cascade, knowledge));
        explanation->unexplained = failure_quote(arena, cascade);
    }
    explanation->has_failure |= cascade->lines != NULL;
    return is_whole;
}
