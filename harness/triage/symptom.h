/* How one cell went, in a form that can be held against another try. */
#pragma once

#include "judge/verdict.h"

typedef struct {
    FindingKind kind;
    Stage stage; /* STAGE_NONE unless it failed */
    Ending ending;
    int signal;
    bool ran, witnessed;
    guint repeats, failed_repeats;
    const char *summary; /* "fails at link: unresolved symbol sin" */

    const char *output;       /* of the step that decided it */
    const GPtrArray *matches; /* DiagnosticMatch */
    const char *diagnostic;   /* the leading one's id, or NULL */
    const char *mentions;     /* what the expectation asks of that line, or NULL */
    const char *message;      /* the part of a line that stands for the failure, or NULL */
} Symptom;

/* It borrows from JUDGEMENT, but needs RUN's folder no longer. */
const Symptom *symptom_of(Arena *arena, const Run *run, const Judgement *judgement);

bool symptom_fails(const Symptom *symptom);
bool symptom_works(const Symptom *symptom);

/* Whether SEEN has WANTED's stage and diagnostic, which other versions may word differently. */
bool symptom_is_like(const Symptom *wanted, const Symptom *seen);

/* Whether it also has WANTED's message, but for paths and numbers. */
bool symptom_is_same(const Symptom *wanted, const Symptom *seen);

/* MESSAGE with its paths and numbers left open, for both PCRE and `grep -E`. */
char *symptom_pattern(const char *message);
