/* The memory that all groups share, as one wave may use it. An engine knows where its groups' and
 * its threads' own memory is, and words their faults with the functions here. */
#pragma once

#include "device/core/fault.h"

typedef enum { USE_READ, USE_WRITE, USE_ATOMIC } Use;

/* What an instruction does at each of its addresses. */
typedef struct {
    _Alignas(4) uint8_t use; /* Use */
    uint8_t size;            /* in bytes */
    uint8_t space;           /* Space */
} Access;

/* The addresses that may be used around one address, and the host's bytes behind them. */
typedef struct {
    Address start;
    uint64_t size; /* 0 if there are none */
    char *bytes;
    uint64_t lane_stride; /* from one lane's bytes to the next, if each has its own */
} Window;

/* Whether the region is plain memory of the wave's own, which is a window as it stands. */
static inline bool is_own_memory(const Wave *wave, const Region *region)
{
    return region->kind <= REGION_GLOBAL && region->owner == wave->launch->owner;
}

/* Whether the wave could use the region, if it were of the right kind. */
bool is_reachable(const Wave *wave, const Region *region);

Window global_window(Wave *wave, Address address, Access access);

static inline bool window_covers(const Window *window, Address address, uint64_t size)
{
    uint64_t offset = address - window->start;
    return offset < window->size && size <= window->size - offset;
}

/* Whether a function of GCC's libraries may read a little past an allocation. newlib reads a string
 * by aligned words. libgcc and libatomic update a byte or two through the word around them, in all
 * of their functions but those for 4, 8 and 16 bytes. */
bool works_by_words(const char *name);

/* What is wrong with an address whatever is done there, such as "a freed address", or NULL. */
const char *bad_address(const Wave *wave, Address address);

/* Unless it says otherwise, each fails the launch, and returns false. */

/* For an access at a PLACE that the caller describes. */
bool access_fault_at(Wave *wave, Access access, Failure failure, const char *place);

/* Lets the hook word the fault of an access. Returns false if it has. */
bool offer_fault(Wave *wave, Address address, Access access);

/* For an access at that OFFSET from the start of what is called NAME. */
bool bounds_fault(Wave *wave, Access access, int64_t offset, const char *name);

/* For an access that lies near a region, of which the wave may read SIZE bytes. */
bool region_fault(Wave *wave, Address address, Access access, uint64_t size);

/* For a call of what is no function. */
bool call_fault(Wave *wave, Address target);
