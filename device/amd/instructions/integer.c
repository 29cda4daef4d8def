/* Integer arithmetic, logic and moves on vector registers. */
#include "device/amd/instructions/lanes.h"

#define LEAST(a, b) ((a) < (b) ? (a) : (b))
#define GREATEST(a, b) ((a) > (b) ? (a) : (b))
#define MIDDLE(a, b, c) GREATEST(LEAST(a, b), LEAST(GREATEST(a, b), c))

#define WORDS(name, result) TERNARY(name, u32, u32, u32, u32, result)

WORDS(move, a)
WORDS(choose, FLAG_IN ? b : a)
WORDS(invert, ~a)
WORDS(and, (a & b))
WORDS(or, a | b)
WORDS(xor, a ^ b)
WORDS(xnor, ~(a ^ b))
WORDS(or_three, a | b | c)
WORDS(and_or, (a & b) | c)
WORDS(shift_or, a << b % 32 | c)
WORDS(shift_add, (a << b % 32) + c)
WORDS(add_shift, (a + b) << c % 32)
WORDS(add_three, a + b + c)
WORDS(xor_add, (a ^ b) + c)
WORDS(distance_add, (a > b ? a - b : b - a) + c)
WORDS(multiply, (a * b))
WORDS(insert, (a & b) | (~a & c))
WORDS(mask, ones(a % 32) << b % 32)
WORDS(field, unsigned_field(a, b % 32, c % 32))
WORDS(field_signed, signed_field((s32)a, b % 32, c % 32))
WORDS(align_bits, ((u64)a << 32 | b) >> c % 32)
WORDS(align_bytes, ((u64)a << 32 | b) >> c % 4 * 8)
WORDS(reverse, reversed(a) >> 32)
WORDS(last_one, a ? __builtin_clz(a) : -1)
WORDS(last_digit, a + 1 > 1 ? __builtin_clz((s32)a < 0 ? ~a : a) : -1)
WORDS(first_one, __builtin_ffs((s32)a) - 1)
WORDS(count_ones, __builtin_popcount(a) + b)
WORDS(count_low_lanes, __builtin_popcountll(a &ones(i)) + b)
WORDS(count_high_lanes, __builtin_popcountll((u64)a << 32 & ones(i)) + b)
WORDS(pack, b << 16 | (u16)a)

/* Each byte of CHOICE picks one of the 8 BYTES, the sign of one of their halves, zeros or ones. */
static inline u32 permuted(u64 bytes, u32 choice)
{
    u32 result = 0;
    for (int i = 0; i < 4; i++, choice >>= 8) {
        u8 pick = choice;
        u8 byte = pick < 8    ? bytes >> 8 * pick
                  : pick < 12 ? -(bytes >> (16 * (pick - 8) + 15) & 1)
                  : pick > 12 ? UINT8_MAX
                              : 0;
        result |= (u32)byte << 8 * i;
    }
    return result;
}

WORDS(permute, permuted((u64)a << 32 | b, c))

