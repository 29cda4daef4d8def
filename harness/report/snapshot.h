/* A run's verdicts as its results.json has them. Unlike a report, it is not judged again: what a
 * night said stays what it said. */
#pragma once

#include "judge/verdict.h"

/* In results.json: where the cells begin, and the first key of a cell that a snapshot can do
 * without. */
#define RESULTS_CELLS "\n \"cells\": ["
#define RESULTS_CELL_DETAILS ", \"case\": \""

typedef struct {
    const char *id, *node;
    Verdict verdict;
    Stage stage;
    bool on_host;           /* it worked, but with no device */
    const char *diagnostic; /* the leading one, else the signal or outcome of a failure; or NULL */
    const char *reason;
} SnapshotCell;

typedef struct {
    const char *path, *started;
    bool complete, by_node;
    guint counts[VERDICT_COUNT];
    GPtrArray *cells;   /* SnapshotCell */
    json_t *toolchains; /* as in the file */
} Snapshot;

/* PATH is a run folder, or its results.json. */
const Snapshot *snapshot_load(Arena *arena, const char *path, GError **error);
