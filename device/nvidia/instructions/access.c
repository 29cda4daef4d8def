/* ld and st. When the lanes all use one address, or a run of them, one check serves the warp. */
#include "device/core/hook.h"
#include "device/nvidia/instructions/lanes.h"
#include "device/nvidia/warps/window.h"

#define INLINE static inline __attribute__((always_inline))

/* The bytes of the first lane, and how far on those of each next lane are. */
typedef struct {
    char *bytes; /* NULL if there is no such pattern */
    Address address;
    u64 stride;
    bool is_private;
} Run;

static inline bool are_few(Mask lanes)
{
    lanes &= lanes - 1;
    return !(lanes & (lanes - 1));
}

/* Finds the bytes of all 32 lanes, if the addresses of the active LANES go up by STEP, and would
 * be valid in the others too. */
INLINE Run stepping(Warp *warp, const Instruction *instruction, const u64 *addresses, Mask lanes,
                    u64 step, u64 size, Use use)
{
    u64 last = LANES - 1 - __builtin_clz(lanes);
    u64 first = addresses[last] - last * step;
    u64 differences = addresses[FIRST_LANE(lanes)] ^ (first + FIRST_LANE(lanes) * step);
    if (differences)
        return (Run){0};
    /* A variable's address is a constant, which is the same in all lanes. */
    bool is_constant = SLOT_BANK(instruction->operands[use == USE_READ]) == BANK_CONSTANT;
    if (lanes != ALL_LANES && !is_constant) {
        for (u64 i = 0; i < LANES; i++)
            differences |= lanes & lane_bits_u64[i] ? (addresses[i] - i * step) ^ first : 0;
    } else if (!is_constant) {
        for (u64 i = 0; i < LANES; i++)
            differences |= (addresses[i] - i * step) ^ first;
    }
    first += instruction->offset;
    /* The host may have no page where the idle lanes would read. */
    if (lanes != ALL_LANES && !is_device_address(first))
        return (Run){0};
    Window window = window_at(warp, first, access_of(instruction, use, size));
    if (differences || first % size || !window_covers(&window, first, step * (LANES - 1) + size))
        return (Run){0};
    char *bytes = window.bytes + (first - window.start);
    /* Warps take turns in too many arrays for the host to see where each goes next. */
    for (u64 at = 0; at < step * LANES; at += HOST_ALIGNMENT)
        __builtin_prefetch(bytes + 2 * step * LANES + at);
    return (Run){bytes, first, step + window.lane_stride, window.lane_stride};
}

INLINE Run find_run(Warp *warp, const Instruction *instruction, const u64 *addresses, Mask lanes,
                    u64 size, Use use)
{
    if (are_few(lanes))
        return (Run){0};
    if (addresses[FIRST_LANE(lanes)] != addresses[FIRST_LANE(lanes & (lanes - 1))])
        return stepping(warp, instruction, addresses, lanes, size, size, use);
    Run run = stepping(warp, instruction, addresses, lanes, 0, size, use);
    /* The hook can be told of one access in place of many only if all lanes make it. */
    return hook && lanes != ALL_LANES && !run.is_private ? (Run){0} : run;
}

/* For an access that all lanes have made alike. */
INLINE bool observe_uniform(Warp *warp, const Instruction *instruction, Access access,
                            Address address, char *bytes, u64 before, u64 after)
{
    UniformAccess *uniform = &warp->uniform;
    uniform->operation.order = instruction->modifiers.order;
    uniform->operation.scope = instruction->modifiers.scope;
    uniform->operation.access = access;
    uniform->address = address;
    uniform->bytes = bytes;
    uniform->before = before;
    uniform->after = after;
    return observe(&uniform->operation);
}

/* Whether a lane's value differs from the first's. */
#define DIFFERS(in, T)                                                                             \
    ({                                                                                             \
        lane_##T differences = 0;                                                                  \
        for (int i = 0; i < LANES; i++)                                                            \
            differences |= (in)[i] ^ (in)[0];                                                      \
        (T) differences;                                                                           \
    })

