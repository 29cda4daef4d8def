/* Reads the host's instructions that use only registers, and writes them again with others. */
#pragma once

#include "device/amd/translator/x86.h"

/* How an instruction uses the register that a field names. It is 0 if that is no general one. */
enum { READS = 1, WRITES = 2, CHANGES = READS | WRITES, AS_BYTE = 4, IN_PART = 8 };

enum { PIECE_SET = 0xb8, PIECE_SHIFT_BY_RCX = 0xd3 };

/* The fields that name registers. The base of an address is in OTHER. */
enum { DIGIT, OTHER, INDEX, FIELDS };

typedef struct {
    int opcode; /* one after an escape has the number of its map in front */
    u8 prefix;
    bool is_wide, is_vex;
    u8 vex; /* the third register, the length and the prefix */
    Register fields[FIELDS];
    u8 roles[FIELDS];
    u8 scale, constant_size;
    s64 constant; /* also the displacement of an address */
} Piece;

/* Returns the byte after it, or NULL if it is not known to do the same wherever it is put. */
const u8 *piece_read(Piece *piece, const u8 *start);
void piece_write(const Piece *piece);
