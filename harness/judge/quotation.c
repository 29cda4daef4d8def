#include "judge/quotation.h"

#include <string.h>

#include "base/text.h"
#include "catalog/witness.h"

/* An MPI launcher's notice is about this long. */
enum { LONGEST_BLOCK = 12 };

/* How many times the SIZE lines at the start of LINES stand in a row, among COUNT lines. */
static guint count_repeats(char *const *lines, guint count, guint size)
{
    guint same = 0;
    while (same + size < count && g_str_equal(lines[same], lines[same + size]))
        same++;
    return same / size + 1;
}

/* Blank lines say nothing, and each witness is about another kernel. */
static bool has_message(char *const *lines, guint size)
{
    for (guint i = 0; i < size; i++)
        if (lines[i][strspn(lines[i], " \t")] && !strstr(lines[i], WITNESS_MARK "device="))
            return true;
    return false;
}

char *quotation_fold_repeats(const char *text)
{
    /* The last piece is what follows the last newline. */
    g_autofree char *copy = g_strdup(text);
    g_autoptr(GPtrArray) pieces = g_ptr_array_new();
    for (char *rest = copy, *piece; (piece = strsep(&rest, "\n"));)
        g_ptr_array_add(pieces, piece);
    bool ends_line = g_str_has_suffix(text, "\n");
    guint count = pieces->len - ends_line;

    GString *folded = g_string_new("");
    for (guint first = 0; first < count;) {
        char *const *lines = (char *const *)pieces->pdata + first;
        guint size = 1;
        guint repeats = 1;
        for (guint tried = 1; tried <= LONGEST_BLOCK && first + 2 * tried <= count; tried++) {
            guint found =
                has_message(lines, tried) ? count_repeats(lines, count - first, tried) : 1;
            if (found > 1 && found * tried > repeats * size) {
                size = tried;
                repeats = found;
            }
        }
        for (guint i = 0; i < size; i++)
            g_string_append_c(g_string_append(folded, lines[i]), '\n');
        if (repeats > 1 && size == 1)
            g_string_append_printf(folded, "[the line above was printed %u times]\n", repeats);
        else if (repeats > 1)
            g_string_append_printf(folded, "[the %u lines above were printed %u times]\n", size,
                                   repeats);
        first += size * repeats;
    }
    return g_string_free(g_string_truncate(folded, folded->len - !ends_line), FALSE);
}

const char *quotation_shorten_paths(Arena *arena, const char *text, const char *case_name)
{
    if (!text || !strstr(text, "/cases/"))
        return text;
    /* Steps reach the copy by "../../cases/", which a tool may put after the step's folder. */
    g_autofree char *name = g_regex_escape_string(case_name, -1);
    g_autofree char *source = g_strdup_printf("(?<![^\\s'\"`(\\[])(?:\\.{0,2}/[^\\s:'\"]*?/)?"
                                              "\\.\\./\\.\\./cases/(?:%s/|(?=support/))(?=\\w)",
                                              name);
    g_autoptr(GRegex) pattern = text_pattern(source, NULL);
    char *shortened = pattern ? g_regex_replace_literal(pattern, text, -1, 0, "", 0, NULL) : NULL;
    return shortened ? arena_own(arena, shortened, g_free) : text;
}
