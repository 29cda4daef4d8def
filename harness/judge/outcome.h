/* What one attempt shows, before it is compared with any expectation. */
#pragma once

#include "catalog/diagnostic.h"
#include "judge/placement.h"
#include "store/observation.h"

typedef enum {
    OUTCOME_WORKING,   /* on the device, if it has kernels */
    OUTCOME_NO_DEVICE, /* nothing wrong, as far as a node without the device can tell */
    OUTCOME_SKIPPED,
    OUTCOME_NOTHING, /* no result: the machine failed, or the run was stopped */

    OUTCOME_FAILURE, /* an exit status that none of the following explains; the first failing kind
                      */
    OUTCOME_SIGNAL,
    OUTCOME_TIMEOUT,
    OUTCOME_WRONG_RESULT,
    OUTCOME_HOST_FALLBACK,
    OUTCOME_NO_WITNESS,
} OutcomeKind;

extern const char *const outcome_kind_names[];

typedef struct {
    OutcomeKind kind;
    const Step *step; /* NULL if the cell has nothing to run */
    bool ran;         /* the program was started */
    bool offloads;    /* by its model, or by what was built or witnessed */
    Placement placement;
    bool witnessed;  /* kernels were seen on a real device, none on the host, and no witness is
                        missing */
    bool emulated;   /* it launched kernels on the software device, or failed with that in place */
    bool fell_back;  /* it failed, and a kernel ran on the host although a device is there */
    bool saw_kernel; /* by a witness or a launch, wherever it ran */
    bool is_silent;  /* it failed, and printed nothing but witnesses */
    const char *summary;

    Stage stage; /* of a failure, or STAGE_NONE */
    int signal;
    int status;        /* the exit status; all of it, for an adopted test */
    bool cut_short;    /* stopped early, after the message that was expected to precede a hang */
    bool says_wrong;   /* the program called its result wrong */
    Mismatch mismatch; /* with the host's output, if it exited 0 and the case compares them */
    const GPtrArray *matches;    /* DiagnosticMatch; empty unless it failed */
    const GPtrArray *own_lines;  /* the same, for the program's own words on its failure */
    const DiagnosticMatch *hint; /* the software device's first, if it failed; or NULL */
    const char *device_lines;    /* its faults, findings and hints, with their notes; or NULL */
    const char *last_lines;      /* of the output of a failure */
    const char *output;          /* all of that, if a failure is expected; else NULL */
    const char *machine_fault;   /* why the failure is the machine's, unless it is expected */
} Outcome;

/* ATTEMPT is NULL for a cell that was built and has nothing to run. */
Outcome outcome_make(Arena *arena, const Cell *cell, const Attempt *attempt,
                     const GPtrArray *diagnostics);

bool outcome_is_failure(const Outcome *outcome);

/* The first finding of the software device's checks, or NULL. One that stopped the program goes
 * before the others. */
const DiagnosticMatch *outcome_finding(const Outcome *outcome);

/* Whether its program was started with the software device in the place of a GPU. */
bool outcome_had_software_device(const Outcome *outcome);

/* Whether SIGNAL is sent by a person, a batch system or a limit, and not caused by the program. */
bool outcome_is_outside_signal(int signal);
