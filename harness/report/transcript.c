#include "report/transcript.h"

#include <string.h>

#include "base/list.h"
#include "base/text.h"

char *transcript_title(const Step *step)
{
    Ending ending = step->result.ending;
    g_autofree char *how = ending_describe(ending);
    g_autofree char *time = g_strdup_printf(" after %.2f s", ending.seconds);
    return g_strdup_printf("%s, step %u: %s%s", step_kind_names[step->kind], step->id, how,
                           ending.kind == END_PENDING ? "" : time);
}

static void append_settings(GString *command, Strings settings)
{
    FOR_STRINGS (setting, settings) {
        int name_length = (int)strcspn(setting, "=");
        g_autofree char *value = text_quote(setting + name_length + (setting[name_length] != '\0'));
        g_string_append_printf(command, "%.*s=%s ", name_length, setting, value);
    }
}

char *transcript_command(const Step *step)
{
    g_autofree char *folder = text_quote(step->folder);
    g_autofree char *argv = text_command(step->argv);
    GString *command = g_string_new("");
    g_string_printf(command, "(cd %s && ", folder);
    append_settings(command, step->env);
    append_settings(command, step->result.added_env);
    g_string_append_printf(command, "%s)", argv);
    return g_string_free(command, FALSE);
}
