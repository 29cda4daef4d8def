#include "base/literals.h"

#include <stdbool.h>
#include <string.h>

#include "base/list.h"

/* Flags, verbs and escapes that change what the characters after them mean. */
#define IN_DOUBT "\\(\\?[a-zA-OQ-Z^#-]|\\(\\*(?!LIMIT_)|\\\\[QcxogkpPN0-9]"

/* Each takes the position after the opening bracket, and returns that after the closing one. */
static const char *skip_class(const char *at)
{
    at += *at == '^';
    at += *at == ']';
    while (*at && *at != ']') {
        size_t name = g_str_has_prefix(at, "[:") ? strspn(at + 2, "^" G_CSET_a_2_z) : 0;
        bool is_named = name && g_str_has_prefix(at + 2 + name, ":]");
        at = is_named ? at + name + 4 : at + (*at == '\\' && at[1] ? 2 : 1);
    }
    return at + (*at == ']');
}

static const char *skip_group(const char *at)
{
    for (int depth = 1; *at && depth > 0;) {
        depth += (*at == '(') - (*at == ')');
        at = *at == '[' ? skip_class(at + 1) : at + (*at == '\\' && at[1] ? 2 : 1);
    }
    return at;
}

/* Reads one item. Sets PLAIN to its character, or to 0 if it stands for anything else. */
static const char *read_item(const char *at, char *plain)
{
    *plain = 0;
    if (*at == '(')
        return skip_group(at + 1);
    if (*at == '[')
        return skip_class(at + 1);
    if (*at == '{')
        return at + 1 + strspn(at + 1, "0123456789,}");
    bool is_escaped = *at == '\\' && at[1];
    at += is_escaped;
    if (is_escaped ? !g_ascii_isalnum(*at) : !strchr(".^$*+?\n", *at))
        *plain = *at;
    return at + 1;
}

/* Every match contains one of these. The longer the shortest, the better they filter. */
typedef struct {
    GPtrArray *texts;
    size_t shortest;
} LiteralSet;

static void keep_better(LiteralSet *best, LiteralSet other)
{
    g_autoptr(GPtrArray) worse = other.shortest > best->shortest ? best->texts : other.texts;
    if (worse != other.texts)
        *best = other;
}

static void end_run(LiteralSet *best, GString *run)
{
    if (run->len > best->shortest) {
        LiteralSet only = {strings_new(), run->len};
        strings_add(only.texts, run->str);
        keep_better(best, only);
    }
    g_string_truncate(run, 0);
}

/* Where the pattern inside the group at AT begins, or NULL if it is not one that consumes text. */
static const char *inside_group(const char *at)
{
    if (at[0] != '(' || at[1] == '*')
        return NULL;
    return at[1] != '?' ? at + 1 : at[2] == ':' ? at + 3 : NULL;
}

static LiteralSet read_alternatives(const char *at);

static const char *read_alternative(const char *at, LiteralSet *best)
{
    g_autoptr(GString) run = g_string_new("");
    while (*at && *at != '|' && *at != ')') {
        const char *inside = inside_group(at);
        char plain = 0;
        at = read_item(at, &plain);
        bool is_optional = *at && strchr("?*{", *at);
        if (plain && !is_optional)
            g_string_append_c(run, plain);
        else
            end_run(best, run);
        if (inside && !is_optional)
            keep_better(best, read_alternatives(inside));
    }
    end_run(best, run);
    return at;
}

static LiteralSet read_alternatives(const char *at)
{
    LiteralSet all = {strings_new(), G_MAXSIZE};
    for (;; at++) {
        LiteralSet one = {strings_new(), 0};
        at = read_alternative(at, &one);
        all.shortest = MIN(all.shortest, one.shortest);
        g_ptr_array_extend_and_steal(all.texts, one.texts);
        if (*at != '|')
            return all;
    }
}

GPtrArray *literals_required(const char *pattern)
{
    static GRegex *doubt;
    if (!doubt)
        doubt = g_regex_new(IN_DOUBT, G_REGEX_RAW, 0, NULL);
    if (g_regex_match(doubt, pattern, 0, NULL))
        return NULL;
    LiteralSet choice = read_alternatives(pattern);
    g_autoptr(GPtrArray) literals = choice.texts;
    return choice.shortest >= SHORTEST_LITERAL ? g_steal_pointer(&literals) : NULL;
}
