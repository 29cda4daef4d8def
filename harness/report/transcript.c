#include "report/transcript.h"

#include <string.h>

#include "base/list.h"
#include "base/secrets.h"
#include "base/text.h"
#include "judge/quotation.h"
#include "store/masking.h"

char *transcript_title(const Step *step)
{
    Ending ending = step->result.ending;
    g_autofree char *how = ending_describe(ending);
    g_autofree char *time = g_strdup_printf(" after %.2f s", ending.seconds);
    return g_strdup_printf("%s, step %u: %s%s", step_kind_names[step->kind], step->id, how,
                           ending.kind == END_PENDING ? "" : time);
}

static GPtrArray *secrets_of(const Step *step)
{
    GPtrArray *secrets = secrets_inherited();
    masking_add_command(step, secrets);
    return secrets;
}

static void append_settings(GString *command, Strings settings, const json_t *inherited,
                            const GPtrArray *secrets)
{
    FOR_STRINGS (setting, settings) {
        g_autofree char *masked = secrets_mask(secrets, setting);
        g_auto(GStrv) parts = g_strsplit(masked, "=", 2);
        if (!parts[0] || !parts[1])
            continue;
        const char *rest = json_get_text(inherited, parts[0]);
        bool extends = rest && *rest && g_str_has_suffix(parts[1], rest);
        if (extends)
            parts[1][strlen(parts[1]) - strlen(rest)] = '\0';
        g_autofree char *value = text_quote(parts[1]);
        g_string_append_printf(command, "%s=%s%s%s ", parts[0], value, extends ? "$" : "",
                               extends ? parts[0] : "");
    }
}

/* A setting with no value unsets its variable. */
static void append_removals(GString *command, const Step *step)
{
    g_autoptr(GPtrArray) names = strings_new();
    if (step->offloads_with)
        facts_add_set_aside(step->offloads_with, names);
    FOR_STRINGS (setting, step->env)
        if (!strchr(setting, '='))
            strings_add(names, setting);
    g_autofree char *words = text_command(strings_view(names));
    if (names->len > 0)
        g_string_append_printf(command, "unset %s && ", words);
}

char *transcript_words(const Step *step)
{
    g_autoptr(GPtrArray) secrets = secrets_of(step);
    return secrets_mask_command(secrets, step->argv);
}

char *transcript_command(const Step *step, const json_t *inherited)
{
    g_autofree char *folder = text_quote(step->folder);
    g_autofree char *argv = transcript_words(step);
    g_autoptr(GString) command = g_string_new("");
    g_string_printf(command, "(mkdir -p %s && cd %s && ", folder, folder);
    if (step->seed) {
        g_autofree char *seed = text_quote(step->seed);
        g_string_append_printf(command, "cp -R ../../cases/%s/. . && ", seed);
    }
    append_removals(command, step);
    g_autoptr(GPtrArray) secrets = secrets_of(step);
    append_settings(command, step->env, inherited, secrets);
    append_settings(command, step->result.added_env, inherited, secrets);
    g_string_append_printf(command, "%s)", argv);
    return g_string_free(g_steal_pointer(&command), FALSE);
}

char *transcript_output(const Run *run, const Cell *cell, const Step *step)
{
    g_autofree char *output = run_read_output(run, step);
    if (!output)
        return NULL;
    g_autofree char *folded = quotation_fold_repeats(output);
    g_autoptr(Arena) arena = arena_new();
    GString *text = g_string_new("");
    for (char *rest = folded, *line; (line = strsep(&rest, "\n"));) {
        bool is_ours = strstr(line, "offcheck-device: ");
        g_string_append(text,
                        is_ours ? quotation_shorten_paths(arena, line, cell->case_name) : line);
        g_string_append(text, rest ? "\n" : "");
    }
    return g_string_free(text, FALSE);
}
