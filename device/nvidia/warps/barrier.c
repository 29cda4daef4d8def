/* A block's barriers. A warp arrives when all its live lanes have, and counts as 32 threads. */
#include "device/core/hook.h"
#include "device/nvidia/warps/warp.h"

static void tell_hook(Warp *warp, OperationKind kind, Mask lanes, int barrier)
{
    if (hook)
        observe(&(Operation){kind, &warp->wave, lanes, .barrier = barrier});
}

static void release(Path *path, const Barrier *barrier)
{
    if (path->arrival >= ARRIVAL_ASKS_ANY) {
        uint32_t answer = barrier->votes;
        if (path->arrival == ARRIVAL_ASKS_ALL)
            answer = barrier->votes == barrier->voters;
        uint32_t answers[LANES];
        int bits = path->next->output_bits;
        lanes_fill(answers, bits, answer);
        lanes_copy(frame_register(path->frame, path->next->operands[0]), answers, bits,
                   path->lanes);
    }
    path_resume(path);
}

/* A barrier also opens when no warp is left that could come. libgomp cancels a team that way. */
static void open_if_full(Block *block, int number)
{
    Barrier *barrier = &block->barriers[number];
    uint32_t arrived = barrier->arrived;
    bool is_full = barrier->threads && arrived >= barrier->threads;
    if (!arrived || (!is_full && (block->live_warps & ~barrier->warps)))
        return;
    FOR_WARPS (warp, block) {
        FOR_PATHS (path, warp) {
            if (path->state == PATH_IN_BARRIER && path->barrier == number) {
                tell_hook(warp, OPERATION_DEPARTURE, path->lanes, number);
                release(path, barrier);
            }
        }
    }
    *barrier = (Barrier){0};
}

static void arrive_if_whole(Warp *warp)
{
    int number = warp->paths[0].barrier;
    FOR_PATHS (path, warp) {
        if (path->state != PATH_AT_BARRIER || path->barrier != number)
            return;
    }
    Barrier *barrier = &block_of(warp)->barriers[number];
    barrier->arrived += barrier->warps >> warp->wave.index & 1 ? 0 : LANES;
    barrier->warps |= 1U << warp->wave.index;
    barrier->threads = warp->barrier_threads;
    barrier->voters += warp->live == ALL_LANES ? LANES : __builtin_popcount(warp->live);
    barrier->votes += warp->votes ? __builtin_popcount(warp->votes) : 0;
    warp->votes = 0;
    tell_hook(warp, OPERATION_ARRIVAL, warp->live, number);
    FOR_PATHS (path, warp) {
        path->state = PATH_IN_BARRIER;
        if (path->arrival == ARRIVAL_PASSES)
            path_resume(path);
    }
    open_if_full(block_of(warp), number);
}

void barrier_reach(Warp *warp, uint32_t threads, Mask votes)
{
    warp->barrier_threads = threads;
    warp->votes |= votes;
    arrive_if_whole(warp);
}

void warp_settle_barriers(Warp *warp)
{
    if (warp->live) {
        arrive_if_whole(warp);
        return;
    }
    block_of(warp)->live_warps &= ~(1U << (warp - block_of(warp)->warps));
    for (int number = 0; number < BARRIERS; number++) {
        if (block_of(warp)->barriers[number].warps)
            open_if_full(block_of(warp), number);
    }
}
