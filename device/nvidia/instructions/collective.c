/* What lanes do together: shuffles, votes and barriers. */
#include "device/core/hook.h"
#include "device/nvidia/instructions/lanes.h"
#include "device/nvidia/warps/warp.h"

static u32 first_value(Warp *warp, const Instruction *instruction, int index, Mask lanes)
{
    return ((const u32 *)operand(warp, instruction, index))[FIRST_LANE(lanes)];
}

static bool is_uniform(Warp *warp, const Instruction *instruction, int index, Mask lanes)
{
    const u32 *values = operand(warp, instruction, index);
    if (SLOT_BANK(instruction->operands[index]) == BANK_CONSTANT)
        return true;
    u32 first = values[FIRST_LANE(lanes)];
    u32 differences = 0;
    for (int i = 0; i < LANES; i++)
        differences |= lanes & lane_bits_u32[i] ? values[i] ^ first : 0;
    return !differences ||
           refusal(&warp->wave, "a barrier or a member mask that differs between lanes");
}

static bool converge(Warp *warp, Mask lanes)
{
    return !hook || observe(&(Operation){OPERATION_CONVERGENCE, &warp->wave, .lanes = lanes});
}

/* Returns true if all the lanes that operand INDEX names are here. Otherwise those that are wait,
 * and try again when more join them. The old forms, which lack the operand, wait for none. */
static bool gather(Warp *warp, const Instruction *instruction, int index, Mask lanes)
{
    if (instruction->operands[index] == NO_SLOT)
        return converge(warp, lanes);
    if (!is_uniform(warp, instruction, index, lanes))
        return false;
    Mask members = first_value(warp, instruction, index, lanes) & warp->live;
    if (lanes & ~members)
        return fault(&warp->wave, FAILURE_INSTRUCTION, "%s in a lane outside its member mask",
                     instruction->form->name);
    if (lanes == members)
        return converge(warp, lanes);
    Path *path = path_narrow(warp, lanes, instruction + 1);
    path->state = PATH_AT_LANES;
    path->awaited = members;
    return false;
}

/* Lanes may meet at different bar.warp.sync instructions. */
static bool synchronise_warp(Warp *warp, const Instruction *instruction, Mask lanes)
{
    if (gather(warp, instruction, 0, lanes))
        return true;
    Mask members = warp->path->awaited;
    Mask met = warp_lanes_waiting_like(warp, warp->path);
    if (warp->path->state != PATH_AT_LANES || met != members)
        return false;
    FOR_PATHS (path, warp) {
        if (path->lanes & met)
            path_resume(path);
    }
    converge(warp, met);
    return false;
}

/* An idle lane has no value to give. */
static bool take_from(Warp *warp, const Instruction *instruction, Mask lanes, const u32 *sources)
{
    const u32 *values = operand(warp, instruction, 1);
    u32 given[LANES];
    u32 results[LANES];
    for (int i = 0; i < LANES; i++)
        given[i] = lanes & lane_bits_u32[i] ? values[i] : (u32)POISON;
    for (int i = 0; i < LANES; i++)
        results[i] = given[sources[i]];
    lanes_copy(operand(warp, instruction, 0), results, 32, lanes);
    return true;
}

/* SOURCE is the lane that lane i reads, and VALID whether it may. c holds a mask of segments, and
 * the last lane of each. */
#define SHUFFLE(name, source, valid)                                                               \
    static bool name(Warp *warp, const Instruction *instruction, Mask lanes)                       \
    {                                                                                              \
        const u32 *bs = operand(warp, instruction, 2);                                             \
        const u32 *cs = operand(warp, instruction, 3);                                             \
        u32 sources[LANES];                                                                        \
        for (int i = 0; i < LANES; i++) {                                                          \
            int b = (int)(bs[i] % LANES);                                                          \
            int segments = (int)(cs[i] >> 8 & (LANES - 1));                                        \
            int limit = (i & segments) | ((int)(cs[i] % LANES) & ~segments);                       \
            int j = source;                                                                        \
            sources[i] = (valid) ? j : i;                                                          \
        }                                                                                          \
        return gather(warp, instruction, 4, lanes) &&                                              \
               take_from(warp, instruction, lanes, sources);                                       \
    }

SHUFFLE(shuffle_up, i - b, j >= limit)
SHUFFLE(shuffle_down, i + b, j <= limit)
SHUFFLE(shuffle_across, i ^ b, j <= limit)
SHUFFLE(shuffle_by_lane, (i & segments) | (b & ~segments), j <= limit)

static bool give_all(Warp *warp, const Instruction *instruction, Mask lanes, u32 value)
{
    u32 results[LANES];
    lanes_fill(results, instruction->output_bits, value);
    lanes_copy(operand(warp, instruction, 0), results, instruction->output_bits, lanes);
    return true;
}

