#include "device/checks/finders/order.h"

#include <string.h>

Horizons horizons = {.now = 1};

Flag flags[1 << FLAG_BITS];
static uint64_t latest_group;

uint32_t order_tick(void)
{
    horizons.now += horizons.is_stamped;
    horizons.is_stamped = false;
    return horizons.now;
}

void order_restart(void)
{
    horizons = (Horizons){.now = 1};
    memset(flags, 0, sizeof flags);
}

void order_leave(void)
{
    horizons.launch = horizons.group = 0;
}

/* Times tell groups apart only while each runs in one stretch. So one that goes on after another,
 * or after a copy, starts afresh. */
void order_enter(const Wave *wave)
{
    horizons.is_stamped = true;
    uint32_t now = order_tick();
    bool is_afresh = wave->launch->serial != horizons.launch || wave->group->serial <= latest_group;
    uint32_t start = is_afresh ? now : horizons.launch_start;
    latest_group = wave->group->serial > latest_group ? wave->group->serial : latest_group;
    horizons = (Horizons){now, .launch = wave->launch->serial, wave->group->serial, start,
                          now, .other_groups = start};
}

void order_meet(const Operation *operation)
{
    int wave = operation->wave->index;
    horizons.lanes[wave] = order_tick();
    if (operation->kind == OPERATION_DEPARTURE)
        horizons.waves[wave] = horizons.now;
}

/* The address's own, or a free one, or else one that it must share. */
static Flag *find_flag(Address address)
{
    enum { MOST_TRIES = 8 };
    Flag *first = flag_for(address);
    for (size_t i = 0; i < MOST_TRIES; i++) {
        Flag *flag = &flags[(first - flags + i * i) % (1 << FLAG_BITS)];
        if (flag->time < horizons.launch_start || flag->address == address)
            return flag;
    }
    return first;
}

static bool is_flag(const Flag *flag, Address address)
{
    return flag->time >= horizons.launch_start && (flag->address == address || flag->is_crowded);
}

void order_fence(const Operation *operation)
{
    Launch *launch = operation->wave->launch;
    launch->has_fenced |= launch->engine->site(operation->wave).kind == CODE_USERS;
}

/* Such as an atomic sum, which would else hide the races beside it. */
static bool is_relaxed_update(const Operation *operation)
{
    const Launch *launch = operation->wave->launch;
    return operation->update != UPDATE_REPLACES && launch->dialect.shows_fences &&
           !launch->has_fenced && launch->engine->site(operation->wave).kind == CODE_USERS;
}

/* GCC's atomic loads look like any other, and so do some stores that release its locks. */
bool order_is_synchronising(const Operation *operation)
{
    Address address = operation->addresses[__builtin_ctzl(operation->lanes)];
    if (operation->order != ORDER_NONE)
        return !is_relaxed_update(operation);
    if (!order_may_be_flag(address))
        return false;
    const Flag *flag = find_flag(address);
    return is_flag(flag, address) &&
           (flag->address == address ||
            operation->addresses[63 - __builtin_clzl(operation->lanes)] == address);
}

/* Each group has its own shared memory, and OpenMP's `critical` excludes only a team's threads. */
static bool is_within_group(Address address)
{
    if (!is_device_address(address))
        return address >= HOST_END;
    const Region *region = region_near(address);
    return space_of(region->kind) == SPACE_SHARED ||
           (region->name && (strcmp(region->name, "default_lock") == 0 ||
                             strstr(region->name, "gomp_critical_user")));
}

static void raise_to(uint32_t *horizon, uint32_t time)
{
    *horizon = time > *horizon ? time : *horizon;
}

static void acquire(int wave, uint32_t time, uint32_t other_groups)
{
    raise_to(&horizons.waves[wave], time);
    raise_to(&horizons.other_groups,
             other_groups < horizons.group_start ? other_groups : horizons.group_start);
}

void order_acquire_from(const Wave *wave, uint32_t time)
{
    order_tick();
    acquire(wave->index, time + 1, time < horizons.group_start ? time + 1 : 0);
}

void order_acquire(const Operation *operation)
{
    Address last = 0;
    for (uint64_t lanes = operation->lanes; lanes; lanes &= lanes - 1) {
        Address address = operation->addresses[__builtin_ctzl(lanes)];
        const Flag *flag = find_flag(address);
        if (address == last || !is_flag(flag, address))
            continue;
        last = address;
        uint32_t other = flag->time < horizons.group_start ? flag->time : flag->earlier_group;
        acquire(operation->wave->index, flag->time,
                other > horizons.other_groups && !is_within_group(address) ? other : 0);
    }
}

/* Lanes take turns at one address, so each acquires what the one before it released just NOW. */
static bool is_update_by_many_lanes(const Operation *operation, const Flag *flag, uint32_t now)
{
    bool is_lone = !(operation->lanes & (operation->lanes - 1));
    return operation->access.use == USE_ATOMIC &&
           (flag->time == now || (is_lone && operation->wave->launch->dialect.joins_atomics));
}

void order_release(const Operation *operation)
{
    uint32_t now = order_tick();
    for (uint64_t lanes = operation->lanes; lanes; lanes &= lanes - 1) {
        Address address = operation->addresses[__builtin_ctzl(lanes)];
        Flag *flag = find_flag(address);
        if (is_update_by_many_lanes(operation, flag, now))
            horizons.lanes[operation->wave->index] = now;
        if (flag->time < horizons.launch_start)
            *flag = (Flag){.address = address};
        flag->is_crowded |= flag->address != address;
        flag->earlier_group = flag->time < horizons.group_start ? flag->time : flag->earlier_group;
        flag->time = now;
        if (is_device_address(address))
            granule_at(address)->released = now;
    }
}
