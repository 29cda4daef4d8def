/* Device memory as one wavefront sees it. Every address here is a flat one. */
#pragma once

#include "device/amd/waves/wavefront.h"

/* A window on private memory has a lane stride of one word, and then skips the other lanes' words.
 */
Window window_of_any_kind(Wavefront *wave, Address address, Access access);

static inline Window window_at(Wavefront *wave, Address address, Access access)
{
    if (is_device_address(address) && is_own_memory(&wave->wave, region_near(address))) {
        const Region *region = region_near(address);
        return (Window){region->start, region->size, region->bytes, 0};
    }
    return window_of_any_kind(wave, address, access);
}

/* Whether an access that the window does not cover is one of the few that may run past its end. */
bool may_overrun(const Wavefront *wave, const Window *window, Address address, Access access);

/* These fail the launch, and return false. */
bool access_fault(Wavefront *wave, Address address, Access access);
bool stack_fault(Wavefront *wave);

/* GCC's stack pointer, which grows upward. */
enum { STACK_POINTER = 16 };

static inline bool stack_has_overflowed(const Wavefront *wave)
{
    return scalar_halves(wave, STACK_POINTER) > wave->stack_end;
}
