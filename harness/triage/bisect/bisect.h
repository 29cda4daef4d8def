/* Finds the candidate at which a cell starts or stops failing. */
#pragma once

#include "triage/bisect/series.h"
#include "triage/symptom.h"

typedef struct {
    const Series *series;
    const Symptom *like; /* the failure to look for; NULL to take it from the ends */
    Strings archs;
    bool emulates;
    guint repeats;    /* to start with; 0 for the default */
    const char *keep; /* a folder for each try's run, or NULL */
} Bisection;

typedef struct {
    const char *cell;
    const char *axis;   /* NULL to go along toolchains */
    Strings candidates; /* as for series_new */
    const char *like;   /* a run in which CELL has the failure to look for, or NULL */
    Strings roots;
} BisectRequest;

/* Sets BISECTION's series, and what it takes over from the run that REQUEST is `like`. */
bool bisect_prepare(Arena *arena, const BisectRequest *request, Bisection *bisection,
                    GError **error);

/* Prints each try, and then the result. Fails if both endpoints and the cell's own candidate all
 * behave in the same way. */
bool bisect_search(Arena *arena, const Bisection *bisection, GError **error);

typedef enum { ANSWER_WORKS, ANSWER_FAILS, ANSWER_CANNOT_TELL } Answer;

/* Tries the series' only candidate. */
bool bisect_ask(Arena *arena, const Bisection *bisection, Answer *answer, GError **error);
