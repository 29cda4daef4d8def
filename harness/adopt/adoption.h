/* Makes cases of a folder of one-file tests. Each case holds links to the suite's own files. */
#pragma once

#include "adopt/refresh.h"
#include "catalog/conventions.h"

/* What the tests that match GLOB need. Each list holds strings. */
typedef struct {
    const char *glob;
    const char *model; /* NULL to leave it as it is, like `timeout` */
    const char *timeout;
    GPtrArray *flags, *includes, *sources, *data, *env;
    bool has_no_kernel;
} TestNeeds;

typedef struct {
    const char *folder, *root;    /* absolute */
    const char *name;             /* of the folder below cases/ */
    Strings patterns, exclusions; /* globs; NULL patterns for every source file */
    GPtrArray *needs;             /* TestNeeds; a later one overrides an earlier one */
    Strings statuses[SIGN_COUNT], outputs[SIGN_COUNT];
    bool traces; /* take a runtime's launch trace as the sign of a device */
} Adoption;

/* Adds empty needs for the tests that match GLOB. */
TestNeeds *adoption_add_needs(Arena *arena, Adoption *adoption, const char *glob);

/* Each adds to LIST, which is one of a TestNeeds'. A relative PATH is looked for in the suite's
 * folder, and then in the current one; OPTION names it in the error. */
bool adoption_add_path(Arena *arena, const Adoption *adoption, const char *option, const char *path,
                       GPtrArray *list, GError **error);
bool adoption_add_flags(Arena *arena, const char *text, GPtrArray *list, GError **error);

/* TEXT, with an underscore for each character that a case's name cannot have. */
char *adoption_safe_name(const char *text);

typedef struct {
    guint tests;
    RefreshCounts refresh;
} AdoptionCounts;

/* Writes nothing unless all the cases are valid. */
bool adoption_write(Arena *arena, const Adoption *adoption, AdoptionCounts *counts, GError **error);
