#include "catalog/host_output.h"

#include <math.h>
#include <string.h>

#include "base/capture.h"
#include "base/list.h"
#include "base/text.h"

bool host_output_parse_tolerance(const char *text, HostOutput *host)
{
    if (!text_matches("^[\\d.]+([eE][-+]?\\d+)?(,[\\d.]+([eE][-+]?\\d+)?)?\\z", text))
        return false;
    char *end = NULL;
    host->relative = g_ascii_strtod(text, &end);
    host->absolute = *end == ',' ? g_ascii_strtod(end + 1, &end) : 0;
    return !*end && host->relative < 1 && isfinite(host->absolute);
}

json_t *host_output_json(Strings lines, const char *tolerance, Strings ignored)
{
    return json_pack("{so so so}", "tolerance",
                     json_text(tolerance ? tolerance : HOST_OUTPUT_TOLERANCE), "ignore",
                     json_texts(ignored), "output", json_texts(lines));
}

typedef struct {
    const Word *tolerance;
    GPtrArray *ignored, *lines;
} HostMap;

json_t *host_output_read(Arena *arena, const YamlNode *node, GError **error)
{
    static const Field fields[] = {
        FIELD("tolerance", FIELD_WORD, HostMap, tolerance),
        FIELD("ignore", FIELD_PATTERNS, HostMap, ignored),
        FIELD("output", FIELD_NAMES, HostMap, lines),
        {0},
    };
    HostMap map = {0};
    if (!fields_read(arena, node, "'" HOST_OUTPUT_KEY "'", fields, &map, error))
        return NULL;
    const char *tolerance = map.tolerance ? map.tolerance->text : NULL;
    if (tolerance && !host_output_parse_tolerance(tolerance, &(HostOutput){0})) {
        fail_at(error, map.tolerance->at, "'%s' is not a tolerance, such as 1e-5 or \"1e-5,1e-12\"",
                tolerance);
        return NULL;
    }
    g_autoptr(GPtrArray) ignored = strings_new();
    FOR_EACH (const GRegex, pattern, map.ignored)
        strings_add(ignored, text_pattern_source(pattern));
    return host_output_json(words_texts(arena, map.lines), tolerance, strings_view(ignored));
}

const HostOutput *host_output_from_json(Arena *arena, const json_t *written)
{
    HostOutput *host = ARENA_NEW(arena, HostOutput);
    host->lines = json_get_texts(arena, written, "output");
    host->ignored = arena_list(arena);
    FOR_STRINGS (text, json_get_texts(arena, written, "ignore")) {
        const GRegex *pattern =
            arena_own(arena, text_pattern(text, NULL), (GDestroyNotify)g_regex_unref);
        if (!pattern)
            return NULL;
        list_add(host->ignored, pattern);
    }
    const char *tolerance = json_get_text(written, "tolerance");
    return tolerance && host_output_parse_tolerance(tolerance, host) ? host : NULL;
}

static char *replace(const char *pattern, const char *text, const char *replacement)
{
    g_autoptr(GRegex) compiled = text_pattern(pattern, NULL);
    char *replaced = g_regex_replace(compiled, text, -1, 0, replacement, 0, NULL);
    return replaced ? replaced : g_strdup(text);
}

static GPtrArray *keep_counted(Arena *arena, const HostOutput *host, Strings lines)
{
    GPtrArray *kept = arena_list(arena);
    FOR_STRINGS (line, lines) {
        g_autofree char *stripped = g_strstrip(g_strdup(line));
        bool counts = *stripped;
        FOR_EACH (const GRegex, pattern, host->ignored)
            counts &= !g_regex_match(pattern, stripped, 0, NULL);
        if (counts)
            list_add(kept, arena_text(arena, stripped));
    }
    return kept;
}

static GPtrArray *lines_of(Arena *arena, const HostOutput *host, const char *output)
{
    g_autofree char *untraced = runtime_trace_remove_modules(output);
    g_autofree char *own = replace(HOST_OUTPUT_NOISE, untraced, "");
    g_auto(GStrv) lines = g_strsplit(own, "\n", -1);
    return keep_counted(arena, host, (Strings)lines);
}

