/* Loads and stores. Each is done a word at a time, and need not be aligned. */
#include "device/amd/instructions/lanes.h"
#include "device/amd/instructions/places.h"
#include "device/amd/waves/shortcuts.h"
#include "device/core/hook.h"

#define INLINE static inline __attribute__((always_inline))

enum { WORD = sizeof(u32) };

/* Whether the lane's bytes of one word lie together. */
static inline bool is_whole_word(const Places *places, u64 lane, u64 size)
{
    return size == WORD && (!(places->private >> lane & 1) || places->addresses[lane] % WORD == 0);
}

/* Whether all lanes have whole words, with the next just after each. */
static inline bool is_plain(const Places *places, u64 size)
{
    return size == WORD && places->lanes == UINT64_MAX && !places->private;
}

static inline u32 read_word(const Places *places, u64 lane, u64 index, u64 size)
{
    u32 value = 0;
    if (is_whole_word(places, lane, size))
        memcpy(&value, place_byte(places, lane, index), WORD);
    else
        for (u64 i = 0; i < size; i++)
            value |= (u32)(u8)*place_byte(places, lane, index + i) << 8 * i;
    return value;
}

static inline void write_word(const Places *places, u64 lane, u64 index, u64 size, u32 value)
{
    if (is_whole_word(places, lane, size))
        memcpy(place_byte(places, lane, index), &value, WORD);
    else
        for (u64 i = 0; i < size; i++)
            *place_byte(places, lane, index + i) = (char)(value >> 8 * i);
}

/* What a register that holds OLD becomes with a VALUE of less than a word. */
static u32 widened(const Opcode *opcode, u32 value, u32 old)
{
    if (opcode->traits & IS_SIGNED)
        value = signed_field(value, 0, 8 * opcode->size);
    if (!(opcode->traits & KEEPS_HALF))
        return value;
    return opcode->traits & HIGH_HALF ? value << 16 | (u16)old : (old & 0xffff0000) | (u16)value;
}

static bool load_from(const Places *places, Wavefront *wave, const Instruction *instruction,
                      Row *out)
{
    const Opcode *opcode = instruction->opcode;
    u64 size = opcode->size < WORD ? opcode->size : WORD;
    for (u64 index = 0; index < opcode->size; index += WORD, out++) {
        u64 values[LANES];
        if (is_plain(places, size) && !hook) {
            for (int i = 0; i < LANES; i++)
                memcpy(&(*out)[i], places->bytes[i] + index, WORD);
            continue;
        }
        FOR_LANES (lane, places->lanes) {
            values[lane] = read_word(places, lane, index, size);
            (*out)[lane] =
                size == WORD ? values[lane] : widened(opcode, values[lane], (*out)[lane]);
        }
        if (hook && !places_observe(places, wave, instruction, index, size, values, values))
            return false;
    }
    return true;
}

/* Where lanes write to one address, the highest wins. */
static bool store_to(Wavefront *wave, const Instruction *instruction, s32 offset, int data)
{
    const Opcode *opcode = instruction->opcode;
    u64 size = opcode->size < WORD ? opcode->size : WORD;
    int shift = opcode->traits & HIGH_HALF ? 16 : 0;
    bool is_watched = is_observed(&wave->wave, USE_WRITE);
    Row *in = vector_register(wave, data);
    Places places;
    if (!places_find(&places, wave, instruction, USE_WRITE, offset))
        return false;
    for (u64 index = 0; index < opcode->size; index += WORD, in++) {
        u64 before[LANES];
        u64 after[LANES];
        if (is_plain(&places, size) && !is_watched) {
            for (int i = 0; i < LANES; i++)
                memcpy(places.bytes[i] + index, &(*in)[i], WORD);
            continue;
        }
        FOR_LANES (lane, places.lanes) {
            before[lane] = is_watched ? read_word(&places, lane, index, size) : 0;
            after[lane] = (*in)[lane] >> shift & ones(8 * size);
            write_word(&places, lane, index, size, after[lane]);
        }
        if (is_watched && !places_observe(&places, wave, instruction, index, size, before, after))
            return false;
    }
    return true;
}

static __attribute__((noinline)) Step load(Wavefront *wave, const Instruction *instruction)
{
    Places places;
    return places_find(&places, wave, instruction, USE_READ, instruction->memory.offset) &&
                   load_from(&places, wave, instruction, vector_register(wave, instruction->out))
               ? STEP_ON
               : STEP_STOP;
}

