/* A run's counts of verdicts, and its exit status. */
#pragma once

#include "judge/verdict.h"

typedef enum {
    EXIT_FINE,
    EXIT_SURPRISE, /* or, from lint and the like, findings */
    EXIT_USAGE,
    EXIT_MACHINE, /* also: the run proves less than was asked for */
} ExitStatus;

typedef struct {
    guint counts[VERDICT_COUNT];
    ExitStatus status;
    const char *why; /* one line; NULL if the verdicts alone say it */
} RunStatus;

RunStatus status_of_run(Arena *arena, const Run *run, const GPtrArray *judgements);

/* The one rule by which an error becomes an exit status. */
ExitStatus status_of_error(const GError *error);
