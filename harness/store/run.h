/* A run: what one invocation planned and observed. docs/results.md describes its folder. */
#pragma once

#include "plan/plan.h"

enum {
    RUN_FORMAT = 1,     /* of results.json */
    JOURNAL_FORMAT = 3, /* an earlier reader would miss the launches, and so a host fallback */
    MAX_SHARDS = 10000,
};

typedef struct {
    guint index, count; /* from 1; both 0 for a run that is not a shard */
} Shard;

typedef struct {
    const char *folder;  /* absolute */
    guint format;        /* of the journal that it was read from; 0 for a new run */
    const char *started; /* ISO 8601, in UTC */
    Strings roots;       /* the site's own */
    bool require_device, no_skip, no_faults;
    json_t *request; /* the options that selected its cells */
    json_t *inputs;  /* each case and toolchain, to a digest of its files */
    Shard shard;
    bool by_node;     /* merged from runs of the same cells on several nodes */
    Strings problems; /* what a merge found missing or doubled */
    Plan plan;
    bool complete; /* every step was dealt with, and the journal says so */
} Run;

/* Whether both are one column of the run's matrix. Shards have a toolchain on several nodes. */
bool run_same_column(const Run *run, const ToolchainFacts *left, const ToolchainFacts *right);

/* The first name whose digest differs between the two runs' inputs, or NULL. */
const char *run_differing_input(const Run *left, const Run *right);

/* Whether an earlier release stored it, which shipped other cases and toolchain files. */
bool run_is_of_earlier_format(const Run *run);

/* Where a step's output is. A step that printed nothing has no such file. */
char *run_log_path(const Run *run, const Step *step);

/* The step's output as clean text, with its secrets masked; NULL if it printed some that cannot be
 * read. */
char *run_read_output(const Run *run, const Step *step);

/* The same with its secrets, for judging and never for showing. */
char *run_read_unmasked(const Run *run, const Step *step);
