#include "triage/source_scan.h"

#include "base/list.h"
#include "base/text.h"
#include "catalog/catalog.h"

/* A file may start with a byte order mark. */
#define LINE_START "^(?:\\xef\\xbb\\xbf)?[ \\t]*"
#define DIRECTIVE LINE_START "(?:(?:#|!\\$)?[ \\t]*include(?:_next)?|#[ \\t]*embed)"
#define HEADER_ENDING "\\.(?:[hH]|hh|hpp|hxx|fh|inc|inl|ipp|def|tcc|cuh?|[sS])"

typedef enum { INCLUDE, LINE_MARKER, USE, DEFINITION, PATTERN_COUNT } Pattern;

/* clang-format off */
static const char *const patterns[PATTERN_COUNT] = {
    [INCLUDE] = ("(?i)(?|(?:" DIRECTIVE "|__has_include\\w*\\s*\\()[ \\t]*([\"'<][^\"'>\\r\\n]+)|"
                 LINE_START "#[ \\t]*define[^\"<\\n]*([\"<][^\">\\n]+" HEADER_ENDING ")[\">])"),
    [LINE_MARKER] = "^#(?:(?:line)? 1|line) \"([^<\"][^\"\\n]*)\"",
    [USE] = ("(?i)(?:" LINE_START "|;[ \\t]*)(?:!\\$[ \\t]+)?"
             "(?:use\\b(?:\\s*,\\s*non_intrinsic)?[\\s:&]*|submodule\\s*\\(\\s*)(\\w+(?::\\w+)?)"),
    [DEFINITION] = ("(?i)" LINE_START "(?|module[ \\t]+(\\w+)[ \\t\\r]*(?:[!;].*)?$|"
                    "submodule\\s*\\(\\s*(\\w+)[^)]*\\)\\s*(\\w+))"),
};
/* clang-format on */

/* What the groups hold at each match, with colons between them. Nothing is listed twice. */
static GPtrArray *find_all(Arena *arena, Pattern pattern, const char *text)
{
    static GRegex *compiled[PATTERN_COUNT];
    if (!compiled[pattern])
        compiled[pattern] = text_pattern(patterns[pattern], NULL);
    GPtrArray *found = arena_list(arena);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(compiled[pattern], text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) groups = g_match_info_fetch_all(match);
        g_autofree char *joined = g_strjoinv(":", groups + 1);
        g_autofree char *lower =
            pattern == USE || pattern == DEFINITION ? g_ascii_strdown(joined, -1) : NULL;
        const char *name = arena_text(arena, lower ? lower : joined);
        if (!g_ptr_array_find(found, name, NULL))
            list_add(found, name);
    }
    return found;
}

bool source_is_code(const char *path)
{
    return language_of_source(path) != LANGUAGE_NONE || text_matches(HEADER_ENDING "$", path);
}

bool source_is_include_line(const char *line)
{
    return text_matches("(?i)" DIRECTIVE "\\b|^\\s*#\\s*(line|\\d)", line);
}

GPtrArray *source_includes(Arena *arena, const char *text)
{
    return find_all(arena, INCLUDE, text);
}

bool source_includes_by_macro(const char *text)
{
    return text_matches("(?m)" LINE_START "#[ \\t]*include[ \\t]+\\w", text);
}

GPtrArray *source_preprocessed_files(Arena *arena, const char *text)
{
    return find_all(arena, LINE_MARKER, text);
}

GPtrArray *source_used_modules(Arena *arena, const char *text)
{
    return find_all(arena, USE, text);
}

GPtrArray *source_defined_modules(Arena *arena, const char *text)
{
    return find_all(arena, DEFINITION, text);
}
