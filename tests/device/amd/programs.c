#include "tests/device/amd/programs.h"

void add(Program *program, u32 first, u32 second)
{
    g_assert_cmpuint(program->count, <, G_N_ELEMENTS(program->words));
    program->words[program->count++] = first;
    program->words[program->count++] = second;
}

void add_lanes(Program *program, s32 lanes, bool are_known)
{
    add(program, SOP1(1, are_known ? EXEC : 12, lanes < 0 ? MINUS_ONE : LITERAL),
        lanes < 0 ? NOP : (u32)lanes);
    if (!are_known)
        add(program, SOP1(1, EXEC, 12), NOP);
}

static u32 pick(GRand *random, const u32 *choices, int count)
{
    return choices[g_rand_int_range(random, 0, count)];
}

static void add_vector(Program *program, const Opcode *opcode, GRand *random)
{
    static const u32 inputs[] = {2, 4, ZERO + 1, MINUS_ONE, 240, V + 2, V + 4, V + 6, V + 7};
    const u32 masks[] = {VCC, VCC, 8};
    const char *letters = opcode->operands;
    u32 in[3];
    for (int i = 0; i < 3; i++)
        in[i] = pick(random, inputs, G_N_ELEMENTS(inputs));
    u32 signs = strpbrk(strchr(letters, '='), "efg") == strchr(letters, '=') + 1
                    ? g_rand_int_range(random, 0, 4)
                    : 0;
    u32 out = letters[0] == 'p' ? pick(random, masks, 3) : (u32)g_rand_int_range(random, 2, 8);
    add(program,
        VOP3(opcode->number, out) | (letters[1] == 'p' ? pick(random, masks, 3) : signs & 1) << 8,
        INPUTS(in[0], in[1], strchr(letters + 2, 'p') ? pick(random, masks, 3) : in[2]) |
            (signs >> 1) << 29);
}

static void add_access(Program *program, const Opcode *opcode, GRand *random)
{
    bool has_base = g_rand_boolean(random);
    add(program,
        FLAT(opcode->number, has_base ? SEGMENT_GLOBAL : SEGMENT_FLAT,
             g_rand_int_range(random, 0, 5) * 2),
        FOUR_BYTES(has_base ? OFFSET : ADDRESS, 2, has_base ? BASE : NO_BASE,
                   g_rand_int_range(random, 2, 8)));
}

void add_instruction(Program *program, const Opcode *opcode, GRand *random)
{
    static const u32 inputs[] = {2, 3, 4, VCC, ZERO, ZERO + 33, MINUS_ONE, 240, 253};
    u32 a = pick(random, inputs, G_N_ELEMENTS(inputs));
    u32 b = pick(random, inputs, G_N_ELEMENTS(inputs));
    u32 out = g_rand_int_range(random, 2, 9);
    u32 number = opcode->number;
    const u32 words[ENCODINGS] = {[ENCODING_SOP2] = SOP2(number, out, a, b),
                                  [ENCODING_SOPK] = SOPK(number, out, g_rand_int(random)),
                                  [ENCODING_SOP1] = SOP1(number, out, a),
                                  [ENCODING_SOPC] = SOPC(number, a, b)};
    if (opcode->encoding == ENCODING_VECTOR)
        add_vector(program, opcode, random);
    else if (opcode->encoding == ENCODING_MEMORY)
        add_access(program, opcode, random);
    else
        add(program, words[opcode->encoding], NOP);
}

GPtrArray *known_opcodes(bool with_floats)
{
    GPtrArray *found = g_ptr_array_new();
    for (const Opcode *const *table = opcode_tables; *table; table++) {
        for (const Opcode *opcode = *table; opcode->name; opcode++) {
            bool is_encoded =
                opcode->encoding != ENCODING_DS && opcode->encoding != ENCODING_VOP3P &&
                !strstr(opcode->name, "accvgpr") && !g_str_has_suffix(opcode->name, "k_f32");
            if (opcode->form >= FORM_SCALAR && opcode->form <= FORM_STORE && is_encoded &&
                (with_floats || !strpbrk(opcode->operands, "efg")))
                g_ptr_array_add(found, (void *)opcode);
        }
    }
    return found;
}

