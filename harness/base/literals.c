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
        const char *name_end = g_str_has_prefix(at, "[:") ? strstr(at, ":]") : NULL;
        at = name_end ? name_end + 2 : at + (*at == '\\' && at[1] ? 2 : 1);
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

static const char *read_alternative(const char *at, GString *longest)
{
    g_autoptr(GString) run = g_string_new("");
    while (*at && *at != '|') {
        char plain = 0;
        at = read_item(at, &plain);
        bool is_optional = *at && strchr("?*{", *at);
        if (plain && !is_optional)
            g_string_append_c(run, plain);
        else
            g_string_truncate(run, 0);
        if (run->len > longest->len)
            g_string_assign(longest, run->str);
    }
    return at;
}

GPtrArray *literals_required(const char *pattern)
{
    static GRegex *doubt;
    if (!doubt)
        doubt = g_regex_new(IN_DOUBT, G_REGEX_RAW, 0, NULL);
    if (g_regex_match(doubt, pattern, 0, NULL))
        return NULL;
    g_autoptr(GPtrArray) literals = strings_new();
    for (const char *at = pattern;; at++) {
        g_autoptr(GString) longest = g_string_new("");
        at = read_alternative(at, longest);
        if (longest->len < SHORTEST_LITERAL)
            return NULL;
        strings_add(literals, longest->str);
        if (!*at)
            return g_steal_pointer(&literals);
    }
}
