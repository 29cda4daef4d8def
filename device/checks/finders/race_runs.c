/* Does for neighbouring words at once what check_word() does for each. */
#include "device/base/pool.h"
#include "device/checks/finders/rivals.h"

#define WITH_AVX2 __attribute__((target("avx2")))

/* How many lanes of a run stamp_neighbours() takes. */
enum { RUN = 32, WIDEST_WAVE = 64 };

/* The lanes of a run whose stamps are neighbours: every STEP-th from FIRST on. */
typedef struct {
    u64 *writes, *reads;
    u64 first, step, count;
} Plane;

INLINE Plane plane_of(const Item *item, const Operation *operation, u64 lane_count, u64 first,
                      u64 step)
{
    const Stamps stamps = stamps_of(item, operation->addresses[0] + first * WORD);
    return (Plane){&stamps.write->bits, &stamps.read->bits, first, step,
                   (lane_count - first + step - 1) / step};
}

INLINE bool is_silent(const Operation *operation, Plane plane, u64 i)
{
    return operation->before[plane.first + i * plane.step] ==
           operation->after[plane.first + i * plane.step];
}

INLINE bool knows_plane(const Operation *operation, Plane plane)
{
    const u64 own = races_own_write(operation->wave);
    const u64 atomic = FIELD(is_atomic, 1);
    u64 differences = 0;
    for (u64 i = 0; i < plane.count; i++)
        differences |= plane.writes[i] ^ own;
    differences &= ~FIELD(site, MOST_SITES - 1);
    if (differences != atomic || operation->access.use == USE_READ)
        return !(differences & ~atomic);
    differences = 0;
    for (u64 i = 0; i < plane.count; i++)
        differences |= pick(is_silent(operation, plane, i), 0, plane.writes[i]);
    return !(differences & atomic);
}

WITH_AVX2 static bool knows_whole_wave(const Item *item, const Operation *operation)
{
    if (operation->access.size > WORD)
        return knows_plane(operation, plane_of(item, operation, WIDEST_WAVE, 0, 1));
    return knows_plane(operation, plane_of(item, operation, WIDEST_WAVE, 0, 2)) &&
           knows_plane(operation, plane_of(item, operation, WIDEST_WAVE, 1, 2));
}

bool races_knows_vector(const Item *item, const Operation *operation)
{
    if (races_use_avx2 && operation->lanes == UINT64_MAX)
        return knows_whole_wave(item, operation);
    const Stamp *writes[] = {stamps_of(item, operation->addresses[0]).write,
                             stamps_of(item, operation->addresses[0] + WORD).write};
    const u64 has_two_planes = operation->access.size == WORD;
    for (u64 lane = 0, left = operation->lanes; left; lane++, left >>= 1) {
        if (!races_has_written(writes[lane & has_two_planes][lane >> has_two_planes], operation,
                               lane))
            return false;
    }
    return true;
}

INLINE bool are_older(const u64 *stamps, u64 count, s64 time)
{
    s64 signs = -1;
    for (u64 i = 0; i < count; i++)
        signs &= time_of(stamps[i]) - time;
    return signs < 0;
}

/* Returns false unless all that it finds is from before the launch. */
INLINE bool stamp_first_uses(const View view, Plane plane, u64 model, bool by_lane)
{
    const bool is_read = view.operation->access.use == USE_READ;
    for (u64 i = 0; i < plane.count; i += HOST_ALIGNMENT / sizeof(Stamp)) {
        __builtin_prefetch(plane.reads + 2 * plane.count + i);
        __builtin_prefetch((is_read ? plane.reads : plane.writes) + 2 * plane.count + i);
    }
    if (!are_older(plane.reads, plane.count, view.groups) ||
        (view.written >= view.groups && !are_older(plane.writes, plane.count, view.groups)))
        return false;
    INDEPENDENT
    for (u64 i = 0; i < plane.count; i++) {
        Stamp new = {.bits = model | BYTE_BITS | ((plane.first + i * plane.step) & -(u64)by_lane)};
        if (is_read)
            plane.reads[i] = new.bits;
        else
            stamp_first_write((Stamps){(Stamp *)&plane.writes[i], (Stamp *)&plane.reads[i]}, new,
                              is_silent(view.operation, plane, i));
    }
    return true;
}

/* The lanes of a vector that one thread moves all get the same stamp, and most find the same ones.
 * Such a lane ends as the one before it did. */
