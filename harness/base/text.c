#include "base/text.h"

#include <string.h>

#include "base/list.h"

enum { ESCAPE = 0x1b, READABLE_WIDTH = 300, NAMES_LISTED = 24 };

#define MATCH_LIMIT "(*LIMIT_MATCH=1000000)"

/* Skips colours (CSI) and hyperlinks (OSC), which both GCC and clang print. AT follows the ESC. */
static const char *skip_escape(const char *at, const char *end)
{
    if (at < end && *at == '[') {
        for (at++; at < end && *at >= 0x20 && *at < 0x40;)
            at++;
        return at < end && *at >= 0x40 && *at < 0x7f ? at + 1 : at;
    }
    if (at < end && *at == ']') {
        while (at < end && *at != '\a' && *at != ESCAPE && *at != '\n')
            at++;
        return at;
    }
    return at < end && *at == '\\' ? at + 1 : at;
}

size_t text_strip_escapes(char *bytes, size_t length)
{
    const char *end = bytes + length;
    char *kept = memchr(bytes, ESCAPE, length);
    for (const char *at = kept; at && at < end;) {
        at = skip_escape(at + 1, end);
        const char *next = memchr(at, ESCAPE, (size_t)(end - at));
        size_t plain = (size_t)((next ? next : end) - at);
        kept = (char *)memmove(kept, at, plain) + plain;
        at = next;
    }
    return kept ? (size_t)(kept - bytes) : length;
}

static bool is_printable(gunichar character)
{
    return character == '\n' || character == '\t' ||
           (!g_unichar_iscntrl(character) && character != 0xfffe && character != 0xffff);
}

char *text_clean(const char *bytes, size_t length)
{
    size_t plain = 0;
    while (plain < length && (g_ascii_isprint(bytes[plain]) || bytes[plain] == '\n'))
        plain++;
    if (plain == length)
        return g_strndup(length ? bytes : "", length);

    g_autofree char *valid = g_utf8_make_valid(length ? bytes : "", (gssize)length);
    const char *end = valid + strlen(valid);
    GString *clean = g_string_sized_new(length);
    for (const char *at = valid; at < end;) {
        gunichar character = g_utf8_get_char(at);
        at = g_utf8_next_char(at);
        if (character == ESCAPE)
            at = skip_escape(at, end);
        else if (character == '\r' && *at != '\n' && *at != '\r')
            g_string_append_c(clean, '\n');
        else if (is_printable(character))
            g_string_append_unichar(clean, character);
    }
    return g_string_free(clean, FALSE);
}

char *text_last_lines(const char *text, guint count)
{
    GString *last = g_string_new("");
    for (size_t end = strlen(text); end > 0 && count > 0;) {
        const char *newline = memrchr(text, '\n', end);
        size_t start = newline ? (size_t)(newline - text) + 1 : 0;
        g_autofree char *whole = g_strndup(text + start, end - start);
        g_autofree char *line = text_shorten(g_strchomp(whole), READABLE_WIDTH);
        end = start ? start - 1 : 0;
        if (!*line)
            continue;
        g_string_prepend(g_string_prepend(last, last->len ? "\n" : ""), line);
        count--;
    }
    return g_string_free(last, FALSE);
}

char *text_one_line(const char *text)
{
    GString *line = g_string_new("");
    for (const char *at = text; *at; at++) {
        if (!g_ascii_isspace(*at))
            g_string_append_c(line, *at);
        else if (line->len && line->str[line->len - 1] != ' ')
            g_string_append_c(line, ' ');
    }
    return g_strchomp(g_string_free(line, FALSE));
}

