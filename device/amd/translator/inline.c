/* An instruction's meaning is a small C function. Where the compiler has made that into a straight
 * run of instructions that use only registers, the run does the same wherever it is put. Whatever
 * is not recognised here as such is called instead, so any compiler and any flags will do.
 *
 * Arguments are loaded only when the copy first uses them, and often that instruction can take them
 * as they are. */
#include <string.h>

#include "device/amd/translator/x86.h"
#include "device/base/pool.h"

enum {
    MOST_COPIED = 32,
    RETURN = 0xc3,
    ESCAPE = 0x0f,
    SHORT_PREFIX = 0x66,
    VEX_LONG = 0xc4,
    VEX_SHORT
};
enum { SHIFT_BY_CONSTANT = 0xc1, SHIFT_BY_RCX = 0xd3, XOR = 0x31, SET = 0xb8 };

/* A bit for each digit that may be in the byte after the opcode. NONE means that it has no such
 * byte. An instruction with HIDDEN uses registers that are not named there. */
enum { NONE, ANY = 0xff, HIDDEN = 0x100 };

/* The opcodes that may be copied. Those after an escape have the number of their map in front. */
static const struct Known {
    u16 first, last;
    u16 digits;
    u8 constant_size;
} known[] = {
    {0x01, 0x03, ANY, 0},          {0x05, 0x05, NONE, 4},          {0x08, 0x0b, ANY, 0},
    {0x0d, 0x0d, NONE, 4},         {0x11, 0x13, ANY, 0},           {0x19, 0x1b, ANY, 0},
    {0x20, 0x23, ANY, 0},          {0x25, 0x25, NONE, 4},          {0x29, 0x2b, ANY, 0},
    {0x31, 0x33, ANY, 0},          {0x35, 0x35, NONE, 4},          {0x38, 0x3b, ANY, 0},
    {0x3d, 0x3d, NONE, 4},         {0x63, 0x63, ANY, 0},           {0x80, 0x80, ANY, 1},
    {0x81, 0x81, ANY, 4},          {0x83, 0x83, ANY, 1},           {0x84, 0x8b, ANY, 0},
    {0x8d, 0x8d, ANY, 0},          {0x98, 0x99, NONE, 0},          {0xb8, 0xbf, NONE, 4},
    {0xc0, 0xc1, ANY, 1},          {0xc7, 0xc7, 0x01, 4},          {0xd0, 0xd1, ANY, 0},
    {0xd2, 0xd3, ANY | HIDDEN, 0}, {0xf7, 0xf7, 0x3c | HIDDEN, 0}, {0xff, 0xff, 0x03, 0},
    {0x110, 0x111, ANY, 0},        {0x128, 0x12f, ANY, 0},         {0x140, 0x14f, ANY, 0},
    {0x151, 0x16f, ANY, 0},        {0x17e, 0x17f, ANY, 0},         {0x190, 0x19f, ANY, 0},
    {0x1a3, 0x1a3, ANY, 0},        {0x1af, 0x1af, ANY, 0},         {0x1b6, 0x1b8, ANY, 0},
    {0x1bc, 0x1bf, ANY, 0},        {0x1ef, 0x1ef, ANY, 0},         {0x298, 0x2bf, ANY, 0},
};

/* One of the host's instructions. */
typedef struct {
    const u8 *start, *end;
    unsigned opcode;
    Register digit, other; /* the fields of the byte after the opcode */
    bool is_short, is_wide;
    bool is_plain; /* it has no prefix, but perhaps the one that makes it wide */
    u8 used;       /* a bit for each register below R8 that it may read or write */
} Piece;

/* Returns the byte after the opcode. */
static const u8 *read_opcode(Piece *piece)
{
    const u8 *at = piece->start;
    unsigned map = 0;
    piece->is_short = *at == SHORT_PREFIX;
    at += piece->is_short || *at == 0xf2 || *at == 0xf3;
    piece->is_wide = *at >> 3 == 9;
    at += *at >> 4 == 4;
    piece->is_plain = at == piece->start + (*piece->start == 0x48);
    if (*at == ESCAPE || *at == VEX_SHORT || *at == VEX_LONG) {
        map = *at == VEX_LONG ? at[1] & 31 : 1;
        at += *at == VEX_LONG ? 3 : *at == VEX_SHORT ? 2 : 1;
    }
    piece->opcode = map << 8 | *at;
    return at + 1;
}

/* Returns the byte after the operands, or NULL if one is memory or depends on where the code is. */
static const u8 *read_operands(Piece *piece, const u8 *at)
{
    int mode = *at >> 6;
    piece->digit = *at >> 3 & 7;
    piece->other = *at & 7;
    piece->used = 1 << piece->digit | 1 << piece->other;
    if (mode == 3) {
        /* As bytes, the upper four may be parts of the lower four. */
        piece->used |= piece->used >> 4;
        return at + 1;
    }
    bool has_index = piece->other == RSP;
    bool has_no_base = mode == 0 && (at[has_index] & 7) == RBP;
    if (piece->opcode != X86_ADDRESS || (has_no_base && !has_index))
        return NULL;
    piece->used |= has_index ? 1 << (at[1] & 7) | 1 << (at[1] >> 3 & 7) : 0;
    return at + 1 + has_index + (mode == 2 || has_no_base ? 4 : mode);
}

