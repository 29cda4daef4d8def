#include "exec/step_queue.h"

#include "base/list.h"

typedef struct StepNode {
    guint unfinished;      /* steps that it still waits for */
    guint chain;           /* the rough cost of the longest chain of steps that it begins */
    GPtrArray *dependents; /* Step; NULL if there are none */
} StepNode;

static void add_dependency(Arena *arena, StepQueue *queue, const Step *step, const Step *earlier)
{
    StepNode *node = &queue->nodes[earlier->id];
    if (!node->dependents)
        node->dependents = arena_list(arena);
    list_add(node->dependents, step);
    queue->nodes[step->id].unfinished++;
}

/* A link runs the device's compiler and linker, and a launcher takes as long to start. */
static guint rough_cost(const Step *step)
{
    enum { SLOW = 5 };
    return step->kind == STEP_LINK || step->ranks > 1 || step->seed ? SLOW : 1;
}

static int by_longer_chain(const void *left, const void *right, void *nodes)
{
    guint first = ((const StepNode *)nodes)[((const Step *)left)->id].chain;
    guint second = ((const StepNode *)nodes)[((const Step *)right)->id].chain;
    return (first < second) - (first > second);
}

/* The long chains start first, so that no job runs alone at the end. */
static void order_by_chains(StepQueue *queue, const GPtrArray *steps)
{
    for (guint i = steps->len; i > 0; i--) {
        StepNode *node = &queue->nodes[i - 1];
        if (node->dependents)
            FOR_EACH (const Step, dependent, node->dependents)
                node->chain = MAX(node->chain, queue->nodes[dependent->id].chain);
        node->chain += rough_cost(steps->pdata[i - 1]);
    }
    g_queue_sort(&queue->ready, by_longer_chain, queue->nodes);
}

StepQueue step_queue_new(Arena *arena, const Plan *plan)
{
    StepQueue queue = {.nodes = arena_alloc(arena, (plan->steps->len + 1) * sizeof(StepNode))};
    FOR_EACH (Step, step, plan->steps) {
        FOR_EACH (const Step, need, step->needs)
            add_dependency(arena, &queue, step, need);
        if (step->after)
            add_dependency(arena, &queue, step, step->after);
        if (queue.nodes[step->id].unfinished == 0)
            g_queue_push_tail(&queue.ready, step);
    }
    order_by_chains(&queue, plan->steps);
    return queue;
}

/* Steps that have just become ready go first, so that cells are finished one after another. */
void step_queue_settle(StepQueue *queue, const Step *step)
{
    const GPtrArray *dependents = queue->nodes[step->id].dependents;
    for (guint i = dependents ? dependents->len : 0; i > 0; i--) {
        Step *dependent = dependents->pdata[i - 1];
        if (--queue->nodes[dependent->id].unfinished == 0)
            g_queue_push_head(&queue->ready, dependent);
    }
    queue->settled++;
}
