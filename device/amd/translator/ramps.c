#include "device/amd/translator/ramps.h"

#include "device/amd/translator/writer.h"

Ramps ramps;

static struct Ramp *find(int number)
{
    for (struct Ramp *ramp = ramps.all; ramp < ramps.all + MOST_RAMPS; ramp++) {
        if (ramp->number == number)
            return ramp;
    }
    return NULL;
}

static const u32 *steps_of(int stride)
{
    static _Alignas(HOST_ALIGNMENT) u32 steps[MOST_STRIDE + 1][LANES];
    for (int lane = 0; lane < LANES; lane++)
        steps[stride][lane] = lane * stride;
    return steps[stride];
}

int ramp_stride(int number, int count)
{
    const struct Ramp *ramp = find(number);
    return ramp && ramp->count >= count ? ramp->stride : NO_RAMP;
}

void ramp_fill(int number)
{
    struct Ramp *ramp = find(number);
    if (!ramp || !ramp->is_dirty)
        return;
    const u32 pinned = cache.pinned;
    const Value first = cache_read(place_of(number));
    cache.pinned = pinned;
    value_load(RAX, first);
    x86_fill(WAVE, place_of(number), ramp->count * (s32)sizeof(u32),
             ramp->stride ? steps_of(ramp->stride) : NULL);
    if (first.kind != VALUE_MEMORY)
        cache_note(place_of(number), first);
    ramp->is_dirty = false;
}

void ramps_fill(void)
{
    for (int i = 0; i < MOST_RAMPS; i++)
        ramp_fill(ramps.all[i].number);
}

void ramp_end(int number, int count)
{
    struct Ramp *ramp = find(number);
    if (ramp && ramp->count > count)
        ramp_fill(number);
    if (ramp)
        *ramp = (struct Ramp){0};
}

void row_drop(int number, int count)
{
    ramp_end(number, count);
    cache_drop(place_of(number), count * (s32)sizeof(u32));
}

static void add(struct Ramp ramp)
{
    if (!find(0))
        ramp_end(ramps.all[ramps.next++ % MOST_RAMPS].number, 0);
    *find(0) = ramp;
}

void ramp_begin(int number, int stride, int count)
{
    add((struct Ramp){number, stride, count, true});
}

void ramp_test_lane_numbers(int number)
{
    cache_store(place_of(number), ROW_BYTES);
    x86_test_same(WAVE, place_of(number), ROW_BYTES, steps_of(1));
}

void ramp_note_lane_numbers(int number)
{
    row_drop(number, LANES);
    add((struct Ramp){number, 1, LANES, false});
    cache_note(place_of(number), constant_value(0));
}
