#include "diagnose/causes.h"

#include <string.h>

#include "base/list.h"

/* A symptom may be far from its cause, as other jobs' and ranks' lines come between. An error of
 * unknown cause may be a failure of its own, so it yields only to one close by. */
enum { NEAR_LINES = 200, CLOSE_LINES = 12, SAME_MESSAGE_LINES = 2 };
enum { PROBE_LINES_KEPT = 100, LINE_KEPT = 4000 };

typedef struct {
    const Diagnostic *diagnostic, *advice;
    guint64 number;
    bool is_reported;
    bool is_note; /* on the line before it, whose diagnostic it has */
    char text[];
} MatchedLine;

/* A launcher's or build system's own error is most often about another program's. */
static int rank(const Diagnostic *diagnostic)
{
    DiagnosticWeight weight = diagnostic_weight(diagnostic);
    return weight == WEIGHT_ERROR && diagnostic->source >= SOURCE_LAUNCHER ? 2 * WEIGHT_SYMPTOM - 1
                                                                           : 2 * (int)weight;
}

static bool is_of_building(const Diagnostic *diagnostic)
{
    return diagnostic->source == SOURCE_COMPILER || diagnostic->source == SOURCE_LINKER;
}

static bool follows_from(const MatchedLine *line, const MatchedLine *other)
{
    const Diagnostic *effect = line->diagnostic;
    const Diagnostic *cause = other->diagnostic;
    if ((diagnostic_is_of_runtime(effect) && is_of_building(cause)) ||
        (is_of_building(effect) && diagnostic_is_of_runtime(cause)))
        return false;
    int lead = rank(cause) - rank(effect);
    bool comes_first = other->number < line->number;
    if (effect->means == MEANS_SYMPTOM)
        return lead > 0 || (lead == 0 && cause != effect && comes_first);
    /* One crash has many lines, of which the first says most. */
    if (effect->means == MEANS_CRASH)
        return cause->means == MEANS_CRASH && cause != effect && comes_first;
    guint64 distance = comes_first ? line->number - other->number : other->number - line->number;
    /* A runtime may spread one error over several lines, of which only one has the reason. */
    if (cause == effect && effect->source == SOURCE_RUNTIME)
        return line->advice == effect && other->advice != cause && distance <= SAME_MESSAGE_LINES;
    return effect->means == MEANS_ERROR && effect->source >= SOURCE_RUNTIME && lead > 0 &&
           distance <= CLOSE_LINES && (cause->means != MEANS_SYMPTOM || comes_first);
}

/* A warning is reported only if the same tool fails after it, or just before. */
static bool bears_out(const MatchedLine *line, const MatchedLine *warning)
{
    return warning->diagnostic->means == MEANS_WARNING &&
           diagnostic_weight(line->diagnostic) != WEIGHT_WARNING &&
           line->diagnostic->source == warning->diagnostic->source;
}

static Failure *failure_for(Causes *causes, const MatchedLine *line)
{
    FOR_EACH (Failure, failure, causes->failures)
        if (failure->advice == line->advice)
            return failure;
    Failure *failure = ARENA_NEW(causes->arena, Failure);
    *failure = (Failure){.diagnostic = line->diagnostic, .advice = line->advice};
    list_add(causes->failures, failure);
    return failure;
}

static void settle_oldest(Causes *causes)
{
    g_autofree MatchedLine *line = g_queue_pop_head(&causes->recent);
    if (line->is_reported)
        failure_add_line(causes->arena, failure_for(causes, line), line->number, line->text,
                         line->is_note);
}

/* Takes LINE over. */
static void weigh(Causes *causes, MatchedLine *line)
{
    while (causes->recent.head &&
           (line->number - ((MatchedLine *)causes->recent.head->data)->number > NEAR_LINES ||
            causes->recent.length > NEAR_LINES))
        settle_oldest(causes);
    for (const GList *link = causes->recent.tail; link; link = link->prev) {
        MatchedLine *earlier = link->data;
        /* That line was already compared with all before it. */
        if (earlier->advice == line->advice && earlier->is_reported &&
            line->diagnostic->means != MEANS_ERROR)
            break;
        if (follows_from(line, earlier))
            line->is_reported = false;
        if (follows_from(earlier, line))
            earlier->is_reported = false;
        if (bears_out(line, earlier)) {
            earlier->is_reported = true;
            line->is_reported &= line->diagnostic->means != MEANS_SYMPTOM ||
                                 line->number - earlier->number > CLOSE_LINES;
        }
        if (bears_out(earlier, line) && line->number - earlier->number <= CLOSE_LINES)
            line->is_reported = true;
    }
    g_queue_push_tail(&causes->recent, line);
}

