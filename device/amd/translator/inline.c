/* An instruction's meaning is a small C function. Where the compiler has made that into a straight
 * run of instructions that use only registers, the run does the same wherever it is put, and with
 * whichever registers. Whatever is not recognised as such is called instead, so any compiler and
 * any flags will do.
 *
 * Each of the function's registers stands for a Value. A move only changes that, so it needs no
 * code, and often an instruction can take a constant or a word in memory as it is. */
#include "device/amd/translator/inline.h"

#include <string.h>

#include "device/amd/translator/pieces.h"

enum { MOST_COPIED = 32, RETURN = 0xc3, SHIFT_BY_CONSTANT = 0xc1, XOR = 0x31 };

static const Register passed_in[ARGUMENTS] = {RDI, RSI, RDX, RCX};

/* Returns how many PIECES the function has, or -1 if it cannot be copied. */
static int read_function(Function *function, Piece *pieces)
{
    /* Some compilers mark the start of each function that is called through a pointer. */
    static const u8 mark[] = {0xf3, 0x0f, 0x1e, 0xfa};
    const u8 *next = NULL;
    memcpy(&next, &function, sizeof next);
    if (*next == mark[0] && memcmp(next, mark, sizeof mark) == 0)
        next += sizeof mark;
    int count = 0;
    for (; *next != RETURN; count++) {
        Piece *piece = &pieces[count];
        if (count == MOST_COPIED || !(next = piece_read(piece, next)))
            return -1;
        /* This gives 0, whatever the register held. */
        if (piece->opcode == XOR && piece->fields[DIGIT] == piece->fields[OTHER])
            piece->roles[DIGIT] = piece->roles[OTHER] = WRITES;
    }
    return count;
}

/* A bit for each of the registers that it uses so. */
static u32 registers_with(const Piece *piece, int role)
{
    u32 found = 0;
    for (int i = 0; i < FIELDS; i++)
        found |= piece->roles[i] & role ? 1U << piece->fields[i] : 0;
    return found;
}

/* The host's registers that hold the values of those of the function. */
static u32 hosts_of(const Value *values, u32 registers)
{
    u32 hosts = 0;
    for (; registers; registers &= registers - 1)
        hosts |= register_bit(values[__builtin_ctz(registers)]);
    return hosts;
}

/* Returns false unless it is a move that needs no code. */
static bool follow_move(const Piece *piece, Value *values)
{
    Value value =
        piece->opcode == PIECE_SET ? constant_value(piece->constant) : values[piece->fields[DIGIT]];
    if (piece->opcode != PIECE_SET &&
        (piece->opcode != X86_STORE || (value.kind == VALUE_WIDE && !piece->is_wide)))
        return false;
    value.number = piece->is_wide ? value.number : (u32)value.number;
    values[piece->fields[OTHER]] = value;
    return true;
}

static bool is_small_constant(Value value, bool is_wide)
{
    return value.kind == VALUE_CONSTANT && (!is_wide || (s64)value.number == (s32)value.number);
}

/* Puts a constant into the instruction itself, where it has such a form. */
static void fold_constant(Piece *piece, const Value *values)
{
    const int field = piece->opcode == X86_ADDRESS || piece->roles[INDEX] ? INDEX : DIGIT;
    const Value value = values[piece->fields[field]];
    const s64 number = (s32)value.number;
    if (piece->roles[field] != READS || !is_small_constant(value, piece->is_wide))
        return;
    if (piece->opcode == PIECE_SHIFT_BY_RCX) {
        piece->opcode = SHIFT_BY_CONSTANT;
        piece->constant_size = 1;
    } else if (piece->opcode < 0x40 && piece->opcode % 8 == 1) {
        piece->fields[DIGIT] = piece->opcode / 8;
        piece->opcode = number == (s8)number ? 0x83 : 0x81;
        piece->constant_size = number == (s8)number ? 1 : sizeof(s32);
    } else if (piece->opcode != X86_ADDRESS || piece->scale || piece->constant) {
        return;
    }
    piece->constant = number;
    piece->roles[field] = 0;
}

