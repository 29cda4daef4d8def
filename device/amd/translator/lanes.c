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
    Call call = {.has_second = wants_mask(instruction)};
    if (!words)
        call.pending[RDX] = (Pending){PENDING_CONSTANT, instruction->opcode->number};
    if (reads_mask(instruction)) {
        write_load_register(RCX, instruction->mask_in, false);
        x86_with_constant(X86_AND_CONSTANT, RCX, 1);
    }
    write_store_register(instruction->out, write_one(instruction, call), words);
    if (call.has_second)
        write_store_register(instruction->mask_out, RDX, 2);
}

/* LLVM's code mostly has many lanes active, but its serial parts have only the first. */
static void write_unknown_lanes(const Instruction *instruction)
{
    write_lone_test();
    u8 *if_alone = x86_jump(IF_EQUAL, NULL);
    write_execute(instruction);
    const u8 *done = x86_here();
    x86_aim(if_alone, x86_use(AREA_ASIDE));
    write_first_lane(instruction);
    x86_jump(ALWAYS, done);
    x86_use(AREA_MAIN);
}

/* Gives the first COUNT lanes of the row at BASE + OFFSET the low word of RAX, which is kept. */
static void write_fill(Register base, s32 offset, int count)
{
    s32 size = count * (s32)sizeof(u32);
    s32 filled = uses_avx2 ? x86_fill(base, offset, size) : 0;
    for (; filled < size; filled += sizeof(u32))
        x86_memory(X86_STORE, RAX, base, offset + filled);
}

static bool has_one_value(const Writer *writer, int number)
{
    return !(writer->active & ~writer->uniform_lanes) && writer->uniform & uniform_bits(number, 1);
}

/* Whether all lanes will get the same result, if their carries are the same. GCC computes the high
 * words of its addresses so. */
static bool is_uniform(const Writer *writer, const Instruction *instruction)
{
    for (const Operand *in = instruction->in; in < instruction->in + INPUTS; in++) {
        for (int i = 0; in->letter && in->number >= FIRST_VECTOR && i <= is_wide(in->letter); i++) {
            if (!has_one_value(writer, in->number + i))
                return false;
        }
    }
    return output_words(instruction->opcode) && !(instruction->opcode->traits & KNOWS_LANE) &&
           (!reads_mask(instruction) || instruction->mask_out < SCALARS);
}

/* Puts the lanes' common carry into RCX. If they have none, the interpreter takes over. */
static void write_common_carry(const Writer *writer, const Instruction *instruction)
{
    const u8 *aside = x86_use(AREA_ASIDE);
    write_execute(instruction);
    write_exit(writer);
    x86_use(AREA_MAIN);
    x86_memory(X86_MOVE | X86_WIDE, RCX, WAVE, place_of(instruction->mask_in));
    x86_registers(X86_TEST | X86_WIDE, RCX, RCX);
    u8 *if_clear = x86_jump(IF_EQUAL, NULL);
    x86_memory(X86_COMPARE | X86_WIDE, RCX, WAVE, place_of(EXEC));
    x86_jump(IF_UNEQUAL, aside);
    x86_set(RCX, 1);
    x86_aim(if_clear, x86_here());
}

/* The first lane computes for COUNT of them. */
static void write_uniform(const Writer *writer, const Instruction *instruction, int count)
{
    Call call = {.has_second = wants_mask(instruction)};
    if (reads_mask(instruction))
        write_common_carry(writer, instruction);
    x86_registers(X86_MOVE | X86_WIDE, RAX, write_one(instruction, call));
    for (int i = 0; i < output_words(instruction->opcode); i++) {
        if (i)
            x86_with_constant(X86_SHIFT_RIGHT | X86_WIDE, RAX, 32);
        u8 *if_unchanged = NULL;
        if (has_one_value(writer, instruction->out + i)) {
            x86_memory(X86_COMPARE, RAX, WAVE, place_of(instruction->out + i));
            if_unchanged = x86_jump(IF_EQUAL, NULL);
        }
        write_fill(WAVE, place_of(instruction->out + i), count);
        if (if_unchanged)
            x86_aim(if_unchanged, x86_here());
    }
    if (call.has_second) {
        x86_set(RAX, writer->active);
        x86_registers(X86_MULTIPLY | X86_WIDE, RAX, RDX);
        write_store_register(instruction->mask_out, RAX, 2);
    }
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
            write_load_register(RAX, in->number + i, false);
            write_fill(to, i * (s32)sizeof(Row), count);
        }
    }
}

static void write_all_lanes(const Writer *writer, const Instruction *instruction)
{
    static const Register inputs[INPUTS] = {RSI, RDX, RCX};
    x86_memory(X86_ADDRESS | X86_WIDE, RDI, WAVE, place_of(instruction->out));
    for (int i = 0; i < INPUTS; i++)
        write_rows(writer, inputs[i], instruction, i, LANES);
    x86_memory(X86_MOVE | X86_WIDE, R8, WAVE, place_of(instruction->mask_in));
    x86_set(R9, instruction->opcode->number);
    x86_call((Function *)instruction->opcode->all);
    if (instruction->mask_out < SCALARS)
        write_store_register(instruction->mask_out, RAX, 2);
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
    if (instruction->mask_out < SCALARS) {
        x86_set(RAX, (uintptr_t)&lanes->mask_out);
        x86_memory(X86_MOVE | X86_WIDE, RAX, RAX, 0);
        write_store_register(instruction->mask_out, RAX, 2);
    }
}

bool write_vector(const Writer *writer, const Instruction *instruction)
{
    int count = __builtin_popcountl(writer->active);
    bool has_gaps = writer->active != ones(count);
    if (!writer->active) {
        write_unknown_lanes(instruction);
    } else if (writer->active == 1) {
        write_first_lane(instruction);
    } else if (!has_gaps && is_uniform(writer, instruction)) {
        write_uniform(writer, instruction, count);
        return true;
    } else if (has_gaps || !instruction->is_plain) {
        write_execute(instruction);
    } else if (count == LANES) {
        write_all_lanes(writer, instruction);
    } else {
        write_some_lanes(writer, instruction, count);
    }
    return false;
}
