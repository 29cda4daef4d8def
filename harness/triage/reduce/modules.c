#include "triage/reduce/modules.h"

#include <string.h>

#include "base/list.h"
#include "base/text.h"
#include "triage/reduce/sources.h"

/* The groups are its name, its declarations and its procedures. */
#define LONE_MODULE                                                                                \
    "(?i)\\A\\s*module[ \\t]+(\\w+)[ \\t]*\\n((?:.*\\n)*?)(?:[ \\t]*contains[ "                    \
    "\\t]*\\n((?:.*\\n)*?))?"                                                                      \
    "[ \\t]*end[ \\t]*module.*\\s*\\z"
#define USE "(?i)^[ \\t]*use\\b[ \\t:]*"
#define REST "(?:.*&[ \\t]*\\n)*.*\\n"

/* These would hide, or demand, something of the other module's. */
#define SCOPE_RULE "(?i)^[ \\t]*(?:private|public|implicit)\\b" REST

typedef struct {
    const char *name, *declarations, *procedures;
} Module;

static bool read_module(Arena *arena, const TreeFile *file, Module *module)
{
    g_autoptr(GRegex) pattern = text_pattern(LONE_MODULE, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (sources_language(file) != LANGUAGE_FORTRAN ||
        !g_regex_match(pattern, file->bytes, 0, &match))
        return false;
    char *procedures = g_match_info_fetch(match, 3);
    *module = (Module){arena_own(arena, g_match_info_fetch(match, 1), g_free),
                       arena_own(arena, g_match_info_fetch(match, 2), g_free),
                       procedures ? arena_own(arena, procedures, g_free) : ""};
    return true;
}

static const char *replace(Arena *arena, const char *pattern, const char *text, const char *with)
{
    g_autoptr(GRegex) compiled = text_pattern(pattern, NULL);
    char *replaced = g_regex_replace(compiled, text, -1, 0, with, 0, NULL);
    return replaced ? arena_own(arena, replaced, g_free) : text;
}

/* USER's remaining `use` statements must come before any declaration. */
static const char *merged_text(Arena *arena, const Module *used, const Module *user)
{
    const char *own =
        replace(arena, arena_printf(arena, USE "%s\\b" REST, used->name), user->declarations, "");
    const char *uses = replace(arena, "(" USE REST ")|^.*\\n", own, "\\1");
    const char *declarations =
        arena_printf(arena, "%s%s%s", uses, used->declarations, replace(arena, USE REST, own, ""));
    return arena_printf(arena, "module %s\n%s%s%s%send module\n", used->name,
                        replace(arena, SCOPE_RULE, declarations, ""),
                        *used->procedures || *user->procedures ? "contains\n" : "",
                        used->procedures, user->procedures);
}

/* Tries to move the module of the file at FROM into that of the file at INTO. */
static bool merge(Oracle *oracle, guint from, guint into)
{
    Arena *arena = oracle->arena;
    const GPtrArray *files = oracle->editable->files;
    Module user;
    Module used;
    if (!read_module(arena, files->pdata[from], &user) ||
        !read_module(arena, files->pdata[into], &used) ||
        !text_matches(arena_printf(arena, "(?m)" USE "%s\\b", used.name), user.declarations))
        return false;
    const char *old_use = arena_printf(arena, "(" USE ")%s\\b", user.name);
    const char *new_use = arena_printf(arena, "\\g<1>%s", used.name);
    EditableCase *merged = editable_copy(arena, oracle->editable);
    for (guint i = 0; i < files->len; i++) {
        const TreeFile *file = files->pdata[i];
        if (sources_language(file) != LANGUAGE_FORTRAN)
            continue;
        const char *text = i == from   ? ""
                           : i == into ? merged_text(arena, &used, &user)
                                       : replace(arena, old_use, file->bytes, new_use);
        tree_replace_text(arena, merged->files, i, text);
    }
    return oracle_try(oracle, merged);
}

void modules_merge(Oracle *oracle)
{
    guint count = oracle->editable->files->len;
    for (bool has_merged = true; has_merged;) {
        has_merged = false;
        for (guint from = 0; from < count; from++)
            for (guint into = 0; into < count && !oracle_must_stop(oracle); into++)
                has_merged |= from != into && merge(oracle, from, into);
    }
}
