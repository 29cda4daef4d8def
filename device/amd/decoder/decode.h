/* Machine code to instructions. */
#pragma once

#include "device/amd/code/image.h"

/* The most words of one instruction. */
enum { MOST_WORDS = 2 };

/* What is illegal or unsupported becomes an instruction that says so when it is run, so a library
 * may hold it for as long as no kernel reaches it. The result lasts as long as POOL. */
Instruction *decode(Pool *pool, const u32 *words, Arch arch, Address address);

/* The instruction at ADDRESS, which is decoded on the first call. NULL if there is none. */
Instruction *fetch(Image *image, Address address);

/* Whether it is illegal or unsupported. */
static inline bool is_refused(const Instruction *instruction)
{
    return !instruction->opcode;
}
