/* What races.c and race_runs.c share: the rules for one word. */
#pragma once

#include "device/base/arithmetic.h"
#include "device/checks/finders/race_report.h"
#include "device/checks/finders/races.h"

#define INLINE static inline __attribute__((always_inline))

/* The horizons of the running wave, for one item. */
typedef struct {
    const Item *item;
    const Operation *operation;
    s64 groups, group_start, waves, lanes;
    s64 written; /* the item's */
} View;

/* The bits of one field of a stamp. Compilers do not vectorise a loop that uses bit-fields. */
#define FIELD(name, most) ((Stamp){.name = (most)}.bits)
#define LANE_BITS FIELD(lane, 127)
#define WAVE_BITS FIELD(wave, 63)
#define BYTE_BITS FIELD(bytes, 15)
#define TIME_BITS FIELD(time, UINT32_MAX)

INLINE s64 time_of(u64 stamp)
{
    return (s64)(stamp >> 32);
}

/* ?: with no branch. */
INLINE u64 pick(bool condition, u64 yes, u64 no)
{
    return no ^ ((no ^ yes) & -(u64)condition);
}

INLINE s64 rivals_of(const View *view, u64 old, u64 new)
{
    s64 time = time_of(old);
    s64 old_lane = (s64)(old & LANE_BITS);
    s64 new_lane = (s64)(new &LANE_BITS);
    s64 rivals = time < view->lanes ? RIVALS_NONE : RIVALS_LANES;
    rivals = ((old_lane == new_lane) & (new_lane != LANE_MANY)) ? RIVALS_NONE : rivals;
    rivals = ((old_lane == LANE_ALL) | (new_lane == LANE_ALL)) ? RIVALS_NONE : rivals;
    rivals = (old ^ new) & WAVE_BITS ? RIVALS_WAVES : rivals;
    rivals = time < view->waves ? RIVALS_NONE : rivals;
    rivals = time < view->group_start ? RIVALS_GROUPS : rivals;
    return ((time < view->groups) | ((old & new &BYTE_BITS) == 0)) ? RIVALS_NONE : rivals;
}

/* One stamp stands for all the reads since the last write: the oldest that is not ordered. */
INLINE u64 joint_read(const View *view, u64 old, u64 new)
{
    s64 rivals = rivals_of(view, old, new);
    u64 joint = (old & TIME_BITS) | (old & new &BYTE_BITS) | FIELD(lane, LANE_MANY) |
                (new & ~(TIME_BITS | BYTE_BITS | LANE_BITS));
    joint = pick(rivals == RIVALS_WAVES, (joint & ~WAVE_BITS) | FIELD(wave, WAVE_MANY), joint);
    return pick(rivals == RIVALS_NONE, new, pick(rivals == RIVALS_GROUPS, old, joint));
}

INLINE void stamp_read(const View *view, Stamp *read, Stamp new)
{
    /* One lane at a time, it pays to branch on the usual cases. */
    if (read->time < view->groups)
        *read = new;
    else if (read->time >= view->group_start || !(read->bits & new.bits &BYTE_BITS))
        read->bits = joint_read(view, read->bits, new.bits);
}

void check_read(const View *view, Stamps stamps, Stamp new);
void check_write(const View *view, Stamps stamps, Stamp new, bool is_silent);

/* For a write that has no rival. */
INLINE void stamp_first_write(Stamps stamps, Stamp new, bool is_silent)
{
    stamps.write->bits = new.bits | (is_silent ? FIELD(is_atomic, 1) : 0);
    stamps.read->bits &= is_silent ? UINT64_MAX : ~TIME_BITS;
}

/* Most accesses find only stamps from before the launch, which need no call. */
INLINE void check_word(const View *view, Stamps stamps, Stamp new, Use use, int lane)
{
    const Operation *operation = view->operation;
    bool is_first =
        !new.is_atomic && (view->written < view->groups || stamps.write->time < view->groups);
    if (use == USE_READ) {
        if (is_first)
            stamp_read(view, stamps.read, new);
        else
            check_read(view, stamps, new);
        return;
    }
    bool is_silent = operation->before[lane] == operation->after[lane];
    if (is_first && stamps.read->time < view->groups && new.lane != LANE_MANY)
        stamp_first_write(stamps, new, is_silent);
    else
        check_write(view, stamps, new, is_silent);
}

/* race_runs.c. Checks and stamps what it can of those LANES of a run of words, and returns the
 * rest. Unless BY_LANE is set, they all have the MODEL's lane. */
uint64_t check_run(const View *view, uint64_t lanes, Stamp model, bool by_lane);

extern bool races_use_avx2;
