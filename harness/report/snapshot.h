/* A run's verdicts as its results.json has them. Unlike a report, it is not judged again: an old
 * run keeps the verdicts that it had. */
#pragma once

#include "report/notes.h"

typedef struct {
    Cell cell; /* only its case_name, axes and labels */
    const char *toolchain, *outcome;
    Strings diagnostics;
    const char *line, *cause, *fix; /* may be NULL */
} SnapshotDetails;

typedef struct {
    const char *id, *node;
    Verdict verdict;
    Stage stage;
    bool on_host; /* it worked, but with no device */
    bool emulated;
    Placement placement;
    bool is_undefined;      /* its program is invalid */
    const char *diagnostic; /* the leading one, else the signal or outcome of a failure; or NULL */
    const char *reason;
    const SnapshotDetails *details; /* NULL unless they were asked for */
} SnapshotCell;

typedef struct {
    const char *path, *started;
    const char *folder; /* that holds the results, and the run's other reports */
    bool complete, by_node;
    int exit_status;
    const char *why; /* may be NULL */
    guint counts[VERDICT_COUNT];
    DeviceCounts devices;
    GPtrArray *cells;      /* SnapshotCell */
    GPtrArray *toolchains; /* ToolchainFacts */
    json_t *inputs;        /* as Run has them; empty if they are not known */
} Snapshot;

/* PATH is a run folder, or its results.json. The cells' details cost memory. */
const Snapshot *snapshot_load(Arena *arena, const char *path, bool with_details, GError **error);

/* The toolchain and node that CELL ran on, or NULL if the file does not say. */
const ToolchainFacts *snapshot_toolchain_of(const Snapshot *snapshot, const SnapshotCell *cell);

/* The address of the run's index.html, for a page in FOLDER; NULL if the run has none. */
const char *snapshot_page_address(Arena *arena, const Snapshot *snapshot, const char *folder);

/* The address that opens CELL in the run's PAGE; NULL if PAGE is. */
const char *snapshot_cell_address(Arena *arena, const Snapshot *snapshot, const char *page,
                                  const SnapshotCell *cell);
