/* The interestingness test: says whether a changed case still shows the failure, and keeps the best
 * one that did. */
#pragma once

#include "triage/reduce/hostbuild.h"
#include "triage/runner.h"

/* What makes a candidate interesting, in the order in which it is checked. */
typedef enum {
    CRITERION_FAIL,
    CRITERION_CHECKED, /* the software device finds nothing new in a case that fails on a real GPU
                        */
    CRITERION_VALID,   /* its host build works, with warnings and sanitizers */
    CRITERION_CONTROL,
    CRITERION_GOOD, /* the failing side works with another toolchain */
    CRITERION_COUNT,
} Criterion;

typedef struct {
    Arena *arena;
    Runner runner;
    const Symptom *wanted;
    const char *name;    /* of the case */
    const char *folder;  /* where the best is kept */
    const char *objects; /* a temporary folder for an ObjectCache */
    EditableCase *editable;

    /* What each candidate is compared with. */
    const TrialResult *baselines[CRITERION_COUNT]; /* NULL if it does not apply */
    const HostBuild *host_build;                   /* for CRITERION_VALID */
    const Installation *good;                      /* for CRITERION_GOOD */
    const Installation *checker;                   /* for CRITERION_CHECKED */
    HostKind reference_kind; /* of the build whose output the case is compared with */
    bool has_main, names_main;
    bool heeds_warnings; /* not while flags go, as some of those only silence them */
    double run_limit;    /* seconds, or 0 */

    gint64 started, deadline; /* monotonic */
    gint64 last_shown;
    guint tries;
    GHashTable *answers; /* by the digest of one side */
    GHashTable
        *references;     /* conventions, or "" if it fails there, by the digest of a host build */
    GPtrArray *kept;     /* the files in `folder` */
    const char *outline; /* of their kernels, if the failure came after a launch; else NULL */
    GError *error;       /* a machine error; every later candidate is rejected */
} Oracle;

/* Runs the case as it is. If it meets CRITERION, later tries must do as well as it did. NULL if it
 * is no valid case, or could not be run. */
const TrialResult *oracle_calibrate(Oracle *oracle, Criterion criterion, GError **error);

/* The same for an optional criterion. Returns whether the case meets it. */
bool oracle_add_criterion(Oracle *oracle, Criterion criterion);

/* From here on no try may add a warning, and each must pass the strictest host build that the case
 * passes now. */
void oracle_guard_validity(Oracle *oracle);

/* Whether the case meets all its criteria. */
bool oracle_holds(Oracle *oracle);

/* If CHANGED meets them, it becomes the oracle's case, and is kept. */
bool oracle_try(Oracle *oracle, EditableCase *changed);

/* Takes the items GONE out of SMALLER, which is a copy of the case. */
typedef void RemoveItems(Arena *arena, EditableCase *smaller, const GPtrArray *gone);

/* Takes as many of ITEMS out of the case as it can. WIDEST is as for shrink. */
void oracle_shrink(Oracle *oracle, const GPtrArray *items, guint widest, RemoveItems *remove);

/* Writes the case as the best so far, and says so. */
void oracle_keep(Oracle *oracle);

bool oracle_must_stop(const Oracle *oracle);

/* Lines of source. */
guint oracle_lines(const Oracle *oracle);
