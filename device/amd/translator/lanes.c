/* Vector operations. */
#include "device/amd/instructions/opcodes.h"
#include "device/amd/translator/writer.h"

enum { INPUTS = 3 };

static bool wants_mask(const Instruction *instruction)
{
    return instruction->mask_out < SCALARS &&
           may_be_read_after(instruction, instruction->mask_out, 2);
}

static void write_first_lane(const Instruction *instruction)
{
    int words = output_words(instruction->opcode);
    for (int i = 0; i < words; i++)
        ramp_end(instruction->out + i, 0);
    Call call = read_call(instruction, wants_mask(instruction));
    commit_call(instruction);
    Results results = write_one(instruction, &call);
    write_register(instruction->out, results.value, words);
    if (call.has_flag)
        write_register(instruction->mask_out, results.flag, 2);
}

/* LLVM's code mostly has many lanes active, but its serial parts have only the first. */
static void write_unknown_lanes(const Instruction *instruction)
{
    write_fresh_start();
    write_lone_test();
    u8 *if_alone = x86_jump(IF_EQUAL, NULL);
    write_execute(instruction);
    const u8 *done = x86_here();
    x86_aim(if_alone, x86_use(AREA_ASIDE));
    write_first_lane(instruction);
    write_fresh_start();
    x86_jump(ALWAYS, done);
    x86_use(AREA_MAIN);
}

/* GCC begins each address on the stack with a shift of v1, where it keeps the lanes' numbers. */
static void check_lane_numbers(const Writer *writer, const Instruction *instruction)
{
    const int number = FIRST_VECTOR + 1;
    if (!writer->image->is_gccs || !(instruction->opcode->traits & SCALES) ||
        instruction->in[1].number != number || ramp_stride(number, 1) != NO_RAMP)
        return;
    ramp_test_lane_numbers(number);
    write_exit_if(writer, IF_UNEQUAL, instruction->execute, instruction);
    ramp_note_lane_numbers(number);
}

/* The stride of its output, in COUNT lanes whose carries are the same; or NO_RAMP. */
static int stride_of_output(const Instruction *instruction, int count)
{
    const Opcode *opcode = instruction->opcode;
    const Operand *in = instruction->in;
    u64 sum = 0;
    for (int i = 0; i < INPUTS; i++) {
        int words = in[i].letter && in[i].number >= FIRST_VECTOR ? 1 + is_wide(in[i].letter) : 0;
        for (int word = 0; word < words; word++) {
            if (ramp_stride(in[i].number + word, count) == NO_RAMP)
                return NO_RAMP;
            sum += ramp_stride(in[i].number + word, count);
        }
    }
    if (!output_words(opcode) || opcode->traits & KNOWS_LANE ||
        (reads_mask(instruction) && instruction->mask_out >= SCALARS) ||
        (sum && !instruction->is_plain))
        return NO_RAMP;
    if (sum && opcode->traits & SCALES && in[0].number == CONSTANT)
        sum *= opcode->value(in[0].value, 1, 0, 0);
    else if (sum && !(opcode->traits & SUMS_INPUTS))
        return NO_RAMP;
    return sum <= MOST_STRIDE ? (int)sum : NO_RAMP;
}

/* If the lanes have different carries, the interpreter takes over. */
static void check_common_carry(const Writer *writer, const Instruction *instruction)
{
    Value mask = read_register(instruction->mask_in, true);
    if (!mask.is_spread) {
        value_load(RAX, mask);
        x86_set(RCX, writer->active);
        x86_registers(X86_TEST | X86_WIDE, RAX, RAX);
        u8 *if_clear = x86_jump(IF_EQUAL, NULL);
        x86_registers(X86_COMPARE | X86_WIDE, RAX, RCX);
        write_exit_if(writer, IF_UNEQUAL, instruction->execute, instruction);
        x86_aim(if_clear, x86_here());
    }
    cache.pinned = 0;
}

/* The mask that has BIT in COUNT lanes. */
static Value spread(Value bit, int count)
{
    if (bit.kind == VALUE_CONSTANT)
        return constant_value(bit.number * ones(count));
    Register host = cache_copy(bit).host;
    x86_negate(host);
    if (count < LANES)
        x86_with_constant(X86_SHIFT_RIGHT | X86_WIDE, host, LANES - count);
    return (Value){VALUE_WIDE, host, .is_spread = count == LANES};
}

/* If no input wraps round and the sum does not either, all lanes have the first one's carry. */
static void write_ramp(const Writer *writer, const Instruction *instruction, int stride, int count)
{
    const u32 most = UINT32_MAX - (count - 1) * stride;
    const int words = output_words(instruction->opcode);
    if (reads_mask(instruction))
        check_common_carry(writer, instruction);
    Call call = read_call(instruction, wants_mask(instruction));
    Results results = write_one(instruction, &call);
    if (stride && (results.value.kind != VALUE_CONSTANT || results.value.number > most)) {
        x86_with_constant(X86_COMPARE_CONSTANT, cache_fetch(results.value).host, (s32)most);
        write_exit_if(writer, IF_ABOVE, instruction->execute, instruction);
    }
    for (int i = 0; i < words; i++)
        row_drop(instruction->out + i, count);
    commit_call(instruction);
    write_register(instruction->out, results.value, words);
    for (int i = 0; i < words; i++)
        ramp_begin(instruction->out + i, stride, count);
    if (call.has_flag)
        write_register(instruction->mask_out, spread(results.flag, count), 2);
}