/* Returns false if the instruction at START cannot be copied. */
static bool read_piece(Piece *piece, const u8 *start)
{
    *piece = (Piece){.start = start};
    const u8 *at = read_opcode(piece);
    const struct Known *row = known;
    while (piece->opcode < row->first || piece->opcode > row->last) {
        if (++row == known + COUNT(known))
            return false;
    }
    if (row->digits && (!(at = read_operands(piece, at)) || !(row->digits >> piece->digit & 1)))
        return false;
    piece->used |= !row->digits || row->digits & HIDDEN ? ANY : 0;
    piece->end = at + (piece->is_wide && row->first == SET ? sizeof(u64) : row->constant_size);
    return !piece->is_short || !row->constant_size;
}

/* Loads what is pending for those REGISTERS. That changes none of the host's flags. */
static void settle(Pending *pending, unsigned registers)
{
    for (Register each = RAX; each < R8; each++) {
        if (!(registers >> each & 1))
            continue;
        if (pending[each].kind == PENDING_CONSTANT)
            x86_set(each, (u32)pending[each].number);
        if (pending[each].kind == PENDING_MEMORY)
            x86_memory(X86_MOVE, each, RBX, pending[each].number);
        pending[each].kind = PENDING_NONE;
    }
}

/* Writes a plain instruction with a pending word as its source. Returns false if it cannot. */
static bool fold(const Piece *piece, Pending *pending)
{
    const Pending source = pending[piece->opcode == SHIFT_BY_RCX ? RCX : piece->digit];
    const Register to = piece->other;
    bool is_arithmetic = piece->opcode < 0x40 && piece->opcode % 8 == 1 && !piece->is_wide;
    if (piece->opcode == X86_STORE && source.kind) {
        pending[to] = source;
    } else if (piece->opcode == SHIFT_BY_RCX && source.kind == PENDING_CONSTANT) {
        settle(pending, 1U << to);
        x86_with_constant(SHIFT_BY_CONSTANT << 4 | (int)piece->digit |
                              (piece->is_wide ? X86_WIDE : 0),
                          to, source.number & 63);
    } else if (is_arithmetic && source.kind) {
        settle(pending, 1U << to);
        if (source.kind == PENDING_CONSTANT)
            x86_with_constant(X86_ADD_CONSTANT | (int)piece->opcode / 8, to, source.number);
        else
            x86_memory((int)piece->opcode + 2, to, RBX, source.number);
    } else {
        return false;
    }
    return true;
}

static void copy(const Piece *piece, Pending *pending)
{
    bool is_on_words = piece->is_plain && (piece->opcode == X86_STORE ||
                                           (piece->opcode < 0x40 && piece->opcode % 8 == 1));
    if (is_on_words && piece->opcode == XOR && piece->digit == piece->other)
        pending[piece->other].kind = PENDING_NONE;
    else if (piece->is_plain && fold(piece, pending))
        return;
    else
        settle(pending, is_on_words ? 1U << piece->digit | 1U << piece->other : piece->used);
    x86_bytes(piece->start, piece->end - piece->start);
}

/* Returns how many PIECES the function has, or -1 if it cannot be copied. */
static int read_function(Function *function, Piece *pieces)
{
    /* Some compilers mark the start of each function that is called through a pointer. */
    static const u8 mark[] = {0xf3, ESCAPE, 0x1e, 0xfa};
    const u8 *next = NULL;
    memcpy(&next, &function, sizeof next);
    if (*next == mark[0] && memcmp(next, mark, sizeof mark) == 0)
        next += sizeof mark;
    int count = 0;
    for (; *next != RETURN; next = pieces[count++].end) {
        if (count == MOST_COPIED || !read_piece(&pieces[count], next))
            return -1;
    }
    return count;
}

Register x86_inline(Call call)
{
    Piece pieces[MOST_COPIED];
    int count = read_function(call.function, pieces);
    if (count < 0) {
        settle(call.pending, ANY);
        x86_call(call.function);
        return RAX;
    }
    /* Many end by moving their result to where it is returned. */
    const Piece *last = count ? &pieces[count - 1] : NULL;
    Register result = RAX;
    if (last && last->is_plain && last->opcode == X86_STORE && last->other == RAX &&
        last->digit != RDX && last->is_wide >= call.is_wide)
        result = pieces[--count].digit;
    for (int i = 0; i < count; i++)
        copy(&pieces[i], call.pending);
    settle(call.pending, 1U << result | (call.has_second ? 1U << RDX : 0));
    return result;
}
