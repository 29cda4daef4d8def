#include "triage/yamlout.h"

#include "base/json.h"
#include "base/list.h"

#define PLAIN "^(?!(?i:null)\\z)(?:[\\w./$]|-[\\w-])[\\w./$=+-]*\\z"

/* A JSON string is also a YAML one. */
const char *yamlout_text(Arena *arena, const char *text)
{
    if (g_regex_match_simple(PLAIN, text, G_REGEX_RAW, 0))
        return arena_text(arena, text);
    g_autoptr(json_t) value = json_text(text);
    return g_strchomp(arena_own(arena, json_line(value), g_free));
}

const char *yamlout_list(Arena *arena, const GPtrArray *texts)
{
    GPtrArray *items = arena_list(arena);
    FOR_EACH (const char, text, texts)
        list_add(items, yamlout_text(arena, text));
    g_autofree char *joined = strings_join(items, ", ");
    return arena_printf(arena, "[%s]", joined);
}

char *yamlout_literal(const char *text)
{
    g_autoptr(GRegex) live = g_regex_new("\\$(?![A-Z])", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(live, text, -1, 0, "$$", 0, NULL);
}
