/* The order in which a plan's steps become ready. */
#pragma once

#include "plan/plan.h"

typedef struct {
    GQueue ready; /* Step; each waits for no other */
    guint settled;
    struct StepNode *nodes;
} StepQueue;

/* The caller clears `ready`; the rest belongs to ARENA. */
StepQueue step_queue_new(Arena *arena, const Plan *plan);

/* Says that nothing need wait for STEP any more, however it ended. */
void step_queue_settle(StepQueue *queue, const Step *step);
