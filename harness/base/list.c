#include "base/list.h"

#include <string.h>

void list_add(GPtrArray *list, const void *item)
{
    g_ptr_array_add(list, (void *)item);
}

GPtrArray *strings_new(void)
{
    /* The terminator is kept by hand: GLib does it only from 2.74 on, and RHEL 9 has 2.68. */
    GPtrArray *list = g_ptr_array_new_full(8, g_free);
    list->pdata[0] = NULL;
    return list;
}

void strings_add(GPtrArray *list, const char *text)
{
    g_ptr_array_add(list, g_strdup(text));
    g_ptr_array_add(list, NULL);
    g_ptr_array_remove_index(list, list->len - 1);
}

void strings_add_all(GPtrArray *list, Strings more)
{
    FOR_STRINGS (text, more)
        strings_add(list, text);
}

Strings strings_view(const GPtrArray *list)
{
    return (Strings)list->pdata;
}

bool strings_contain(const GPtrArray *list, const char *text)
{
    return g_ptr_array_find_with_equal_func((GPtrArray *)list, text, g_str_equal, NULL);
}

static int compare_strings(const void *left, const void *right)
{
    return strcmp(*(Strings)left, *(Strings)right);
}

void strings_sort(GPtrArray *list)
{
    g_ptr_array_sort(list, compare_strings);
}

char *strings_join(const GPtrArray *list, const char *separator)
{
    GString *joined = g_string_new("");
    for (guint i = 0; i < list->len; i++)
        g_string_append_printf(joined, "%s%s", i ? separator : "", (const char *)list->pdata[i]);
    return g_string_free(joined, FALSE);
}

int strings_index(Strings names, const char *text)
{
    for (int i = 0; text && names[i]; i++)
        if (g_str_equal(names[i], text))
            return i;
    return -1;
}