static void add_piece(Program *program, const GPtrArray *opcodes, GRand *random)
{
    static const u32 controls[] = {2, 4, 4, 5, 5, 6, 7, 8, 9, 14};
    static const u32 accesses[] = {20, 21, 28, 29};
    u32 out = g_rand_int_range(random, 2, 8);
    switch (g_rand_int_range(random, 0, 12)) {
    case 0:
    case 1:
        add_lanes(program, lane_choices[g_rand_int_range(random, 0, G_N_ELEMENTS(lane_choices))],
                  true);
        break;
    case 2:
        add(program,
            SOPP(pick(random, controls, G_N_ELEMENTS(controls)),
                 1 + 2 * g_rand_int_range(random, 0, 3)),
            NOP);
        break;
    case 3:
        add_access(program, opcode_numbered(ENCODING_MEMORY, pick(random, accesses, 4), GFX90A),
                   random);
        break;
    case 4:
        /* As GCC adds to an address: a move from a scalar, and an addition with a carry. */
        add(program, SHORT_VOP1(1, out, 3), SHORT_VOP2(28, out, MINUS_ONE, out));
        break;
    case 5:
        add(program, SHORT_VOP2(25, out, g_rand_boolean(random) ? ZERO : MINUS_ONE, 6), NOP);
        break;
    default:
        add_instruction(program, opcodes->pdata[g_rand_int_range(random, 0, (int)opcodes->len)],
                        random);
    }
}

static void add_vector_sum(Program *program, u32 low, u32 high)
{
    add(program, SHORT_VOP2(25, RAMP, low, RAMP), SHORT_VOP2(28, RAMP + 1, high, RAMP + 1));
}

/* As GCC saves and restores registers. The start may be unaligned, and in the fourth round it is in
 * shared memory. Its low word may wrap round on the way. */
static void add_frame(Program *program, GRand *random)
{
    static const u32 lanes[] = {-1, -1, 15, 31, 3, 1, 1, 0xffff, 0x51};
    const u32 detour = g_rand_int_range(random, 0, 3) ? ZERO : BASE;
    add(program, SOP2(0, FRAME + 2, detour, LITERAL), g_rand_int_range(random, -1, 2) * 40);
    add(program, SOPC(6, COUNTER, ZERO + 3), SOP2(11, FRAME, SHARED_APERTURE, BASE));
    add(program, SOP2(1, FRAME, FRAME, FRAME + 2), SOP2(5, FRAME + 1, FRAME + 1, ZERO));
    add_lanes(program, -1, true);
    add(program, SHORT_VOP2(18, RAMP + 2, ZERO + 2, 1), SHORT_VOP1(1, RAMP, FRAME));
    add(program, SHORT_VOP1(1, RAMP + 1, FRAME + 1), NOP);
    add_vector_sum(program, V + RAMP + 2, ZERO);
    add(program, g_rand_int_range(random, 0, 3) ? NOP : SHORT_VOP2(52, 10, V + RAMP + 1, 10), NOP);
    add_vector_sum(program, FRAME + 2, ZERO);
    for (int i = g_rand_int_range(random, 1, 4); i > 0; i--) {
        u32 data = g_rand_int_range(random, 2, 8);
        add(program, g_rand_boolean(random) ? SHORT_VOP1(1, data, data) : NOP, NOP);
        add_lanes(program, (s32)pick(random, lanes, G_N_ELEMENTS(lanes)), true);
        add(program, g_rand_int_range(random, 0, 4) ? NOP : SHORT_VOP2(52, data, 2, data), NOP);
        add(program,
            FLAT(g_rand_boolean(random) ? 20 : 28, SEGMENT_FLAT,
                 g_rand_int_range(random, 0, 12) ? g_rand_int_range(random, 0, 99) * 4 : 1),
            FOUR_BYTES(RAMP, data, 0, data));
    }
}

