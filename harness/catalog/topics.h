/* The topics of a site's guide: what users want to do, and which cases are about each.
 * docs/reports.md has the format of cases/topics.yaml. */
#pragma once

#include "base/fields.h"

typedef struct {
    const char *title;
    GPtrArray *cases; /* Word: globs */
} Topic;

/* Loads the Topics of all ROOTS, a later root's first. Topics with the same title are joined. */
GPtrArray *topics_load(Arena *arena, const GPtrArray *roots, GError **error);

/* A case goes under the longest glob that matches it. Of equally long ones, the first wins. */
typedef struct {
    const Topic *topic; /* NULL if no glob matches */
    guint rank;         /* the position of that glob, among those of all topics */
} TopicPlace;

TopicPlace topics_find(const GPtrArray *topics, const char *case_name);
