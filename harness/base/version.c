#include "base/version.h"

#include <string.h>

/* A version is packed into one number, most significant part first. */
enum { PARTS = 4, PART_BITS = 16, PART_MAX = (1 << PART_BITS) - 1 };

/* Reads the versions that TEXT stands for: "14" is 14.0.0.0 up to the last before 15.
 * Returns where it stopped, or NULL if TEXT does not begin with a number. */
static const char *read_span(const char *text, guint64 *first, guint64 *last)
{
    if (!text || !g_ascii_isdigit(*text))
        return NULL;
    *first = 0;
    for (int shift = (PARTS - 1) * PART_BITS;; shift -= PART_BITS) {
        char *end = NULL;
        guint64 part = g_ascii_strtoull(text, &end, 10);
        *first |= MIN(part, (guint64)PART_MAX - 1) << shift;
        *last = *first | ((G_GUINT64_CONSTANT(1) << shift) - 1);
        if (shift == 0 || end[0] != '.' || !g_ascii_isdigit(end[1]))
            return end;
        text = end + 1;
    }
}

static const char *narrow(const char *text, VersionRange *range)
{
    char relation = '=';
    if (*text == '<' || *text == '>')
        relation = *text++;
    size_t equals = MIN(strspn(text, "="), relation == '=' ? 2U : 1U);
    text += equals;

    guint64 first = 0;
    guint64 last = 0;
    text = read_span(text + strspn(text, " "), &first, &last);
    if (!text || (relation == '<' && !equals && first == 0))
        return NULL;
    if (relation != '<')
        range->lowest = MAX(range->lowest, relation == '>' && !equals ? last + 1 : first);
    if (relation != '>')
        range->highest = MIN(range->highest, relation == '<' && !equals ? first - 1 : last);
    return text + strspn(text, " ,");
}

bool version_range_parse(const char *text, VersionRange *range)
{
    *range = (VersionRange){text, 0, G_MAXUINT64};
    do
        text = narrow(text, range);
    while (text && *text);
    return text && range->lowest <= range->highest;
}

bool version_in_range(const char *version, const VersionRange *range)
{
    guint64 first = 0;
    guint64 last = 0;
    return !range->text ||
           (read_span(version, &first, &last) && first >= range->lowest && first <= range->highest);
}

bool version_ranges_overlap(const VersionRange *left, const VersionRange *right)
{
    return !left->text || !right->text ||
           (left->lowest <= right->highest && right->lowest <= left->highest);
}

bool version_is_newer(const char *left, const char *right)
{
    guint64 left_first = 0;
    guint64 right_first = 0;
    guint64 last = 0;
    return read_span(left, &left_first, &last) && read_span(right, &right_first, &last) &&
           left_first > right_first;
}
