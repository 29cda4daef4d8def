/* How one cell went, in a form that can be compared with another try. */
#pragma once

#include "judge/verdict.h"

typedef struct {
    OutcomeKind kind;
    Stage stage; /* STAGE_NONE unless it failed */
    Ending ending;
    int signal;
    bool ran;
    Placement placement;
    bool had_device; /* its program ran where a device was ready */
    guint repeats, failed_repeats;
    const char *summary; /* "fails at link: unresolved symbol sin" */

    const char *output;       /* of the step that decided it */
    const GPtrArray *matches; /* DiagnosticMatch */
    const char *diagnostic;   /* the leading one's id, or NULL */
    const char *mentions;     /* what the expectation asks of that line, or NULL */
    const char *line;         /* the one to quote, never a witness; or NULL */
    const char *message;      /* the part of it that stands for the failure, or NULL */
    const char *bad_address;  /* what the software device called it: "a host address"; or NULL */
    const char *mismatch;     /* the first line unlike the host's, without its numbers; or NULL */
} Symptom;

/* It borrows from JUDGEMENT, but needs RUN's folder no longer. */
const Symptom *symptom_of(Arena *arena, const Run *run, const Judgement *judgement);

bool symptom_fails(const Symptom *symptom);
bool symptom_works(const Symptom *symptom);

/* Whether SEEN works, and got far enough to show FAILURE, which may be NULL. A program that was
 * only built cannot clear a failure at run time, and one that ran on the host cannot clear a
 * failure on a device. */
bool symptom_clears(const Symptom *seen, const Symptom *failure);

/* The same for a control, which may work by keeping away from the device. */
bool symptom_is_control_of(const Symptom *seen, const Symptom *failure);

/* Whether SEEN has WANTED's stage and diagnostic, which other versions may word differently. */
bool symptom_is_like(const Symptom *wanted, const Symptom *seen);

/* Whether it also has WANTED's message, but for paths and numbers, its kind of bad address, and its
 * mismatched line. */
bool symptom_is_same(const Symptom *wanted, const Symptom *seen);

/* The part of MATCH's line that stands for it. */
const char *symptom_message_of(const DiagnosticMatch *match);
