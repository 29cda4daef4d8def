/* Says whether a changed sketch still shows the failure, and keeps the best one that did. */
#pragma once

#include "triage/rig.h"
#include "triage/sketch.h"

typedef struct {
    Arena *arena;
    Rig rig;
    const Symptom *wanted;
    const char *name;   /* of the case */
    const char *folder; /* where the best is kept */
    Sketch *sketch;
    bool has_control;
    const Installation *good; /* with which the failing side must go on working. May be NULL */

    /* What a try must live up to; oracle_calibrate sets them. */
    FindingKind control_kind;
    guint warnings, failing_warnings;
    bool counts_warnings; /* not while flags go, as some of those only silence them */
    double run_limit;     /* seconds, or 0 */

    gint64 started, deadline; /* monotonic */
    gint64 last_shown;
    guint tries;
    GHashTable *answers; /* by the digest of one side */
    GPtrArray *kept;     /* the files in `folder` */
    GError *error;       /* of the machine; no try holds after it */
} Oracle;

/* What a sketch must do, in the order in which a try checks it. */
typedef enum { DUTY_FAIL, DUTY_CONTROL, DUTY_GOOD } Duty;

/* Runs the sketch as it is. NULL if it is no valid case, or could not be run. */
const Outcome *oracle_observe(Arena *arena, Oracle *oracle, Duty duty, GError **error);

/* Whether OUTCOME shows a cell working, as far as the stage of the wanted failure. */
bool oracle_clears(const Oracle *oracle, const Outcome *outcome);

/* Gives later tries' programs time enough, if they are about as slow as OUTCOME's steps. */
void oracle_allow_for(Oracle *oracle, const Outcome *outcome);

/* Whether the control works as the sketch is now. If so, later tries must do as well as it did. */
bool oracle_calibrate(Oracle *oracle);

/* Whether the sketch does all its duties. */
bool oracle_holds(Oracle *oracle);

/* Writes the sketch as the best so far, and says so. */
void oracle_keep(Oracle *oracle);

bool oracle_must_stop(const Oracle *oracle);

/* Lines of source. */
guint oracle_lines(const Oracle *oracle);

/* C and C++ sources and headers count as LANGUAGE_C. */
Language oracle_language_of(const TreeFile *file);
