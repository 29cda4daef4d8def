/* A series of runs, each compared with the one before. */
#pragma once

#include "report/change.h"

typedef struct {
    const Snapshot *snapshot;
    Changes changes; /* since the run before; none for the first */
} HistoryRun;

typedef struct {
    GPtrArray *runs;     /* HistoryRun, the oldest first */
    GPtrArray *left_out; /* strings: why a path could not be read */
    bool by_node;
} History;

/* PATHS may come in any order. One unreadable run must not stop the page, so it fails only if none
 * can be read. */
bool history_load(Arena *arena, Strings paths, History *history, GError **error);

/* A sentence on why the run is incomplete or exited with 2 or 3; or NULL if neither is so. */
const char *history_trouble(Arena *arena, const Snapshot *snapshot);

#define HISTORY_TITLE "offcheck history"

/* The page, which will be written into FOLDER and links to each run's index.html from there. */
GString *history_html(const History *history, const char *folder);
