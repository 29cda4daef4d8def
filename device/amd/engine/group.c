/* Starts work-groups, with the registers that a kernel's descriptor asks for. */
#include <stdlib.h>

#include "device/amd/engine/engine.h"
#include "device/core/watch.h"

/* Bits of the descriptor's properties, which ask for scalar registers in this order. */
enum { STACK_RESOURCE, PACKET, QUEUE, ARGUMENTS, NUMBER, STACK_BASE, STACK_SIZE };

/* Fields of its second word of resources. */
enum {
    WANTS_STACK_OFFSET = 1,
    USER_COUNT_SHIFT = 1,
    GROUP_ID_SHIFT = 7,
    WANTS_GROUP_INFO = 1 << 10,
    ITEM_ID_SHIFT = 11
};
enum { MODE_SHIFT = 12, PACKED_ID_BITS = 10 };

/* Where libgomp's plugin puts the stacks among a kernel's arguments, from GCC 13 on. */
enum { GCC_STACKS = 0x28, GCC_STACK_SIZE = 0x34 };

static Wavefront *spare_waves;

static bool give_scratch(Wavefront *wave)
{
    const Dispatch *dispatch = dispatch_of(wave);
    u64 size = ROUND_UP((u64)dispatch->private_size, sizeof(u32)) * LANES;
    const Region *old = wave->scratch;
    if (old && old->size == size && old->owner == dispatch->launch.owner)
        return true;
    if (old)
        region_free(old);
    wave->scratch =
        size ? region_new((Region){
                   .size = size, .owner = dispatch->launch.owner, .kind = REGION_ALLOCATION})
             : NULL;
    return !size || wave->scratch ||
           refusal(&wave->wave, "stacks of %u bytes for each thread", dispatch->private_size);
}

static void set_scalars(Wavefront *wave, const u32 *group_id, int index, int wave_count)
{
    const Dispatch *dispatch = dispatch_of(wave);
    const u32 wants = dispatch->descriptor.resources[1];
    const Address stack = wave->scratch ? wave->scratch->start : 0;
    const struct {
        u64 value;
        int words;
    } users[] = {[STACK_RESOURCE] = {stack | UINT64_C(1) << 63, 4},
                 [PACKET] = {dispatch->packet, 2},
                 [QUEUE] = {dispatch->queue, 2},
                 [ARGUMENTS] = {dispatch->arguments, 2},
                 [NUMBER] = {dispatch->number, 2},
                 [STACK_BASE] = {stack, 2},
                 [STACK_SIZE] = {dispatch->private_size, 1}};
    int next = 0;
    memset(wave->scalars, 0, sizeof wave->scalars);
    for (size_t i = 0; i < COUNT(users); i++) {
        if (dispatch->descriptor.properties >> i & 1) {
            set_scalar_pair(wave, next, users[i].value);
            next += users[i].words;
        }
    }
    next = (int)(wants >> USER_COUNT_SHIFT & 31);
    for (int axis = 0; axis < 3; axis++) {
        if (wants >> (GROUP_ID_SHIFT + axis) & 1)
            wave->scalars[next++] = group_id[axis];
    }
    /* The wave's offset into the stacks would come next. Each has its own, so that stays 0. */
    if (wants & WANTS_GROUP_INFO)
        wave->scalars[next] = (u32)(index == 0) << 31 | wave_count;
}

static void set_items(Wavefront *wave, const u32 *sizes, int index)
{
    const Dispatch *dispatch = dispatch_of(wave);
    int axes = 1 + (int)(dispatch->descriptor.resources[1] >> ITEM_ID_SHIFT & 3);
    for (int lane = 0; lane < LANES; lane++) {
        u32 item = index * LANES + lane;
        wave->vectors[0][lane] = 0;
        for (int axis = 0; axis < axes && axis < 3; axis++) {
            if (dispatch->image->arch == GFX90A)
                wave->vectors[0][lane] |= item % sizes[axis] << PACKED_ID_BITS * axis;
            else
                wave->vectors[axis][lane] = item % sizes[axis];
            item /= sizes[axis];
        }
    }
    set_scalar_pair(wave, EXEC, ones(volume(sizes) - (u64)index * LANES));
}

/* GCC's groups are in a row, and each wave of one is a thread. */
static Address gcc_stack_end(const Dispatch *dispatch, u32 group, int index)
{
    const char *arguments = memory_bytes(dispatch->arguments, GCC_STACK_SIZE + sizeof(u32));
    if (!dispatch->image->is_gccs || dispatch->private_size || !arguments)
        return UINT64_MAX;
    Address stacks = 0;
    u32 size = 0;
    memcpy(&stacks, arguments + GCC_STACKS, sizeof stacks);
    memcpy(&size, arguments + GCC_STACK_SIZE, sizeof size);
    Address end = stacks + ((u64)group * dispatch->items[2] + index + 1) * size;
    return end ? end : UINT64_MAX;
}

