/* Seeded programs, on which the translator is compared with the interpreter. */
#pragma once

#include "tests/device/amd/rig.h"

enum { ZERO = 128, MINUS_ONE = 193, SHARED_APERTURE = 235, LITERAL = 255, NO_BASE = 0x7f };
enum {
    MOST_PIECES = 300,
    ROWS = 40,
    COUNTER = 14,
    STACK = 16,
    BASE = 20,
    ADDRESS = 20,
    OFFSET = 22,
    RAMP = 24,  /* three vector registers */
    FRAME = 24, /* three scalar ones */
    CROWD = 28
};

#define NOP SOPP(0, 0)
#define END SOPP(1, 0)

/* Each piece has two words, so that a branch can count them. */
typedef struct {
    u32 words[2 * MOST_PIECES];
    int count;
    u32 seed; /* of the registers */
    bool is_gccs;
} Program;

/* The first lane, all, the first few, many, some with gaps, none, and enough for a ramp. */
static const s32 lane_choices[] = {1, -1, 15, 0xfffff, 0x51, 0, 0xffff};

void add(Program *program, u32 first, u32 second);

/* The translator cannot know lanes that are set in two steps. */
void add_lanes(Program *program, s32 lanes, bool are_known);
void add_instruction(Program *program, const Opcode *opcode, GRand *random);

/* Those that the translator has code of its own for, and that add_instruction() can encode. */
GPtrArray *known_opcodes(bool with_floats);

/* A loop that calls a function. v10 and s10 gather what the pieces compute. */
Program seeded_program(const GPtrArray *opcodes, u32 seed);
