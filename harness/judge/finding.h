/* What one attempt shows, before any expectation is held against it. */
#pragma once

#include "catalog/diagnostic.h"
#include "store/observation.h"

typedef enum {
    FOUND_WORKING,   /* on the device, if it has kernels */
    FOUND_NO_DEVICE, /* nothing wrong, as far as a node without the device can tell */
    FOUND_SKIPPED,
    FOUND_NOTHING, /* the machine kept it from being observed */

    FOUND_FAILURE, /* an exit status that none of the following explains; the first failing kind */
    FOUND_SIGNAL,
    FOUND_TIMEOUT,
    FOUND_WRONG_RESULT,
    FOUND_HOST_FALLBACK,
    FOUND_NO_WITNESS,
} FindingKind;

extern const char *const finding_kind_names[];

typedef struct {
    FindingKind kind;
    const Step *step; /* NULL if the cell has nothing to run */
    bool ran;         /* the program was started */
    bool witnessed;   /* every kernel of every rank, on a device that was probed */
    bool fell_back;   /* it failed, and a kernel ran on the host although a device is there */
    const char *summary;

    Stage stage; /* of a failure, or STAGE_NONE */
    int signal;
    const GPtrArray *matches; /* DiagnosticMatch; empty unless it failed */
    const char *last_lines;   /* of the output of a failure */
    const char
        *machine_fault; /* why the failure is the machine's, unless it is what was expected */
} Finding;

/* ATTEMPT is NULL for a cell that was built and has nothing to run. */
Finding finding_make(Arena *arena, const Cell *cell, const Attempt *attempt,
                     const GPtrArray *diagnostics);

bool finding_is_failure(const Finding *finding);
