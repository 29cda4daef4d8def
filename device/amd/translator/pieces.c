#include "device/amd/translator/pieces.h"

#include <string.h>

#include "device/base/pool.h"

enum { ESCAPE = 0x0f, REX = 0x40, SHORT_PREFIX = 0x66, VEX_LONG = 0xc4, VEX_SHORT };
enum { WITH_CONSTANT = 0x81, COMPARING = 7, EXTEND_WORD = 0x63, EXTEND_RAX = 0x98 };
enum { SET_SIGNED = 0xc7, MOVE_FROM_VECTOR = 0x17e, ANY = 0xff };

#define BYTE(role) ((role) | AS_BYTE)

/* DIGITS has a bit for each value that the field DIGIT may have. */
static const struct Known {
    u16 first, last;
    u8 digit_role, other_role, digits, constant_size;
} known[] = {
    {0x00, 0x00, BYTE(READS), BYTE(CHANGES), ANY, 0},
    {0x01, 0x01, READS, CHANGES, ANY, 0},
    {0x03, 0x03, CHANGES, READS, ANY, 0},
    {0x63, 0x63, WRITES, READS, ANY, 0},
    {0x69, 0x69, WRITES, READS, ANY, 4},
    {0x6b, 0x6b, WRITES, READS, ANY, 1},
    {0x80, 0x80, 0, BYTE(CHANGES), ANY, 1},
    {0x81, 0x81, 0, CHANGES, ANY, 4},
    {0x83, 0x83, 0, CHANGES, ANY, 1},
    {0x84, 0x84, BYTE(READS), BYTE(READS), ANY, 0},
    {0x85, 0x85, READS, READS, ANY, 0},
    {0x89, 0x89, READS, WRITES, ANY, 0},
    {0x8b, 0x8b, WRITES, READS, ANY, 0},
    {0x8d, 0x8d, WRITES, READS, ANY, 0},
    {0xc1, 0xc1, 0, CHANGES, ANY, 1},
    {0xc7, 0xc7, 0, WRITES, 0x01, 4},
    {0xd1, 0xd1, 0, CHANGES, ANY, 0},
    {0xd3, 0xd3, 0, CHANGES, 0xb3, 0},
    {0xf7, 0xf7, 0, CHANGES, 0x0c, 0},
    {0xff, 0xff, 0, CHANGES, 0x03, 0},
    {0x110, 0x111, 0, 0, ANY, 0},
    {0x128, 0x129, 0, 0, ANY, 0},
    {0x12a, 0x12a, 0, READS, ANY, 0},
    {0x12c, 0x12d, WRITES, 0, ANY, 0},
    {0x12e, 0x12f, 0, 0, ANY, 0},
    {0x140, 0x14f, CHANGES, READS, ANY, 0},
    {0x151, 0x16d, 0, 0, ANY, 0},
    {0x16e, 0x16e, 0, READS, ANY, 0},
    {0x16f, 0x16f, 0, 0, ANY, 0},
    {0x17e, 0x17e, 0, WRITES, ANY, 0},
    {0x190, 0x19f, 0, BYTE(CHANGES), ANY, 0},
    {0x1a3, 0x1a3, READS, READS, ANY, 0},
    {0x1af, 0x1af, CHANGES, READS, ANY, 0},
    {0x1b6, 0x1b6, WRITES, BYTE(READS), ANY, 0},
    {0x1b7, 0x1b8, WRITES, READS, ANY, 0},
    {0x1bc, 0x1bd, CHANGES | IN_PART, READS, ANY, 0},
    {0x1be, 0x1be, WRITES, BYTE(READS), ANY, 0},
    {0x1bf, 0x1bf, WRITES, READS, ANY, 0},
    {0x1ef, 0x1ef, 0, 0, ANY, 0},
    {0x298, 0x2bf, 0, 0, ANY, 0},
};

