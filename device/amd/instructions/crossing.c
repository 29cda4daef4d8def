/* Moves between lanes, between registers, and to and from scalar registers. */
#include "device/amd/instructions/opcodes.h"
#include "device/amd/instructions/vector.h"

static inline u32 lane_of(Wavefront *wave, const Operand *operand, u64 lane)
{
    return operand->number < FIRST_VECTOR ? (u32)scalar_value(wave, operand)
                                          : vector_register(wave, operand->number)[0][lane % LANES];
}

static Step read_lane(Wavefront *wave, const Instruction *instruction)
{
    wave->scalars[instruction->out] =
        lane_of(wave, &instruction->in[0], lane_of(wave, &instruction->in[1], 0));
    return STEP_ON;
}

static Step read_first_lane(Wavefront *wave, const Instruction *instruction)
{
    Mask active = active_lanes(wave);
    wave->scalars[instruction->out] =
        lane_of(wave, &instruction->in[0], active ? __builtin_ctzl(active) : 0);
    return STEP_ON;
}

static Step write_lane(Wavefront *wave, const Instruction *instruction)
{
    u32 lane = lane_of(wave, &instruction->in[1], 0) % LANES;
    vector_register(wave, instruction->out)[0][lane] = lane_of(wave, &instruction->in[0], 0);
    return STEP_ON;
}

static Step swap(Wavefront *wave, const Instruction *instruction)
{
    Row *a = vector_register(wave, instruction->out);
    Row *b = vector_register(wave, instruction->in[0].number);
    FOR_LANES (lane, active_lanes(wave)) {
        u32 value = a[0][lane];
        a[0][lane] = b[0][lane];
        b[0][lane] = value;
    }
    return STEP_ON;
}

/* A half of each input, both chosen by the bits for the low halves. */
static Step move_pair(Wavefront *wave, const Instruction *instruction)
{
    Row results[2];
    for (int i = 0; i < 2; i++)
        packed_half(wave, instruction, i, false, &results[i]);
    rows_copy(vector_register(wave, instruction->out), results, 2, active_lanes(wave));
    return STEP_ON;
}

/* Each lane reads from the lane whose word it addresses, or gets 0 if that one is not active. */
static Step gather(Wavefront *wave, const Instruction *instruction)
{
    Mask active = active_lanes(wave);
    Row results = {0};
    FOR_LANES (lane, active) {
        u32 address =
            lane_of(wave, &instruction->in[IN_ADDRESS], lane) + instruction->memory.offset;
        u32 source = address / sizeof(u32) % LANES;
        results[lane] = active >> source & 1 ? lane_of(wave, &instruction->in[IN_DATA], source) : 0;
    }
    rows_copy(vector_register(wave, instruction->out), &results, 1, active);
    return STEP_ON;
}

const Opcode crossing_opcodes[] = {
    {"v_readfirstlane_b32", ENCODING_VECTOR, VOP1 + 2, "w=w", .execute = read_first_lane},
    {"v_swap_b32", ENCODING_VECTOR, VOP1 + 81, "w=w", .execute = swap},
    {"v_readlane_b32", ENCODING_VECTOR, 649, "w=ww", .execute = read_lane, .form = FORM_READ_LANE},
    {"v_writelane_b32", ENCODING_VECTOR, 650, "w=ww", .execute = write_lane,
     .form = FORM_WRITE_LANE},
    {"v_pk_mov_b32", ENCODING_VOP3P, 51, "d=dd", move_pair, .traits = ONLY_GFX90A},
    {"ds_bpermute_b32", ENCODING_DS, 63, "w=w", gather, .size = 4},
    {0},
};