/* Leaves values in more registers than the host has, and ramps in more than are kept. */
static void add_crowd(Program *program, GRand *random)
{
    static const u32 numbers[] = {18, 25, 26, 28, 52};
    const bool has_vectors = g_rand_boolean(random);
    if (has_vectors)
        add_lanes(program, lane_choices[g_rand_int_range(random, 0, G_N_ELEMENTS(lane_choices))],
                  true);
    for (u32 i = 0; i < 11; i++) {
        u32 from = g_rand_int_range(random, 2, 9);
        u32 other = CROWD + g_rand_int_range(random, 0, (int)i + 1);
        if (has_vectors)
            add(program, SHORT_VOP1(1, CROWD + i, from % 2 ? from : V + RAMP + from % 3),
                SHORT_VOP2(pick(random, numbers, G_N_ELEMENTS(numbers)), from,
                           from % 3 ? ZERO + from : V + RAMP, other));
        else
            add(program, SOP2(from % 5, CROWD + 12 + i, from, other + 12),
                SOP2(29, 2 * (other / 2) + 24, from / 2 * 2, other));
    }
}

/* Pairs that must give way while a carry is in the host's flags, and then many words. */
static void add_first_lane_crowd(Program *program, GRand *random)
{
    add_lanes(program, 1, true);
    for (u32 i = 0; i < 6; i++) {
        add(program, VOP3(655, CROWD + 2 * i), INPUTS(ZERO + i, V + 2 + i, 0));
        add(program, SHORT_VOP2(25, 2 + i, V + CROWD + 2 * i, 7 - i), SHORT_VOP2(28, 10, ZERO, 10));
    }
    for (u32 lane = g_rand_int_range(random, 0, 40); lane < 20; lane++)
        add(program, VOP3(650, 11), INPUTS(ZERO + lane, ZERO + lane, 0));
}

static void add_gccs_piece(Program *program, const GPtrArray *opcodes, GRand *random)
{
    u32 lane = ZERO + g_rand_int_range(random, 0, 4);
    u32 number = g_rand_int_range(random, 2, 8);
    u32 row = g_rand_boolean(random) ? (u32)g_rand_int_range(random, 2, 8) : RAMP + number % 3;
    switch (g_rand_int_range(random, 0, 8)) {
    case 0:
    case 1:
        add_frame(program, random);
        break;
    case 2:
        add(program, VOP3(650, row), INPUTS(number, lane, 0));
        break;
    case 3:
        add(program, VOP3(649, number), INPUTS(V + row, lane, 0));
        break;
    case 4:
        add_crowd(program, random);
        break;
    case 5:
        add_first_lane_crowd(program, random);
        break;
    default:
        add_piece(program, opcodes, random);
    }
}

Program seeded_program(const GPtrArray *opcodes, u32 seed)
{
    enum { PIECES = 24, GCCS_PIECES = 9, LINK = 18, ROUNDS = 6 };
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Program program = {.seed = seed, .is_gccs = seed % 4 > 1};
    add(&program, SOP1(28, LINK, 0), SOP2(0, LINK, LINK, ZERO + 28));
    add(&program, SOP1(30, LINK, LINK), SOPK(14, COUNTER, 1));
    add(&program, SOPC(4, COUNTER, ZERO + ROUNDS), SOPP(5, -6));
    add(&program, END, NOP);
    for (int i = 0; i < (program.is_gccs ? GCCS_PIECES : PIECES); i++) {
        /* A branch must not lead past the start of a frame. */
        for (int j = 0; program.is_gccs && j < 3; j++)
            add(&program, NOP, NOP);
        (program.is_gccs ? add_gccs_piece : add_piece)(&program, opcodes, random);
        if (i % 3 == 2)
            add(&program, SHORT_VOP2(52, 10, V + g_rand_int_range(random, 2, 8), 10),
                SOP2(16, 10, 10, g_rand_int_range(random, 2, 9)));
    }
    for (int i = 0; i < 3; i++)
        add(&program, SOP1(29, 0, LINK), NOP);
    return program;
}
