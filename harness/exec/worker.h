/* A process that runs one step at a time.
 *
 * Each job has one, so that whatever a step leaves behind falls to a parent that runs nothing else
 * and can kill it all. It outlives a harness that is killed just long enough to end its step. */
#pragma once

#include <sys/types.h>

#include "exec/gpu_pools.h"
#include "store/run.h"

typedef struct {
    pid_t pid;     /* 0 until it is started */
    int socket;    /* readable when its step is over */
    char *scratch; /* its folder in TMPDIR */
    Step *step;    /* NULL while it is idle */
    Step *offered; /* what it may go on to by itself, or NULL */
    struct Offer *offer;
} Worker;

/* Lines that match one of DIAGNOSTICS survive when a step's output is cut. JIT_CACHE may be NULL.
 */
bool worker_start(Worker *worker, const Run *run, const GPtrArray *diagnostics,
                  const char *jit_cache, GError **error);

void worker_assign(Worker *worker, Step *step, ShownGpus gpus);

/* Lets a busy worker go straight on to STEP, which gets no GPU, if its present step exits. */
void worker_offer(Worker *worker, Step *step);

/* Returns the step that was offered; or NULL if there is none, or the worker has taken it. */
Step *worker_withdraw(Worker *worker);

/* Fills in the result of the worker's step. The worker is then on the step that was offered, or
 * idle, or stopped if it died. Returns an offered step that it did not go on to. */
Step *worker_collect(Worker *worker, Arena *arena, ShownGpus gpus);

/* Asks it to end its step as interrupted. */
void worker_interrupt(const Worker *worker);

void worker_stop(Worker *worker);
