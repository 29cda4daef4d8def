#include "base/environment.h"

#include <string.h>
#include <unistd.h>

#include "base/list.h"

static bool sets(const char *setting, const char *name)
{
    return g_str_has_prefix(setting, name) && strchr("=", setting[strlen(name)]);
}

void environment_apply(GPtrArray *view, const char *setting)
{
    size_t length = strcspn(setting, "=");
    bool is_wanted = setting[length];
    for (guint i = 0; i < view->len; i++) {
        const char *present = view->pdata[i];
        if (*present != *setting || strncmp(present, setting, length) != 0 ||
            present[length] != '=')
            continue;
        if (is_wanted)
            view->pdata[i] = (char *)setting;
        else
            g_ptr_array_remove_index(view, i--);
        is_wanted = false;
    }
    if (is_wanted)
        g_ptr_array_add(view, (char *)setting);
}

GPtrArray *environment_view(Strings settings)
{
    GPtrArray *view = g_ptr_array_new();
    FOR_STRINGS (setting, environ)
        g_ptr_array_add(view, (char *)setting);
    FOR_STRINGS (setting, settings)
        environment_apply(view, setting);
    return view;
}

GStrv environment_with(Strings settings)
{
    g_autoptr(GPtrArray) view = environment_view(settings);
    g_ptr_array_add(view, NULL);
    return g_strdupv((char **)view->pdata);
}

const char *environment_get(Strings settings, const char *name)
{
    const char *value = g_getenv(name);
    FOR_STRINGS (setting, settings)
        if (sets(setting, name))
            value = setting[strlen(name)] ? setting + strlen(name) + 1 : NULL;
    return value;
}

void environment_set(GPtrArray *settings, const char *name, const char *value)
{
    g_autofree char *setting = g_strconcat(name, value ? "=" : NULL, value, NULL);
    for (guint i = 0; i < settings->len; i++) {
        if (sets(settings->pdata[i], name)) {
            g_free(settings->pdata[i]);
            settings->pdata[i] = g_steal_pointer(&setting);
            return;
        }
    }
    strings_add(settings, setting);
}

void environment_set_all(GPtrArray *settings, Strings more)
{
    FOR_STRINGS (setting, more) {
        g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
        environment_set(settings, parts[0], parts[1]);
    }
}

void environment_anchor_path(void)
{
    g_auto(GStrv) folders = g_strsplit(g_getenv("PATH") ? g_getenv("PATH") : "", ":", -1);
    g_autoptr(GPtrArray) anchored = strings_new();
    FOR_STRINGS (folder, folders) {
        g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
        strings_add(anchored, folder);
        if (*folder != '/' && !strchr(absolute, ':') &&
            !g_strv_contains((Strings)folders, absolute))
            strings_add(anchored, absolute);
    }
    g_autofree char *path = strings_join(anchored, ":");
    if (*path)
        g_setenv("PATH", path, TRUE);
}

void environment_extend_path(GPtrArray *settings, const char *name, const char *before,
                             const char *after)
{
    if (!(before && *before) && !(after && *after))
        return;
    const char *parts[] = {before, environment_get(strings_view(settings), name), after};
    /* An empty entry would mean the current folder. */
    g_autoptr(GPtrArray) present = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (parts[i] && *parts[i])
            list_add(present, parts[i]);
    g_autofree char *path = strings_join(present, ":");
    environment_set(settings, name, path);
}
