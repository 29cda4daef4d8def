/* A ramp is a vector register whose first lanes rise by one stride, which may be 0, and do not wrap
 * round. GCC's addresses on the stack are ramps. Only the first lane is computed, and the others
 * are filled in when something needs them. That takes AVX2, and so a multiple of 8 lanes. */
#pragma once

#include "device/amd/translator/cache.h"

enum { MOST_RAMPS = 8, MOST_STRIDE = 16, RAMP_STEP = 8, NO_RAMP = -1 };

typedef struct {
    struct Ramp {
        int number; /* of the register, or 0 */
        int stride, count;
        bool is_dirty; /* the wave does not have its other lanes yet */
    } all[MOST_RAMPS];
    unsigned next; /* the one that gives way to a new one */
} Ramps;

extern Ramps ramps;

/* In its first COUNT lanes; or NO_RAMP. */
int ramp_stride(int number, int count);

/* The register has been dropped and given a new first lane, from which the others follow. */
void ramp_begin(int number, int stride, int count);

/* The test is equal if each lane has its own number. The register is then taken for that ramp. */
void ramp_test_lane_numbers(int number);
void ramp_note_lane_numbers(int number);

/* All that follow may overwrite RAX. These two give the wave the lanes that it lacks. */
void ramp_fill(int number);
void ramps_fill(void);

/* For a register of which some lanes are to change. If those are surely its first COUNT, and the
 * ramp has no more, it need not be filled. */
void ramp_end(int number, int count);

/* Forgets a register's first COUNT lanes, which are being overwritten. */
void row_drop(int number, int count);
