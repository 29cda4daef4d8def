#include "report/excerpt.h"

#include <string.h>

#include "base/list.h"
#include "base/text.h"
#include "catalog/witness.h"
#include "judge/quotation.h"

enum {
    CONTEXT = 2,         /* lines on each side of a marked one */
    WIDTH = 300,         /* of a line */
    MARKED_WIDTH = 4000, /* what matters may stand far along it */
    KEY_BYTES = 200,     /* a match holds only the start of a long line */
};

/* A CASCADE only says that something failed, so it is marked only where nothing says more. */
typedef enum { PLAIN, CASCADE, READS_LIKE_ERROR, MATCHED, LEADING } Salience;

typedef struct {
    const char *text;
    Salience salience;
    bool is_kept;
} Line;

static bool reads_like_error(const char *line)
{
    static GRegex *pattern;
    if (!pattern)
        pattern = text_pattern(
            "(?i)(?<![\\w-])(?:error|fatal) *:|" WITNESS_MARK "(?:wrong result|device=0)", NULL);
    return g_regex_match(pattern, line, 0, NULL);
}

static char *key_of(const char *line)
{
    return g_strchomp(g_strndup(line + strspn(line, " \t"), KEY_BYTES));
}

/* Returns the least salience that is marked. */
static Salience weigh(GArray *lines, const GPtrArray *matches, const DiagnosticMatch *leading)
{
    g_autoptr(GHashTable) matched = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (DiagnosticMatch, match, matches)
        g_hash_table_insert(matched, key_of(match->line), match);
    g_autofree char *leading_key = leading ? key_of(leading->line) : NULL;
    Salience least = CASCADE;
    for (guint i = 0; i < lines->len; i++) {
        Line *line = &g_array_index(lines, Line, i);
        g_autofree char *key = key_of(line->text);
        const DiagnosticMatch *match = g_hash_table_lookup(matched, key);
        if (!match)
            line->salience = reads_like_error(line->text) ? READS_LIKE_ERROR : PLAIN;
        else if (g_strcmp0(key, leading_key) == 0)
            line->salience = LEADING;
        else
            line->salience = match->diagnostic->means == MEANS_CASCADE ? CASCADE : MATCHED;
        least = line->salience > CASCADE ? READS_LIKE_ERROR : least;
    }
    return least;
}

/* Returns how many of the lines from FIRST up to END were not yet kept. */
static guint keep(GArray *lines, guint first, guint end)
{
    guint added = 0;
    for (guint i = first; i < MIN(end, lines->len); i++) {
        added += !g_array_index(lines, Line, i).is_kept;
        g_array_index(lines, Line, i).is_kept = true;
    }
    return added;
}

/* Up to half for the marked lines, the most salient first; of the rest, most for the end. */
static void choose(GArray *lines, guint most)
{
    guint kept = 0;
    for (Salience salience = LEADING; salience > PLAIN; salience--)
        for (guint i = 0; i < lines->len && kept < most / 2; i++)
            if (g_array_index(lines, Line, i).salience == salience)
                kept += keep(lines, i - MIN(i, CONTEXT), i + CONTEXT + 1);
    kept += keep(lines, 0, most / 8);
    for (guint i = lines->len; i > 0 && kept < most; i--)
        kept += keep(lines, i - 1, i);
}

static GArray *split_lines(char *text)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(Line));
    for (char *rest = g_strchomp(text), *piece; (piece = strsep(&rest, "\n"));) {
        Line line = {.text = piece};
        g_array_append_val(lines, line);
    }
    return lines;
}

Excerpt excerpt_make(Arena *arena, const char *output, const GPtrArray *matches,
                     const DiagnosticMatch *leading, guint most)
{
    g_autofree char *copy = quotation_fold_repeats(output);
    bool is_folded = !g_str_equal(copy, output);
    g_autoptr(GArray) lines = split_lines(copy);
    Salience least = matches ? weigh(lines, matches, leading) : CASCADE;
    choose(lines, most);

    Excerpt excerpt = {.marks = arena_own(arena, g_array_new(FALSE, FALSE, sizeof(guint)),
                                          (GDestroyNotify)g_array_unref),
                       .is_cut = is_folded};
    g_autoptr(GPtrArray) shown = g_ptr_array_new_with_free_func(g_free);
    for (guint first = 0, end = 1; first < lines->len; first = end++) {
        const Line *line = &g_array_index(lines, Line, first);
        while (!line->is_kept && end < lines->len && !g_array_index(lines, Line, end).is_kept)
            end++;
        if (line->is_kept && line->salience >= least)
            g_array_append_val(excerpt.marks, shown->len);
        char *text = line->is_kept ? text_shorten(line->text, line->salience ? MARKED_WIDTH : WIDTH)
                                   : g_strdup_printf("[%u line%s left out]", end - first,
                                                     text_plural(end - first));
        excerpt.is_cut |= !g_str_equal(text, line->text);
        g_ptr_array_add(shown, text);
    }
    excerpt.text = arena_own(arena, strings_join(shown, "\n"), g_free);
    return excerpt;
}

char *excerpt_error_line(const char *output)
{
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    FOR_STRINGS (line, lines)
        if (reads_like_error(line))
            return text_shorten(line, WIDTH);
    return NULL;
}
