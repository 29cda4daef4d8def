/* The failures of a guide, grouped by what the user sees and then by cause. So each message is
 * explained in one place, however many cases print it. */
#pragma once

#include "report/statement.h"

/* One cause of a symptom, with its fix. */
typedef struct {
    const char *anchor;
    GPtrArray *statements; /* Statement */
} Pitfall;

typedef enum { SYMPTOM_OF_BUILD, SYMPTOM_OF_RUN, SYMPTOM_SILENT, SYMPTOM_KINDS } SymptomKind;

/* A message, or a failure that has none, such as a wrong result. */
typedef struct {
    SymptomKind kind;
    const char *heading; /* the words that its messages share, with "…" for the others */
    const char *anchor;
    GPtrArray *pitfalls; /* Pitfall */
} Symptom;

typedef struct {
    GPtrArray *symptoms;    /* Symptom, by kind and then alphabetically */
    GHashTable *pitfall_of; /* Statement to Pitfall */
} Pitfalls;

/* Groups those of STATEMENTS that are pitfalls. */
Pitfalls pitfalls_group(Arena *arena, const GPtrArray *statements);