INLINE void check_vector(const View *view, uint64_t lanes, Stamp model, Use use)
{
    const Operation *operation = view->operation;
    const Item item = *view->item;
    Stamp found[2] = {0};
    Stamp left[2] = {0};
    int kind = -1;
    model.bits |= BYTE_BITS;
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctzl(lanes);
        Stamps stamps = stamps_of(&item, operation->addresses[lane]);
        bool changes = use != USE_READ && operation->before[lane] != operation->after[lane];
        if (kind == changes && stamps.write->bits == found[0].bits &&
            stamps.read->bits == found[1].bits) {
            *stamps.write = left[0];
            *stamps.read = left[1];
            continue;
        }
        kind = changes;
        found[0] = *stamps.write;
        found[1] = *stamps.read;
        check_word(view, stamps, model, use, lane);
        left[0] = *stamps.write;
        left[1] = *stamps.read;
    }
}

/* Stamps every STEP-th of LANES from FIRST on, whose stamps are neighbours, if none can race. */
INLINE bool stamp_neighbours(const View view, u64 lanes, Stamp model, u64 first, const u64 step)
{
    const Operation *operation = view.operation;
    const Stamps stamps = stamps_of(view.item, operation->addresses[0] + first * WORD);
    const bool is_read = operation->access.use == USE_READ;
    const u64 count = RUN / step;
    u64 *writes = &stamps.write->bits;
    u64 *reads = &stamps.read->bits;
    /* An idle lane's stamp has no bytes, so it has no rivals. */
    u64 news[RUN];
    for (u64 i = 0; i < count; i++)
        news[i] =
            model.bits | (first + i * step) | (-(lanes >> (first + i * step) & 1) & BYTE_BITS);
    s64 rivals = 0;
    for (u64 i = 0; view.written >= view.groups && i < count; i++)
        rivals |= rivals_of(&view, writes[i], news[i]);
    for (u64 i = 0; !is_read && i < count; i++)
        rivals |= rivals_of(&view, reads[i], news[i]) |
                  ((time_of(writes[i]) >= view.group_start) & ((news[i] & BYTE_BITS) != 0));
    if (rivals)
        return false;
    if (is_read) {
        for (u64 i = 0; i < count; i++)
            reads[i] = pick(news[i] & BYTE_BITS, joint_read(&view, reads[i], news[i]), reads[i]);
        return true;
    }
    for (u64 i = 0; i < count; i++) {
        u64 lane = first + i * step;
        if (news[i] & BYTE_BITS)
            stamp_first_write((Stamps){stamps.write + i, stamps.read + i}, (Stamp){.bits = news[i]},
                              operation->before[lane] == operation->after[lane]);
    }
    return true;
}

/* Returns the lanes that it has done. */
INLINE u64 stamp_plane(const View *view, u64 lanes, Stamp model, bool by_lane, u64 first, u64 step)
{
    const Operation *operation = view->operation;
    const Item *item = view->item;
    const u64 own = step == 1 ? UINT64_MAX : UINT64_C(0x5555555555555555) << first;
    const u64 count = 64 - __builtin_clzl(lanes);
    if (lanes == ones(count) && model.lane != LANE_MANY &&
        stamp_first_uses(*view, plane_of(item, operation, count, first, step), model.bits, by_lane))
        return own;
    /* The item must have stamps for the idle lanes too. */
    bool has_room = operation->addresses[0] + (u64)RUN * operation->access.size <=
                    item->start + stamped_size(item);
    return by_lane && has_room && stamp_neighbours(*view, lanes, model, first, step) ? (u32)own : 0;
}

WITH_AVX2 static u64 stamp_run(const View *view, u64 lanes, Stamp model, bool by_lane)
{
    if (view->operation->access.size == 2 * WORD)
        return stamp_plane(view, lanes, model, by_lane, 0, 1);
    return stamp_plane(view, lanes, model, by_lane, 0, 2) |
           stamp_plane(view, lanes, model, by_lane, 1, 2);
}

uint64_t check_run(const View *view, uint64_t lanes, Stamp model, bool by_lane)
{
    if (races_use_avx2 && lanes % 2)
        lanes &= ~stamp_run(view, lanes, model, by_lane);
    if (by_lane)
        return lanes;
    if (view->operation->access.use == USE_READ)
        check_vector(view, lanes, model, USE_READ);
    else
        check_vector(view, lanes, model, USE_WRITE);
    return 0;
}
