/* Carries out one step, inside a worker. */
#pragma once

#include "store/run.h"

typedef struct {
    const Run *run;
    const GPtrArray *diagnostics;
    const char *scratch; /* a folder on this node, for the steps' TMPDIR */
} Bench;

/* Holds no pointers, as it travels between processes. */
typedef struct {
    Ending ending;
    size_t output_bytes;
    char device_lost[200]; /* empty if the device is well */
} Performance;

Performance perform_step(const Bench *bench, const Step *step, const Device *device);

/* The settings that depend on the device at hand: which GPU to show, or that there is none. */
GPtrArray *perform_added_env(const Step *step, const Device *device);
