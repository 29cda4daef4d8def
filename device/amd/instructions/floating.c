/* Floating-point arithmetic and conversions on vector registers. */
#include <math.h>

#include "device/amd/instructions/exponents.h"
#include "device/amd/instructions/lanes.h"
#include "device/base/approximate.h"

/* It rounds toward zero, and gives 0 for a NaN. */
static inline double within(double a, double least, double most)
{
    return a <= least ? least : a >= most ? most : a == a ? a : 0;
}

#define PRECISE(T, f, precision, below_one)                                                        \
    BINARY(add_##T, T, T, T, a + b)                                                                \
    BINARY(multiply_##T, T, T, T, (a * b))                                                         \
    TERNARY(fuse_##T, T, T, T, T, fused_##T(a, b, c))                                              \
    BINARY(least_##T, T, T, T, lesser_##T(a, b))                                                   \
    BINARY(greatest_##T, T, T, T, greater_##T(a, b))                                               \
    UNARY(truncate_##T, T, T, round_rzi(a))                                                        \
    UNARY(ceiling_##T, T, T, round_rpi(a))                                                         \
    UNARY(nearest_##T, T, T, round_rni(a))                                                         \
    UNARY(floor_##T, T, T, round_rmi(a))                                                           \
    UNARY(fraction_##T, T, T, a - (T)round_rmi(a) >= 1 ? below_one : a - (T)round_rmi(a))          \
    UNARY(reciprocal_##T, T, T, 1 / a)                                                             \
    UNARY(root_##T, T, T, __builtin_sqrt##f(a))                                                    \
    UNARY(reciprocal_root_##T, T, T, 1 / __builtin_sqrt(a))                                        \
    UNARY(exponent_##T, u32, T, exponent_of(a))                                                    \
    UNARY(mantissa_##T, T, T, scaled(a, -exponent_of(a)))                                          \
    BINARY(scale_##T, T, T, s32, scaled(a, b))                                                     \
    UNARY(T##_from_s32, T, s32, a)                                                                 \
    UNARY(T##_from_u32, T, u32, a)                                                                 \
    UNARY(s32_from_##T, u32, T, (s32)within(a, INT32_MIN, INT32_MAX))                              \
    UNARY(u32_from_##T, u32, T, within(a, 0, UINT32_MAX))                                          \
    EACH_LANE(start_division_##T, T, T, T, bool is_moved = false;                                  \
              T r = b == 0 || c == 0                                                               \
                        ? NAN                                                                      \
                        : (T)scaled(a, division_shift(&precision, a, b, c, &is_moved));            \
              PUT_##T(r); FLAG_OUT(is_moved))                                                      \
    TERNARY(end_division_##T, T, T, T, T,                                                          \
            FLAG_IN ? division_end(&precision, a, b, c) : fused_##T(a, b, c))                      \
    TERNARY(mend_division_##T, T, T, T, T, division_mended(&precision, a, b, c))

PRECISE(f32, f, single_precision, 0x1.fffffep-1F)
PRECISE(f64, , double_precision, 0x1.fffffffffffffp-1)

#define FLOATS(name, result) TERNARY(name, f32, f32, f32, f32, result)
#define LEAST_OF_THREE lesser_f32(lesser_f32(a, b), c)

FLOATS(subtract, a - b)
FLOATS(subtract_from, b - a)
FLOATS(multiply_add, normal_f32(a *b) + c)
FLOATS(least_of_three, LEAST_OF_THREE)
FLOATS(greatest_of_three, greater_f32(greater_f32(a, b), c))
FLOATS(middle, a != a || b != b || c != c
                   ? LEAST_OF_THREE
                   : greater_f32(lesser_f32(a, b), lesser_f32(greater_f32(a, b), c)))
FLOATS(power_of_two, approximate_exp2(a))
FLOATS(logarithm, approximate_log2(a))
FLOATS(sine, approximate_sine_of_turns(a, 0))
FLOATS(cosine, approximate_sine_of_turns(a, 1))
BINARY(digits_of_turn, f64, f64, u32, turn_digits(a, b))

UNARY(f32_from_f64, f32, f64, a)
UNARY(f64_from_f32, f64, f32, a)
UNARY(from_byte_0, f32, u32, a & 255)
UNARY(from_byte_1, f32, u32, a >> 8 & 255)
UNARY(from_byte_2, f32, u32, a >> 16 & 255)
UNARY(from_byte_3, f32, u32, a >> 24)

UNARY(f16_from_f32, f16, f32, a)
UNARY(f32_from_f16, f32, f16, a)
UNARY(f16_from_u16, f16, u16, a)
UNARY(f16_from_s16, f16, s16, a)
UNARY(u16_from_f16, u16, f16, within(a, 0, UINT16_MAX))
UNARY(s16_from_f16, u16, f16, (s16)within(a, INT16_MIN, INT16_MAX))
BINARY(add_f16, f16, f16, f16, a + b)
BINARY(subtract_f16, f16, f16, f16, a - b)
BINARY(subtract_from_f16, f16, f16, f16, b - a)
BINARY(multiply_f16, f16, f16, f16, (a * b))
BINARY(least_f16, f16, f16, f16, lesser_f64(a, b))
BINARY(greatest_f16, f16, f16, f16, greater_f64(a, b))

// clang-format off
OPCODES(floating) = {
    ROW(VOP2 + 1, "add_f32", "f=ff", add_f32)
    ROW(VOP2 + 2, "sub_f32", "f=ff", subtract)
    ROW(VOP2 + 3, "subrev_f32", "f=ff", subtract_from)
    ROW(VOP2 + 4, "fmac_f64", "g=ggg", fuse_f64, .traits = ADDS_TO_OUT | ONLY_GFX90A)
    ROW(VOP2 + 5, "mul_f32", "f=ff", multiply_f32)
    ROW(VOP2 + 10, "min_f32", "f=ff", least_f32)
    ROW(VOP2 + 11, "max_f32", "f=ff", greatest_f32)
    ROW(VOP2 + 22, "mac_f32", "f=fff", multiply_add, .traits = ADDS_TO_OUT | FLUSHES)
    ROW(VOP2 + 23, "madmk_f32", "f=fff", multiply_add, .traits = FLUSHES)
    ROW(VOP2 + 24, "madak_f32", "f=fff", multiply_add, .traits = FLUSHES)
    ROW(VOP2 + 31, "add_f16", "e=ee", add_f16)
    ROW(VOP2 + 32, "sub_f16", "e=ee", subtract_f16)
    ROW(VOP2 + 33, "subrev_f16", "e=ee", subtract_from_f16)
    ROW(VOP2 + 34, "mul_f16", "e=ee", multiply_f16)
    ROW(VOP2 + 45, "max_f16", "e=ee", greatest_f16)
    ROW(VOP2 + 46, "min_f16", "e=ee", least_f16)
    ROW(VOP2 + 59, "fmac_f32", "f=fff", fuse_f32, .traits = ADDS_TO_OUT)

    ROW(VOP1 + 3, "cvt_i32_f64", "w=g", s32_from_f64)
    ROW(VOP1 + 4, "cvt_f64_i32", "g=w", f64_from_s32)
    ROW(VOP1 + 5, "cvt_f32_i32", "f=w", f32_from_s32)
    ROW(VOP1 + 6, "cvt_f32_u32", "f=w", f32_from_u32)
    ROW(VOP1 + 7, "cvt_u32_f32", "w=f", u32_from_f32)
    ROW(VOP1 + 8, "cvt_i32_f32", "w=f", s32_from_f32)
    ROW(VOP1 + 10, "cvt_f16_f32", "e=f", f16_from_f32)
    ROW(VOP1 + 11, "cvt_f32_f16", "f=e", f32_from_f16)
    ROW(VOP1 + 15, "cvt_f32_f64", "f=g", f32_from_f64)
    ROW(VOP1 + 16, "cvt_f64_f32", "g=f", f64_from_f32)
    ROW(VOP1 + 17, "cvt_f32_ubyte0", "f=w", from_byte_0)
    ROW(VOP1 + 18, "cvt_f32_ubyte1", "f=w", from_byte_1)
    ROW(VOP1 + 19, "cvt_f32_ubyte2", "f=w", from_byte_2)
    ROW(VOP1 + 20, "cvt_f32_ubyte3", "f=w", from_byte_3)
    ROW(VOP1 + 21, "cvt_u32_f64", "w=g", u32_from_f64)
    ROW(VOP1 + 22, "cvt_f64_u32", "g=w", f64_from_u32)
    ROW(VOP1 + 23, "trunc_f64", "g=g", truncate_f64)
    ROW(VOP1 + 24, "ceil_f64", "g=g", ceiling_f64)
    ROW(VOP1 + 25, "rndne_f64", "g=g", nearest_f64)
    ROW(VOP1 + 26, "floor_f64", "g=g", floor_f64)
    ROW(VOP1 + 27, "fract_f32", "f=f", fraction_f32)
    ROW(VOP1 + 28, "trunc_f32", "f=f", truncate_f32)
    ROW(VOP1 + 29, "ceil_f32", "f=f", ceiling_f32)
    ROW(VOP1 + 30, "rndne_f32", "f=f", nearest_f32)
    ROW(VOP1 + 31, "floor_f32", "f=f", floor_f32)
    ROW(VOP1 + 32, "exp_f32", "f=f", power_of_two, .traits = FLUSHES)
    ROW(VOP1 + 33, "log_f32", "f=f", logarithm, .traits = FLUSHES)
    ROW(VOP1 + 34, "rcp_f32", "f=f", reciprocal_f32, .traits = FLUSHES)
    ROW(VOP1 + 35, "rcp_iflag_f32", "f=f", reciprocal_f32, .traits = FLUSHES)
    ROW(VOP1 + 36, "rsq_f32", "f=f", reciprocal_root_f32, .traits = FLUSHES)
    ROW(VOP1 + 37, "rcp_f64", "g=g", reciprocal_f64)
    ROW(VOP1 + 38, "rsq_f64", "g=g", reciprocal_root_f64)
    ROW(VOP1 + 39, "sqrt_f32", "f=f", root_f32, .traits = FLUSHES)
    ROW(VOP1 + 40, "sqrt_f64", "g=g", root_f64)
    ROW(VOP1 + 41, "sin_f32", "f=f", sine)
    ROW(VOP1 + 42, "cos_f32", "f=f", cosine)
    ROW(VOP1 + 48, "frexp_exp_i32_f64", "w=g", exponent_f64)
    ROW(VOP1 + 49, "frexp_mant_f64", "g=g", mantissa_f64)
    ROW(VOP1 + 50, "fract_f64", "g=g", fraction_f64)
    ROW(VOP1 + 51, "frexp_exp_i32_f32", "w=f", exponent_f32)
    ROW(VOP1 + 52, "frexp_mant_f32", "f=f", mantissa_f32)
    ROW(VOP1 + 57, "cvt_f16_u16", "e=h", f16_from_u16)
    ROW(VOP1 + 58, "cvt_f16_i16", "e=h", f16_from_s16)
    ROW(VOP1 + 59, "cvt_u16_f16", "h=e", u16_from_f16)
    ROW(VOP1 + 60, "cvt_i16_f16", "h=e", s16_from_f16)

    ROW(449, "mad_f32", "f=fff", multiply_add, .traits = FLUSHES)
    ROW(459, "fma_f32", "f=fff", fuse_f32)
    ROW(460, "fma_f64", "g=ggg", fuse_f64)
    ROW(464, "min3_f32", "f=fff", least_of_three)
    ROW(467, "max3_f32", "f=fff", greatest_of_three)
    ROW(470, "med3_f32", "f=fff", middle)
    ROW(478, "div_fixup_f32", "f=fff", mend_division_f32)
    ROW(479, "div_fixup_f64", "g=ggg", mend_division_f64)
    ROW(480, "div_scale_f32", "fp=fff", start_division_f32)
    ROW(481, "div_scale_f64", "gp=ggg", start_division_f64)
    ROW(482, "div_fmas_f32", "f=fff", end_division_f32, .traits = READS_FLAG)
    ROW(483, "div_fmas_f64", "g=ggg", end_division_f64, .traits = READS_FLAG)
    ROW(640, "add_f64", "g=gg", add_f64)
    ROW(641, "mul_f64", "g=gg", multiply_f64)
    ROW(642, "min_f64", "g=gg", least_f64)
    ROW(643, "max_f64", "g=gg", greatest_f64)
    ROW(644, "ldexp_f64", "g=gw", scale_f64)
    ROW(648, "ldexp_f32", "f=fw", scale_f32)
    ROW(658, "trig_preop_f64", "g=gw", digits_of_turn)

    PACKED_ROW(48, "fma_f32", "d=ddd", fuse_f32, .traits = ONLY_GFX90A)
    PACKED_ROW(49, "mul_f32", "d=dd", multiply_f32, .traits = ONLY_GFX90A)
    PACKED_ROW(50, "add_f32", "d=dd", add_f32, .traits = ONLY_GFX90A)
    {0},
};
// clang-format on
