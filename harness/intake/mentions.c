#include "intake/mentions.h"

#include <string.h>

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "triage/source_scan.h"

/* A path starts where no longer name or expression goes on, or behind an option such as -o. */
#define PATH_START "(?:(?<![\\w./~$})\\]*+%\\x80-\\xff-])|(?<=^-[a-zA-Z]|\\s-[a-zA-Z]))"
#define PATH PATH_START "(?:/|(?:[\\w.+-]++/)*?\\.\\.(?![\\w.]))[^\\s\"'`:;,|&<>()\\\\]*"

enum { LONGEST_LINE = 4096 };

/* The path at START, which ends at END unless the disk shows that it goes on past a space. */
static const char *whole_path(Arena *arena, const char *start, const char *end)
{
    size_t length = (size_t)(end - start);
    for (const char *at = end; *at == ' ' && at - start < PATH_MAX;) {
        at += 1 + strcspn(at + 1, " \"'\r\n\\");
        g_autofree char *longer = g_strndup(start, (gsize)(at - start));
        g_autofree char *parent = g_path_get_dirname(longer);
        if (files_exist(longer) || (strlen(parent) > length && files_is_folder(parent)))
            length = strlen(longer);
    }
    return arena_printf(arena, "%.*s", (int)length, start);
}

/* Whether PATH, which stands at START in TEXT, is one, and not a division, a tag or prose. */
static bool is_meant(const char *text, const char *start, const char *path, TextKind kind)
{
    const char *line = start;
    while (line > text && line[-1] != '\n' && start - line < LONGEST_LINE)
        line--;
    g_autofree char *before = g_strndup(line, (gsize)(start - line));
    if (kind == TEXT_SOURCE && (!strpbrk(before, "\"'") || source_is_include_line(before)))
        return false;
    bool stands_alone = kind == TEXT_WORD || text_matches("([\"']|[=:]\\s*)$", before);
    if (!strchr(path + 1, '/') && !stands_alone && !(*path == '/' && line == start))
        return false;
    if (*path != '/')
        return true;
    const char *name = path + strspn(path, "/");
    g_autofree char *first = g_strdup_printf("/%.*s", (int)strcspn(name, "/"), name);
    /* A GPU node may have a /scratch that this machine lacks. */
    bool names_a_file = kind == TEXT_WORD && text_matches("[^/]/[^/]+\\.\\w+$", path);
    return *name && *name != '.' && (names_a_file || files_exist(first));
}

const char *mentions_replace(Arena *arena, const char *text, TextKind kind, PathReplacer replace,
                             void *context)
{
    g_autoptr(GRegex) pattern = text_pattern(PATH, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GString) result = g_string_new("");
    const char *rest = text;
    for (g_regex_match(pattern, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start = 0;
        int end = 0;
        g_match_info_fetch_pos(match, 0, &start, &end);
        g_autofree char *first_word = g_match_info_fetch(match, 0);
        if (text + start < rest || !is_meant(text, text + start, first_word, kind))
            continue;
        const char *path = whole_path(arena, text + start, text + end);
        g_string_append_len(result, rest, text + start - rest);
        g_string_append(result, replace(context, path));
        rest = text + start + strlen(path);
    }
    return rest == text ? text : arena_printf(arena, "%s%s", result->str, rest);
}

GRegex *mentions_folders_pattern(Strings folders)
{
    g_autoptr(GPtrArray) names = strings_new();
    FOR_STRINGS (folder, folders)
        g_ptr_array_add(names, g_regex_escape_string(folder, -1));
    g_autofree char *any = strings_join(names, "|");
    g_autofree char *whole = g_strdup_printf("(?:(?<![\\w./-])|(?<=-\\w))(?:%s)(?![\\w.-])", any);
    return text_pattern(whole, NULL);
}

bool mentions_variable(const char *bytes, size_t length, const char *name)
{
    size_t size = strlen(name);
    const char *end = bytes + length;
    for (const char *at = bytes; (at = memmem(at, (size_t)(end - at), name, size)); at += size)
        if (at > bytes && strchr("\"'${", at[-1]) &&
            (at + size == end || !text_is_word_character(at[size])))
            return true;
    return g_str_equal(name, "HOME") && text_matches("(^|[\\s=>\"'])~/", bytes);
}
