/* A cache of object files, so that a reduction recompiles only what has changed. */
#pragma once

#include "store/run.h"
#include "triage/tree.h"

typedef struct {
    const char *folder;     /* where the objects are kept; several processes may share it */
    const GPtrArray *files; /* TreeFile: those of the case that is being tried */
} ObjectCache;

/* Fills in each compile of RUN that an earlier try made, so that it counts as over. Returns the key
 * of each step, or NULL for one that cannot be kept. */
const GPtrArray *objects_restore(Arena *arena, const ObjectCache *cache, const Run *run);

/* Keeps the compiles that succeeded. A failure to do so only costs time. */
void objects_keep(Arena *arena, const ObjectCache *cache, const Run *run, const GPtrArray *keys);
