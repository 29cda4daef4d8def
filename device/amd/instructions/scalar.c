/* Arithmetic, logic and comparisons on scalar registers. */
#include "device/amd/instructions/opcodes.h"
#include "device/amd/waves/wavefront.h"

static Step execute_scalar(Wavefront *wave, const Instruction *instruction)
{
    const Opcode *opcode = instruction->opcode;
    Outcome outcome = opcode->one(
        scalar_value(wave, &instruction->in[0]), scalar_value(wave, &instruction->in[1]),
        opcode->traits & READS_OUT ? scalar_pair(wave, instruction->out) : 0, wave->scalars[SCC]);
    for (int i = 0; i < output_words(opcode); i++)
        wave->scalars[instruction->out + i] = (u32)(outcome.value >> 32 * i);
    if (opcode->traits & SETS_SCC)
        wave->scalars[SCC] = outcome.flag;
    return STEP_ON;
}

/* RESULT is of the inputs a and b, and of scc and the OLD output if the TRAITS say that it reads
 * those. FLAG is what scc becomes, and may use the result r. */
#define OPERATION(name, traits, Out, A, B, result, flag)                                           \
    enum { name##_traits = traits };                                                               \
    static inline Outcome name(u64 first, u64 second, UNUSED u64 old, UNUSED u32 scc)              \
    {                                                                                              \
        UNUSED A a = (A)first;                                                                     \
        UNUSED B b = (B)second;                                                                    \
        Out r = (Out)(result);                                                                     \
        return (Outcome){r & ones(8 * sizeof r), flag};                                            \
    }                                                                                              \
    static u64 name##_value(u64 a, u64 b, u64 old, u32 scc)                                        \
    {                                                                                              \
        return name(a, b, old, scc).value;                                                         \
    }

#define SCALAR(name, ...) OPERATION(name, SETS_SCC, __VA_ARGS__)
#define CARRYING(name, ...) OPERATION(name, READS_FLAG | SETS_SCC, u32, u32, u32, __VA_ARGS__)

/* It has no output, so its value is the flag too. */
#define TEST(name, A, B, holds) SCALAR(name, u32, A, B, holds, r)

/* These leave scc as it is. */
#define READING(name, traits, ...) OPERATION(name, traits, __VA_ARGS__, 0)
#define QUIET(name, ...) READING(name, 0, __VA_ARGS__)

SCALAR(add_unsigned, u32, u32, u32, a + b, r < a)
SCALAR(subtract_unsigned, u32, u32, u32, a - b, b > a)
SCALAR(add_signed, s32, s32, s32, (s64)a + b, r != (s64)a + b)
SCALAR(subtract_signed, s32, s32, s32, (s64)a - b, r != (s64)a - b)
CARRYING(add_carry, a + b + scc, ((u64)a + b + scc) >> 32)
CARRYING(subtract_borrow, a - b - scc, (u64)b + scc > a)
QUIET(multiply, u32, u32, u32, (a * b))
SCALAR(distance, u32, u32, u32, (s32)(a - b) < 0 ? b - a : a - b, r != 0)
SCALAR(absolute, u32, u32, u32, (s32)a < 0 ? -a : a, r != 0)
QUIET(extend_byte, s32, s8, u32, a)
QUIET(extend_half, s32, s16, u32, a)
QUIET(pack_lows, u32, u16, u32, b << 16 | a)
QUIET(pack_low_high, u32, u16, u32, (b & 0xffff0000) | a)
QUIET(pack_highs, u32, u32, u32, (b & 0xffff0000) | a >> 16)

#define SHIFT_ADD(n) SCALAR(shift_add_##n, u32, u32, u32, (a << n) + b, r != ((u64)a << n) + b)
SHIFT_ADD(1)
SHIFT_ADD(2)
SHIFT_ADD(3)
SHIFT_ADD(4)

#define ORDERED(T, Double)                                                                         \
    SCALAR(least_##T, T, T, T, a < b ? a : b, a < b)                                               \
    SCALAR(greatest_##T, T, T, T, a > b ? a : b, a > b)                                            \
    QUIET(multiply_high_##T, T, T, T, (Double)a *b >> 32)                                          \
    TEST(equal_##T, T, T, a == b)                                                                  \
    TEST(unequal_##T, T, T, a != b)                                                                \
    TEST(above_##T, T, T, a > b)                                                                   \
    TEST(not_below_##T, T, T, a >= b)                                                              \
    TEST(below_##T, T, T, a < b)                                                                   \
    TEST(not_above_##T, T, T, a <= b)

ORDERED(s32, s64)
ORDERED(u32, u64)
TEST(equal_u64, u64, u64, a == b)
TEST(unequal_u64, u64, u64, a != b)

static inline int highest_bit(u64 a, int bits)
{
    return a ? __builtin_clzll(a) - (64 - bits) : -1;
}

/* F takes a name, a number in SOP2, and the result. */
#define LOGIC(F, bits)                                                                             \
    F(and, 12, (a & b), bits)                                                                      \
    F(or, 14, a | b, bits)                                                                         \
    F(xor, 16, a ^ b, bits) F(andn2, 18, (a & ~b), bits) F(orn2, 20, a | ~b, bits)                 \
        F(nand, 22, ~(a & b), bits) F(nor, 24, ~(a | b), bits) F(xnor, 26, ~(a ^ b), bits)
#define LOGIC_DEFINED(name, number, result, bits)                                                  \
    SCALAR(name##_##bits, u##bits, u##bits, u##bits, result, r != 0)

/* A field's position is in the low bits of b, and its length from bit 16 on. */
#define SIZED(bits)                                                                                \
    LOGIC(LOGIC_DEFINED, bits)                                                                     \
    QUIET(move_##bits, u##bits, u##bits, u32, a)                                                   \
    READING(move_if_##bits, READS_FLAG | READS_OUT, u##bits, u##bits, u32, scc ? a : old)          \
    READING(select_##bits, READS_FLAG, u##bits, u##bits, u##bits, scc ? a : b)                     \
    SCALAR(not_##bits, u##bits, u##bits, u32, ~a, r != 0)                                          \
    SCALAR(left_##bits, u##bits, u##bits, u32, a << b % bits, r != 0)                              \
    SCALAR(right_u##bits, u##bits, u##bits, u32, a >> b % bits, r != 0)                            \
    SCALAR(right_s##bits, u##bits, s##bits, u32, a >> b % bits, r != 0)                            \
    QUIET(mask_##bits, u##bits, u32, u32, ones(a % bits) << b % bits)                              \
    SCALAR(field_u##bits, u##bits, u##bits, u32, unsigned_field(a, b % bits, b >> 16 & 127),       \
           r != 0)                                                                                 \
    SCALAR(field_s##bits, u##bits, s##bits, u32, signed_field(a, b % bits, b >> 16 & 127), r != 0) \
    QUIET(reverse_##bits, u##bits, u##bits, u32, reversed(a) >> (64 - bits))                       \
    SCALAR(count_zeros_##bits, u32, u##bits, u32, bits - __builtin_popcountll(a), r != 0)          \
    SCALAR(count_ones_##bits, u32, u##bits, u32, __builtin_popcountll(a), r != 0)                  \
    QUIET(first_zero_##bits, u32, u##bits, u32, __builtin_ffsll((s64)(u##bits) ~a) - 1)            \
    QUIET(first_one_##bits, u32, u##bits, u32, __builtin_ffsll((s64)a) - 1)                        \
    QUIET(last_one_##bits, u32, u##bits, u32, highest_bit(a, bits))                                \
    QUIET(last_digit_##bits, u32, s##bits, u32, highest_bit(a < 0 ? ~a : a, bits))                 \
    READING(clear_bit_##bits, READS_OUT, u##bits, u32, u32, (old & ~(UINT64_C(1) << a % bits)))    \
    READING(set_bit_##bits, READS_OUT, u##bits, u32, u32, old | UINT64_C(1) << a % bits)           \
    TEST(bit_is_clear_##bits, u##bits, u32, !(a >> b % bits & 1))                                  \
    TEST(bit_is_set_##bits, u##bits, u32, a >> b % bits & 1)

SIZED(32)
SIZED(64)

/* These give the old EXEC, which is b. */
#define SAVING(name, number, result, bits)                                                         \
    static Step name##_saving(Wavefront *wave, const Instruction *instruction)                     \
    {                                                                                              \
        u64 a = scalar_value(wave, &instruction->in[0]);                                           \
        u64 b = active_lanes(wave);                                                                \
        set_scalar_pair(wave, instruction->out, b);                                                \
        set_scalar_pair(wave, EXEC, result);                                                       \
        wave->scalars[SCC] = active_lanes(wave) != 0;                                              \
        return STEP_ON;                                                                            \
    }

LOGIC(SAVING, 64)
SAVING(andn1, 0, (~a & b), 64)
SAVING(orn1, 0, ~a | b, 64)

/* M0 is added to the number of the input, or of the output. */
static Step move_relative(Wavefront *wave, const Instruction *instruction, bool is_output)
{
    u64 from = instruction->in[0].number + (u64)(is_output ? 0 : wave->scalars[M0]);
    u64 to = instruction->out + (u64)(is_output ? wave->scalars[M0] : 0);
    if (to >= VCC || (!is_output && from >= VCC)) {
        fault(&wave->wave, FAILURE_INSTRUCTION, "an index beyond the scalar registers");
        return STEP_STOP;
    }
    Operand source = instruction->in[0];
    source.number = from;
    u64 value = scalar_value(wave, &source);
    memcpy(&wave->scalars[to], &value, is_wide(source.letter) ? sizeof(u64) : sizeof(u32));
    return STEP_ON;
}

static Step move_from_index(Wavefront *wave, const Instruction *instruction)
{
    return move_relative(wave, instruction, false);
}

static Step move_to_index(Wavefront *wave, const Instruction *instruction)
{
    return move_relative(wave, instruction, true);
}

#define ROW(encoding, number, name, operands, function)                                            \
    {"s_" name,   ENCODING_##encoding, number,                                                     \
     operands,    execute_scalar,      .traits = function##_traits,                                \
     FORM_SCALAR, .one = function,     function##_value},
#define OTHER_ROW(number, name, operands, function)                                                \
    {"s_" name, ENCODING_SOP1, number, operands, .execute = function},

/* The form for 64 bits has the next number. */
#define BOTH(encoding, number, name, narrow, wide, function)                                       \
    ROW(encoding, number, name "32", narrow, function##32)                                         \
    ROW(encoding, number + 1, name "64", wide, function##64)
#define LOGIC_ROWS(name, number, result, bits)                                                     \
    BOTH(SOP2, number, #name "_b", "w=ww", "d=dd", name##_)                                        \
    OTHER_ROW(26 + number / 2, #name "_saveexec_b64", "d=d", name##_saving)

/* In SOPK, the first input is in the field for the output. */
#define TEST_ROWS(number, name, T, type, function)                                                 \
    ROW(SOPC, number, "cmp_" name type, "ww", function##_##T)                                      \
    ROW(SOPK, number + 2, "cmpk_" name type, "ww", function##_##T)

// clang-format off
#define ORDERED_ROWS(first, T, type) \
    TEST_ROWS(first, "eq", T, type, equal) TEST_ROWS(first + 1, "lg", T, type, unequal) \
    TEST_ROWS(first + 2, "gt", T, type, above) TEST_ROWS(first + 3, "ge", T, type, not_below) \
    TEST_ROWS(first + 4, "lt", T, type, below) TEST_ROWS(first + 5, "le", T, type, not_above)

OPCODES(scalar) = {
    ROW(SOP2, 0, "add_u32", "w=ww", add_unsigned)
    ROW(SOP2, 1, "sub_u32", "w=ww", subtract_unsigned)
    ROW(SOP2, 2, "add_i32", "w=ww", add_signed)
    ROW(SOP2, 3, "sub_i32", "w=ww", subtract_signed)
    ROW(SOP2, 4, "addc_u32", "w=ww", add_carry)
    ROW(SOP2, 5, "subb_u32", "w=ww", subtract_borrow)
    ROW(SOP2, 6, "min_i32", "w=ww", least_s32)
    ROW(SOP2, 7, "min_u32", "w=ww", least_u32)
    ROW(SOP2, 8, "max_i32", "w=ww", greatest_s32)
    ROW(SOP2, 9, "max_u32", "w=ww", greatest_u32)
    BOTH(SOP2, 10, "cselect_b", "w=ww", "d=dd", select_)
    LOGIC(LOGIC_ROWS, 0)
    BOTH(SOP2, 28, "lshl_b", "w=ww", "d=dw", left_)
    BOTH(SOP2, 30, "lshr_b", "w=ww", "d=dw", right_u)
    BOTH(SOP2, 32, "ashr_i", "w=ww", "d=Dw", right_s)
    BOTH(SOP2, 34, "bfm_b", "w=ww", "d=ww", mask_)
    ROW(SOP2, 36, "mul_i32", "w=ww", multiply)
    ROW(SOP2, 37, "bfe_u32", "w=ww", field_u32)
    ROW(SOP2, 38, "bfe_i32", "w=ww", field_s32)
    ROW(SOP2, 39, "bfe_u64", "d=dw", field_u64)
    ROW(SOP2, 40, "bfe_i64", "d=Dw", field_s64)
    ROW(SOP2, 42, "absdiff_i32", "w=ww", distance)
    ROW(SOP2, 44, "mul_hi_u32", "w=ww", multiply_high_u32)
    ROW(SOP2, 45, "mul_hi_i32", "w=ww", multiply_high_s32)
    ROW(SOP2, 46, "lshl1_add_u32", "w=ww", shift_add_1)
    ROW(SOP2, 47, "lshl2_add_u32", "w=ww", shift_add_2)
    ROW(SOP2, 48, "lshl3_add_u32", "w=ww", shift_add_3)
    ROW(SOP2, 49, "lshl4_add_u32", "w=ww", shift_add_4)
    ROW(SOP2, 50, "pack_ll_b32_b16", "w=ww", pack_lows)
    ROW(SOP2, 51, "pack_lh_b32_b16", "w=ww", pack_low_high)
    ROW(SOP2, 52, "pack_hh_b32_b16", "w=ww", pack_highs)

    ROW(SOPK, 0, "movk_i32", "w=w", move_32)
    ROW(SOPK, 1, "cmovk_i32", "w=w", move_if_32)
    ROW(SOPK, 14, "addk_i32", "w=ww", add_signed)
    ROW(SOPK, 15, "mulk_i32", "w=ww", multiply)

    BOTH(SOP1, 0, "mov_b", "w=w", "d=d", move_)
    BOTH(SOP1, 2, "cmov_b", "w=w", "d=d", move_if_)
    BOTH(SOP1, 4, "not_b", "w=w", "d=d", not_)
    BOTH(SOP1, 8, "brev_b", "w=w", "d=d", reverse_)
    BOTH(SOP1, 10, "bcnt0_i32_b", "w=w", "w=d", count_zeros_)
    BOTH(SOP1, 12, "bcnt1_i32_b", "w=w", "w=d", count_ones_)
    BOTH(SOP1, 14, "ff0_i32_b", "w=w", "w=d", first_zero_)
    BOTH(SOP1, 16, "ff1_i32_b", "w=w", "w=d", first_one_)
    BOTH(SOP1, 18, "flbit_i32_b", "w=w", "w=d", last_one_)
    ROW(SOP1, 20, "flbit_i32", "w=w", last_digit_32)
    ROW(SOP1, 21, "flbit_i32_i64", "w=D", last_digit_64)
    ROW(SOP1, 22, "sext_i32_i8", "w=w", extend_byte)
    ROW(SOP1, 23, "sext_i32_i16", "w=w", extend_half)
    BOTH(SOP1, 24, "bitset0_b", "w=w", "d=w", clear_bit_)
    BOTH(SOP1, 26, "bitset1_b", "w=w", "d=w", set_bit_)
    ROW(SOP1, 28, "getpc_b64", "d=", move_64) /* of a constant that the decoder supplies */
    OTHER_ROW(42, "movrels_b32", "w=w", move_from_index)
    OTHER_ROW(43, "movrels_b64", "d=d", move_from_index)
    OTHER_ROW(44, "movreld_b32", "w=w", move_to_index)
    OTHER_ROW(45, "movreld_b64", "d=d", move_to_index)
    ROW(SOP1, 48, "abs_i32", "w=w", absolute)
    OTHER_ROW(51, "andn1_saveexec_b64", "d=d", andn1_saving)
    OTHER_ROW(52, "orn1_saveexec_b64", "d=d", orn1_saving)

    ORDERED_ROWS(0, s32, "_i32") ORDERED_ROWS(6, u32, "_u32")
    ROW(SOPC, 12, "bitcmp0_b32", "ww", bit_is_clear_32)
    ROW(SOPC, 13, "bitcmp1_b32", "ww", bit_is_set_32)
    ROW(SOPC, 14, "bitcmp0_b64", "dw", bit_is_clear_64)
    ROW(SOPC, 15, "bitcmp1_b64", "dw", bit_is_set_64)
    ROW(SOPC, 18, "cmp_eq_u64", "dd", equal_u64)
    ROW(SOPC, 19, "cmp_lg_u64", "dd", unequal_u64)
    {0},
};
// clang-format on
