/* jansson, with arenas and Strings. */
#pragma once

#include <jansson.h>

#include "base/arena.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Loops over an object's keys, with each value as a string (NULL if it is none). */
#define FOR_JSON_TEXTS(key, text, object)                                                          \
    for (const char *key = json_object_iter_key(json_object_iter(object)), *text = NULL;           \
         key && (text = json_get_text(object, key), true);                                         \
         key = json_object_iter_key(json_object_iter_next(object, json_object_key_to_iter(key))))

/* A JSON string whatever bytes TEXT holds; null for NULL. */
json_t *json_text(const char *text);
json_t *json_texts(Strings texts);

void json_set_text(json_t *object, const char *key, const char *text);

/* The string or integer at KEY; NULL or 0 if there is none. */
const char *json_get_text(const json_t *object, const char *key);
json_int_t json_get_integer(const json_t *object, const char *key);

/* The string at KEY, copied to the arena. */
const char *json_copy_text(Arena *arena, const json_t *object, const char *key);

/* The object at KEY, kept alive by the arena; an empty one if there is none. */
json_t *json_keep_object(Arena *arena, const json_t *object, const char *key);

/* The strings in the array at KEY. */
Strings json_get_texts(Arena *arena, const json_t *object, const char *key);

/* Hands a reference to the arena. */
json_t *json_own(Arena *arena, json_t *value);

/* VALUE on one line, or indented for people; both end in a newline. */
char *json_line(const json_t *value);
char *json_pretty(const json_t *value);