/* The first half may overwrite the address. */
static Step load_two(Wavefront *wave, const Instruction *instruction)
{
    Places first;
    Places second;
    Row *out = vector_register(wave, instruction->out);
    return places_find(&first, wave, instruction, USE_READ, instruction->memory.offset) &&
                   places_find(&second, wave, instruction, USE_READ,
                               instruction->memory.second_offset) &&
                   load_from(&first, wave, instruction, out) &&
                   load_from(&second, wave, instruction, out + instruction->opcode->size / WORD)
               ? STEP_ON
               : STEP_STOP;
}

static __attribute__((noinline)) Step store(Wavefront *wave, const Instruction *instruction)
{
    return store_to(wave, instruction, instruction->memory.offset, instruction->in[IN_DATA].number)
               ? STEP_ON
               : STEP_STOP;
}

static Step store_two(Wavefront *wave, const Instruction *instruction)
{
    return store(wave, instruction) == STEP_ON &&
                   store_to(wave, instruction, instruction->memory.second_offset,
                            instruction->memory.second_data)
               ? STEP_ON
               : STEP_STOP;
}

/* An access by the first COUNT lanes, each of whose bytes follow those of the lane before. */
typedef struct {
    Address start;
    char *bytes; /* NULL if it is no such access, or is not to the wave's own memory */
    int count;
} Run;

INLINE bool lanes_follow(Row *rows, bool is_wide, int count, u32 size)
{
    Row *high = rows + is_wide;
    u32 wrong = 0;
    if (rows[0][count - 1] != rows[0][0] + (u64)(count - 1) * size)
        return false;
    for (int i = 0; i < count; i++)
        wrong |= ((rows[0][i] - i * size) ^ rows[0][0]) | ((high[0][i] ^ high[0][0]) & -is_wide);
    return !wrong;
}

INLINE Run find_run(Wavefront *wave, const Instruction *instruction, Use use, u32 size, int count)
{
    const Operand *base = &instruction->in[IN_BASE];
    Row *rows = vector_register(wave, instruction->in[IN_ADDRESS].number);
    Address start = (base->letter ? scalar_value(wave, base) : (u64)rows[1][0] << 32) + rows[0][0] +
                    instruction->memory.offset;
    if (!is_device_address(start) || start % WORD ||
        !lanes_follow(rows, !base->letter, count, size))
        return (Run){0};
    const Region *region = granule_at(start);
    Window window = {region->start, region->size, region->bytes, 0};
    if (!is_own_memory(&wave->wave, region) || !window_covers(&window, start, (u64)count * size) ||
        (use == USE_WRITE && stack_has_overflowed(wave)))
        return (Run){0};
    if (instruction->memory.shortcut)
        shortcut_open(instruction->memory.shortcut, &wave->wave, &window);
    return (Run){start, window.bytes + (start - window.start), count};
}

/* Tells of SIZE bytes of each lane, from its word INDEX on. A store is about to write ROWS. */
INLINE bool observe_run(Wavefront *wave, const Instruction *instruction, Run run, Row *rows,
                        Use use, u32 size, u64 stride, u64 index)
{
    /* Most fields never change, and clearing them would take longer than the rest. */
    static Address addresses[LANES];
    static char *bytes[LANES];
    static u64 before[LANES], after[LANES];
    static Operation operation = {OPERATION_ACCESS, .addresses = addresses, .bytes = bytes,
                                  .before = before};
    for (int i = 0; i < run.count; i++) {
        addresses[i] = run.start + i * stride + index * WORD;
        bytes[i] = run.bytes + i * stride + index * WORD;
        const u32 *words = (const u32 *)bytes[i];
        before[i] = words[0] | (size == WORD ? 0 : (u64)words[1] << 32);
        if (use == USE_WRITE)
            after[i] = size == WORD ? GET_u32(rows + index) : GET_u64(rows);
    }
    operation.wave = &wave->wave;
    operation.lanes = ones(run.count);
    describe_access(&operation, instruction, use, size);
    operation.is_run = size == stride;
    operation.after = use == USE_READ ? before : after;
    return observe(&operation);
}