/* With clamp, a sum stays within its type. */
#define SUM(name, Out, T, exact, least, most)                                                      \
    BINARY(name, Out, T, T, exact)                                                                 \
    BINARY(name##_clamped, Out, T, T, GREATEST(LEAST(exact, (s64)most), least))
#define SUMS(Out, T, least, most)                                                                  \
    SUM(add_##T, Out, T, (s64)a + b, least, most)                                                  \
    SUM(subtract_##T, Out, T, (s64)a - b, least, most)

SUMS(u16, u16, 0, UINT16_MAX)
SUMS(u16, s16, INT16_MIN, INT16_MAX)
SUMS(u32, u32, 0, UINT32_MAX)
SUMS(u32, s32, INT32_MIN, INT32_MAX)
SUM(subtract_from_u16, u16, u16, (s64)b - a, 0, UINT16_MAX)
SUM(subtract_from_u32, u32, u32, (s64)b - a, 0, UINT32_MAX)

#define CARRYING(name, result, carry)                                                              \
    EACH_LANE(name, u32, u32, u32, u32 r = result; PUT_u32(r); FLAG_OUT(carry))

CARRYING(add_out, a + b, r < a)
CARRYING(subtract_out, a - b, a < b)
CARRYING(subtract_from_out, b - a, b < a)
CARRYING(add_through, a + b + FLAG_IN, (r < a) | ((r == a) & FLAG_IN))
CARRYING(subtract_through, a - b - FLAG_IN, (a < b) | ((a == b) & FLAG_IN))
CARRYING(subtract_from_through, b - a - FLAG_IN, (b < a) | ((a == b) & FLAG_IN))
EACH_LANE(multiply_add_u64, u32, u32, u64, u64 r = (u64)a * b + c; PUT_u64(r); FLAG_OUT(r < c))
/* Its flag is bit 64 of the exact result. */
EACH_LANE(multiply_add_s64, s32, s32, s64, s128 r = (s128)a * b + c; PUT_u64(r); FLAG_OUT(r < 0))

#define ORDERED(Out, T)                                                                            \
    BINARY(least_##T, Out, T, T, LEAST(a, b))                                                      \
    BINARY(greatest_##T, Out, T, T, GREATEST(a, b))

ORDERED(u16, u16)
ORDERED(u16, s16)

#define SIGNED_OR_NOT(T, Short, Double)                                                            \
    ORDERED(u32, T)                                                                                \
    TERNARY(least_of_three_##T, u32, T, T, T, LEAST(LEAST(a, b), c))                               \
    TERNARY(greatest_of_three_##T, u32, T, T, T, GREATEST(GREATEST(a, b), c))                      \
    TERNARY(middle_##T, u32, T, T, T, MIDDLE(a, b, c))                                             \
    BINARY(multiply_high_##T, u32, T, T, (Double)a *b >> 32)                                       \
    BINARY(multiply_##Short, u32, Short, Short, (a * b))                                           \
    BINARY(multiply_high_##Short, u32, Short, Short, (a * b) >> 32)                                \
    TERNARY(multiply_add_##Short, u32, Short, Short, u32, (a * b) + c)

SIGNED_OR_NOT(u32, u24, u64)
SIGNED_OR_NOT(s32, s24, s64)
BINARY(multiply_u16, u16, u32, u32, (a * b))
TERNARY(multiply_add_u16, u16, u32, u32, u32, (a * b) + c)

/* The count comes first. */
#define SHIFTS(bits)                                                                               \
    BINARY(left_##bits, u##bits, u32, u##bits, b << a % bits)                                      \
    BINARY(right_u##bits, u##bits, u32, u##bits, b >> a % bits)                                    \
    BINARY(right_s##bits, u##bits, u32, s##bits, b >> a % bits)

SHIFTS(16)
SHIFTS(32)
SHIFTS(64)

void OF_THIS_BUILD(row_fill)(Row *row, u32 value)
{
    for (int i = 0; i < LANES; i++)
        (*row)[i] = value;
}

#define CLAMPING(function) function, .clamped = function##_clamped

// clang-format off
OPCODES(integer) = {
    ROW(VOP2 + 0, "cndmask_b32", "w=wwp", choose)
    ROW(VOP2 + 6, "mul_i32_i24", "w=ww", multiply_s24)
    ROW(VOP2 + 7, "mul_hi_i32_i24", "w=ww", multiply_high_s24)
    ROW(VOP2 + 8, "mul_u32_u24", "w=ww", multiply_u24)
    ROW(VOP2 + 9, "mul_hi_u32_u24", "w=ww", multiply_high_u24)
    ROW(VOP2 + 12, "min_i32", "w=ww", least_s32)
    ROW(VOP2 + 13, "max_i32", "w=ww", greatest_s32)
    ROW(VOP2 + 14, "min_u32", "w=ww", least_u32)
    ROW(VOP2 + 15, "max_u32", "w=ww", greatest_u32)
    ROW(VOP2 + 16, "lshrrev_b32", "w=ww", right_u32)
    ROW(VOP2 + 17, "ashrrev_i32", "w=ww", right_s32)
    ROW(VOP2 + 18, "lshlrev_b32", "w=ww", left_32, .traits = SCALES)
    ROW(VOP2 + 19, "and_b32", "w=ww", and)
    ROW(VOP2 + 20, "or_b32", "w=ww", or)
    ROW(VOP2 + 21, "xor_b32", "w=ww", xor)
    ROW(VOP2 + 25, "add_co_u32", "wp=ww", add_out, .traits = SUMS_INPUTS)
    ROW(VOP2 + 26, "sub_co_u32", "wp=ww", subtract_out)
    ROW(VOP2 + 27, "subrev_co_u32", "wp=ww", subtract_from_out)
    ROW(VOP2 + 28, "addc_co_u32", "wp=wwp", add_through)
    ROW(VOP2 + 29, "subb_co_u32", "wp=wwp", subtract_through)
    ROW(VOP2 + 30, "subbrev_co_u32", "wp=wwp", subtract_from_through)
    ROW(VOP2 + 38, "add_u16", "h=hh", CLAMPING(add_u16))
    ROW(VOP2 + 39, "sub_u16", "h=hh", CLAMPING(subtract_u16))
    ROW(VOP2 + 40, "subrev_u16", "h=hh", CLAMPING(subtract_from_u16))
    ROW(VOP2 + 41, "mul_lo_u16", "h=hh", multiply_u16)
    ROW(VOP2 + 42, "lshlrev_b16", "h=hh", left_16)
    ROW(VOP2 + 43, "lshrrev_b16", "h=hh", right_u16)
    ROW(VOP2 + 44, "ashrrev_i16", "h=hh", right_s16)
    ROW(VOP2 + 47, "max_u16", "h=hh", greatest_u16)
    ROW(VOP2 + 48, "max_i16", "h=hh", greatest_s16)
    ROW(VOP2 + 49, "min_u16", "h=hh", least_u16)
    ROW(VOP2 + 50, "min_i16", "h=hh", least_s16)
    ROW(VOP2 + 52, "add_u32", "w=ww", CLAMPING(add_u32), .traits = SUMS_INPUTS)
    ROW(VOP2 + 53, "sub_u32", "w=ww", CLAMPING(subtract_u32))
    ROW(VOP2 + 54, "subrev_u32", "w=ww", CLAMPING(subtract_from_u32))
    ROW(VOP2 + 61, "xnor_b32", "w=ww", xnor)

    ROW(VOP1 + 1, "mov_b32", "w=w", move, .traits = SUMS_INPUTS)
    ROW(VOP1 + 43, "not_b32", "w=w", invert)
    ROW(VOP1 + 44, "bfrev_b32", "w=w", reverse)
    ROW(VOP1 + 45, "ffbh_u32", "w=w", last_one)
    ROW(VOP1 + 46, "ffbl_b32", "w=w", first_one)
    ROW(VOP1 + 47, "ffbh_i32", "w=w", last_digit)
    ROW(VOP1 + 82, "accvgpr_mov_b32", "w=w", move, .traits = ONLY_GFX90A)
    {"v_accvgpr_read_b32", ENCODING_VOP3P, 88, "w=w", LOOPS(move), .traits = ONLY_GFX90A},
    {"v_accvgpr_write_b32", ENCODING_VOP3P, 89, "w=w", LOOPS(move), .traits = ONLY_GFX90A},

    ROW(450, "mad_i32_i24", "w=www", multiply_add_s24)
    ROW(451, "mad_u32_u24", "w=www", multiply_add_u24)
    ROW(456, "bfe_u32", "w=www", field)
    ROW(457, "bfe_i32", "w=www", field_signed)
    ROW(458, "bfi_b32", "w=www", insert)
    ROW(462, "alignbit_b32", "w=www", align_bits)
    ROW(463, "alignbyte_b32", "w=www", align_bytes)
    ROW(465, "min3_i32", "w=www", least_of_three_s32)
    ROW(466, "min3_u32", "w=www", least_of_three_u32)
    ROW(468, "max3_i32", "w=www", greatest_of_three_s32)
    ROW(469, "max3_u32", "w=www", greatest_of_three_u32)
    ROW(471, "med3_i32", "w=www", middle_s32)
    ROW(472, "med3_u32", "w=www", middle_u32)
    ROW(476, "sad_u32", "w=www", distance_add)
    ROW(488, "mad_u64_u32", "dp=wwd", multiply_add_u64)
    ROW(489, "mad_i64_i32", "dp=wwD", multiply_add_s64)
    ROW(491, "mad_legacy_u16", "h=hhh", multiply_add_u16)
    ROW(492, "mad_legacy_i16", "h=hhh", multiply_add_u16)
    ROW(493, "perm_b32", "w=www", permute)
    ROW(499, "xad_u32", "w=www", xor_add)
    ROW(509, "lshl_add_u32", "w=www", shift_add)
    ROW(510, "add_lshl_u32", "w=www", add_shift)
    ROW(511, "add3_u32", "w=www", add_three)
    ROW(512, "lshl_or_b32", "w=www", shift_or)
    ROW(513, "and_or_b32", "w=www", and_or)
    ROW(514, "or3_b32", "w=www", or_three)
    ROW(645, "mul_lo_u32", "w=ww", multiply)
    ROW(646, "mul_hi_u32", "w=ww", multiply_high_u32)
    ROW(647, "mul_hi_i32", "w=ww", multiply_high_s32)
    ROW(651, "bcnt_u32_b32", "w=ww", count_ones)
    ROW(652, "mbcnt_lo_u32_b32", "w=ww", count_low_lanes, .traits = KNOWS_LANE)
    ROW(653, "mbcnt_hi_u32_b32", "w=ww", count_high_lanes, .traits = KNOWS_LANE)
    ROW(655, "lshlrev_b64", "d=wd", left_64)
    ROW(656, "lshrrev_b64", "d=wd", right_u64)
    ROW(657, "ashrrev_i64", "d=wD", right_s64)
    ROW(659, "bfm_b32", "w=ww", mask)
    ROW(668, "add_i32", "w=ww", CLAMPING(add_s32))
    ROW(669, "sub_i32", "w=ww", CLAMPING(subtract_s32))
    ROW(672, "pack_b32_f16", "w=ee", pack)

    PACKED_ROW(0, "mad_i16", "w=www", multiply_add_u16)
    PACKED_ROW(1, "mul_lo_u16", "w=ww", multiply_u16)
    PACKED_ROW(2, "add_i16", "w=ww", CLAMPING(add_s16))
    PACKED_ROW(3, "sub_i16", "w=ww", CLAMPING(subtract_s16))
    PACKED_ROW(4, "lshlrev_b16", "w=ww", left_16)
    PACKED_ROW(5, "lshrrev_b16", "w=ww", right_u16)
    PACKED_ROW(6, "ashrrev_i16", "w=ww", right_s16)
    PACKED_ROW(7, "max_i16", "w=ww", greatest_s16)
    PACKED_ROW(8, "min_i16", "w=ww", least_s16)
    PACKED_ROW(9, "mad_u16", "w=www", multiply_add_u16)
    PACKED_ROW(10, "add_u16", "w=ww", CLAMPING(add_u16))
    PACKED_ROW(11, "sub_u16", "w=ww", CLAMPING(subtract_u16))
    PACKED_ROW(12, "max_u16", "w=ww", greatest_u16)
    PACKED_ROW(13, "min_u16", "w=ww", least_u16)
    {0},
};
// clang-format on
