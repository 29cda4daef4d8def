/* A ramp is a vector register whose lanes rise from the first by one stride, which may be 0, and do
 * not wrap round. GCC's addresses on the stack are ramps. Only the first lane is computed, and the
 * others are filled in when something needs them. All this needs AVX2. */
#pragma once

#include "device/amd/translator/cache.h"

enum { MOST_RAMPS = 8, MOST_STRIDE = 16, NO_RAMP = -1 };

typedef struct {
    struct Ramp {
        int number; /* of the register, or 0 */
        int stride;
        bool is_dirty; /* the wave does not have its other lanes yet */
    } all[MOST_RAMPS];
    unsigned next; /* the one that gives way to a new one */
} Ramps;

extern Ramps ramps;

/* Or NO_RAMP. */
int ramp_stride(int number);

/* The register has been dropped and given a new first lane, from which the others follow. */
void ramp_begin(int number, int stride);

/* The test is equal if each lane has its own number. The register is then taken for that ramp. */
void ramp_test_lane_numbers(int number);
void ramp_note_lane_numbers(int number);

/* These may overwrite RAX. The first gives the wave a ramp's lanes. So does the second, for a
 * register of which some lanes are to change. */
void ramp_fill(int number);
void ramp_end(int number);
void ramps_fill(void);

/* Forgets all about a register that is being overwritten whole. */
void row_drop(int number);
