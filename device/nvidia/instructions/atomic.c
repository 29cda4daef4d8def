/* atom, membar and fence. Lanes take their turns from the lowest up. */
#include "device/core/hook.h"
#include "device/nvidia/instructions/lanes.h"
#include "device/nvidia/warps/window.h"

/* atom.add.f32 flushes subnormal numbers to zero, but not in shared memory. */
static f32 flushed(f32 value, bool is_shared)
{
    return is_shared ? value : normal_f32(value);
}

/* WINDOW is that of the lane before, which mostly serves. */
static inline __attribute__((always_inline)) char *locate(Warp *warp, Window *window,
                                                          Address address, Access access)
{
    if (!window_holds(window, address, access)) {
        *window = window_at(warp, address, access);
        if (!window_holds(window, address, access) && !may_overrun(warp, window, address, access)) {
            access_fault(warp, address, access);
            return NULL;
        }
    }
    return window->bytes + (address - window->start);
}

static bool is_shared(Address address)
{
    return space_of(region_near(address)->kind) == SPACE_SHARED;
}

/* EXPRESSION gives the new value from the old one, a, and the operands b and c. In the host's
 * memory the exchange is the host's own, since its threads may be using that too. */
#define ATOMIC(name, T, Bits, expression)                                                          \
    static bool name(Warp *warp, const Instruction *instruction, Mask lanes)                       \
    {                                                                                              \
        Access access = access_of(instruction, USE_ATOMIC, sizeof(T));                             \
        Address addresses[LANES];                                                                  \
        char *bytes[LANES];                                                                        \
        u64 before[LANES];                                                                         \
        u64 after[LANES];                                                                          \
        Window window = {0};                                                                       \
        lane_##Bits *out = operand(warp, instruction, 0);                                          \
        const void *bases = operand(warp, instruction, 1);                                         \
        const void *bs = operand(warp, instruction, 2);                                            \
        const void *cs = operand(warp, instruction, 3);                                            \
        const u64 offset = instruction->offset;                                                    \
        FOR_LANES (i, lanes) {                                                                     \
            Address address = addresses[i] = LANE(u64, bases) + offset;                            \
            Bits *place = (Bits *)(bytes[i] = locate(warp, &window, address, access));             \
            if (!place)                                                                            \
                return false;                                                                      \
            T b = LANE(T, bs);                                                                     \
            UNUSED T c = LANE(T, cs);                                                              \
            union {                                                                                \
                Bits bits;                                                                         \
                T value;                                                                           \
            } old = {*place}, new;                                                                 \
            do {                                                                                   \
                UNUSED T a = old.value;                                                            \
                new.value = expression;                                                            \
                if (is_device_address(address)) {                                                  \
                    *place = new.bits;                                                             \
                    break;                                                                         \
                }                                                                                  \
            } while (!__atomic_compare_exchange_n(place, &old.bits, new.bits, false,               \
                                                  __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST));            \
            out[i] = before[i] = old.bits;                                                         \
            after[i] = new.bits;                                                                   \
        }                                                                                          \
        return !is_observed(&warp->wave, USE_ATOMIC) ||                                            \
               observe(&(Operation){OPERATION(OPERATION_ACCESS, warp, instruction, lanes),         \
                                    .access = access, .addresses = addresses, .bytes = bytes,      \
                                    .update = strstr(#name, "exchange") ? UPDATE_REPLACES          \
                                              : strstr(#name, "swap")   ? UPDATE_COMPARES          \
                                                                        : UPDATE_COMBINES,           \
                                    .before = before, .after = after});                            \
    }

#define ORDERED(T, Bits)                                                                           \
    ATOMIC(least_##T, T, Bits, a < b ? a : b)                                                      \
    ATOMIC(greatest_##T, T, Bits, a > b ? a : b)

#define INTEGER(T)                                                                                 \
    ORDERED(T, T)                                                                                  \
    ATOMIC(add_##T, T, T, a + b)                                                                   \
    ATOMIC(and_##T, T, T, (a & b))                                                                 \
    ATOMIC(or_##T, T, T, a | b)                                                                    \
    ATOMIC(xor_##T, T, T, a ^ b)                                                                   \
    ATOMIC(exchange_##T, T, T, b)                                                                  \
    ATOMIC(swap_##T, T, T, a == b ? c : a)

INTEGER(u32)
INTEGER(u64)
ORDERED(s32, u32)
ORDERED(s64, u64)
ATOMIC(swap_u16, u16, u16, a == b ? c : a)
ATOMIC(increment, u32, u32, a >= b ? 0 : a + 1)
ATOMIC(decrement, u32, u32, a == 0 || a > b ? b : a - 1)
ATOMIC(add_f64, f64, u64, a + b)
ATOMIC(add_f32, f32, u32,
       flushed(flushed(a, is_shared(address)) + flushed(b, is_shared(address)), is_shared(address)))

static bool fence(Warp *warp, const Instruction *instruction, Mask lanes)
{
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    return observe(&(Operation){OPERATION(OPERATION_FENCE, warp, instruction, lanes)});
}

#define INTEGER_ROWS(bits, x)                                                                      \
    ACT_ROW("atom.add.u" #bits, x "=m" x, add_u##bits)                                             \
    ACT_ROW("atom.min.u" #bits, x "=m" x, least_u##bits)                                           \
    ACT_ROW("atom.min.s" #bits, x "=m" x, least_s##bits)                                           \
    ACT_ROW("atom.max.u" #bits, x "=m" x, greatest_u##bits)                                        \
    ACT_ROW("atom.max.s" #bits, x "=m" x, greatest_s##bits)                                        \
    ACT_ROW("atom.and.b" #bits, x "=m" x, and_u##bits)                                             \
    ACT_ROW("atom.or.b" #bits, x "=m" x, or_u##bits)                                               \
    ACT_ROW("atom.xor.b" #bits, x "=m" x, xor_u##bits)                                             \
    ACT_ROW("atom.exch.b" #bits, x "=m" x, exchange_u##bits)                                       \
    ACT_ROW("atom.cas.b" #bits, x "=m" x x, swap_u##bits)

// clang-format off
const Form atomic_forms[] = {
    INTEGER_ROWS(32, "w") INTEGER_ROWS(64, "d")
    ACT_ROW("atom.add.s32", "w=mw", add_u32)
    ACT_ROW("atom.add.f32", "f=mf", add_f32)
    ACT_ROW("atom.add.f64", "g=mg", add_f64)
    ACT_ROW("atom.cas.b16", "h=mhh", swap_u16)
    ACT_ROW("atom.inc.u32", "w=mw", increment)
    ACT_ROW("atom.dec.u32", "w=mw", decrement)
    ACT_ROW("membar", "", fence)
    ACT_ROW("fence", "", fence)
    {0},
};
// clang-format on
