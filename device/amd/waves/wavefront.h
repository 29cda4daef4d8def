/* The state of a launch, of its work-groups and of their wavefronts. */
#pragma once

#include <string.h>

#include "device/amd/code/image.h"
#include "device/core/access.h"

enum { MOST_WAVES = 16, MOST_SHARED_BYTES = 64 << 10, CALLS_KEPT = 64 };

/* The widest operand may begin at the last register. */
enum { SPARE_SCALARS = 16, SPARE_VECTORS = 8 };

typedef struct {
    Launch launch;
    Image *image;
    KernelDescriptor descriptor;
    Address entry;
    u32 items[3]; /* of the whole grid, whose last groups may be partial */
    u32 shared_size, private_size;
    Address packet, queue, arguments;
    u64 number;
} Dispatch;

/* Bits of the MODE register. */
enum { MODE_ROUNDING = 0xf, MODE_KEEPS_FLOATS = 0x30, MODE_KEEPS_DOUBLES = 0xc0 };

struct Wavefront {
    Wave wave;
    Instruction *at; /* what it is running, or will run next */
    Address pc;      /* where a jump goes */
    u32 scalars[SCALARS + SPARE_SCALARS];
    u32 mode;
    int left;   /* how many instructions are left of its turn */
    u8 indexed; /* a bit for each of the three inputs and the output, to whose number M0 adds */
    bool has_ended, is_in_barrier;

    /* Its threads' own memory, whose words take turns by lane. GCC 12 uses it as one stack. */
    const Region *scratch;
    /* Later GCCs give each wave a slice of one allocation, which ends here. Otherwise this
     * is the highest address. */
    Address stack_end;

    /* The latest calls that have not returned, for messages. */
    u64 depth;
    Address calls[CALLS_KEPT];

    struct Wavefront *next_spare;
    _Alignas(HOST_ALIGNMENT) Row vectors[REGISTERS_END - FIRST_VECTOR + SPARE_VECTORS];
};

typedef struct {
    Group group;
    int wave_count;
    Wavefront *waves[MOST_WAVES];
    _Alignas(HOST_ALIGNMENT) char shared[];
} Workgroup;

static inline const Dispatch *dispatch_of(const Wavefront *wave)
{
    return (const Dispatch *)wave->wave.launch;
}

static inline u64 scalar_pair(const Wavefront *wave, int number)
{
    u64 value = 0;
    memcpy(&value, &wave->scalars[number], sizeof value);
    return value;
}

/* The same, for a pair that has often just been written in halves. One load would wait for both. */
static inline u64 scalar_halves(const Wavefront *wave, int number)
{
    const volatile u32 *halves = &wave->scalars[number];
    return (u64)halves[1] << 32 | halves[0];
}

static inline void set_scalar_pair(Wavefront *wave, int number, u64 value)
{
    memcpy(&wave->scalars[number], &value, sizeof value);
}

static inline Mask active_lanes(const Wavefront *wave)
{
    return scalar_pair(wave, EXEC);
}

static inline Row *vector_register(Wavefront *wave, int number)
{
    return &wave->vectors[number - FIRST_VECTOR];
}

/* An operand that is the same in all lanes. If it has 32 bits, the rest mean nothing. */
static inline u64 scalar_value(const Wavefront *wave, const Operand *operand)
{
    if (operand->number < SCALARS)
        return is_wide(operand->letter) ? scalar_halves(wave, operand->number)
                                        : wave->scalars[operand->number];
    if (operand->number == CONSTANT)
        return operand->value;
    return scalar_pair(wave, operand->number == VCC_IS_ZERO ? VCC : EXEC) == 0;
}

/* barrier.c: opens the barrier if every wave that has not ended is in it. */
void barrier_settle(Workgroup *group);