/* Gives the first COUNT lanes of the row at BASE + OFFSET the low word of RAX. */
static void write_fill(Register base, s32 offset, int count)
{
    s32 size = count * (s32)sizeof(u32);
    if (uses_avx2)
        x86_fill(base, offset, size, NULL);
    for (s32 filled = 0; !uses_avx2 && filled < size; filled += sizeof(u32))
        x86_memory(X86_STORE, RAX, base, offset + filled);
}

/* Points TO at rows that have the input of that INDEX in COUNT lanes. */
static void write_rows(const Writer *writer, Register to, const Instruction *instruction, int index,
                       int count)
{
    static _Alignas(HOST_ALIGNMENT) Row spares[INPUTS][2];
    const Operand *in = &instruction->in[index];
    int words = 1 + is_wide(in->letter);
    if (in->number >= FIRST_VECTOR) {
        x86_memory(X86_ADDRESS | X86_WIDE, to, WAVE, place_of(in->number));
        return;
    }
    Row *rows = in->number == CONSTANT
                    ? pool_take_aligned(&writer->image->pool, words * sizeof(Row))
                    : spares[index];
    x86_set(to, (uintptr_t)rows);
    for (int i = 0; i < words; i++) {
        if (in->number == CONSTANT) {
            fill_lanes(&rows[i], (u32)(in->value >> 32 * i));
        } else {
            x86_memory(X86_MOVE, RAX, WAVE, place_of(in->number + i));
            write_fill(to, i * (s32)sizeof(Row), count);
        }
    }
}

/* This and the next leave their mask in RAX. */
static void write_all_lanes(const Writer *writer, const Instruction *instruction)
{
    static const Register inputs[INPUTS] = {RSI, RDX, RCX};
    x86_memory(X86_ADDRESS | X86_WIDE, RDI, WAVE, place_of(instruction->out));
    for (int i = 0; i < INPUTS; i++)
        write_rows(writer, inputs[i], instruction, i, LANES);
    x86_memory(X86_MOVE | X86_WIDE, R8, WAVE, place_of(instruction->mask_in));
    x86_set(R9, instruction->opcode->number);
    x86_call((Function *)instruction->opcode->all);
}

static void write_some_lanes(const Writer *writer, const Instruction *instruction, int count)
{
    Lanes *lanes = POOL_NEW(&writer->image->pool, Lanes, 1);
    *lanes = (Lanes){.end = count, .test = instruction->opcode->number};
    x86_set(RDI, (uintptr_t)lanes);
    x86_memory(X86_ADDRESS | X86_WIDE, RSI, WAVE, place_of(instruction->out));
    x86_memory(X86_STORE | X86_WIDE, RSI, RDI, offsetof(Lanes, out));
    for (int i = 0; i < INPUTS; i++) {
        write_rows(writer, RSI, instruction, i, count);
        x86_memory(X86_STORE | X86_WIDE, RSI, RDI, (s32)(offsetof(Lanes, in) + i * sizeof(Row *)));
    }
    x86_memory(X86_MOVE | X86_WIDE, RAX, WAVE, place_of(instruction->mask_in));
    x86_memory(X86_STORE | X86_WIDE, RAX, RDI, offsetof(Lanes, mask_in));
    x86_call((Function *)instruction->opcode->compute);
    x86_set(RAX, (uintptr_t)&lanes->mask_out);
    x86_memory(X86_MOVE | X86_WIDE, RAX, RAX, 0);
}

/* For the first COUNT lanes, by the operation's loop. */
static void write_loop(const Writer *writer, const Instruction *instruction, int count)
{
    write_arrears();
    cache_prepare_call();
    if (count == LANES)
        write_all_lanes(writer, instruction);
    else
        write_some_lanes(writer, instruction, count);
    for (int i = 0; i < output_words(instruction->opcode); i++)
        row_drop(instruction->out + i, count);
    if (instruction->mask_out < SCALARS) {
        cache_drop(place_of(instruction->mask_out), sizeof(Mask));
        x86_memory(X86_STORE | X86_WIDE, RAX, WAVE, place_of(instruction->mask_out));
    }
}

void write_vector(const Writer *writer, const Instruction *instruction)
{
    int count = __builtin_popcountl(writer->active);
    int stride = NO_RAMP;
    const bool has_gaps = writer->active != ones(count);
    if (count && count % RAMP_STEP == 0 && !has_gaps && uses_avx2) {
        check_lane_numbers(writer, instruction);
        stride = stride_of_output(instruction, count);
    }
    if (!writer->active)
        write_unknown_lanes(instruction);
    else if (writer->active == 1)
        write_first_lane(instruction);
    else if (stride != NO_RAMP)
        write_ramp(writer, instruction, stride, count);
    else if (!has_gaps && instruction->is_plain)
        write_loop(writer, instruction, count);
    else
        write_other(writer, instruction);
}
