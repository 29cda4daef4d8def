/* GCC's stacks: alloca, stacksave and stackrestore, which it uses for OpenACC from version 15 on,
 * and the soft stacks of OpenMP, which lie side by side in one allocation. */
#include "device/nvidia/instructions/lanes.h"
#include "device/nvidia/warps/warp.h"

enum { LEAST_ALIGNMENT = 8 };

/* These instructions give and take addresses in the local space. */
static Address in_local_space(u64 offset)
{
    return space_tag(SPACE_LOCAL) + local_start + offset;
}

static u64 stack_top(const Frame *frame, Mask lane)
{
    return (u64)frame->static_end + frame->allocated[lane];
}

static bool take(Warp *warp, const Instruction *instruction, Mask lanes, u64 alignment)
{
    Frame *frame = warp->path->frame;
    const u64 *sizes = operand(warp, instruction, 1);
    u64 addresses[LANES] = {0};
    frame->has_allocated = true;
    FOR_LANES (lane, lanes) {
        u64 start = ROUND_UP(local_start + stack_top(frame, lane), alignment) - local_start;
        if (start > MOST_LOCAL_BYTES || sizes[lane] > MOST_LOCAL_BYTES - start)
            return frame_overflow(warp, frame->function);
        addresses[lane] = in_local_space(start);
        frame->allocated[lane] = start + sizes[lane] - frame->static_end;
    }
    frame_resize(warp, frame);
    lanes_copy(operand(warp, instruction, 0), addresses, 64, lanes);
    return true;
}

static bool take_plain(Warp *warp, const Instruction *instruction, Mask lanes)
{
    return take(warp, instruction, lanes, LEAST_ALIGNMENT);
}

static bool take_aligned(Warp *warp, const Instruction *instruction, Mask lanes)
{
    u32 alignment = ((const u32 *)operand(warp, instruction, 2))[FIRST_LANE(lanes)];
    if (alignment == 0 || (alignment & (alignment - 1)))
        return fault(&warp->wave, FAILURE_INSTRUCTION, "alloca with an alignment of %u", alignment);
    return take(warp, instruction, lanes,
                alignment > LEAST_ALIGNMENT ? alignment : LEAST_ALIGNMENT);
}

static bool save(Warp *warp, const Instruction *instruction, Mask lanes)
{
    u64 tops[LANES] = {0};
    FOR_LANES (lane, lanes)
        tops[lane] = in_local_space(stack_top(warp->path->frame, lane));
    lanes_copy(operand(warp, instruction, 0), tops, 64, lanes);
    return true;
}

static bool restore(Warp *warp, const Instruction *instruction, Mask lanes)
{
    Frame *frame = warp->path->frame;
    const u64 *tops = operand(warp, instruction, 0);
    FOR_LANES (lane, lanes) {
        u64 kept = tops[lane] - in_local_space(frame->static_end);
        if (kept > frame->allocated[lane])
            return fault(&warp->wave, FAILURE_ADDRESS,
                         "stackrestore to an address outside the function's stack");
        frame->allocated[lane] = kept;
    }
    frame_resize(warp, frame);
    return true;
}

/* A soft stack grows downward. In a simd loop the pointer is to local memory instead. */
static bool note_soft_stack(Warp *warp, const Instruction *instruction, Mask lanes)
{
    const KernelLaunch *launch = launch_of(warp);
    if (launch->launch.dialect.lanes != LANES_ARE_SIMD)
        return true;
    SoftStacks soft;
    memcpy(&soft, launch->arguments, sizeof soft);
    Address pointer = lane_value(operand(warp, instruction, 0), 64, FIRST_LANE(lanes));
    u64 index =
        (u64)warp->specials[SPECIAL_CTAID][0] * block_of(warp)->warp_count + warp->wave.index;
    Address end = soft.stacks + index * soft.stack_size;
    if (pointer < end && space_of(region_near(pointer)->kind) != SPACE_LOCAL) {
        warp->overflowing = warp->overflowing ? warp->overflowing : warp->path->frame;
        warp->wave.excess_start = pointer;
        warp->wave.excess_end = end;
    } else if (warp->overflowing == warp->path->frame) {
        warp->wave.excess_start = warp->wave.excess_end = 0;
    }
    return true;
}

SOLO(note_soft_stack_solo)
{
    note_soft_stack(warp, step->instruction, 1);
    return solo_next(step, registers, warp);
}

const Form soft_stack_form = {
    .name = "", .operands = "d", .act = note_soft_stack, .solo = note_soft_stack_solo};

const Form stack_forms[] = {
    {"alloca.u64", "d=d", .act = take_plain},
    {"alloca.u64", "d=dw", .act = take_aligned},
    {"stacksave.u64", "d=", .act = save},
    {"stackrestore.u64", "d", .act = restore},
    {0},
};
