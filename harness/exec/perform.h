/* Carries out one step, inside a worker. */
#pragma once

#include "catalog/prefilter.h"
#include "exec/gpu_pools.h"
#include "store/run.h"

typedef struct {
    const Run *run;
    const Prefilter *prefilter; /* of the diagnostics, whose lines survive when output is cut */
    const char *scratch;        /* a folder on this node, for the steps' TMPDIR */
    const char *jit_cache;      /* the folder that all workers' steps share, or NULL */
    GQueue spares;              /* the empty folders of finished cells, for later steps */
    const char *seed;           /* the one that was copied last */
    Arena *seed_arena;
    const GPtrArray *seed_entries; /* WalkEntry */
} WorkerState;

/* A step's result as a worker sends it to the scheduler. It can hold no pointers. */
typedef struct {
    Ending ending;
    size_t output_bytes;
    KernelRecord kernels;
    bool goes_on;            /* the worker has taken the step that it was offered */
    char device_lost[200];   /* empty if the device is healthy */
    char predictions[16384]; /* as predict_step writes them. Last, as only its text is sent */
} StepReply;

/* A step that is WITHHELD is not started, but its program is still inspected. */
StepReply perform_step(WorkerState *state, const Step *step, ShownGpus gpus, bool withheld);

/* The settings that depend on the device at hand: which GPU to show, or that there is none. */
GPtrArray *perform_added_env(const Step *step, ShownGpus gpus);