/* Does the STATEMENT for each lane i and its PLACE. A known stride lets the loop be vectorised. */
#define BY_STRIDE(run, lanes, T, statement)                                                        \
    if ((lanes) != ALL_LANES) {                                                                    \
        FOR_LANES (i, lanes) {                                                                     \
            T *place = (T *)(run.bytes + i * run.stride);                                          \
            statement;                                                                             \
        }                                                                                          \
    } else if (run.stride == 0) {                                                                  \
        T value = *(T *)run.bytes;                                                                 \
        T *place = &value;                                                                         \
        for (int i = 0; i < LANES; i++)                                                            \
            statement;                                                                             \
    } else if (run.stride == sizeof(T)) {                                                          \
        INDEPENDENT                                                                                \
        for (u64 i = 0; i < LANES; i++) {                                                          \
            T *place = (T *)run.bytes + i;                                                         \
            statement;                                                                             \
        }                                                                                          \
    } else {                                                                                       \
        _Pragma("GCC unroll 8") for (u64 i = 0; i < LANES; i++)                                    \
        {                                                                                          \
            T *place = (T *)(run.bytes + i * run.stride);                                          \
            statement;                                                                             \
        }                                                                                          \
    }

/* Tells of a run of neighbours, which a load has read or a store is about to fill from IN. */
#define OBSERVE_RUN(name, T)                                                                       \
    static bool name(Warp *warp, const Instruction *instruction, Mask lanes, Address first,        \
                     T *start, const lane_##T *in)                                                 \
    {                                                                                              \
        Address addresses[LANES];                                                                  \
        char *bytes[LANES];                                                                        \
        u64 before[LANES];                                                                         \
        u64 after[LANES];                                                                          \
        for (u64 i = 0; i < LANES; i++) {                                                          \
            addresses[i] = first + i * sizeof(T);                                                  \
            bytes[i] = (char *)(start + i);                                                        \
            before[i] = start[i];                                                                  \
        }                                                                                          \
        for (u64 i = 0; in && i < LANES; i++)                                                      \
            after[i] = (T)in[i];                                                                   \
        if (in) {                                                                                  \
            Run run = {(char *)start, .stride = sizeof(T)};                                        \
            BY_STRIDE(run, lanes, T, *place = (T)in[i])                                            \
        }                                                                                          \
        Access access = access_of(instruction, in ? USE_WRITE : USE_READ, sizeof(T));              \
        return observe(&(Operation){OPERATION(OPERATION_ACCESS, warp, instruction, lanes),         \
                                    .is_run = true, .access = access, .addresses = addresses,      \
                                    .bytes = bytes, .before = before,                              \
                                    .after = in ? after : before});                                \
    }

OBSERVE_RUN(observe_run_8, u8)
OBSERVE_RUN(observe_run_16, u16)
OBSERVE_RUN(observe_run_32, u32)
OBSERVE_RUN(observe_run_64, u64)

INLINE bool observe_run(Warp *warp, const Instruction *instruction, Mask lanes, Run run,
                        const void *in)
{
    void *start = run.bytes;
    return run.stride == 1   ? observe_run_8(warp, instruction, lanes, run.address, start, in)
           : run.stride == 2 ? observe_run_16(warp, instruction, lanes, run.address, start, in)
           : run.stride == 4 ? observe_run_32(warp, instruction, lanes, run.address, start, in)
                             : observe_run_64(warp, instruction, lanes, run.address, start, in);
}

INLINE bool observe_load(Warp *warp, const Instruction *instruction, Mask lanes, Run run, u64 size)
{
    u64 value = 0;
    memcpy(&value, run.bytes, size);
    return run.stride ? observe_run(warp, instruction, lanes, run, NULL)
                      : observe_uniform(warp, instruction, access_of(instruction, USE_READ, size),
                                        run.address, run.bytes, value, value);
}

/* Finds the bytes of all lanes in one WINDOW, which holds those at FIRST. An idle lane gets those.
 * Returns false if some lie outside it. */
INLINE bool locate_in(Window window, Address first, const u64 *addresses, u64 offset, Mask lanes,
                      Access access, char **bytes)
{
    u64 offsets[LANES];
    u64 wrong = !window_holds(&window, first, access);
    u64 base = offset - window.start;
    for (int i = 0; i < LANES; i++) {
        offsets[i] = lanes & lane_bits_u64[i] ? addresses[i] + base : first - window.start;
        wrong |= (offsets[i] | (window.size - access.size - offsets[i])) >> 63 |
                 ((offsets[i] + window.start) & (access.size - 1));
    }
    for (u64 i = 0; i < LANES; i++)
        bytes[i] = host_pointer((uintptr_t)window.bytes + offsets[i] + i * (u32)window.lane_stride);
    return !wrong;
}

/* Finds each lane's bytes, and returns false after a fault. */
INLINE bool locate(Warp *warp, const Instruction *instruction, const u64 *addresses, Mask lanes,
                   Access access, char **bytes)
{
    Address first = addresses[FIRST_LANE(lanes)] + instruction->offset;
    Window window = window_at(warp, first, access);
    if (!are_few(lanes) &&
        locate_in(window, first, addresses, instruction->offset, lanes, access, bytes))
        return true;
    FOR_LANES (lane, lanes) {
        Address address = addresses[lane] + instruction->offset;
        if (!window_holds(&window, address, access)) {
            window = window_at(warp, address, access);
            if (!window_holds(&window, address, access) &&
                !may_overrun(warp, &window, address, access))
                return access_fault(warp, address, access);
        }
        bytes[lane] = window.bytes + (address - window.start) + lane * window.lane_stride;
    }
    return true;
}

/* The bytes of a solo access to the warp's own memory, or NULL. */
INLINE char *solo_bytes(const Warp *warp, const Step *step, Address address, u64 size)
{
    if (!is_device_address(address) || step->space > SPACE_GLOBAL || address % size)
        return NULL;
    const Region *region = granule_at(address);
    Window window = {region->start, region->size, region->bytes, 0};
    return is_own_memory(&warp->wave, region) && window_covers(&window, address, size)
               ? window.bytes + (address - window.start)
               : NULL;
}

/* The same for any memory. */
INLINE char *any_solo_bytes(Warp *warp, const Step *step, Address address, Access access)
{
    warp->path->next = step->instruction;
    Window window = window_at(warp, address, access);
    return window_holds(&window, address, access) ? window.bytes + (address - window.start) : NULL;
}

/* Each step leaves whatever takes a call to a second function, so that it needs no frame. */
#define SOLO_LOAD(name, T)                                                                         \
    __attribute__((noinline)) SOLO(name##_slowly)                                                  \
    {                                                                                              \
        Access access = {USE_READ, sizeof(T), step->space};                                        \
        Address address = *(u64 *)(registers + step->operands[1]) + step->offset;                  \
        char *bytes = any_solo_bytes(warp, step, address, access);                                 \
        u64 value = 0;                                                                             \
        if (!bytes)                                                                                \
            return step;                                                                           \
        memcpy(&value, bytes, sizeof(T));                                                          \
        *(lane_##T *)(registers + step->operands[0]) = (lane_##T)(T)value;                         \
        if (hook &&                                                                                \
            !observe_uniform(warp, step->instruction, access, address, bytes, value, value))       \
            return NULL;                                                                           \
        return warp->wave.launch->shows_operands ? step + 1 : solo_next(step, registers, warp);    \
    }                                                                                              \
    SOLO(name##_solo)                                                                              \
    {                                                                                              \
        Address address = *(u64 *)(registers + step->operands[1]) + step->offset;                  \
        const char *bytes = hook ? NULL : solo_bytes(warp, step, address, sizeof(T));              \
        if (!bytes)                                                                                \
            return name##_slowly(step, registers, warp);                                           \
        *(lane_##T *)(registers + step->operands[0]) = (lane_##T) * (const T *)bytes;              \
        return solo_next(step, registers, warp);                                                   \
    }

#define SOLO_STORE(name, T)                                                                        \
    __attribute__((noinline)) SOLO(name##_slowly)                                                  \
    {                                                                                              \
        Access access = {USE_WRITE, sizeof(T), step->space};                                       \
        Address address = *(u64 *)(registers + step->operands[0]) + step->offset;                  \
        T *place = (T *)any_solo_bytes(warp, step, address, access);                               \
        if (!place)                                                                                \
            return step;                                                                           \
        T before = *place;                                                                         \
        *place = (T) * (lane_##T *)(registers + step->operands[1]);                                \
        if (is_observed(&warp->wave, USE_WRITE) &&                                                 \
            !observe_uniform(warp, step->instruction, access, address, (char *)place, before,      \
                             *place))                                                              \
            return NULL;                                                                           \
        return solo_next(step, registers, warp);                                                   \
    }                                                                                              \
    SOLO(name##_solo)                                                                              \
    {                                                                                              \
        Address address = *(u64 *)(registers + step->operands[0]) + step->offset;                  \
        char *bytes = solo_bytes(warp, step, address, sizeof(T));                                  \
        if (!bytes || is_observed(&warp->wave, USE_WRITE))                                         \
            return name##_slowly(step, registers, warp);                                           \
        *(T *)bytes = (T) * (lane_##T *)(registers + step->operands[1]);                           \
        return solo_next(step, registers, warp);                                                   \
    }

/* Tells the hook of a load, or makes a store and tells of it. BYTES are those of the first part. */
INLINE bool observe_parts(Warp *warp, const Instruction *instruction, Mask lanes, Access access,
                          int parts, char **bytes)
{
    bool is_store = access.use == USE_WRITE;
    const u64 *bases = operand(warp, instruction, is_store ? 0 : parts);
    access.size /= parts;
    for (int part = 0; part < parts && !warp->wave.launch->failure; part++) {
        Address addresses[LANES];
        char *places[LANES];
        u64 before[LANES];
        u64 after[LANES];
        FOR_LANES (lane, lanes) {
            before[lane] = after[lane] = 0;
            addresses[lane] = bases[lane] + instruction->offset + (u64)part * access.size;
            places[lane] = bytes[lane] + (u64)part * access.size;
            memcpy(&before[lane], places[lane], access.size);
            if (is_store) {
                u64 value = lane_value(operand(warp, instruction, 1 + part), 8 * access.size, lane);
                memcpy(places[lane], memcpy(&after[lane], &value, access.size), access.size);
            }
        }
        observe(&(Operation){OPERATION(OPERATION_ACCESS, warp, instruction, lanes),
                             .access = access, .addresses = addresses, .bytes = places,
                             .before = before, .after = is_store ? after : before});
    }
    return !warp->wave.launch->failure;
}

#define LOAD(name, T, parts)                                                                       \
    static bool name(Warp *warp, const Instruction *instruction, Mask lanes)                       \
    {                                                                                              \
        const u64 *addresses = operand(warp, instruction, parts);                                  \
        lane_##T *out = operand(warp, instruction, 0);                                             \
        Run run = parts == 1 ? find_run(warp, instruction, addresses, lanes, sizeof(T), USE_READ)  \
                             : (Run){0};                                                           \
        if (run.bytes) {                                                                           \
            if (hook && !run.is_private &&                                                         \
                !observe_load(warp, instruction, lanes, run, sizeof(T)))                           \
                return false;                                                                      \
            Mask filled = lanes == lanes_to_keep(warp->path, instruction) ? ALL_LANES : lanes;     \
            BY_STRIDE(run, filled, T, out[i] = (lane_##T) * place)                                 \
            return true;                                                                           \
        }                                                                                          \
        char *bytes[LANES];                                                                        \
        Access access = access_of(instruction, USE_READ, parts * sizeof(T));                       \
        if (!locate(warp, instruction, addresses, lanes, access, bytes) ||                         \
            (hook && !observe_parts(warp, instruction, lanes, access, parts, bytes)))              \
            return false;                                                                          \
        for (int part = 0; part < parts; part++) {                                                 \
            out = operand(warp, instruction, part);                                                \
            if (lanes == ALL_LANES) {                                                              \
                for (int i = 0; i < LANES; i++)                                                    \
                    out[i] = (lane_##T)((const T *)bytes[i])[part];                                \
                continue;                                                                          \
            }                                                                                      \
            FOR_LANES (lane, lanes)                                                                \
                out[lane] = (lane_##T)((const T *)bytes[lane])[part];                              \
        }                                                                                          \
        return true;                                                                               \
    }

/* Where lanes write to one address, the highest wins. */
#define STORE(name, T, parts)                                                                      \
    static bool name(Warp *warp, const Instruction *instruction, Mask lanes)                       \
    {                                                                                              \
        const u64 *addresses = operand(warp, instruction, 0);                                      \
        const lane_##T *in = operand(warp, instruction, 1);                                        \
        Run run = parts == 1 ? find_run(warp, instruction, addresses, lanes, sizeof(T), USE_WRITE) \
                             : (Run){0};                                                           \
        if (run.bytes && run.stride == 0 && lanes == ALL_LANES && !(hook && DIFFERS(in, T))) {     \
            T before = *(T *)run.bytes;                                                            \
            T after = *(T *)run.bytes = (T)in[LANES - 1];                                          \
            return !is_observed(&warp->wave, USE_WRITE) ||                                         \
                   observe_uniform(warp, instruction,                                              \
                                   access_of(instruction, USE_WRITE, sizeof(T)), run.address,      \
                                   run.bytes, before, after);                                      \
        }                                                                                          \
        if (run.stride && !warp->wave.group->watch.is_on && (run.is_private || !hook)) {           \
            BY_STRIDE(run, lanes, T, *place = (T)in[i])                                            \
            return true;                                                                           \
        }                                                                                          \
        if (run.stride && !run.is_private)                                                         \
            return observe_run(warp, instruction, lanes, run, in);                                 \
        char *bytes[LANES];                                                                        \
        Access access = access_of(instruction, USE_WRITE, parts * sizeof(T));                      \
        if (!locate(warp, instruction, addresses, lanes, access, bytes))                           \
            return false;                                                                          \
        if (is_observed(&warp->wave, USE_WRITE))                                                   \
            return observe_parts(warp, instruction, lanes, access, parts, bytes);                  \
        for (int part = 0; part < parts; part++) {                                                 \
            in = operand(warp, instruction, 1 + part);                                             \
            FOR_LANES (lane, lanes)                                                                \
                ((T *)bytes[lane])[part] = (T)in[lane];                                            \
        }                                                                                          \
        return true;                                                                               \
    }

#define LOADS(T) SOLO_LOAD(load1_##T, T) LOAD(load1_##T, T, 1) LOAD(load2_##T, T, 2)
#define BOTH(T) LOADS(T) SOLO_STORE(store1_##T, T) STORE(store1_##T, T, 1) STORE(store2_##T, T, 2)
#define BOTH_IN_FOURS(T) BOTH(T) LOAD(load4_##T, T, 4) STORE(store4_##T, T, 4)

BOTH_IN_FOURS(u8)
BOTH_IN_FOURS(u16)
BOTH_IN_FOURS(u32)
BOTH(u64)
LOADS(s8)
LOADS(s16)
LOAD(load4_s8, s8, 4)
LOAD(load4_s16, s16, 4)

#define IS_IN(name, space)                                                                         \
    COMPUTE(name)                                                                                  \
    {                                                                                              \
        Mask mask = 0;                                                                             \
        for (int i = 0; i < LANES; i++)                                                            \
            mask |= (Mask)(space_of(region_near(LANE(u64, as))->kind) == space) << i;              \
        *(Mask *)out = mask;                                                                       \
    }

IS_IN(is_global, SPACE_GLOBAL)
IS_IN(is_shared, SPACE_SHARED)
IS_IN(is_local, SPACE_LOCAL)
IS_IN(is_constant, SPACE_CONST)

#define VECTOR_ROWS(vector, parts, T, xs, Loaded, Stored)                                          \
    ACT_ROW("ld." vector #T, xs "=m", load##parts##_##Loaded)                                      \
    ACT_ROW("st." vector #T, "m" xs, store##parts##_##Stored)
#define SCALAR_ROWS(T, x, Loaded, Stored)                                                          \
    {"ld." #T, x "=m", .act = load1_##Loaded, .solo = load1_##Loaded##_solo},                      \
        {"st." #T, "m" x, .act = store1_##Stored, .solo = store1_##Stored##_solo},
#define WIDE_ROWS(T, x, ...)                                                                       \
    SCALAR_ROWS(T, x, __VA_ARGS__) VECTOR_ROWS("v2.", 2, T, x x, __VA_ARGS__)
#define ROWS(T, x, ...) WIDE_ROWS(T, x, __VA_ARGS__) VECTOR_ROWS("v4.", 4, T, x x x x, __VA_ARGS__)

// clang-format off
FORMS(access) = {
    ROWS(u8, "n", u8, u8) ROWS(b8, "n", u8, u8) ROWS(s8, "s", s8, u8)
    ROWS(u16, "n", u16, u16) ROWS(b16, "n", u16, u16) ROWS(s16, "s", s16, u16)
    ROWS(u32, "n", u32, u32) ROWS(b32, "n", u32, u32) ROWS(s32, "s", u32, u32) ROWS(f32, "f", u32, u32)
    WIDE_ROWS(u64, "d", u64, u64) WIDE_ROWS(b64, "d", u64, u64) WIDE_ROWS(s64, "d", u64, u64)
    WIDE_ROWS(f64, "g", u64, u64)
    ROW("isspacep.global", "p=d", is_global) ROW("isspacep.shared", "p=d", is_shared)
    ROW("isspacep.local", "p=d", is_local) ROW("isspacep.const", "p=d", is_constant)
    {0},
};
// clang-format on