/* Two words are one value in GCC's code, but LLVM joins the accesses of neighbouring values. */
INLINE bool observe_words(Wavefront *wave, const Instruction *instruction, Run run, Row *rows,
                          Use use, u32 size)
{
    if (size == WORD || wave->wave.launch->dialect.is_gccs)
        return observe_run(wave, instruction, run, rows, use, size, size, 0);
    for (u64 index = 0; index < size / WORD; index++) {
        if (!observe_run(wave, instruction, run, rows, use, WORD, size, index))
            return false;
    }
    return true;
}

INLINE Step move_run(Wavefront *wave, const Instruction *instruction, Run run, Use use, u32 size)
{
    Row *rows =
        vector_register(wave, use == USE_READ ? instruction->out : instruction->in[IN_DATA].number);
    if (is_observed(&wave->wave, use) && !observe_words(wave, instruction, run, rows, use, size))
        return STEP_STOP;
    u32 *words = (u32 *)run.bytes;
    /* Waves take turns in too many arrays for the host to see where each goes next. */
    for (u64 at = 0; run.count > 1 && at < (u64)run.count * size; at += HOST_ALIGNMENT)
        __builtin_prefetch(run.bytes + 2 * (u64)run.count * size + at);
    INDEPENDENT
    for (s64 i = 0; i < run.count; i++) {
        for (u64 row = 0; row < size / WORD; row++) {
            if (use == USE_READ)
                rows[row][i] = words[i * (size / WORD) + row];
            else
                words[i * (size / WORD) + row] = rows[row][i];
        }
    }
    return STEP_ON;
}

INLINE Step try_run(Wavefront *wave, const Instruction *instruction, Use use, u32 size, int count)
{
    Run run = find_run(wave, instruction, use, size, count);
    return run.bytes ? move_run(wave, instruction, run, use, size)
                     : (use == USE_READ ? load : store)(wave, instruction);
}

/* The commonest accesses are tried as runs first. */
#define RUNS(name, use, size)                                                                      \
    static Step name(Wavefront *wave, const Instruction *instruction)                              \
    {                                                                                              \
        Mask active = active_lanes(wave);                                                          \
        if (!active || active & (active + 1) || !has_wide_addresses(instruction))                  \
            return (use == USE_READ ? load : store)(wave, instruction);                            \
        return active == UINT64_MAX                                                                \
                   ? try_run(wave, instruction, use, size, LANES)                                  \
                   : try_run(wave, instruction, use, size, __builtin_ctzl(~active));               \
    }                                                                                              \
    static Step name##_finish(Wavefront *wave, const Instruction *instruction, Address address,    \
                              char *bytes)                                                         \
    {                                                                                              \
        Mask active = active_lanes(wave);                                                          \
        int count = __builtin_popcountl(active);                                                   \
        if (count == LANES)                                                                        \
            return move_run(wave, instruction, (Run){address, bytes, LANES}, use, size);           \
        return count < 8                                                                           \
                   ? move_run(wave, instruction, (Run){address, bytes, count & 7}, use, size)      \
                   : move_run(wave, instruction, (Run){address, bytes, count}, use, size);         \
    }

RUNS(load_word, USE_READ, WORD)
RUNS(load_pair, USE_READ, 2 * WORD)
RUNS(store_word, USE_WRITE, WORD)
RUNS(store_pair, USE_WRITE, 2 * WORD)

/* Compilers round a scalar load up to a size that exists, so only its first byte must be there. */
static Step load_scalars(Wavefront *wave, const Instruction *instruction)
{
    const Operand *index = &instruction->in[IN_BASE];
    Address start = scalar_value(wave, &instruction->in[IN_ADDRESS]) + instruction->memory.offset +
                    (index->letter ? (u32)scalar_value(wave, index) : 0);
    start -= start % WORD;
    Access access = {USE_READ, instruction->opcode->size, SPACE_GLOBAL};
    Window window = window_at(wave, start, access);
    if (!window_covers(&window, start, 1) && !access_fault(wave, start, access))
        return STEP_STOP;
    access.size = WORD;
    for (Address address = start; address < start + instruction->opcode->size; address += WORD) {
        u64 value = (u32)POISON;
        char *bytes = window.bytes + (address - window.start);
        if (window_covers(&window, address, 1)) {
            memcpy(&value, bytes, WORD);
            if (hook && !observe(&(Operation){OPERATION_ACCESS, &wave->wave, 1, .access = access,
                                              .is_for_all = true, .addresses = &address,
                                              .bytes = &bytes, .before = &value, .after = &value}))
                return STEP_STOP;
        }
        wave->scalars[instruction->out + (address - start) / WORD] = value;
    }
    return STEP_ON;
}