/* Returns the byte after the opcode. REX gets that prefix, or what VEX has in its place. */
static const u8 *read_opcode(Piece *piece, const u8 *at, u8 *rex)
{
    int map = 0;
    piece->prefix = *at == SHORT_PREFIX || *at == 0xf2 || *at == 0xf3 ? *at++ : 0;
    *rex = *at >> 4 == REX >> 4 ? *at++ : 0;
    piece->is_vex = *at == VEX_SHORT || *at == VEX_LONG;
    if (*at == VEX_LONG) {
        *rex = (u8)~at[1] >> 5 | at[2] >> 7 << 3;
        map = at[1] & 31;
        at += 3;
    } else if (*at == VEX_SHORT) {
        *rex = (u8)~at[1] >> 7 << 2;
        map = 1;
        at += 2;
    } else if (*at == ESCAPE) {
        map = 1;
        at++;
    }
    piece->vex = piece->is_vex ? at[-1] & 0x7f : 0;
    piece->is_wide = *rex & 8;
    piece->opcode = map << 8 | *at;
    return at + 1;
}

static const u8 *read_constant(Piece *piece, const u8 *at, int size)
{
    memcpy(&piece->constant, at, size);
    piece->constant = size ? (s64)signed_field(piece->constant, 0, 8 * size) : 0;
    return at + size;
}

/* For the operands of an address. Returns NULL if it depends on where the code is. */
static const u8 *read_address(Piece *piece, const u8 *at, u8 rex)
{
    int mode = *at >> 6;
    bool has_index = (*at & 7) == RSP;
    if (has_index) {
        piece->scale = *++at >> 6;
        piece->fields[INDEX] = (*at >> 3 & 7) | (rex & 2) << 2;
        piece->roles[INDEX] = piece->fields[INDEX] == RSP ? 0 : READS;
        piece->fields[OTHER] = (*at & 7) | (rex & 1) << 3;
    }
    bool has_base = mode != 0 || (*at & 7) != RBP;
    piece->roles[OTHER] = has_base ? READS : 0;
    return has_base || has_index ? read_constant(piece, at + 1, mode == 2 || !has_base ? 4 : mode)
                                 : NULL;
}

/* The eight operations of arithmetic and logic share their rows. */
static const struct Known *row_of(int opcode)
{
    int code = opcode < REX ? opcode % 8 : opcode;
    for (const struct Known *row = known; row < known + COUNT(known); row++) {
        if (code >= row->first && code <= row->last)
            return row;
    }
    return NULL;
}

/* Returns false if the roles cannot be told. */
static bool assign_roles(Piece *piece, const struct Known *row, u8 rex)
{
    int opcode = piece->opcode;
    bool compares = opcode < REX ? opcode / 8 == COMPARING
                                 : opcode / 4 == WITH_CONSTANT / 4 && piece->fields[DIGIT] == 7;
    u8 prefix = piece->is_vex ? (piece->vex % 4 == 1 ? SHORT_PREFIX : 0) : piece->prefix;
    piece->roles[DIGIT] = row->digit_role;
    piece->roles[OTHER] = row->other_role;
    for (int i = DIGIT; i <= OTHER; i++) {
        piece->roles[i] &= compares ? ~WRITES : ANY;
        /* With no REX, these are the second bytes of the first four. */
        if (piece->roles[i] & AS_BYTE && !rex && piece->fields[i] >= RSP)
            return false;
    }
    if (opcode == MOVE_FROM_VECTOR)
        return prefix == SHORT_PREFIX;
    bool is_on_vectors = opcode > UINT8_MAX && !row->digit_role && !(row->other_role & AS_BYTE);
    /* With VEX, these are AVX-512's instructions on masks. */
    if (piece->is_vex && (opcode >> 4 == 0x14 || opcode >> 4 == 0x19))
        return false;
    return row->digits >> piece->fields[DIGIT] % 8 & 1 && (is_on_vectors || prefix != SHORT_PREFIX);
}