/* LIVE has the function's registers that are read after it. */
static void copy(Piece piece, Value *values, u32 live)
{
    fold_constant(&piece, values);
    const Piece named = piece;
    const Value source = values[piece.fields[DIGIT]];
    const bool takes_memory = piece.opcode < 0x40 && piece.opcode % 8 == 1 && !piece.is_wide &&
                              piece.roles[DIGIT] == READS && source.kind == VALUE_MEMORY;
    const int target = piece.roles[OTHER] & WRITES ? OTHER : DIGIT;
    const int role = piece.roles[target];
    const Register written = piece.fields[target];
    Value *result = &values[written];
    for (int i = takes_memory; i < FIELDS; i++) {
        Value *value = &values[named.fields[i]];
        if ((piece.roles[i] & CHANGES) == READS)
            piece.fields[i] = (*value = cache_fetch(*value)).host;
    }
    if (role & WRITES) {
        bool is_own = register_bit(*result) && !cache_has_register(result->host) &&
                      !(register_bit(*result) & hosts_of(values, live & ~(1U << written)));
        if (!is_own)
            *result = cache_copy(role & READS ? *result : (Value){0});
        bool keeps_high = role & (AS_BYTE | IN_PART) && result->kind == VALUE_WIDE;
        *result =
            (Value){piece.is_wide || keeps_high ? VALUE_WIDE : VALUE_WORD, .host = result->host};
        for (int i = DIGIT; i <= OTHER; i++)
            piece.fields[i] = piece.roles[i] & WRITES ? result->host : piece.fields[i];
    }
    if (piece.opcode == PIECE_SHIFT_BY_RCX)
        x86_registers(X86_MOVE, RCX, piece.fields[INDEX]);
    if (takes_memory)
        x86_memory(piece.opcode + 2, piece.fields[OTHER], WAVE, (s32)source.number);
    else
        piece_write(&piece);
}

static Results write_real_call(const Call *call)
{
    cache_prepare_call();
    /* RDI and RSI may each hold the other's argument. */
    for (int i = ARGUMENTS - 1; i >= 0; i--)
        value_load(passed_in[i] == RSI ? RAX : passed_in[i], call->arguments[i]);
    x86_registers(X86_MOVE | X86_WIDE, RSI, RAX);
    x86_call(call->function);
    /* Registers are free now, so that nothing is stored through RDX. */
    cache.pinned = 0;
    Results results = {.value = cache_copy((Value){VALUE_WIDE, .host = RAX})};
    if (call->has_flag)
        results.flag = cache_copy((Value){VALUE_WORD, .host = RDX});
    return results;
}

Results write_inline(const Call *call)
{
    Piece pieces[MOST_COPIED + 1];
    const int count = read_function(call->function, pieces);
    if (count < 0)
        return write_real_call(call);
    u32 live[MOST_COPIED + 1];
    live[count] = 1U << RAX | (call->has_flag ? 1U << RDX : 0);
    for (int i = count - 1; i >= 0; i--)
        live[i] =
            (live[i + 1] & ~registers_with(&pieces[i], WRITES)) | registers_with(&pieces[i], READS);
    Value values[REGISTERS] = {0};
    for (int i = 0; i < ARGUMENTS; i++)
        values[passed_in[i]] = call->arguments[i];
    for (int i = 0; i < count; i++) {
        cache.pinned = hosts_of(values, live[i]);
        /* A dead value's register may be given to another. */
        for (Register each = RAX; each < REGISTERS; each++)
            values[each] = live[i] >> each & 1 ? values[each] : (Value){0};
        if (!follow_move(&pieces[i], values))
            copy(pieces[i], values, live[i + 1]);
    }
    cache.pinned = hosts_of(values, live[count]);
    /* A result in memory would be lost if the other were stored there first. */
    for (Register each = RAX; each <= RDX; each++) {
        if (live[count] >> each & 1 && values[each].kind == VALUE_MEMORY)
            values[each] = cache_fetch(values[each]);
    }
    return (Results){values[RAX], values[RDX]};
}