/* Each number is a word of its own, as in "x=1.5,". */
static GStrv words_of(const char *line)
{
    g_autofree char *spaced = replace(HOST_OUTPUT_NUMBER, line, " \\0 ");
    g_autofree char *plain = text_one_line(spaced);
    return g_strsplit(plain, " ", -1);
}

static double value_of(const char *word)
{
    g_autofree char *plain = g_strdelimit(g_strdup(word), "dD", 'e');
    return g_ascii_strtod(plain, NULL);
}

/* Two whole numbers are counts or indices, and get no tolerance. */
static bool is_like_word(const HostOutput *host, const char *seen, const char *expected)
{
    if (g_str_equal(seen, expected) || g_str_equal(expected, HOST_OUTPUT_VARIES))
        return true;
    if (!text_matches("^" HOST_OUTPUT_REAL "\\z", seen) ||
        !text_matches("^" HOST_OUTPUT_REAL "\\z", expected))
        return false;
    double left = value_of(seen);
    double right = value_of(expected);
    if (!strpbrk(seen, ".eEdD") && !strpbrk(expected, ".eEdD"))
        return left == 0 && right == 0;
    double gap = ABS(left - right);
    return isfinite(gap) &&
           (gap <= host->absolute || gap <= host->relative * MAX(ABS(left), ABS(right)));
}

/* EXPECTED with a mark for each word that SEEN lacks, or NULL if it lacks none. */
static char *mark_differences(const HostOutput *host, const char *seen, const char *expected)
{
    if (g_str_equal(seen, expected) || g_str_equal(expected, HOST_OUTPUT_VARIES))
        return NULL;
    g_auto(GStrv) left = words_of(seen);
    g_auto(GStrv) right = words_of(expected);
    if (g_strv_length(left) != g_strv_length(right))
        return g_strdup(HOST_OUTPUT_VARIES);
    bool differs = false;
    for (size_t i = 0; right[i]; i++) {
        if (is_like_word(host, left[i], right[i]))
            continue;
        differs = true;
        g_free(right[i]);
        right[i] = g_strdup(HOST_OUTPUT_VARIES);
    }
    return differs ? g_strjoinv(" ", right) : NULL;
}

Strings host_output_merge(Arena *arena, const HostOutput *host, const char *first,
                          const char *second, GError **error)
{
    GPtrArray *lines = lines_of(arena, host, first);
    const GPtrArray *again = lines_of(arena, host, second);
    if (strstr(first, CAPTURE_CUT) || strstr(second, CAPTURE_CUT)) {
        fail(error, "the program prints more than fits in a log, so its output cannot be compared; "
                    "make it print less");
        return NULL;
    }
    if (lines->len != again->len) {
        fail(error,
             "the program printed %u lines in one run and %u in the next; use --ignore-output to "
             "leave out the lines that vary",
             lines->len, again->len);
        return NULL;
    }
    for (guint i = 0; i < lines->len; i++) {
        char *marked = mark_differences(host, again->pdata[i], lines->pdata[i]);
        if (marked)
            lines->pdata[i] = arena_own(arena, marked, g_free);
    }
    return arena_strings(arena, lines);
}

Mismatch host_output_compare(Arena *arena, const HostOutput *host, const char *output)
{
    const GPtrArray *seen = lines_of(arena, host, output);
    const GPtrArray *expected = keep_counted(arena, host, host->lines);
    for (guint i = 0; i < MAX(seen->len, expected->len); i++) {
        Mismatch pair = {i < seen->len ? seen->pdata[i] : NULL,
                         i < expected->len ? expected->pdata[i] : NULL};
        if (!pair.seen || !pair.expected)
            return pair;
        g_autofree char *marked = mark_differences(host, pair.seen, pair.expected);
        if (marked)
            return pair;
    }
    return (Mismatch){0};
}

const char *mismatch_label(Arena *arena, Mismatch mismatch)
{
    const char *line = mismatch.seen ? mismatch.seen : mismatch.expected;
    g_autofree char *marked = line ? replace(HOST_OUTPUT_NUMBER, line, " # ") : NULL;
    return marked ? arena_own(arena, text_one_line(marked), g_free) : NULL;
}
