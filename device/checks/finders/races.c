/* Atomic loads often look like plain ones, so a race takes a plain write. A store that changes
 * nothing counts as atomic, since many programs let every thread set the same flag. */
#include "device/checks/finders/races.h"

#include <string.h>

#include "device/checks/finders/rivals.h"

bool races_use_avx2;

void races_begin(void)
{
    races_use_avx2 = host_has_avx2();
    if (race_site_count > MOST_SITES / 4) {
        memset(race_sites, 0, sizeof race_sites);
        race_site_count = 0;
    }
}

__attribute__((noinline)) void check_read(const View *view, Stamps stamps, Stamp new)
{
    const Wave *wave = view->operation->wave;
    bool shows_as_atomic = new.is_atomic && wave->launch->dialect.hides_atomic_stores;
    Rivals rivals = rivals_of(view, stamps.write->bits, new.bits);
    if (rivals && shows_as_atomic)
        order_acquire_from(wave, stamps.write->time);
    else if (rivals && !stamps.write->is_atomic)
        race_report((Race){view->item, view->operation, *stamps.write, new, true, rivals});
    if (!shows_as_atomic)
        stamp_read(view, stamps.read, new);
}

__attribute__((noinline)) void check_write(const View *view, Stamps stamps, Stamp new,
                                           bool is_silent)
{
    Rivals writers = is_silent ? RIVALS_NONE : rivals_of(view, stamps.write->bits, new.bits);
    Rivals readers =
        is_silent || new.is_atomic ? RIVALS_NONE : rivals_of(view, stamps.read->bits, new.bits);
    if (readers)
        race_report((Race){view->item, view->operation, *stamps.read, new, false, readers});
    else if (writers && !(new.is_atomic &&stamps.write->is_atomic))
        race_report((Race){view->item, view->operation, *stamps.write, new, true, writers});
    /* A thread that repeats its own plain write has still made that one. */
    if (is_silent && !stamps.write->is_atomic && stamps.write->time >= view->group_start &&
        stamps.write->time >= view->waves &&
        stamps.write->wave == new.wave &&stamps.write->lane == new.lane)
        return;
    new.is_atomic |= is_silent;
    new.lane = new.lane == LANE_MANY ? LANE_ALL : new.lane;
    *stamps.write = new;
    if (!new.is_atomic)
        stamps.read->time = 0;
}

/* What a stamp has for the lane of each access, or -1 for the lane's own number. */
static int common_lane(const Operation *operation, Site site)
{
    LaneUse use = operation->wave->launch->dialect.lanes;
    if (use == LANES_ARE_VECTOR || (site.kind == CODE_COPYING && use == LANES_ARE_SIMD))
        return LANE_ALL;
    if (!operation->is_for_all)
        return -1;
    /* AMD's scalar loads are made once, whichever lanes are active. */
    return use == LANES_ARE_SIMD || operation->wave->launch->dialect.hides_atomic_stores
               ? LANE_ALL
               : LANE_MANY;
}

INLINE void check_lanes(const View *view, uint64_t lanes, Stamp model, bool by_lane, Use use)
{
    const Address *addresses = view->operation->addresses;
    const uint64_t size = view->operation->access.size;
    const uint64_t one_byte = (Stamp){.bytes = 1}.bits;
    const uint64_t bytes = bytes_in_word(0, size);
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctzl(lanes);
        Stamp new = {.bits = model.bits | (by_lane ? lane : 0) |
                             (bytes << addresses[lane] % WORD & 0xf) * one_byte};
        check_word(view, stamps_of(view->item, addresses[lane]), new, use, lane);
    }
}

INLINE void check(Item *item, const Operation *operation, uint64_t lanes, Site site)
{
    if (operation->access.use != USE_READ)
        item->written = horizons.now;
    const int wave = operation->wave->index;
    const int common = common_lane(operation, site);
    const View view = {item,
                       operation,
                       item->kind == ITEM_TEAMS ? horizons.group_start : horizons.other_groups,
                       horizons.group_start,
                       horizons.waves[wave],
                       horizons.lanes[wave],
                       item->written};
    /* Not by its fields, which compilers put together in memory. */
    const Stamp model = {
        .bits = (common < 0 ? 0 : common) * FIELD(lane, 1) | wave * FIELD(wave, 1) |
                (operation->order != ORDER_NONE) * FIELD(is_atomic, 1) |
                site_index(site.instruction) * FIELD(site, 1) | horizons.now * FIELD(time, 1)};
    horizons.is_stamped = true;
    if (lanes > 1 && is_run_of_words(operation))
        lanes = check_run(&view, lanes, model, common < 0);
    if (operation->access.use == USE_READ)
        check_lanes(&view, lanes, model, common < 0, USE_READ);
    else
        check_lanes(&view, lanes, model, common < 0, USE_WRITE);
}

void races_check(Item *item, const Operation *operation, uint64_t lanes, Site site)
{
    check(item, operation, lanes, site);
}

void races_check_first_lane(Item *item, const Operation *operation)
{
    Site site = operation->wave->launch->engine->site(operation->wave);
    if (site.kind != CODE_LIBRARY)
        check(item, operation, 1, site);
}