/* Mostly it gives one lane's value to all. */
static bool shuffle_from(Warp *warp, const Instruction *instruction, Mask lanes)
{
    const u32 *sources = operand(warp, instruction, 2);
    const u32 *limits = operand(warp, instruction, 3);
    u32 differences = ~lanes;
    for (int i = 0; i < LANES; i++)
        differences |= (sources[i] ^ sources[0]) | (limits[i] ^ (LANES - 1));
    if (differences)
        return shuffle_by_lane(warp, instruction, lanes);
    u32 value = ((const u32 *)operand(warp, instruction, 1))[sources[0] % LANES];
    if (!gather(warp, instruction, 4, lanes))
        return false;
    lanes_fill(operand(warp, instruction, 0), 32, value);
    return true;
}

/* RESULT is of the lanes, and of the votes of those that say yes. */
#define VOTE(name, result)                                                                         \
    static bool name(Warp *warp, const Instruction *instruction, Mask lanes)                       \
    {                                                                                              \
        Mask votes = *(const Mask *)operand(warp, instruction, 1) & lanes;                         \
        return gather(warp, instruction, 2, lanes) && give_all(warp, instruction, lanes, result);  \
    }

VOTE(ballot, votes)
VOTE(vote_any, votes != 0)
VOTE(vote_all, votes == lanes)
VOTE(vote_alike, votes == 0 || votes == lanes)

static bool active_mask(Warp *warp, const Instruction *instruction, Mask lanes)
{
    return give_all(warp, instruction, lanes, lanes);
}

static bool reach_barrier(Warp *warp, const Instruction *instruction, Mask lanes, Arrival arrival)
{
    int first = form_outputs(instruction->form);
    bool is_counted = instruction->form->operands[first + (first > 0) + 1] == 'w';
    if (!is_uniform(warp, instruction, first, lanes) ||
        (is_counted && !is_uniform(warp, instruction, first + 1, lanes)))
        return false;
    u32 barrier = first_value(warp, instruction, first, lanes);
    u32 threads = is_counted ? first_value(warp, instruction, first + 1, lanes) : 0;
    if (barrier >= BARRIERS || threads % LANES)
        return fault(&warp->wave, FAILURE_INSTRUCTION, "barrier %u for %u threads", barrier,
                     threads);
    Mask votes = first ? *(const Mask *)operand(warp, instruction, first + 1 + is_counted) : 0;
    Path *path = path_narrow(warp, lanes, instruction + 1);
    path->state = PATH_AT_BARRIER;
    path->barrier = barrier;
    path->arrival = arrival;
    barrier_reach(warp, threads, votes & lanes);
    return false;
}

#define BARRIER(name, arrival)                                                                     \
    static bool name(Warp *warp, const Instruction *instruction, Mask lanes)                       \
    {                                                                                              \
        return reach_barrier(warp, instruction, lanes, arrival);                                   \
    }

BARRIER(barrier_wait, ARRIVAL_WAITS)
BARRIER(barrier_pass, ARRIVAL_PASSES)
BARRIER(barrier_any, ARRIVAL_ASKS_ANY)
BARRIER(barrier_all, ARRIVAL_ASKS_ALL)
BARRIER(barrier_count, ARRIVAL_COUNTS)

#define WAIT_ROW(name, operands, function) {name, operands, .act = function, .flow = FLOW_WAIT},

#define SHUFFLE_ROWS(mode, function)                                                               \
    WAIT_ROW("shfl." mode ".b32", "w=www", function)                                               \
    WAIT_ROW("shfl.sync." mode ".b32", "w=wwww", function)

/* With and without a count of threads. */
#define BARRIER_ROWS(name, output, vote, function)                                                 \
    WAIT_ROW(name, output "w" vote, function) WAIT_ROW(name, output "ww" vote, function)

// clang-format off
FORMS(collective) = {
    SHUFFLE_ROWS("up", shuffle_up) SHUFFLE_ROWS("down", shuffle_down)
    SHUFFLE_ROWS("bfly", shuffle_across) SHUFFLE_ROWS("idx", shuffle_from)
    WAIT_ROW("vote.ballot.b32", "w=p", ballot)
    WAIT_ROW("vote.sync.ballot.b32", "w=pw", ballot)
    WAIT_ROW("vote.sync.any.pred", "p=pw", vote_any)
    WAIT_ROW("vote.sync.all.pred", "p=pw", vote_all)
    WAIT_ROW("vote.sync.uni.pred", "p=pw", vote_alike)
    ACT_ROW("activemask.b32", "w=", active_mask)
    WAIT_ROW("bar.warp.sync", "w", synchronise_warp)
    BARRIER_ROWS("bar.sync", "", "", barrier_wait)
    BARRIER_ROWS("barrier.sync", "", "", barrier_wait)
    WAIT_ROW("bar.arrive", "ww", barrier_pass)
    BARRIER_ROWS("bar.red.or.pred", "p=", "p", barrier_any)
    BARRIER_ROWS("bar.red.and.pred", "p=", "p", barrier_all)
    BARRIER_ROWS("bar.red.popc.u32", "w=", "p", barrier_count)
    {0},
};
// clang-format on
