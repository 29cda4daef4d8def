/* Comparisons of vector registers, which give a mask. */
#include "device/amd/instructions/lanes.h"

/* The shift is 0 for less, 1 for equal, 2 for greater and 3 for unordered. */
#define COMPARE(T)                                                                                 \
    EACH_LANE(compare_##T, T, T, u32,                                                              \
              FLAG_OUT(test >> (!(a < b) + !(a <= b) + ((a != a) | (b != b))) & 1))

COMPARE(s16)
COMPARE(u16)
COMPARE(s32)
COMPARE(u32)
COMPARE(s64)
COMPARE(u64)
COMPARE(f16)
COMPARE(f32)
COMPARE(f64)

/* Signalling and quiet NaNs are 0 and 1. The other numbers follow in order, from -infinity to
 * +infinity, with normal, subnormal and zero ones of each sign. */
static inline int class_of(u64 bits, int width, int fraction_bits)
{
    u64 size = bits & ones(width - 1);
    u64 infinite = ones(width - 1) & ~ones(fraction_bits);
    if (size > infinite)
        return (int)(size >> (fraction_bits - 1) & 1);
    int rank = size == infinite ? 3 : size >> fraction_bits ? 2 : size != 0;
    return size == bits ? 6 + rank : 5 - rank;
}

EACH_LANE(is_in_class_f32, u32, u32, u32, FLAG_OUT(b >> class_of(a, 32, FLT_MANT_DIG - 1) & 1))
EACH_LANE(is_in_class_f64, u64, u32, u32, FLAG_OUT(b >> class_of(a, 64, DBL_MANT_DIG - 1) & 1))

/* The form that also sets EXEC is so many numbers on. */
#define ROWS(number, step, name, operands, function)                                               \
    ROW(number, "cmp_" name, operands, function)                                                   \
    ROW(number + step, "cmpx_" name, operands, function, .traits = SETS_EXEC)
#define TEST(first, test, name, type, x, T)                                                        \
    ROWS(first + test, 16, name "_" type, "p=" x x, compare_##T)

// clang-format off
#define ORDER(first, ...) \
    TEST(first, 0, "f", __VA_ARGS__) TEST(first, 1, "lt", __VA_ARGS__) TEST(first, 2, "eq", __VA_ARGS__) \
    TEST(first, 3, "le", __VA_ARGS__) TEST(first, 4, "gt", __VA_ARGS__) TEST(first, 6, "ge", __VA_ARGS__)
#define INTEGER(first, ...) \
    ORDER(first, __VA_ARGS__) TEST(first, 5, "ne", __VA_ARGS__) TEST(first, 7, "t", __VA_ARGS__)
#define FLOATING(first, ...) \
    ORDER(first, __VA_ARGS__) TEST(first, 5, "lg", __VA_ARGS__) TEST(first, 7, "o", __VA_ARGS__) \
    TEST(first, 8, "u", __VA_ARGS__) TEST(first, 9, "nge", __VA_ARGS__) TEST(first, 10, "nlg", __VA_ARGS__) \
    TEST(first, 11, "ngt", __VA_ARGS__) TEST(first, 12, "nle", __VA_ARGS__) TEST(first, 13, "neq", __VA_ARGS__) \
    TEST(first, 14, "nlt", __VA_ARGS__) TEST(first, 15, "tru", __VA_ARGS__)

OPCODES(compare) = {
    ROWS(0x10, 1, "class_f32", "p=fw", is_in_class_f32)
    ROWS(0x12, 1, "class_f64", "p=gw", is_in_class_f64)
    FLOATING(0x20, "f16", "e", f16) FLOATING(0x40, "f32", "f", f32) FLOATING(0x60, "f64", "g", f64)
    INTEGER(0xa0, "i16", "h", s16) INTEGER(0xa8, "u16", "h", u16)
    INTEGER(0xc0, "i32", "w", s32) INTEGER(0xc8, "u32", "w", u32)
    INTEGER(0xe0, "i64", "D", s64) INTEGER(0xe8, "u64", "d", u64)
    {0},
};
// clang-format on
