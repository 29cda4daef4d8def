/* Starts and runs blocks for the core. */
#include <stdlib.h>

#include "device/core/watch.h"
#include "device/nvidia/warps/warp.h"

static void set_specials(Warp *warp, uint64_t block, uint32_t first_thread)
{
    const Launch *launch = warp->wave.launch;
    for (int axis = 0; axis < 3; axis++) {
        lanes_fill(warp->specials[SPECIAL_NTID + axis], 32, launch->group_size[axis]);
        lanes_fill(warp->specials[SPECIAL_NCTAID + axis], 32, launch->grid[axis]);
        lanes_fill(warp->specials[SPECIAL_CTAID + axis], 32, block % launch->grid[axis]);
        block /= launch->grid[axis];
    }
    lanes_fill(warp->specials[SPECIAL_DYNAMIC_SMEM_SIZE], 32, launch_of(warp)->dynamic_shared_size);
    const uint32_t *sizes = launch->group_size;
    uint32_t thread[] = {first_thread % sizes[0], first_thread / sizes[0] % sizes[1],
                         first_thread / sizes[0] / sizes[1]};
    for (uint32_t lane = 0; lane < LANES; lane++) {
        warp->specials[SPECIAL_LANEID][lane] = lane;
        warp->specials[SPECIAL_LANEMASK_LT][lane] = (1U << lane) - 1;
        warp->specials[SPECIAL_LANEMASK_GT][lane] = ~1U << lane;
        for (int axis = 0; axis < 3; axis++)
            warp->specials[SPECIAL_TID + axis][lane] = thread[axis];
        for (int axis = 0; axis < 3 && ++thread[axis] == sizes[axis]; axis++)
            thread[axis] = 0;
    }
}

static void take_arguments(Warp *warp, Frame *frame)
{
    EACH (parameter, frame->function->signature.parameters) {
        const char *argument = launch_of(warp)->arguments + parameter->position;
        if (parameter->array_size) {
            FOR_LANES (lane, warp->live)
                memcpy(frame_array(warp, frame, parameter, lane), argument, parameter->array_size);
            continue;
        }
        uint64_t value = 0;
        memcpy(&value, argument, parameter->bits / 8);
        lanes_fill(frame_register(frame, parameter->slot), parameter->bits, value);
    }
}

static void start_warp(Warp *warp, Block *block, uint64_t number)
{
    Launch *launch = block->group.launch;
    uint32_t first_thread = (uint32_t)(warp - block->warps) * LANES;
    uint64_t threads = volume(launch->group_size) - first_thread;
    warp->wave = (Wave){launch, &block->group, .index = (int)(warp - block->warps)};
    use_bank(warp, BANK_SPECIAL, warp->specials);
    warp->path = warp->paths;
    UniformAccess *uniform = &warp->uniform;
    uniform->operation = (Operation){OPERATION_ACCESS,
                                     &warp->wave,
                                     1,
                                     .is_for_all = true,
                                     .addresses = &uniform->address,
                                     &uniform->bytes,
                                     &uniform->before,
                                     &uniform->after};
    warp->live = threads < LANES ? (1U << threads) - 1 : ALL_LANES;
    set_specials(warp, number, first_thread);

    Function *kernel = launch_of(warp)->kernel;
    Frame *frame = frame_push(warp, kernel, NULL, warp->live);
    if (!frame)
        return;
    take_arguments(warp, frame);
    warp->paths[warp->path_count++] =
        (Path){.next = kernel->code.items, .frame = frame, .lanes = warp->live};
}

static Group *block_new(Launch *launch, uint64_t number)
{
    const KernelLaunch *own = (KernelLaunch *)launch;
    int warp_count = (int)((volume(launch->group_size) + LANES - 1) / LANES);
    size_t shared_size = own->kernel->symbol->unit->program->shared_size +
                         ROUND_UP((size_t)own->dynamic_shared_size, WIDEST_ACCESS);
    Block *block = allocate(sizeof *block + warp_count * sizeof(Warp) + shared_size);
    block->group.launch = launch;
    block->warp_count = warp_count;
    block->live_warps = UINT32_MAX >> (32 - warp_count);
    block->shared = (char *)(block->warps + warp_count);
    poison(block->shared, shared_size);
    FOR_WARPS (warp, block)
        start_warp(warp, block, number);
    return &block->group;
}

static void block_free(Group *group)
{
    FOR_WARPS (warp, (Block *)group) {
        for (warp->path = warp->paths; warp->path_count;)
            path_end(warp);
        free(warp->local);
    }
    free(group);
}

static bool block_round(Group *group)
{
    Block *block = (Block *)group;
    bool has_run = false;
    FOR_WARPS (warp, block)
        has_run |= warp->live && warp_run(warp);
    group->has_ended = !block->live_warps;
    return has_run;
}

static uint64_t hash_places(Group *group)
{
    Block *block = (Block *)group;
    uint64_t hash = 0;
    for (int i = 0; i < BARRIERS; i++)
        hash = mix(mix(hash, block->barriers[i].warps), block->barriers[i].votes);
    FOR_WARPS (warp, block) {
        hash = mix(mix(mix(mix(hash, warp->deferred), warp->votes), warp->carries), warp->naps);
        FOR_PATHS (path, warp)
            hash = mix(mix(mix(hash, (uintptr_t)path->next), path->lanes), path->state);
    }
    return hash;
}

static uint64_t hash_registers(Group *group)
{
    uint64_t hash = 0;
    FOR_WARPS (warp, (Block *)group) {
        FOR_PATHS (path, warp) {
            for (const Frame *frame = path->frame; frame; frame = frame->caller) {
                /* A frame that several paths share is read for one of them. */
                if (FIRST_LANE(frame->lanes) != FIRST_LANE(path->lanes))
                    break;
                hash = hash_words(mix(hash, (uintptr_t)frame->call), frame->registers,
                                  frame->function->frame_size);
            }
        }
    }
    return hash;
}

static const void *running_instruction(const Wave *wave)
{
    return ((const Warp *)wave)->path->next;
}

static Dialect dialect_of(const Function *kernel)
{
    const Unit *unit = kernel->symbol->unit;
    if (unit->program->is_from_cubin)
        return (Dialect){.lanes = LANES_ARE_THREADS};
    /* GCC passes OpenMP's kernels their stacks too, and OpenACC's only their data. */
    return (Dialect){true, has_soft_stacks(kernel) ? LANES_ARE_SIMD : LANES_ARE_THREADS,
                     .shows_fences = true, .hides_atomics_of_variables = unit->arch < 70};
}

KernelLaunch *kernel_launch_new(Function *kernel, Owner *owner, const uint32_t *grid,
                                const uint32_t *block, uint32_t dynamic_shared_size)
{
    static const Engine engine = {
        block_new,   block_free,          block_round, hash_places, hash_registers,
        block_stall, running_instruction, warp_place,  warp_site,   instruction_place};
    KernelLaunch *made = allocate(sizeof *made + signature_size(&kernel->signature));
    made->launch = (Launch){&engine,
                            kernel->symbol->name->text,
                            owner,
                            {grid[0], grid[1], grid[2]},
                            .group_size = {block[0], block[1], block[2]},
                            dialect_of(kernel)};
    made->kernel = kernel;
    made->dynamic_shared_size = dynamic_shared_size;
    return made;
}
