/* The environment, CPUs, GPUs and libraries that a program gets: started directly, or as one rank
 * under a launcher. */
#pragma once

#include "inspect/finding.h"

typedef struct {
    const char *node;
    gint64 rank;         /* -1 where no launcher has said */
    json_t *environment; /* only the variables that bear on offload */
    const char *cpus;    /* "0-3,8" */
    guint cpu_count, core_count;
    Strings gpus;        /* one name for each that is visible; NULL if none was asked for */
    bool chooses_device; /* the program picks a GPU by itself */
    bool uses_a_runtime, has_threads; /* it loads one; it starts threads of OpenMP on the host */
    json_t *file;                     /* as inspect lists it */
    GPtrArray *findings;              /* inspect's */
    const char *trouble;              /* why the program could not be read there, or NULL */
} ProcessView;

/* This process's view of PROGRAM, as JSON. The loader's variables are those that the shim put
 * aside. */
json_t *process_view_observe(const char *program);

ProcessView *process_view_from_json(Arena *arena, const json_t *object);
