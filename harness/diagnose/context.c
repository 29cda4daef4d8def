#include "diagnose/context.h"

#include <string.h>

#include "base/list.h"
#include "base/text.h"

/* After many searches, as in a log that is all errors, a result is reused for the next lines. */
enum { LINES_BEFORE = 40, LINES_AFTER = 12, EXACT_SEARCHES = 2000, LINES_SERVED = 2000 };
enum { LINE_LOOKED_AT = 2000 };

/* A source file before its line number, as each compiler writes it, and Cray's routine too. */
static const char location_pattern[] =
    "(?<![^\\s(\"])[^\\s(\":]++(?=:\\s?\\d|\\(\\d|\", line |\":\\d)|\\S+, File = \\S+|File = \\S+";

Context context_new(Arena *arena, const GPtrArray *known)
{
    g_autoptr(GRegex) interpreted = text_pattern(location_pattern, NULL);
    GRegex *location = text_pattern_optimised(interpreted);
    return (Context){.known = known,
                     .location = arena_own(arena, location, (GDestroyNotify)g_regex_unref),
                     .answers = arena_table(arena)};
}

void context_move(Context *context, const char *start, guint64 number)
{
    context->start = start;
    if (context->searches > EXACT_SEARCHES && number - context->asked_at < LINES_SERVED)
        return;
    context->asked_at = number;
    g_hash_table_remove_all(context->answers);
}

/* Each takes a line's start, and returns another's or NULL. */
static const char *line_before(const LogPart *part, const char *line)
{
    if (!line || line == part->first)
        return NULL;
    const char *newline = memrchr(part->first, '\n', (size_t)(line - 1 - part->first));
    return newline ? newline + 1 : part->first;
}

static const char *line_after(const LogPart *part, const char *line)
{
    const char *newline = line ? memchr(line, '\n', (size_t)(part->last - line)) : NULL;
    return newline ? newline + 1 : NULL;
}

static size_t line_length(const LogPart *part, const char *line)
{
    size_t most = MIN((size_t)(part->last - line), LINE_LOOKED_AT);
    const char *newline = memchr(line, '\n', most);
    return newline ? (size_t)(newline - line) : most;
}

static const Diagnostic *find_in_line(const LogPart *part, const char *line,
                                      const GPtrArray *wanted)
{
    FOR_EACH (const Diagnostic, one, wanted)
        if (line && diagnostic_matches(one, line, (gssize)line_length(part, line), NULL))
            return one;
    return NULL;
}

/* A command comes before its errors, and the next command may follow them at once. So the lines
 * after count only if none before matches. */
static const Diagnostic *find_nearest(const Context *context, const GPtrArray *wanted, guint reach)
{
    const LogPart *part = context->part;
    const Diagnostic *found = NULL;
    const char *line = context->start;
    for (guint i = 0; !found && line && i <= reach; i++, line = line_before(part, line))
        found = find_in_line(part, line, wanted);
    line = line_after(part, context->start);
    for (guint i = 0; !found && i < MIN(reach, LINES_AFTER); i++, line = line_after(part, line))
        found = find_in_line(part, line, wanted);
    return found;
}

bool context_shows(Context *context, const char *name)
{
    if (g_hash_table_contains(context->answers, name))
        return g_hash_table_lookup(context->answers, name) != NULL;
    const Diagnostic *asked = diagnostics_find(context->known, name);
    if (!asked)
        return false;
    g_autoptr(GPtrArray) group = g_ptr_array_new();
    FOR_EACH (const Diagnostic, one, context->known)
        if (one == asked || (asked->group && g_strcmp0(one->group, asked->group) == 0))
            list_add(group, one);
    const Diagnostic *nearest =
        find_nearest(context, group, asked->within ? asked->within : LINES_BEFORE);
    FOR_EACH (Diagnostic, one, group)
        g_hash_table_insert(context->answers, (char *)one->id, one == nearest ? one : NULL);
    context->searches++;
    return nearest == asked;
}

static bool shows_all(Context *context, const GPtrArray *names)
{
    FOR_EACH (const Word, name, names)
        if (!context_shows(context, name->text))
            return false;
    return true;
}

const Diagnostic *context_advice(Context *context, const Diagnostic *diagnostic, const char *line)
{
    /* A file called atomic.c says nothing of the error in it. */
    g_autofree char *message =
        diagnostic->source == SOURCE_COMPILER && diagnostic->variants->len > 0
            ? g_regex_replace_literal(context->location, line, -1, 0, "", 0, NULL)
            : NULL;
    line = message ? message : line;
    FOR_EACH (const Diagnostic, variant, diagnostic->variants)
        if (diagnostic_variant_fits(variant, line) && shows_all(context, variant->context))
            return variant;
    return diagnostic;
}

char *context_next_line(const Context *context)
{
    const char *line = line_after(context->part, context->start);
    for (int i = 0; line && i < LINES_AFTER; i++, line = line_after(context->part, line)) {
        g_autofree char *text = text_clean(line, line_length(context->part, line));
        if (text[strspn(text, " \t\n")])
            return g_strchomp(g_steal_pointer(&text));
    }
    return NULL;
}

char *context_earlier_line(const Context *context, const Diagnostic *wanted, guint reach,
                           guint *distance)
{
    const char *line = line_before(context->part, context->start);
    for (guint i = 1; line && i <= reach; i++, line = line_before(context->part, line)) {
        g_autofree char *text = text_clean(line, line_length(context->part, line));
        *distance = i;
        if (diagnostic_matches(wanted, text, -1, NULL))
            return g_strchomp(g_steal_pointer(&text));
    }
    return NULL;
}