/* What follows the size is more fields of the row. */
#define ACCESS(encoding, number, name, operands, function, ...)                                    \
    {name, ENCODING_##encoding, number, operands, function, .size = __VA_ARGS__},
#define LOADS(number, name, shared_number, shared_name, function, ...)                             \
    ACCESS(MEMORY, number, "load_" name, "w=", function, __VA_ARGS__)                              \
    ACCESS(DS, shared_number, "ds_read_" shared_name, "w=", function, __VA_ARGS__)
#define STORES(number, name, shared_number, shared_name, function, ...)                            \
    ACCESS(MEMORY, number, "store_" name, "w", function, __VA_ARGS__)                              \
    ACCESS(DS, shared_number, "ds_write_" shared_name, "w", function, __VA_ARGS__)
#define PAIRS(number, name, operands, function, bits)                                              \
    ACCESS(DS, number, "ds_" name "2_b" #bits, operands, function, bits / 8)                       \
    ACCESS(DS, number + 1, "ds_" name "2st64_b" #bits, operands, function, bits / 8,               \
           .traits = WIDE_STRIDE)

// clang-format off
OPCODES(access) = {
    LOADS(16, "ubyte", 58, "u8", load, 1)
    LOADS(17, "sbyte", 57, "i8", load, 1, .traits = IS_SIGNED)
    LOADS(18, "ushort", 60, "u16", load, 2)
    LOADS(19, "sshort", 59, "i16", load, 2, .traits = IS_SIGNED)
    LOADS(20, "dword", 54, "b32", load_word, 4, .form = FORM_LOAD, .finish = load_word_finish)
    LOADS(21, "dwordx2", 118, "b64", load_pair, 8, .form = FORM_LOAD, .finish = load_pair_finish)
    LOADS(22, "dwordx3", 254, "b96", load, 12)
    LOADS(23, "dwordx4", 255, "b128", load, 16)
    LOADS(32, "ubyte_d16", 86, "u8_d16", load, 1, .traits = KEEPS_HALF)
    LOADS(33, "ubyte_d16_hi", 87, "u8_d16_hi", load, 1, .traits = KEEPS_HALF | HIGH_HALF)
    LOADS(34, "sbyte_d16", 88, "i8_d16", load, 1, .traits = KEEPS_HALF | IS_SIGNED)
    LOADS(35, "sbyte_d16_hi", 89, "i8_d16_hi", load, 1, .traits = KEEPS_HALF | HIGH_HALF | IS_SIGNED)
    LOADS(36, "short_d16", 90, "u16_d16", load, 2, .traits = KEEPS_HALF)
    LOADS(37, "short_d16_hi", 91, "u16_d16_hi", load, 2, .traits = KEEPS_HALF | HIGH_HALF)
    STORES(24, "byte", 30, "b8", store, 1)
    STORES(25, "byte_d16_hi", 84, "b8_d16_hi", store, 1, .traits = HIGH_HALF)
    STORES(26, "short", 31, "b16", store, 2)
    STORES(27, "short_d16_hi", 85, "b16_d16_hi", store, 2, .traits = HIGH_HALF)
    STORES(28, "dword", 13, "b32", store_word, 4, .form = FORM_STORE, .finish = store_word_finish)
    STORES(29, "dwordx2", 77, "b64", store_pair, 8, .form = FORM_STORE, .finish = store_pair_finish)
    STORES(30, "dwordx3", 222, "b96", store, 12)
    STORES(31, "dwordx4", 223, "b128", store, 16)
    PAIRS(55, "read", "ww=", load_two, 32) PAIRS(119, "read", "ww=", load_two, 64)
    PAIRS(14, "write", "ww", store_two, 32) PAIRS(78, "write", "ww", store_two, 64)
    ACCESS(SMEM, 0, "s_load_dword", "w=", load_scalars, 4)
    ACCESS(SMEM, 1, "s_load_dwordx2", "w=", load_scalars, 8)
    ACCESS(SMEM, 2, "s_load_dwordx4", "w=", load_scalars, 16)
    ACCESS(SMEM, 3, "s_load_dwordx8", "w=", load_scalars, 32)
    ACCESS(SMEM, 4, "s_load_dwordx16", "w=", load_scalars, 64)
    {0},
};
// clang-format on
