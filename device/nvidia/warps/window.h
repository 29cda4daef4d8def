/* Device memory as one warp sees it. */
#pragma once

#include "device/nvidia/warps/warp.h"

/* The tag of its state space has been taken from the instruction's address. */
static inline Access access_of(const Instruction *instruction, Use use, uint64_t size)
{
    return (Access){use, size, instruction->modifiers.space};
}

/* The first fields of an Operation. */
#define OPERATION(kind, warp, instruction, lanes)                                                  \
    kind, &(warp)->wave, lanes, .order = (instruction)->modifiers.order,                           \
                                .scope = (instruction)->modifiers.scope

static inline bool is_in_space(const Region *region, Access access)
{
    return access.space == SPACE_GENERIC || access.space == space_of(region->kind);
}

/* For memory that is neither the warp's own nor a thread's. */
Window window_of_other_kind(Warp *warp, Address address, Access access);

static inline Window window_at(Warp *warp, Address address, Access access)
{
    const Region *region = region_near(address);
    if (is_own_memory(&warp->wave, region) && access.space <= SPACE_GLOBAL)
        return (Window){region->start, region->size, region->bytes, 0};
    if (region->kind == REGION_LOCAL && access.use != USE_ATOMIC && is_in_space(region, access))
        return (Window){local_start, warp->path->frame->local_end, warp->local, warp->local_stride};
    return window_of_other_kind(warp, address, access);
}

static inline bool window_holds(const Window *window, Address address, Access access)
{
    return address % access.size == 0 && window_covers(window, address, access.size);
}

/* Whether an access that the window does not hold is one of the few that may run past its end. */
bool may_overrun(const Warp *warp, const Window *window, Address address, Access access);

/* Fails the launch, and says what kind of address it was. Returns false. */
bool access_fault(Warp *warp, Address address, Access access);
