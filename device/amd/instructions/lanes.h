/* How a vector operation is written as a loop over lanes. */
#pragma once

#include "device/amd/instructions/opcodes.h"
#include "device/amd/waves/wavefront.h"
#include "device/base/half.h"

/* A half is computed as a double, and a 24-bit integer as one of 64 bits. */
typedef double f16;
typedef u64 u24;
typedef s64 s24;

typedef union {
    u32 bits;
    f32 value;
} Float;

typedef union {
    u64 bits;
    f64 value;
} Double;

#define GET_u16(rows) (u16)(rows)[0][i]
#define GET_s16(rows) (s16)(rows)[0][i]
#define GET_u24(rows) ((rows)[0][i] & 0xffffff)
#define GET_s24(rows) ((s32)((rows)[0][i] << 8) >> 8)
#define GET_u32(rows) (rows)[0][i]
#define GET_s32(rows) (s32)(rows)[0][i]
#define GET_u64(rows) ((u64)(rows)[1][i] << 32 | (rows)[0][i])
#define GET_s64(rows) (s64) GET_u64(rows)
#define GET_f16(rows) half_value(GET_u16(rows))
#define GET_f32(rows) (Float){(rows)[0][i]}.value
#define GET_f64(rows) (Double){GET_u64(rows)}.value

/* An operation on 16 bits clears the rest. */
#define PUT_u16(r) out[0][i] = (u16)(r)
#define PUT_u32(r) out[0][i] = (u32)(r)
#define PUT_u64(r) out[0][i] = (u32)(r), out[1][i] = (u32)((r) >> 32)
#define PUT_f16(r) out[0][i] = half_nearest(r)
#define PUT_f32(r) out[0][i] = (Float){.value = (r)}.bits
#define PUT_f64(r) PUT_u64((Double){.value = (r)}.bits)

/* Masks are handled in halves, so that a lane's flag is as narrow as its register. */
enum { HALF_LANES = LANES / 2 };

#define FOUR_BITS(n) 1U << (n), 2U << (n), 4U << (n), 8U << (n)
#define HALF_BITS                                                                                  \
    FOUR_BITS(0), FOUR_BITS(4), FOUR_BITS(8), FOUR_BITS(12), FOUR_BITS(16), FOUR_BITS(20),         \
        FOUR_BITS(24), FOUR_BITS(28)

static const Row lane_bits = {HALF_BITS, HALF_BITS};

#define IN_LANE(A, B, C, ...)                                                                      \
    UNUSED A a = GET_##A(as);                                                                      \
    UNUSED B b = GET_##B(bs);                                                                      \
    UNUSED C c = GET_##C(cs);                                                                      \
    u32 flag_out = 0;                                                                              \
    __VA_ARGS__

#define AS_ROWS(bits)                                                                              \
    {                                                                                              \
        {(u32)(bits)},                                                                             \
        {                                                                                          \
            (u32)((bits) >> 32)                                                                    \
        }                                                                                          \
    }

/* Defines the functions that do STATEMENTS in each lane i: a Compute, a ComputeAll, a ComputeOne
 * and a ComputeValue. The statements may use the inputs a, b and c and the lane's FLAG_IN, and set
 * FLAG_OUT. */
#define EACH_LANE(name, A, B, C, statements)                                                       \
    static inline __attribute__((always_inline))                                                   \
    Mask name##_half(UNUSED Row *out, Row *as, Row *bs, Row *cs, u32 half_in, UNUSED int test,     \
                     int first, int end)                                                           \
    {                                                                                              \
        u32 half_out = 0;                                                                          \
        INDEPENDENT                                                                                \
        for (s64 i = first; i < end; i++) {                                                        \
            UNUSED const u32 flag_in = (half_in & lane_bits[i]) != 0;                              \
            IN_LANE(A, B, C, statements);                                                          \
            half_out |= -flag_out & lane_bits[i];                                                  \
        }                                                                                          \
        return half_out;                                                                           \
    }                                                                                              \
    static void name(Lanes *lanes)                                                                 \
    {                                                                                              \
        lanes->mask_out = 0;                                                                       \
        for (int first = lanes->first, end = 0; first < lanes->end; first = end) {                 \
            int half = first & HALF_LANES;                                                         \
            end = lanes->end < half + HALF_LANES ? lanes->end : half + HALF_LANES;                 \
            lanes->mask_out |= name##_half(lanes->out, lanes->in[0], lanes->in[1], lanes->in[2],   \
                                           lanes->mask_in >> half, lanes->test, first, end)        \
                               << half;                                                            \
        }                                                                                          \
    }                                                                                              \
    UNUSED static Mask name##_all(Row *out, Row *a, Row *b, Row *c, Mask mask_in, int test)        \
    {                                                                                              \
        Mask mask_out = 0;                                                                         \
        for (int half = 0; half < LANES; half += HALF_LANES)                                       \
            mask_out |= name##_half(out, a, b, c, mask_in >> half, test, half, half + HALF_LANES)  \
                        << half;                                                                   \
        return mask_out;                                                                           \
    }                                                                                              \
    static inline Outcome name##_one(u64 first, u64 second, u64 third, UNUSED u32 flag_in)         \
    {                                                                                              \
        const int i = 0;                                                                           \
        UNUSED const int test = (int)third;                                                        \
        const u32 as[2][1] = AS_ROWS(first), bs[2][1] = AS_ROWS(second),                           \
                  cs[2][1] = AS_ROWS(third);                                                       \
        u32 out[2][1] = {0};                                                                       \
        IN_LANE(A, B, C, statements);                                                              \
        return (Outcome){GET_u64(out), flag_out};                                                  \
    }                                                                                              \
    UNUSED static u64 name##_value(u64 a, u64 b, u64 c, u32 flag)                                  \
    {                                                                                              \
        return name##_one(a, b, c, flag).value;                                                    \
    }

#define FLAG_IN flag_in
#define FLAG_OUT(holds) flag_out = (holds)

#define TERNARY(name, Out, A, B, C, result)                                                        \
    EACH_LANE(name, A, B, C, Out r = (Out)(result); PUT_##Out(r))
#define BINARY(name, Out, A, B, result) TERNARY(name, Out, A, B, u32, result)
#define UNARY(name, Out, A, result) BINARY(name, Out, A, u32, result)

/* What follows the function is more fields of the row. */
#define ROW(number, name, operands, ...) ROW_OF(number, name, operands, __VA_ARGS__, )
#define ROW_OF(number, name, operands, function, ...)                                              \
    {"v_" name, ENCODING_VECTOR, number, operands, LOOPS(function), __VA_ARGS__},
#define LOOPS(function)                                                                            \
    execute_vector, function, .form = FORM_VECTOR, .all = function##_all, function##_one,          \
                              function##_value
#define PACKED_ROW(number, name, operands, ...)                                                    \
    {"v_pk_" name, ENCODING_VOP3P, number, operands, execute_packed, .compute = __VA_ARGS__},
