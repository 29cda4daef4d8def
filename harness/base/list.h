/* Loops over GPtrArray and Strings, and lists that own their strings. */
#pragma once

#include "base/arena.h"

/* The slot of LIST after AT, or the first if AT is NULL; NULL past the end. */
static inline void *list_slot_after(const void *list, const void *at)
{
    const GPtrArray *array = list;
    size_t next = at ? (size_t)((void *const *)at - array->pdata) + 1 : 0;
    return next < array->len ? array->pdata + next : NULL;
}

/* LIST is evaluated once. The body must not add to it. */
#define FOR_EACH(type, item, list)                                                                 \
    for (type *item = NULL, *item##_list = (void *)(list), **item##_at = NULL;                     \
         (item##_at = list_slot_after(item##_list, item##_at)) && (item = *item##_at, true);)

/* STRINGS may be NULL. */
#define FOR_STRINGS(item, strings)                                                                 \
    for (const char *item = NULL, *const *item##_next = (Strings)(strings);                        \
         item##_next && (item = *item##_next++);)

/* Adds a pointer that the list's users treat as const. */
void list_add(GPtrArray *list, const void *item);

/* A list that owns its strings. Its pdata ends in NULL. */
GPtrArray *strings_new(void);
void strings_add(GPtrArray *list, const char *text);
void strings_add_all(GPtrArray *list, Strings more);
Strings strings_view(const GPtrArray *list);

bool strings_contain(const GPtrArray *list, const char *text);
void strings_sort(GPtrArray *list);
char *strings_join(const GPtrArray *list, const char *separator);

/* The position of TEXT in NAMES, or -1. */
int strings_index(Strings names, const char *text);
