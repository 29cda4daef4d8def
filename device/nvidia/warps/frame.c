/* The stacks of a warp: frames of registers, and each thread's local memory. */
#include <stdlib.h>

#include "device/nvidia/linker/linker.h"
#include "device/nvidia/warps/warp.h"

/* So many return addresses alone fill the most local memory that a GPU gives a thread. */
enum { MOST_DEPTH = MOST_LOCAL_BYTES / sizeof(Address) };

/* The device's own limit, for the registers of all the frames of one warp. */
enum { MOST_FRAME_BYTES = 512 << 20 };

/* A guess at what a call takes of a GPU's stack. In GCC's tests, about 25 calls overflow 1 KiB. */
enum { CALL_BYTES = 40 };

/* A GPU reserves local memory for every thread that could be resident: 16 GiB of an H100 for this.
 */
enum { LARGE_LOCAL_BYTES = 64 << 10 };

Address local_start;

bool frames_start(void)
{
    const Region *region = region_new((Region){.size = MOST_LOCAL_BYTES, .kind = REGION_LOCAL});
    local_start = region ? region->start : 0;
    return region;
}

static void reserve_local(Warp *warp, uint32_t size)
{
    if (size > LARGE_LOCAL_BYTES)
        warn(&warp->wave, WARNING_LOCAL,
             "a GPU may refuse the launch, since it reserves local memory for all the threads that "
             "it can hold, and each uses %u bytes",
             size);
    if (size == 0 || size + WIDEST_ACCESS <= warp->local_stride)
        return;
    /* An odd count of cache lines keeps the lanes from sharing a set of the host's cache. */
    size_t stride = ROUND_UP(2 * (size_t)size, 2 * (size_t)HOST_ALIGNMENT) + HOST_ALIGNMENT;
    char *local = allocate(LANES * stride);
    poison(local, LANES * stride);
    for (size_t lane = 0; warp->local && lane < LANES; lane++)
        memcpy(local + lane * stride, warp->local + lane * warp->local_stride, warp->local_stride);
    free(warp->local);
    warp->local = local;
    warp->local_stride = stride;
}

static Frame *take_frame(Function *function)
{
    Frame *frame = function->spare_frames;
    if (frame) {
        function->spare_frames = frame->caller;
        return frame;
    }
    Pool *pool = &function->symbol->unit->program->pool;
    size_t constants_size = function->solo_constants.count * sizeof(uint64_t);
    frame = pool_take_aligned(pool, sizeof *frame + function->frame_size + constants_size);
    frame->function = function;
    if (constants_size)
        memcpy(frame->registers + function->frame_size, function->solo_constants.items,
               constants_size);
    return frame;
}

bool frame_overflow(Warp *warp, const Function *function)
{
    return fault(&warp->wave, FAILURE_ADDRESS, "stack overflow in %s",
                 function->symbol->name->text);
}

static bool overflows_gpu_stack(const Warp *warp, const Frame *frame)
{
    const Owner *owner = warp->wave.launch->owner;
    return frame->local_end + (uint64_t)frame->depth * CALL_BYTES > owner->stack_limit &&
           !(owner->warned >> WARNING_STACK & 1);
}

/* NVIDIA's linker sizes the stack for a kernel, unless it has recursion or alloca. */
static void warn_of_stack(Warp *warp, const Frame *frame, const char *cause)
{
    warn(&warp->wave, WARNING_STACK,
         "a GPU's stack of %lu bytes may overflow: %s at a depth of %u calls, with %u bytes of "
         "local memory",
         warp->wave.launch->owner->stack_limit, cause, frame->depth, frame->local_end);
}

static bool is_recursive(const Frame *frame)
{
    const Frame *caller = frame->caller;
    while (caller && caller->function != frame->function)
        caller = caller->caller;
    return caller;
}

Frame *frame_push(Warp *warp, Function *function, Frame *caller, Mask lanes)
{
    if (!function->constant_lanes)
        function_ready(function);
    uint32_t alignment = function->local_alignment;
    uint32_t local = ((caller ? caller->local_end : 0) + alignment - 1) & -alignment;
    uint32_t local_end = local + function->local_size;
    uint32_t depth = caller ? caller->depth + 1 : 0;
    if (local_end > MOST_LOCAL_BYTES || depth == MOST_DEPTH) {
        frame_overflow(warp, function);
        return NULL;
    }
    if (warp->frame_bytes + function->frame_size > MOST_FRAME_BYTES) {
        refusal(&warp->wave, "calls so deep that their registers take over 512 MiB");
        return NULL;
    }
    reserve_local(warp, local_end);

    Frame *frame = take_frame(function);
    frame->caller = caller;
    frame->call = NULL;
    frame->lanes = lanes;
    frame->depth = depth;
    frame->local_end = frame->static_end = local_end;
    if (frame->has_allocated)
        memset(frame->allocated, 0, sizeof frame->allocated);
    frame->has_allocated = false;
    frame->is_solo =
        function->steps && lanes == ALL_LANES &&
        (caller ? caller->is_solo : warp->wave.launch->dialect.lanes == LANES_ARE_SIMD);
    warp->frame_bytes += function->frame_size;
    if (function->local_base != NO_SLOT)
        lanes_fill(frame_register(frame, function->local_base), 64, local_start + local);
    if (overflows_gpu_stack(warp, frame) && is_recursive(frame))
        warn_of_stack(warp, frame, "recursion");
    return frame;
}

void frame_resize(Warp *warp, Frame *frame)
{
    uint32_t most = 0;
    FOR_LANES (lane, frame->lanes)
        most = frame->allocated[lane] > most ? frame->allocated[lane] : most;
    frame->local_end = frame->static_end + most;
    reserve_local(warp, frame->local_end);
    if (most && overflows_gpu_stack(warp, frame))
        warn_of_stack(warp, frame, "alloca");
}

void frame_leave(Warp *warp, Frame *frame, Mask lanes)
{
    frame->lanes &= ~lanes;
    if (frame->lanes)
        return;
    if (frame == warp->overflowing) {
        warp->overflowing = NULL;
        warp->wave.excess_start = warp->wave.excess_end = 0;
    }
    warp->frame_bytes -= frame->function->frame_size;
    frame->caller = frame->function->spare_frames;
    frame->function->spare_frames = frame;
}
