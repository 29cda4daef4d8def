#include "probe/tools.h"

#include "base/list.h"
#include "base/process.h"
#include "base/text.h"

#define TOOL_SECONDS 60.0
#define ANY_VERSION "\\d+(?:\\.\\d+)+|^\\d+$"

/* What the command prints, or NULL if it fails. */
static char *output_of(const GPtrArray *words, const Scope *scope, const Installation *installation)
{
    g_autoptr(GPtrArray) argv = strings_new();
    if (!placeholder_expand_all(words, scope, argv, NULL) || argv->len == 0)
        return NULL;
    g_autofree char *output = NULL;
    Ending ending = process_output((ProcessOptions){.argv = strings_view(argv),
                                                    .settings = installation->build_env,
                                                    .timeout = TOOL_SECONDS},
                                   &output);
    return ending_is_success(ending) ? g_steal_pointer(&output) : NULL;
}

const char *tool_version(Arena *arena, const Tool *tool, const Scope *scope,
                         const Installation *installation)
{
    g_autofree char *output = output_of(tool->command, scope, installation);
    if (!output)
        return NULL;
    g_autoptr(GRegex) any = text_pattern(ANY_VERSION, NULL);
    g_autofree char *version = text_extract(tool->pattern ? tool->pattern : any, output);
    return version || tool->pattern ? arena_text(arena, version) : VERSION_UNKNOWN;
}

static bool evaluate(const Variable *variable, const Scope *scope, const Installation *installation,
                     GPtrArray *out, GError **error)
{
    if (!variable->is_command)
        return placeholder_expand_all(variable->words, scope, out, error);
    g_autofree char *output = output_of(variable->words, scope, installation);
    if (!output)
        return fail_lacking(error, "needs $%s, and the command for it fails (%s:%d)",
                            variable->name, variable->at.file, variable->at.line);
    g_auto(GStrv) words = NULL;
    g_shell_parse_argv(output, NULL, &words, NULL);
    strings_add_all(out, (Strings)words);
    return true;
}

/* WITHOUT, if given, is the reason to report for any that cannot be had. */
static void define(Arena *arena, const GPtrArray *variables, const Scope *scope,
                   const char *without, Installation *installation)
{
    FOR_EACH (const Variable, variable, variables) {
        g_autoptr(GPtrArray) words = strings_new();
        g_autoptr(GError) cause = NULL;
        if (evaluate(variable, scope, installation, words, &cause))
            g_hash_table_insert(installation->variables, (char *)variable->name,
                                (void *)arena_strings(arena, words));
        else
            g_hash_table_insert(installation->lacking, (char *)variable->name,
                                (char *)(without ? without : arena_text(arena, cause->message)));
    }
}

void tools_probe(Arena *arena, const Scope *scope, Installation *installation)
{
    define(arena, installation->toolchain->variables, scope, NULL, installation);
    FOR_EACH (const Tool, tool, installation->toolchain->tools) {
        const char *version = g_str_equal(tool->name, "compiler")
                                  ? installation->facts.version
                                  : tool_version(arena, tool, scope, installation);
        char *without =
            arena_own(arena, installation_explain_tool(installation, tool->name), g_free);
        if (version) {
            json_set_text(installation->facts.tools, tool->name, version);
            define(arena, tool->variables, scope, without, installation);
            continue;
        }
        FOR_EACH (const Variable, variable, tool->variables)
            g_hash_table_insert(installation->lacking, (char *)variable->name, without);
    }
}