static void mark_probe(Causes *causes, ProbeMark mark)
{
    while (mark == PROBE_WAS_FATAL && causes->probed.head)
        weigh(causes, g_queue_pop_head(&causes->probed));
    if (mark == PROBE_BEGINS)
        g_queue_clear_full(&causes->probed, g_free);
    causes->in_probe = mark == PROBE_BEGINS;
}

static MatchedLine *line_new(const Diagnostic *diagnostic, const Diagnostic *advice, guint64 number,
                             const char *text)
{
    size_t length = strnlen(text, LINE_KEPT);
    while (length > 0 && ((guchar)text[length] & 0xc0) == 0x80)
        length--;
    MatchedLine *line = g_malloc0(sizeof *line + length + 1);
    *line = (MatchedLine){diagnostic, advice, number,
                          .is_reported = diagnostic->means != MEANS_WARNING};
    memcpy(line->text, text, length);
    return line;
}

void causes_add_sign(Causes *causes, guint64 number, const char *line)
{
    if (!causes->in_probe)
        failure_add_line(causes->arena, &causes->cascade, number, line, false);
}

static void add_note(Causes *causes, guint64 number, const char *text)
{
    const MatchedLine *last = g_queue_peek_tail(&causes->recent);
    if (!last || last->number + 1 != number || !strstr(last->text, "offcheck-device: "))
        return;
    MatchedLine *note = line_new(last->diagnostic, last->advice, number, text);
    note->is_reported = last->is_reported;
    note->is_note = true;
    g_queue_push_tail(&causes->recent, note);
}

void causes_add(Causes *causes, const Diagnostic *diagnostic, const Diagnostic *advice,
                guint64 number, const char *line)
{
    if (diagnostic->probe != PROBE_UNTOUCHED)
        mark_probe(causes, diagnostic->probe);
    if (diagnostic->means == MEANS_CASCADE)
        causes_add_sign(causes, number, line);
    if (diagnostic->means == MEANS_NOTE)
        add_note(causes, number, line);
    if (!diagnostic_bears_on_verdicts(diagnostic))
        return;
    if (!causes->in_probe)
        weigh(causes, line_new(diagnostic, advice, number, line));
    else if (causes->probed.length < PROBE_LINES_KEPT)
        g_queue_push_tail(&causes->probed, line_new(diagnostic, advice, number, line));
}

bool causes_has_near(const Causes *causes, guint64 number)
{
    for (const GList *link = causes->recent.tail; link; link = link->prev) {
        const MatchedLine *line = link->data;
        if (line->is_reported)
            return number - line->number <= NEAR_LINES;
    }
    return false;
}

/* Lower for a failure that says more. A compiler's or linker's error is never put back, since
 * the later ones may follow from it. */
static int vagueness(const Failure *failure)
{
    const Diagnostic *diagnostic = failure->diagnostic;
    if (diagnostic->means == MEANS_FINDING)
        return 0;
    if (is_of_building(diagnostic))
        return 1;
    if (diagnostic->means == MEANS_SYMPTOM && failure->advice == diagnostic)
        return 3;
    return failure_is_vague(diagnostic, failure->advice) ? 2 : 1;
}

static int by_vagueness(const void *left, const void *right)
{
    return vagueness(*(const Failure *const *)left) - vagueness(*(const Failure *const *)right);
}

void causes_finish(Causes *causes)
{
    while (causes->recent.head)
        settle_oldest(causes);
    g_queue_clear_full(&causes->probed, g_free);
    g_ptr_array_sort(causes->failures, by_vagueness);
}
