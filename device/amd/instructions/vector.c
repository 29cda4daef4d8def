/* Runs a vector operation: brings its inputs into rows, with their modifiers, and stores the
 * results of the lanes that are active. */
#include "device/amd/instructions/vector.h"

#include "device/amd/instructions/lanes.h"

enum { INPUTS = 3, INDEXED_OUT = 1 << INPUTS, ROW_LANES = 16, BANK_LANES = 4 };

typedef struct {
    _Alignas(HOST_ALIGNMENT) Row rows[2];
} Spare;

#define FOR_RANGE(i, lanes) for (int i = (lanes)->first; i < (lanes)->end; i++)

static inline Lanes lanes_of(const Wavefront *wave, const Instruction *instruction, Mask active)
{
    return (Lanes){.first = __builtin_ctzl(active),
                   .end = LANES - __builtin_clzl(active),
                   .test = instruction->opcode->number,
                   .mask_in = scalar_pair(wave, instruction->mask_in)};
}

/* The operand's rows, in SPARE if it is no vector register. An absent one is the first register. */
static inline Row *rows_of(Wavefront *wave, const Operand *operand, Spare *spare)
{
    if (operand->number >= FIRST_VECTOR)
        return vector_register(wave, operand->number);
    u64 value = scalar_value(wave, operand);
    for (int row = 0; row <= is_wide(operand->letter); row++)
        fill_lanes(&spare->rows[row], (u32)(value >> 32 * row));
    return spare->rows;
}

void rows_copy(Row *to, Row *from, int count, Mask active)
{
    for (int row = 0; row < count; row++) {
        if (active == UINT64_MAX) {
            memmove(to[row], from[row], ROW_BYTES);
            continue;
        }
        FOR_LANES (lane, active)
            to[row][lane] = from[row][lane];
    }
}

static inline Step give_mask(Wavefront *wave, const Instruction *instruction, Mask mask)
{
    if (instruction->mask_out < SCALARS)
        set_scalar_pair(wave, instruction->mask_out, mask);
    if (instruction->opcode->traits & SETS_EXEC)
        set_scalar_pair(wave, EXEC, mask);
    return STEP_ON;
}

/* The lane that DPP's PATTERN has lane I read, or -1. */
static int dpp_source(int pattern, int i)
{
    int row = i / ROW_LANES * ROW_LANES;
    int place = i % ROW_LANES;
    int count = pattern % ROW_LANES;
    if (pattern < 0x100)
        return i / 4 * 4 + (pattern >> i % 4 * 2 & 3);
    if (pattern < 0x110)
        return place + count < ROW_LANES ? i + count : -1;
    if (pattern < 0x120)
        return place >= count ? i - count : -1;
    if (pattern < 0x130)
        return row + (place + ROW_LANES - count) % ROW_LANES;
    if (pattern < 0x140) {
        int source = pattern & 8 ? i - 1 : i + 1;
        return pattern & 4 ? (source + LANES) % LANES : source < LANES ? source : -1;
    }
    if (pattern < 0x142)
        return i ^ (pattern & 1 ? 7 : 15);
    if (pattern < 0x144)
        return pattern & 1 ? (i < 32 ? -1 : 31) : row - 1;
    return row + count;
}

/* Moves the first input between lanes. Returns the lanes that then have a result. */
static Mask share_lanes(const Instruction *instruction, Row *rows, Mask active)
{
    Spare before;
    memcpy(&before, rows, sizeof before);
    Mask kept = 0;
    FOR_LANES (lane, active) {
        int source = dpp_source(instruction->vector.pattern, (int)lane);
        bool is_there = source >= 0 && active >> source & 1;
        for (int row = 0; row < 2; row++)
            rows[row][lane] = is_there ? before.rows[row][source] : 0;
        kept |= (Mask)((is_there || instruction->vector.zero_fills) &
                       instruction->vector.rows >> lane / ROW_LANES &
                       instruction->vector.banks >> lane % ROW_LANES / BANK_LANES & 1)
                << lane;
    }
    return kept;
}

