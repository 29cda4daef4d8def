/* The node's GPUs as a counted pool: a run step has one to itself, and a lost one leaves. */
#pragma once

#include "plan/plan.h"

typedef struct {
    GHashTable *taken, *lost; /* by a key that is the same for every toolchain */
} Slots;

Slots slots_new(Arena *arena);

/* Why STEP must not be started at all, or WITHHELD_NOT. */
Withheld slots_withhold(const Slots *slots, const Step *step);

bool slots_are_needed(const Step *step);

/* A free GPU for STEP, or NULL if it must wait. */
const Device *slots_take(Slots *slots, const Step *step);

/* Frees the GPU that STEP had, or retires it if the step's result says that it was lost. */
void slots_release(Slots *slots, const Step *step, const Device *device);
