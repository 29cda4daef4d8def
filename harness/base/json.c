#include "base/json.h"

#include <stdlib.h>

#include "base/list.h"

json_t *json_text(const char *text)
{
    if (!text)
        return json_null();
    g_autofree char *mended = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    return json_string_nocheck(mended ? mended : text);
}

json_t *json_texts(Strings texts)
{
    json_t *array = json_array();
    FOR_STRINGS (text, texts)
        json_array_append_new(array, json_text(text));
    return array;
}

void json_set_text(json_t *object, const char *key, const char *text)
{
    json_object_set_new(object, key, json_text(text));
}

const char *json_get_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

json_int_t json_get_integer(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

const char *json_copy_text(Arena *arena, const json_t *object, const char *key)
{
    return arena_text(arena, json_get_text(object, key));
}

json_t *json_keep_object(Arena *arena, const json_t *object, const char *key)
{
    json_t *value = json_object_get(object, key);
    return json_own(arena, json_is_object(value) ? json_incref(value) : json_object());
}

Strings json_get_texts(Arena *arena, const json_t *object, const char *key)
{
    const json_t *array = json_object_get(object, key);
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_is_string(json_array_get(array, i)))
            list_add(texts, json_string_value(json_array_get(array, i)));
    return arena_strings(arena, texts);
}

static void release(void *value)
{
    json_decref(value);
}

json_t *json_own(Arena *arena, json_t *value)
{
    return arena_own(arena, value, release);
}

static char *dump(const json_t *value, size_t layout)
{
    char *text = json_dumps(value, layout | JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
    char *line = g_strconcat(text, "\n", NULL);
    free(text);
    return line;
}

char *json_line(const json_t *value)
{
    return dump(value, 0);
}

char *json_pretty(const json_t *value)
{
    return dump(value, JSON_INDENT(1));
}