/* Some have their register in the opcode. Each becomes the longer form that does the same. */
static const u8 *read_short_form(Piece *piece, const u8 *at, u8 rex)
{
    int opcode = piece->opcode;
    if (opcode / 8 == PIECE_SET / 8) {
        piece->opcode = PIECE_SET;
        piece->fields[OTHER] = opcode % 8 | (rex & 1) << 3;
        piece->roles[OTHER] = WRITES;
        return read_constant(piece, at, piece->is_wide ? sizeof(u64) : sizeof(u32));
    }
    if (opcode == EXTEND_RAX && piece->is_wide) {
        piece->opcode = EXTEND_WORD;
        return assign_roles(piece, row_of(EXTEND_WORD), rex) ? at : NULL;
    }
    if (opcode >= REX || opcode % 8 != 5)
        return NULL;
    piece->opcode = WITH_CONSTANT;
    piece->fields[DIGIT] = opcode / 8;
    piece->constant_size = sizeof(u32);
    return assign_roles(piece, row_of(WITH_CONSTANT), rex) ? read_constant(piece, at, sizeof(u32))
                                                           : NULL;
}

const u8 *piece_read(Piece *piece, const u8 *start)
{
    *piece = (Piece){0};
    u8 rex = 0;
    const u8 *at = read_opcode(piece, start, &rex);
    const struct Known *row = row_of(piece->opcode);
    if (!row)
        return piece->prefix ? NULL : read_short_form(piece, at, rex);
    piece->fields[DIGIT] = (*at >> 3 & 7) | (rex & 4) << 1;
    piece->fields[OTHER] = (*at & 7) | (rex & 1) << 3;
    piece->constant_size = row->constant_size;
    if (!assign_roles(piece, row, rex))
        return NULL;
    if (*at >> 6 != 3)
        return piece->opcode == X86_ADDRESS ? read_address(piece, at, rex) : NULL;
    if (piece->opcode == SET_SIGNED)
        piece->opcode = PIECE_SET;
    if (piece->opcode == PIECE_SHIFT_BY_RCX) {
        piece->fields[INDEX] = RCX;
        piece->roles[INDEX] = READS;
    }
    return read_constant(piece, at + 1, row->constant_size);
}

static void write_opcode(const Piece *piece, int rex)
{
    int map = piece->opcode >> 8;
    if (piece->is_vex) {
        x86_put(VEX_LONG | (~rex & 7) << 13 | map << 8 | (rex >> 3 << 7 | piece->vex) << 16, 3);
    } else {
        x86_put(piece->prefix, piece->prefix != 0);
        x86_put(REX | rex, rex || (piece->roles[DIGIT] | piece->roles[OTHER]) & AS_BYTE);
        x86_put(ESCAPE, map);
    }
    x86_put(piece->opcode, 1);
}

void piece_write(const Piece *piece)
{
    const bool is_address = piece->opcode == X86_ADDRESS;
    const bool has_base = !is_address || piece->roles[OTHER];
    const int digit = (int)piece->fields[DIGIT];
    const int other = (int)(has_base ? piece->fields[OTHER] : RBP);
    const int index = (int)(is_address && piece->roles[INDEX] ? piece->fields[INDEX] : RSP);
    write_opcode(piece, piece->is_wide << 3 | digit / 8 << 2 | index / 8 << 1 | other / 8);
    if (!is_address) {
        x86_put(3 << 6 | digit % 8 << 3 | other % 8, 1);
        x86_put(piece->constant, piece->constant_size);
        return;
    }
    int mode = !has_base ? 0 : piece->constant == (s8)piece->constant ? 1 : 2;
    x86_put(mode << 6 | digit % 8 << 3 | RSP, 1);
    x86_put(piece->scale << 6 | index % 8 << 3 | other % 8, 1);
    x86_put(piece->constant, mode == 1 ? 1 : sizeof(s32));
}
