/* Races between the lanes, waves and groups of one launch. */
#pragma once

#include "device/checks/finders/order.h"
#include "device/checks/items/item.h"
#include "device/core/hook.h"

/* The stamp of a write that the whole wave makes now, but for its site. */
static inline uint64_t races_own_write(const Wave *wave)
{
    return (Stamp){.lane = LANE_ALL, .wave = wave->index, .bytes = 0xf, .time = horizons.now}.bits;
}

/* Whether the wave has made that WRITE, with no synchronisation since. Whatever would race with
 * the LANE's access then races with that one. A silent write does not stand for one that changes
 * the word. */
static inline bool races_has_written(Stamp write, const Operation *operation, uint64_t lane)
{
    const uint64_t difference =
        (write.bits ^ races_own_write(operation->wave)) & ~(Stamp){.site = MOST_SITES - 1}.bits;
    return !difference || (difference == (Stamp){.is_atomic = 1}.bits &&
                           (operation->access.use == USE_READ ||
                            operation->before[lane] == operation->after[lane]));
}

/* Whether a read would add nothing to STAMPS. A write since the read that they hold has been held
 * against that one. */
static inline bool races_have_read(const Item *item, Stamps stamps, const Wave *wave)
{
    Stamp read = *stamps.read;
    if (read.bytes != 0xf || read.time < horizons.group_start)
        return read.bytes == 0xf && item->kind != ITEM_TEAMS &&
               read.time >= horizons.other_groups &&
               (item->written < horizons.other_groups ||
                stamps.write->time < horizons.other_groups);
    return read.time >= horizons.waves[wave->index] &&
           (read.wave == wave->index || read.wave == WAVE_MANY) && (read.lane >= LANE_ALL);
}

/* Whether races_check() has nothing to learn from a plain access by a wave that is one thread. In
 * the user's data each read and write counts, since they also show which results were used. */
static inline bool races_knows(const Item *item, const Operation *operation, Address address)
{
    const Wave *wave = operation->wave;
    Stamps stamps = stamps_of(item, address);
    bool is_read = operation->access.use == USE_READ;
    bool is_whole = operation->is_for_all || wave->launch->dialect.lanes == LANES_ARE_VECTOR;
    return (!is_users(item) && is_whole && races_has_written(*stamps.write, operation, 0)) ||
           (is_read && races_have_read(item, stamps, wave));
}

/* Whether it is a plain access of neighbouring whole words. */
static inline bool is_run_of_words(const Operation *operation)
{
    return operation->is_run && !operation->order && operation->access.size >= WORD &&
           operation->addresses[0] % WORD == 0;
}

/* As races_knows(), for such a run from the first lane on, outside the user's data. */
bool races_knows_vector(const Item *item, const Operation *operation);

/* Checks and stamps those LANES of an access, which lie in an ITEM that has stamps. */
void races_check(Item *item, const Operation *operation, uint64_t lanes, Site site);

/* The same for the first lane alone, unless the code is a library's. */
void races_check_first_lane(Item *item, const Operation *operation);

/* Call before the first access of a launch. */
void races_begin(void);
