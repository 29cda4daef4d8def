/* What the translator's files share. translate.c writes the code of instructions that steer a wave,
 * and operations.c that of the rest, with the help of lanes.c and accesses.c. */
#pragma once

#include "device/amd/translator/flow.h"
#include "device/amd/translator/inline.h"
#include "device/amd/translator/ramps.h"
#include "device/amd/waves/wavefront.h"

/* This register of the host's holds what is left of the wave's turn. */
#define LEFT RBP

#define IN_WAVE(field) (s32) offsetof(Wavefront, field)

typedef struct {
    Image *image;
    const u8 *exit; /* the code that returns to the interpreter, with a Step in RAX */
    int uncounted;  /* instructions that have yet to be taken from LEFT, with the present one */
    Mask active;    /* the lanes, or 0 if they are not known here */
} Writer;

/* Where a register is in the wave. If it is a vector, this is its first lane. */
static inline s32 place_of(int number)
{
    return number < FIRST_VECTOR ? IN_WAVE(scalars) + number * (s32)sizeof(u32)
                                 : IN_WAVE(vectors) + (number - FIRST_VECTOR) * (s32)sizeof(Row);
}

static inline s32 place_of_lane(int number, int lane)
{
    return place_of(number) + lane * (s32)sizeof(u32);
}

/* What the wave does not have yet, at some place in the code. */
typedef struct {
    Cache cache;
    Ramps ramps;
} Arrears;

static inline Arrears arrears_now(void)
{
    return (Arrears){cache, ramps};
}

/* writer.c. A pair is given as one value. */
Value read_register(int number, bool is_pair);
Value read_lane(int number, int lane);
void write_register(int number, Value value, int words);

/* Gives the wave all that it lacks. The second also forgets what is known of its registers. */
void write_arrears(void);
void write_fresh_start(void);

/* Forgets so many scalar registers unless something may read them after INSTRUCTION. */
void drop_if_dead(const Instruction *instruction, int first, int count);

/* These point the wave, and RSI, at the instruction. The last two then pass both to the FUNCTION,
 * or to its Execute. */
void write_stop_at(const Instruction *instruction);
void write_call(Function *function, const Instruction *instruction);
void write_execute(const Instruction *instruction);

/* Follows either. The test is unequal if the wave must go back to the interpreter. */
void write_step_test(const Instruction *instruction);

/* Goes back there, after the present instruction. The wave must lack nothing. */
void write_exit(const Writer *writer);

/* Goes on in the area aside, where it gives the wave those ARREARS. Returns where that begins. */
const u8 *write_aside(const Arrears *arrears);

/* On that CONDITION, goes back to the interpreter with the Step that FUNCTION gives for the
 * instruction. If that is NULL, the Step is in RAX. */
void write_exit_if(const Writer *writer, Condition condition, Execute *function,
                   const Instruction *instruction);

/* The test is equal if only the first lane is active. The wave must lack nothing. */
void write_lone_test(void);

/* Does any instruction that does not steer the wave, by its Execute. */
void write_other(const Writer *writer, const Instruction *instruction);

/* operations.c. Reads the inputs of an operation on scalars or on the first lane. */
Call read_call(const Instruction *instruction, bool has_flag);

/* Says that the instruction is sure to be done. Its inputs' registers may then take its outputs. */
void commit_call(const Instruction *instruction);

/* Computes it. A result that is no pair is given as a word. */
Results write_one(const Instruction *instruction, const Call *call);

/* For any instruction that does not steer the wave. */
void write_operation(Writer *writer, Instruction *instruction);

/* lanes.c */
void write_vector(const Writer *writer, const Instruction *instruction);

/* accesses.c */
void write_access(const Writer *writer, Instruction *instruction);