static int part_bits(int part)
{
    return part < PART_WORD_0 ? 8 : 16;
}

static int part_position(int part)
{
    return part % PART_WORD_0 * part_bits(part);
}

static void modify(Row *rows, const Operand *operand, const Lanes *lanes)
{
    int position = part_position(operand->part);
    int bits = part_bits(operand->part);
    if (operand->part != PART_WHOLE) {
        FOR_RANGE (i, lanes)
            rows[0][i] = operand->is_signed ? signed_field((s32)rows[0][i], position, bits)
                                            : unsigned_field(rows[0][i], position, bits);
    }
    u32 sign = operand->letter == 'e' ? 1U << 15 : 1U << 31;
    u32 kept = operand->is_absolute ? ~sign : UINT32_MAX;
    u32 flipped = operand->is_negated ? sign : 0;
    u32 *top = rows[is_wide(operand->letter)];
    FOR_RANGE (i, lanes)
        top[i] = (top[i] & kept) ^ flipped;
}

/* ROWS hold numbers of the kind that LETTER names. */
static void flush(const Wavefront *wave, const Opcode *opcode, Row *rows, char letter,
                  const Lanes *lanes)
{
    Row *out = rows;
    if (letter == 'f' && (opcode->traits & FLUSHES || !(wave->mode & MODE_KEEPS_FLOATS))) {
        FOR_RANGE (i, lanes)
            PUT_f32(normal_f32(GET_f32(rows)));
    }
}

static void clamp(Row *out, char letter, const Lanes *lanes)
{
    FOR_RANGE (i, lanes) {
        if (letter == 'g') {
            f64 value = saturated(GET_f64(out));
            PUT_f64(value);
        } else if (letter == 'f') {
            PUT_f32((f32)saturated(GET_f32(out)));
        } else {
            PUT_f16(saturated(GET_f16(out)));
        }
    }
}

static void place_part(const Instruction *instruction, Row *out, Row *old, const Lanes *lanes)
{
    int position = part_position(instruction->vector.out_part);
    int bits = part_bits(instruction->vector.out_part);
    FOR_RANGE (i, lanes) {
        u64 value = instruction->vector.out_rest == REST_SIGN ? signed_field(out[0][i], 0, bits)
                                                              : unsigned_field(out[0][i], 0, bits);
        u32 rest = instruction->vector.out_rest == REST_KEPT ? old[0][i] : 0;
        out[0][i] = (u32)(value << position | (rest & ~(ones(bits) << position)));
    }
}

/* Adds M0 to a vector register's NUMBER if the wave asks for that. Returns false after a fault. */
static bool index_register(Wavefront *wave, u16 *number, int which)
{
    if (!(wave->indexed & which) || *number < FIRST_VECTOR || *number >= FIRST_ACCUMULATOR)
        return true;
    *number += (u8)wave->scalars[M0];
    return *number < FIRST_ACCUMULATOR ||
           fault(&wave->wave, FAILURE_INSTRUCTION, "an index beyond the vector registers");
}

static Step execute_modified(Wavefront *wave, const Instruction *instruction, Mask active)
{
    const Opcode *opcode = instruction->opcode;
    Spare spares[INPUTS];
    Spare results;
    Lanes lanes = lanes_of(wave, instruction, active);
    u16 out = instruction->out;
    for (int i = 0; i < INPUTS; i++) {
        Operand operand = instruction->in[i];
        if (operand.letter && !index_register(wave, &operand.number, 1 << i))
            return STEP_STOP;
        lanes.in[i] = rows_of(wave, &operand, &spares[i]);
        if (!operand.letter)
            continue;
        size_t size = lanes.end * sizeof(u32);
        for (int row = 0; row <= is_wide(operand.letter); row++)
            memmove(spares[i].rows[row], lanes.in[i][row], size);
        lanes.in[i] = spares[i].rows;
        if (i == 0 && instruction->vector.is_dpp)
            active = share_lanes(instruction, lanes.in[i], active);
        modify(lanes.in[i], &operand, &lanes);
        flush(wave, opcode, lanes.in[i], operand.letter, &lanes);
    }
    if (!index_register(wave, &out, INDEXED_OUT))
        return STEP_STOP;
    lanes.out = results.rows;
    bool clamps = instruction->vector.clamps;
    (clamps && opcode->clamped ? opcode->clamped : opcode->compute)(&lanes);
    flush(wave, opcode, results.rows, opcode->operands[0], &lanes);
    if (clamps && !opcode->clamped)
        clamp(results.rows, opcode->operands[0], &lanes);
    if (instruction->vector.out_part != PART_WHOLE)
        place_part(instruction, results.rows, vector_register(wave, out), &lanes);
    rows_copy(vector_register(wave, out), results.rows, output_words(instruction->opcode), active);
    /* The lanes that DPP leaves out keep their carries too. */
    Mask left_out = active ^ active_lanes(wave);
    Mask old = instruction->mask_out < SCALARS ? scalar_pair(wave, instruction->mask_out) : 0;
    return give_mask(wave, instruction, (lanes.mask_out & active) | (old & left_out));
}

