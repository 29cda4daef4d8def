/* Which earlier accesses of a launch are ordered before what a wave does now.
 *
 * One clock counts synchronisations, and each access is stamped with it. A wave that acquires what
 * was released at some time takes everything before that time as ordered. That is more than is
 * promised, so it may hide a race but never invents one, and no vector clocks are needed. */
#pragma once

#include "device/core/hook.h"

enum { MOST_GROUP_WAVES = 32 };

/* In each of these, the accesses with earlier times are ordered. */
typedef struct {
    uint32_t now;
    bool is_stamped;        /* an access has that time */
    uint64_t launch, group; /* their serials */
    uint32_t launch_start, group_start;
    uint32_t other_groups;
    uint32_t waves[MOST_GROUP_WAVES]; /* for each wave, the other waves of its group */
    uint32_t lanes[MOST_GROUP_WAVES]; /* and its own lanes */
} Horizons;

extern Horizons horizons;

/* Returns a time that is later than that of every access so far. */
uint32_t order_tick(void);

/* Whether the clock is about to run out. order_restart() then follows the loss of all stamps. */
static inline bool order_is_spent(void)
{
    return horizons.now > UINT32_MAX - 4;
}

void order_restart(void);

/* Call when the wave's group is not the one in HORIZONS. */
void order_enter(const Wave *wave);

/* Call when something other than a kernel uses memory. */
void order_leave(void);

/* For a barrier that opens, or lanes that meet. */
void order_meet(const Operation *operation);

void order_fence(const Operation *operation);

/* An address that has been released. Only if the table is crowded do some share one, which adds
 * order. */
typedef struct {
    Address address;
    uint32_t time;
    uint32_t earlier_group; /* the time of the last release by a group before that one's */
    bool is_crowded;
} Flag;

enum { FLAG_BITS = 16 };

extern Flag flags[1 << FLAG_BITS];

/* Where the search for its flag begins. If that place is free, it has none. */
static inline Flag *flag_for(Address address)
{
    return &flags[address * 0x9e3779b97f4a7c15 >> (64 - FLAG_BITS)];
}

/* False for nearly every plain access, which then synchronises nothing. */
static inline bool order_may_be_flag(Address address)
{
    return (!is_device_address(address) ||
            granule_at(address)->released >= horizons.launch_start) &&
           flag_for(address)->time >= horizons.launch_start;
}

/* Whether an access may be an atomic one, or one to a flag or a lock. */
bool order_is_synchronising(const Operation *operation);

/* Such an access takes what was released at its addresses, and then a write releases. */
void order_acquire(const Operation *operation);
void order_release(const Operation *operation);

/* For an atomic load of what a store of that TIME wrote. */
void order_acquire_from(const Wave *wave, uint32_t time);
