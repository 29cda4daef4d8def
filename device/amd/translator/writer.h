/* What the translator's files share: operations.c writes the code of instructions that compute or
 * move values, and translate.c that of the rest. */
#pragma once

#include "device/amd/translator/flow.h"
#include "device/amd/translator/x86.h"
#include "device/amd/waves/wavefront.h"

/* These two of the host's registers hold the wave, and what is left of its turn. All of the wave's
 * own registers stay in memory, so any instruction can be given to its Execute. */
#define WAVE RBX
#define LEFT RBP

#define IN_WAVE(field) (s32) offsetof(Wavefront, field)

typedef struct {
    Image *image;
    const u8 *exit; /* the code that returns to the interpreter, with a Step in RAX */
    int uncounted;  /* instructions that have yet to be taken from LEFT, with the present one */
    Mask active;    /* the lanes, or 0 if they are not known here */
    u64 uniform; /* a bit for each of the first vector registers whose lanes are known to be equal
                  */
} Writer;

/* Where a register is in the wave. If it is a vector, this is its first lane. */
static inline s32 place_of(int number)
{
    return number < FIRST_VECTOR ? IN_WAVE(scalars) + number * (s32)sizeof(u32)
                                 : IN_WAVE(vectors) + (number - FIRST_VECTOR) * (s32)sizeof(Row);
}

/* Points the wave at the instruction, and calls its Execute. */
void write_execute(const Instruction *instruction);

/* For any instruction that does not steer the wave. */
void write_operation(Writer *writer, Instruction *instruction);
