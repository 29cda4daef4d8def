/* Writes the few x86-64 instructions that translated code is made of. */
#pragma once

#include <stddef.h>

#include "device/base/arithmetic.h"

typedef enum {
    RAX,
    RCX,
    RDX,
    RBX,
    RSP,
    RBP,
    RSI,
    RDI,
    R8,
    R9,
    R10,
    R11,
    R12,
    R13,
    R14,
    R15,
    REGISTERS
} Register;

/* The first operand is the destination, except in X86_STORE. Add X86_WIDE for 64 bits. */
typedef enum {
    X86_ADD = 0x03,
    X86_OR = 0x0b,
    X86_SUBTRACT = 0x2b,
    X86_COMPARE = 0x3b,
    X86_TEST = 0x85,
    X86_STORE = 0x89,
    X86_MOVE = 0x8b,
    X86_ADDRESS = 0x8d,
    X86_MOVE_BYTE = 0x0fb6,
    X86_WIDE = 1 << 16,
} Mnemonic;

/* With a constant. Each is its opcode, and then the digit that tells it from its neighbours. */
typedef enum {
    X86_ADD_CONSTANT = 0x830,
    X86_AND_CONSTANT = 0x834,
    X86_SUBTRACT_CONSTANT = 0x835,
    X86_COMPARE_CONSTANT = 0x837,
    X86_ROTATE_RIGHT = 0xc11,
    X86_SHIFT_LEFT = 0xc14,
    X86_SHIFT_RIGHT = 0xc15,
    X86_CLEAR_BIT = 0xfba6,
    X86_FLIP_BIT = 0xfba7,
} ConstantMnemonic;

/* The opposite of each differs in the lowest bit. */
typedef enum {
    IF_NOT_BELOW = 0x3,
    IF_EQUAL,
    IF_UNEQUAL,
    IF_ABOVE = 0x7,
    IF_NOT_GREATER = 0xe,
    IF_GREATER,
    ALWAYS,
} Condition;

typedef void Function(void);

/* Code is written to the main area, and what seldom runs to one aside. */
typedef enum { AREA_MAIN, AREA_ASIDE, AREAS } Area;

/* Whether each area has room for SIZE more bytes. */
bool x86_has_room(size_t size);

/* Code may be written between these two, and run after the second. Each returns false if Linux
 * refuses, and then no code may run. */
bool x86_open(void);
bool x86_close(void);

/* Goes on in that area. Returns where the next instruction will be. */
u8 *x86_use(Area area);
u8 *x86_here(void);

void x86_bytes(const void *bytes, size_t size);
/* The first SIZE bytes of NUMBER. */
void x86_put(u64 number, size_t size);
void x86_registers(int mnemonic, Register first, Register second);

/* The second operand is the memory at BASE + OFFSET. BASE is neither RSP nor R12. */
void x86_memory(int mnemonic, Register first, Register base, s32 offset);
void x86_with_constant(int mnemonic, Register first, s32 constant);
void x86_set(Register first, u64 constant);

void x86_negate(Register first);

/* WIDTH is X86_WIDE or 0. */
void x86_store_constant(int width, Register base, s32 offset, s32 constant);

/* The first gets the high half of the second. Unlike a shift, this leaves the flags alone. */
void x86_move_high(Register first, Register second);

/* These need AVX2, and work on SIZE bytes rounded up to its vectors. Their registers are below R8.
 * The first gives each word the low word of RAX, plus that of STEPS unless it is NULL. The second
 * is equal if the words are those of STEPS. Both overwrite RAX. */
void x86_fill(Register base, s32 offset, s32 size, const u32 *steps);
void x86_test_same(Register base, s32 offset, s32 size, const u32 *steps);
void x86_copy(Register to, s32 to_offset, Register from, s32 from_offset, s32 size);

void x86_call(Function *function);
void x86_call_through(Register pointer); /* the function whose address is stored there */
void x86_jump_through(Register address);

/* Returns the end of the jump, for x86_aim(). TARGET may be NULL until then. */
u8 *x86_jump(Condition condition, const u8 *target);
void x86_aim(u8 *jump, const u8 *target);
