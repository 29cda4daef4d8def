/* Where a program's kernels ran. Every verdict, count and comparison reads it here.
 *
 * It has three sources: the program's witnesses, the software device's count of launches, and the
 * runtime's trace on a real device. Only witnesses can show that every kernel ran there. */
#pragma once

#include "catalog/witness.h"
#include "plan/plan.h"

typedef enum {
    RAN_UNKNOWN,        /* nothing shows it, or the program was not started */
    RAN_NO_KERNELS,     /* what was built has none */
    RAN_ON_HOST,        /* none reached the device */
    RAN_ON_BOTH,        /* some did, and some ran on the host */
    RAN_SOME_ON_DEVICE, /* nothing shows where the others ran */
    RAN_ALL_ON_DEVICE,  /* by a witness for every kernel of every rank */
} Placement;

extern const char *const placement_names[];

/* SEEN are the witnesses in the output of STEP, which ran where DEVICE was found. */
Placement placement_of(const Step *step, const Witnesses *seen, const DeviceReport *device);

bool placement_reached_device(Placement placement);
bool placement_used_host(Placement placement);

/* Whether a success with kernels at WORKING shows that a failure with kernels at FAILING is gone.
 * A program that never reached the device says nothing about a failure on it. */
bool placement_can_clear(Placement working, Placement failing);
