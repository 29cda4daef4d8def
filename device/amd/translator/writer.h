/* What the translator's files share. translate.c writes the code of instructions that steer a wave,
 * and operations.c that of the rest, with the help of lanes.c and accesses.c. */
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
    bool has_scc;   /* the instruction before has left it in RAX */
    /* A bit for each of the first vector registers that has one value in all of certain lanes. */
    u64 uniform;
    Mask uniform_lanes;
} Writer;

/* Where a register is in the wave. If it is a vector, this is its first lane. */
static inline s32 place_of(int number)
{
    return number < FIRST_VECTOR ? IN_WAVE(scalars) + number * (s32)sizeof(u32)
                                 : IN_WAVE(vectors) + (number - FIRST_VECTOR) * (s32)sizeof(Row);
}

static inline int words_accessed(const Instruction *access)
{
    return (int)(access->opcode->size / sizeof(u32));
}

/* writer.c. The loads use RAX, and the store may change its source. */
void write_load_lane(Register to, int number, bool is_pair, int lane);
void write_load_register(Register to, int number, bool is_pair);
void write_load_operand(Register to, const Operand *operand);
void write_store_register(int number, Register from, int words);

/* These point the wave at the instruction, and pass both to the FUNCTION, or to its Execute. */
void write_call(Function *function, const Instruction *instruction);
void write_execute(const Instruction *instruction);

/* Follows either. The test is unequal if the wave must go back to the interpreter. */
void write_step_test(const Instruction *instruction);

/* Goes back there, after the present instruction. */
void write_exit(const Writer *writer);

/* The test is equal if only the first lane is active. */
void write_lone_test(void);

/* Does any instruction that does not steer the wave, by its Execute. */
void write_other(const Writer *writer, const Instruction *instruction);

/* Computes an operation for the first lane or for scalars. The CALL has what is pending besides its
 * operands. Returns the register that has the value. */
Register write_one(const Instruction *instruction, Call call);

/* lanes.c. Returns whether the active lanes of the output are known to be equal. */
bool write_vector(const Writer *writer, const Instruction *instruction);

/* The bits that Writer has for so many registers. */
static inline u64 uniform_bits(int number, int count)
{
    return number >= FIRST_VECTOR && number < FIRST_VECTOR + 64
               ? ones(count) << (number - FIRST_VECTOR)
               : 0;
}

/* accesses.c */
void write_access(const Writer *writer, Instruction *instruction);

/* operations.c. For any instruction that does not steer the wave. */
void write_operation(Writer *writer, Instruction *instruction);
