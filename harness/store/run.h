/* A run: what one invocation planned and observed. docs/results.md describes its folder. */
#pragma once

#include "plan/plan.h"

enum { RUN_FORMAT = 1 };

typedef struct {
    const char *folder;  /* absolute */
    const char *started; /* ISO 8601, in UTC */
    Strings roots;       /* the site's own */
    bool require_device, no_skip;
    json_t *environment; /* the inherited variables that bear on results */
    Plan plan;
    bool complete; /* every step was dealt with, and the journal says so */
} Run;

/* Where a step's output is. A step that printed nothing has no such file. */
char *run_log_path(const Run *run, const Step *step);

/* The step's output as clean text; NULL if it printed some that cannot be read. */
char *run_read_output(const Run *run, const Step *step);