static Wavefront *take_wave(Workgroup *group, int index)
{
    Wavefront *wave = spare_waves ? spare_waves : allocate(sizeof *wave);
    spare_waves = wave->next_spare;
    wave->wave = (Wave){group->group.launch, &group->group, .index = index};
    wave->at = NULL;
    wave->mode = (u8)(dispatch_of(wave)->descriptor.resources[0] >> MODE_SHIFT);
    wave->depth = wave->indexed = 0;
    wave->has_ended = wave->is_in_barrier = false;
    return wave;
}

static Group *group_new(Launch *launch, u64 number)
{
    const Dispatch *dispatch = (Dispatch *)launch;
    size_t shared_size = ROUND_UP((size_t)dispatch->shared_size, WIDEST_ACCESS);
    Workgroup *group = allocate(sizeof *group + shared_size);
    group->group.launch = launch;
    poison(group->shared, shared_size);
    u32 id[3];
    u32 sizes[3];
    for (int axis = 0; axis < 3; axis++) {
        id[axis] = number % launch->grid[axis];
        number /= launch->grid[axis];
        u32 left = dispatch->items[axis] - id[axis] * launch->group_size[axis];
        sizes[axis] = left < launch->group_size[axis] ? left : launch->group_size[axis];
    }
    group->wave_count = (int)((volume(sizes) + LANES - 1) / LANES);
    for (int index = 0; index < group->wave_count; index++) {
        Wavefront *wave = group->waves[index] = take_wave(group, index);
        if (launch->failure || !give_scratch(wave) || !wave_go_to(wave, dispatch->entry))
            continue;
        if (wave->mode & MODE_ROUNDING || ~wave->mode & MODE_KEEPS_DOUBLES)
            refusal(&wave->wave, "a mode with directed rounding, or without subnormal doubles");
        set_scalars(wave, id, index, group->wave_count);
        set_items(wave, sizes, index);
        wave->stack_end = gcc_stack_end(dispatch, id[0], index);
    }
    return &group->group;
}

#define FOR_WAVES(wave, group)                                                                     \
    for (Wavefront **wave = ((Workgroup *)(group))->waves;                                         \
         wave < ((Workgroup *)(group))->waves + ((Workgroup *)(group))->wave_count; wave++)

static void group_free(Group *group)
{
    FOR_WAVES (wave, group) {
        (*wave)->next_spare = spare_waves;
        spare_waves = *wave;
    }
    free(group);
}

/* A barrier opens as soon as no wave is left to come, so some wave can always run. */
static bool group_round(Group *group)
{
    group->has_ended = true;
    FOR_WAVES (wave, group) {
        if (!(*wave)->has_ended && !(*wave)->is_in_barrier && !group->launch->failure)
            wave_run(*wave);
        group->has_ended &= (*wave)->has_ended;
    }
    return true;
}

static u64 hash_places(Group *group)
{
    u64 hash = 0;
    FOR_WAVES (wave, group)
        hash =
            mix(mix(hash, (uintptr_t)(*wave)->at), (*wave)->is_in_barrier + 2 * (*wave)->has_ended);
    return hash;
}

static u64 hash_registers(Group *group)
{
    const Dispatch *dispatch = (Dispatch *)group->launch;
    /* gfx90a counts its accumulators too, in larger steps. */
    bool has_accumulators = dispatch->image->arch == GFX90A;
    size_t rows =
        (size_t)(1 + (dispatch->descriptor.resources[0] & 63)) * (has_accumulators ? 8 : 4);
    size_t size = (rows < FIRST_VECTOR ? rows : FIRST_VECTOR) * sizeof(Row);
    u64 hash = 0;
    FOR_WAVES (wave, group) {
        hash = hash_words(hash, (*wave)->scalars, sizeof(*wave)->scalars);
        hash = hash_words(hash, (*wave)->vectors, size);
        hash = hash_words(hash, vector_register(*wave, FIRST_ACCUMULATOR),
                          has_accumulators ? size : 0);
    }
    return hash;
}

static Stall group_stall(Group *group)
{
    FOR_WAVES (wave, group) {
        if (!(*wave)->has_ended && !(*wave)->is_in_barrier)
            return (Stall){.wave = &(*wave)->wave};
    }
    return (Stall){0};
}

static const void *running_instruction(const Wave *wave)
{
    return ((const Wavefront *)wave)->at;
}

Launch *dispatch_start(Dispatch dispatch)
{
    static const Engine engine = {
        group_new,   group_free,          group_round, hash_places, hash_registers,
        group_stall, running_instruction, wave_place,  wave_site,   instruction_place};
    Launch *launch = memcpy(allocate(sizeof dispatch), &dispatch, sizeof dispatch);
    const char *arguments = memory_bytes(dispatch.arguments, sizeof(Address));
    launch->engine = &engine;
    launch->dialect = dispatch.image->is_gccs
                          ? (Dialect){.is_gccs = true, .lanes = LANES_ARE_VECTOR}
                          : (Dialect){.lanes = LANES_ARE_THREADS,
                                      .hides_atomic_stores = true,
                                      .joins_atomics = true};
    if (arguments)
        memcpy(&launch->first_argument, arguments, sizeof(Address));
    for (int axis = 0; axis < 3; axis++)
        launch->grid[axis] = 1 + (dispatch.items[axis] - 1) / launch->group_size[axis];
    return launch;
}
