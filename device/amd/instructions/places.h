/* Where the lanes of an access find their bytes. */
#pragma once

#include "device/amd/waves/window.h"

typedef struct {
    Access access;
    Mask lanes;
    Mask private; /* the lanes whose words are a row of lanes apart */
    Address addresses[LANES];
    char *bytes[LANES];
} Places;

/* For the active lanes, at that OFFSET from the instruction's address. Returns false after a fault.
 */
bool places_find(Places *places, Wavefront *wave, const Instruction *instruction, Use use,
                 s32 offset);

/* A lane's byte of that INDEX. */
static inline char *place_byte(const Places *places, u64 lane, u64 index)
{
    u64 words_on = (places->addresses[lane] % sizeof(u32) + index) / sizeof(u32);
    return places->bytes[lane] + index +
           (places->private >> lane & 1 ? words_on * (ROW_BYTES - sizeof(u32)) : 0);
}

/* Tells the hook of the SIZE bytes from INDEX on. Returns false if the launch has failed. */
bool places_observe(const Places *places, Wavefront *wave, const Instruction *instruction,
                    u64 index, u64 size, const u64 *before, const u64 *after);