char *text_for_markdown(const char *text)
{
    g_autofree char *clean = text_clean(text, strlen(text));
    g_autofree char *line = text_one_line(clean);
    GString *escaped = g_string_new("");
    for (const char *at = line; *at; at++) {
        if (*at == '<' || *at == '>' || *at == '&')
            g_string_append(escaped, *at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;");
        else if (strchr("\\`*_[]|~$#@", *at))
            g_string_append_c(g_string_append_c(escaped, '\\'), *at);
        else
            g_string_append_c(escaped, *at);
    }
    return g_string_free(escaped, FALSE);
}

char *text_line_around(const char *bytes, size_t length, size_t start, size_t end)
{
    const char *before = memrchr(bytes, '\n', start);
    const char *after = memchr(bytes + end, '\n', length - end);
    const char *first = before ? before + 1 : bytes;
    return text_clean(first, (size_t)((after ? after : bytes + length) - first));
}

char *text_shorten(const char *text, long width)
{
    if (g_utf8_strlen(text, -1) <= width)
        return g_strdup(text);
    g_autofree char *head = g_utf8_substring(text, 0, MAX(width - 3, 0));
    return g_strconcat(head, "...", NULL);
}

static size_t edit_distance(const char *from, const char *to)
{
    size_t width = strlen(to) + 1;
    g_autofree size_t *row = g_malloc0_n(width, sizeof *row);
    for (size_t column = 0; column < width; column++)
        row[column] = column;
    for (const char *at = from; *at; at++) {
        size_t diagonal = row[0]++;
        for (size_t column = 1; column < width; column++) {
            size_t replaced = diagonal + (*at != to[column - 1]);
            diagonal = row[column];
            row[column] = MIN(replaced, MIN(row[column], row[column - 1]) + 1);
        }
    }
    return row[width - 1];
}

/* The NAMES that begin with START, as 'a' or 'b'. NULL if there are none, or too many to help. */
static char *quote_completions(const char *start, const GPtrArray *names)
{
    enum { MOST_COMPLETIONS = 4 };
    g_autoptr(GPtrArray) quoted = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH (const char, name, names)
        if (*start && g_str_has_prefix(name, start))
            g_ptr_array_add(quoted, g_strdup_printf("'%s'", name));
    return quoted->len > 0 && quoted->len <= MOST_COMPLETIONS ? strings_join(quoted, " or ") : NULL;
}

char *text_suggest(const char *mistyped, const GPtrArray *names)
{
    const char *nearest = NULL;
    size_t least = strlen(mistyped) / 2 + 2;
    FOR_EACH (const char, name, names) {
        size_t distance = edit_distance(mistyped, name);
        if (distance < least) {
            least = distance;
            nearest = name;
        }
    }
    /* A name that is one letter away is likelier than one that was cut short. */
    g_autofree char *completions = least > 1 ? quote_completions(mistyped, names) : NULL;
    if (completions)
        return g_strdup_printf("; did you mean %s?", completions);
    if (nearest)
        return g_strdup_printf("; did you mean '%s'?", nearest);
    if (names->len == 0 || names->len > NAMES_LISTED)
        return g_strdup("");
    g_autofree char *all = strings_join(names, ", ");
    return g_strdup_printf("; the choices are %s", all);
}

char *text_quote(const char *word)
{
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=,.:/@%";
    return *word && !word[strspn(word, plain)] ? g_strdup(word) : g_shell_quote(word);
}

char *text_command(Strings argv)
{
    g_autoptr(GPtrArray) quoted = g_ptr_array_new_with_free_func(g_free);
    FOR_STRINGS (word, argv)
        g_ptr_array_add(quoted, text_quote(word));
    return strings_join(quoted, " ");
}

const char *text_plural(guint count)
{
    return count == 1 ? "" : "s";
}

/* Without ANYCRLF, the byte 0x85 inside a UTF-8 letter ends a line. */
#define PATTERN_FLAGS (G_REGEX_RAW | G_REGEX_NEWLINE_ANYCRLF | G_REGEX_MULTILINE)

GRegex *text_pattern(const char *pattern, GError **error)
{
    g_autofree char *bounded = g_strconcat(MATCH_LIMIT, pattern, NULL);
    GRegex *compiled = g_regex_new(bounded, PATTERN_FLAGS, 0, NULL);
    if (compiled)
        return compiled;

    /* First without our prefix, so that an error shows the user's own text and offset. */
    g_autoptr(GRegex) bare = g_regex_new(pattern, PATTERN_FLAGS, 0, error);
    return bare ? g_regex_new(bounded, PATTERN_FLAGS, 0, error) : NULL;
}

GRegex *text_pattern_optimised(const GRegex *pattern)
{
    return g_regex_new(g_regex_get_pattern(pattern), PATTERN_FLAGS | G_REGEX_OPTIMIZE, 0, NULL);
}

char *text_extract(const GRegex *pattern, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, text, 0, &match))
        return NULL;
    return g_match_info_fetch(match, g_regex_get_capture_count(pattern) > 0);
}

const char *text_pattern_source(const GRegex *pattern)
{
    return g_regex_get_pattern(pattern) + strlen(MATCH_LIMIT);
}

bool text_is_word_character(char character)
{
    return g_ascii_isalnum(character) || character == '_';
}

bool text_matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}
