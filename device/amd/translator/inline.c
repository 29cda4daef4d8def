/* An instruction's meaning is a small C function. Where the compiler has made that into a straight
 * run of instructions that use only registers, the run does the same wherever it is put. Whatever
 * is not recognised here as such is called instead, so any compiler and any flags will do. */
#include <string.h>

#include "device/amd/translator/x86.h"
#include "device/base/pool.h"

enum { MOST_COPIED = 96, RETURN = 0xc3, LOAD_ADDRESS = 0x8d, ESCAPE = 0x0f };
enum { SHORT_PREFIX = 0x66, VEX_LONG = 0xc4, VEX_SHORT };

/* Opcodes after an escape have the number of their map in the second byte. */
static const struct Known {
    u16 first, last;
    u8 digits; /* a bit for each that may be in its operands' byte, or 0 if it has no such byte */
    u8 constant_size;
} known[] = {
    {0x01, 0x03, 0xff, 0},   {0x05, 0x05, 0, 4},      {0x08, 0x0b, 0xff, 0},
    {0x0d, 0x0d, 0, 4},      {0x11, 0x13, 0xff, 0},   {0x19, 0x1b, 0xff, 0},
    {0x20, 0x23, 0xff, 0},   {0x25, 0x25, 0, 4},      {0x29, 0x2b, 0xff, 0},
    {0x31, 0x33, 0xff, 0},   {0x35, 0x35, 0, 4},      {0x38, 0x3b, 0xff, 0},
    {0x3d, 0x3d, 0, 4},      {0x63, 0x63, 0xff, 0},   {0x80, 0x80, 0xff, 1},
    {0x81, 0x81, 0xff, 4},   {0x83, 0x83, 0xff, 1},   {0x84, 0x8b, 0xff, 0},
    {0x8d, 0x8d, 0xff, 0},   {0x98, 0x99, 0, 0},      {0xb8, 0xbf, 0, 4},
    {0xc0, 0xc1, 0xff, 1},   {0xc7, 0xc7, 0x01, 4},   {0xd0, 0xd3, 0xff, 0},
    {0xf7, 0xf7, 0x3c, 0},   {0xff, 0xff, 0x03, 0},   {0x110, 0x111, 0xff, 0},
    {0x128, 0x12f, 0xff, 0}, {0x140, 0x14f, 0xff, 0}, {0x151, 0x16f, 0xff, 0},
    {0x17e, 0x17f, 0xff, 0}, {0x190, 0x19f, 0xff, 0}, {0x1a3, 0x1a3, 0xff, 0},
    {0x1af, 0x1af, 0xff, 0}, {0x1b6, 0x1b8, 0xff, 0}, {0x1bc, 0x1bf, 0xff, 0},
    {0x1ef, 0x1ef, 0xff, 0}, {0x298, 0x2bf, 0xff, 0},
};

/* Steps over an instruction's prefixes and its opcode, which it returns. */
static unsigned read_opcode(const u8 **next, bool *is_short, bool *is_wide)
{
    const u8 *at = *next;
    unsigned map = 0;
    *is_short = *at == SHORT_PREFIX;
    at += *is_short || *at == 0xf2 || *at == 0xf3;
    *is_wide = *at >> 3 == 9;
    at += *at >> 4 == 4;
    if (*at == ESCAPE || *at == VEX_SHORT || *at == VEX_LONG) {
        map = *at == VEX_LONG ? at[1] & 31 : 1;
        at += *at == VEX_LONG ? 3 : *at == VEX_SHORT ? 2 : 1;
    }
    *next = at + 1;
    return map << 8 | *at;
}

/* How many bytes name the operands, or 0 if one is memory, or depends on where the code is. */
static size_t operands_size(unsigned opcode, const u8 *operands)
{
    int mode = operands[0] >> 6;
    bool has_index = (operands[0] & 7) == RSP;
    bool has_no_base = mode == 0 && (operands[has_index] & 7) == RBP;
    if (mode == 3)
        return 1;
    if (opcode != LOAD_ADDRESS || (has_no_base && !has_index))
        return 0;
    return 1 + has_index + (mode == 2 || has_no_base ? sizeof(s32) : (size_t)mode);
}

/* The instruction after the one at NEXT, or NULL if that one cannot be copied. */
static const u8 *step_over(const u8 *next)
{
    bool is_short = false;
    bool is_wide = false;
    unsigned opcode = read_opcode(&next, &is_short, &is_wide);
    for (const struct Known *row = known; row < known + COUNT(known); row++) {
        if (opcode < row->first || opcode > row->last || (is_short && row->constant_size))
            continue;
        if (!row->digits)
            return next + (is_wide && row->first == 0xb8 ? sizeof(u64) : row->constant_size);
        size_t size = row->digits >> (*next >> 3 & 7) & 1 ? operands_size(opcode, next) : 0;
        return size ? next + size + row->constant_size : NULL;
    }
    return NULL;
}

void x86_inline(Function *function)
{
    /* Some compilers mark the start of each function that is called through a pointer. */
    static const u8 mark[] = {0xf3, ESCAPE, 0x1e, 0xfa};
    const u8 *start = NULL;
    memcpy(&start, &function, sizeof start);
    if (start[0] == mark[0] && memcmp(start, mark, sizeof mark) == 0)
        start += sizeof mark;
    const u8 *end = start;
    while (end && *end != RETURN)
        end = end - start < MOST_COPIED ? step_over(end) : NULL;
    if (end)
        x86_bytes(start, end - start);
    else
        x86_call(function);
}