Step execute_vector(Wavefront *wave, const Instruction *instruction)
{
    Mask active = active_lanes(wave);
    if (!active)
        return give_mask(wave, instruction, 0);
    if (!instruction->is_plain || wave->indexed || !(wave->mode & MODE_KEEPS_FLOATS))
        return execute_modified(wave, instruction, active);
    Spare spares[INPUTS];
    Spare results;
    Lanes lanes = lanes_of(wave, instruction, active);
    for (int i = 0; i < INPUTS; i++)
        lanes.in[i] = rows_of(wave, &instruction->in[i], &spares[i]);
    Mask run = active >> lanes.first;
    bool has_gaps = run & (run + 1);
    Row *out = vector_register(wave, instruction->out);
    if (active == UINT64_MAX)
        return give_mask(wave, instruction,
                         instruction->opcode->all(out, lanes.in[0], lanes.in[1], lanes.in[2],
                                                  lanes.mask_in, lanes.test));
    lanes.out = has_gaps ? results.rows : out;
    instruction->opcode->compute(&lanes);
    if (has_gaps)
        rows_copy(out, results.rows, output_words(instruction->opcode), active);
    return give_mask(wave, instruction, lanes.mask_out & active);
}

void packed_half(Wavefront *wave, const Instruction *instruction, int input, bool is_high, Row *to)
{
    const Operand *operand = &instruction->in[input];
    Spare spare;
    Row *rows = rows_of(wave, operand, &spare);
    int half =
        (is_high ? instruction->vector.high_halves : instruction->vector.low_halves) >> input & 1;
    bool is_negated =
        is_high ? instruction->vector.negated_highs >> input & 1 : operand->is_negated;
    for (int i = 0; i < LANES; i++)
        to[0][i] = is_wide(operand->letter) ? rows[half][i] ^ (u32)is_negated << 31
                                            : rows[0][i] >> 16 * half;
}

/* Each half of the result is the plain operation on a half of each input. */
Step execute_packed(Wavefront *wave, const Instruction *instruction)
{
    const Opcode *opcode = instruction->opcode;
    bool is_floats = is_wide(opcode->operands[0]);
    Row halves[INPUTS];
    Spare results;
    for (int half = 0; half < 2; half++) {
        Lanes lanes = {&results.rows[half], {&halves[0], &halves[1], &halves[2]}, .end = LANES};
        for (int i = 0; i < INPUTS; i++) {
            packed_half(wave, instruction, i, half, &halves[i]);
            flush(wave, opcode, &halves[i], is_floats ? 'f' : 'h', &lanes);
        }
        (instruction->vector.clamps ? opcode->clamped : opcode->compute)(&lanes);
        flush(wave, opcode, lanes.out, is_floats ? 'f' : 'h', &lanes);
    }
    for (int i = 0; !is_floats && i < LANES; i++)
        results.rows[0][i] |= results.rows[1][i] << 16;
    rows_copy(vector_register(wave, instruction->out), results.rows, 1 + is_floats,
              active_lanes(wave));
    return STEP_ON;
}
