#include "device/amd/instructions/opcodes.h"
#include "device/amd/translator/writer.h"
#include "device/amd/waves/shortcuts.h"
#include "device/amd/waves/window.h"

static const Register arguments[] = {RDI, RSI, RDX, RCX, R8, R9};

/* The halves are loaded apart, since the host is slow to join two recent stores. It uses RAX. */
static void load_register(Register to, int number, bool is_pair)
{
    x86_memory(X86_MOVE, to, WAVE, place_of(number));
    if (is_pair) {
        x86_memory(X86_MOVE, RAX, WAVE, place_of(number + 1));
        x86_with_constant(X86_SHIFT_LEFT | X86_WIDE, RAX, 32);
        x86_registers(X86_OR | X86_WIDE, to, RAX);
    }
}

static void store_register(int number, Register from, int words)
{
    if (words == 2 && number < FIRST_VECTOR) {
        x86_memory(X86_STORE | X86_WIDE, from, WAVE, place_of(number));
        return;
    }
    for (int i = 0; i < words; i++) {
        if (i)
            x86_with_constant(X86_SHIFT_RIGHT | X86_WIDE, from, 32);
        x86_memory(X86_STORE, from, WAVE, place_of(number + i));
    }
}

static void load_operand(Register to, const Operand *operand)
{
    bool is_pair = is_wide(operand->letter);
    int sign = is_pair ? 63 : operand->letter == 'e' ? 15 : 31;
    if (operand->number == CONSTANT)
        x86_set(to, is_pair ? operand->value : (u32)operand->value);
    else
        load_register(to, operand->number, is_pair);
    if (operand->is_absolute)
        x86_with_constant(X86_CLEAR_BIT | X86_WIDE, to, sign);
    if (operand->is_negated)
        x86_with_constant(X86_FLIP_BIT | X86_WIDE, to, sign);
}

/* The arguments that are no operands are in place. */
static void call_one(const Instruction *instruction, bool wants_flag)
{
    const Opcode *opcode = instruction->opcode;
    for (size_t i = 0; i < COUNT(instruction->in); i++) {
        if (instruction->in[i].letter)
            load_operand(arguments[i], &instruction->in[i]);
    }
    x86_inline(wants_flag ? (Function *)opcode->one : (Function *)opcode->value);
}

static void compute_one(const Instruction *instruction, bool wants_flag)
{
    call_one(instruction, wants_flag);
    store_register(instruction->out, RAX, output_words(instruction->opcode));
}

/* Returns false unless it is a scalar operation on constants that sets EXEC. */
static bool write_known_exec(Writer *writer, const Instruction *instruction)
{
    const Opcode *opcode = instruction->opcode;
    const Operand *in = instruction->in;
    if (form_of(instruction) != FORM_SCALAR || instruction->out != EXEC ||
        output_words(opcode) != 2 || opcode->traits || in[0].number != CONSTANT ||
        in[1].number != CONSTANT)
        return false;
    Mask active = opcode->value(in[0].value, in[1].value, 0, 0);
    if (!active || active != writer->active) {
        x86_set(RAX, active);
        store_register(EXEC, RAX, 2);
    }
    writer->active = active;
    return true;
}

static void write_scalar(const Instruction *instruction)
{
    const Opcode *opcode = instruction->opcode;
    bool wants_flag = opcode->traits & SETS_SCC && may_be_read_after(instruction, SCC, 1);
    if (opcode->traits & READS_OUT)
        load_register(arguments[2], instruction->out, output_words(opcode) == 2);
    if (opcode->traits & READS_FLAG)
        load_register(arguments[3], SCC, false);
    compute_one(instruction, wants_flag);
    if (wants_flag)
        store_register(SCC, RDX, 1);
}

static bool wants_mask(const Instruction *instruction)
{
    return instruction->mask_out < SCALARS &&
           may_be_read_after(instruction, instruction->mask_out, 2);
}

static void write_first_lane(const Instruction *instruction)
{
    bool wants_flag = wants_mask(instruction);
    if (!output_words(instruction->opcode))
        x86_set(arguments[2], instruction->opcode->number);
    if (reads_mask(instruction)) {
        load_register(arguments[3], instruction->mask_in, false);
        x86_with_constant(X86_AND_CONSTANT, arguments[3], 1);
    }
    compute_one(instruction, wants_flag);
    if (wants_flag)
        store_register(instruction->mask_out, RDX, 2);
}

static void write_exit(const Writer *writer)
{
    x86_with_constant(X86_SUBTRACT_CONSTANT, LEFT, writer->uncounted);
    x86_jump(ALWAYS, writer->exit);
}

/* Gives all lanes of the row at BASE + OFFSET the low word of RAX, which is kept. */
static void write_fill(Register base, s32 offset)
{
    if (uses_avx2) {
        x86_fill(base, offset, ROW_BYTES);
        return;
    }
    for (s32 at = 0; at < ROW_BYTES; at += sizeof(u32))
        x86_memory(X86_STORE, RAX, base, offset + at);
}

static u64 uniform_bits(int number, int count)
{
    return number >= FIRST_VECTOR && number < FIRST_VECTOR + 64
               ? ones(count) << (number - FIRST_VECTOR)
               : 0;
}

/* Whether all lanes will get the same result, if their carries are the same. GCC computes the high
 * words of its addresses so. */
static bool is_uniform(const Writer *writer, const Instruction *instruction)
{
    for (const Operand *in = instruction->in; in < instruction->in + COUNT(instruction->in); in++) {
        for (int i = 0; in->letter && in->number >= FIRST_VECTOR && i <= is_wide(in->letter); i++) {
            if (!(writer->uniform & uniform_bits(in->number + i, 1)))
                return false;
        }
    }
    return writer->active == UINT64_MAX && output_words(instruction->opcode) &&
           !(instruction->opcode->traits & KNOWS_LANE) &&
           (!reads_mask(instruction) || instruction->mask_out < SCALARS);
}

/* The first lane computes for all. If their carries differ, the interpreter takes over. */
static void write_uniform(const Writer *writer, const Instruction *instruction)
{
    bool wants_flag = wants_mask(instruction);
    if (reads_mask(instruction)) {
        const u8 *aside = x86_use(AREA_ASIDE);
        write_execute(instruction);
        write_exit(writer);
        x86_use(AREA_MAIN);
        x86_memory(X86_MOVE | X86_WIDE, arguments[3], WAVE, place_of(instruction->mask_in));
        x86_memory(X86_ADDRESS | X86_WIDE, RAX, arguments[3], 1);
        x86_with_constant(X86_COMPARE_CONSTANT | X86_WIDE, RAX, 1);
        x86_jump(IF_ABOVE, aside);
        x86_with_constant(X86_AND_CONSTANT, arguments[3], 1);
    }
    call_one(instruction, wants_flag);
    for (int i = 0; i < output_words(instruction->opcode); i++) {
        if (i)
            x86_with_constant(X86_SHIFT_RIGHT | X86_WIDE, RAX, 32);
        write_fill(WAVE, place_of(instruction->out + i));
    }
    if (wants_flag) {
        x86_set(RAX, 0);
        x86_registers(X86_SUBTRACT | X86_WIDE, RAX, RDX);
        store_register(instruction->mask_out, RAX, 2);
    }
}

/* Rows that have an operand in all lanes, if it is no vector. A register's are filled as it runs.
 */
static Row *spread(Writer *writer, const Operand *operand, int index)
{
    static _Alignas(HOST_ALIGNMENT) Row spares[3][2];
    int count = 1 + is_wide(operand->letter);
    if (operand->number >= FIRST_VECTOR)
        return NULL;
    Row *rows = operand->number == CONSTANT
                    ? pool_take_aligned(&writer->image->pool, count * sizeof(Row))
                    : spares[index];
    for (int i = 0; i < count; i++) {
        if (operand->number == CONSTANT) {
            fill_lanes(&rows[i], (u32)(operand->value >> 32 * i));
        } else {
            x86_set(RDI, (uintptr_t)&rows[i]);
            load_register(RAX, operand->number + i, false);
            write_fill(RDI, 0);
        }
    }
    return rows;
}

static void write_all_lanes(Writer *writer, const Instruction *instruction)
{
    Row *rows[COUNT(instruction->in)];
    for (int i = 0; i < (int)COUNT(rows); i++)
        rows[i] = spread(writer, &instruction->in[i], i);
    x86_memory(X86_ADDRESS | X86_WIDE, arguments[0], WAVE, place_of(instruction->out));
    for (size_t i = 0; i < COUNT(rows); i++) {
        if (rows[i])
            x86_set(arguments[1 + i], (uintptr_t)rows[i]);
        else
            x86_memory(X86_ADDRESS | X86_WIDE, arguments[1 + i], WAVE,
                       place_of(instruction->in[i].number));
    }
    if (reads_mask(instruction))
        load_register(arguments[4], instruction->mask_in, true);
    x86_set(arguments[5], instruction->opcode->number);
    x86_call((Function *)instruction->opcode->all);
    if (instruction->mask_out < SCALARS)
        store_register(instruction->mask_out, RAX, 2);
}

static void write_lane_move(const Instruction *instruction, bool is_read)
{
    const Operand *from = &instruction->in[0];
    s32 lane = (s32)(instruction->in[1].value % LANES * sizeof(u32));
    if (is_read && from->number >= FIRST_VECTOR)
        x86_memory(X86_MOVE, RAX, WAVE, place_of(from->number) + lane);
    else
        load_operand(RAX, from);
    x86_memory(X86_STORE, RAX, WAVE, place_of(instruction->out) + (is_read ? 0 : lane));
}

void write_execute(const Instruction *instruction)
{
    x86_registers(X86_MOVE | X86_WIDE, arguments[0], WAVE);
    x86_set(arguments[1], (uintptr_t)instruction);
    x86_memory(X86_STORE | X86_WIDE, arguments[1], WAVE, IN_WAVE(at));
    x86_call((Function *)instruction->execute);
}

/* Its test is unequal if the instruction has failed, or if it is an access that has made the hook
 * ask to be told of arithmetic. */
static void write_tested_execute(const Instruction *instruction)
{
    Encoding encoding = instruction->opcode->encoding;
    write_execute(instruction);
    if (encoding == ENCODING_SMEM || encoding >= ENCODING_DS) {
        x86_memory(X86_MOVE | X86_WIDE, RCX, WAVE, IN_WAVE(wave.launch));
        x86_memory(X86_MOVE_BYTE, RCX, RCX, offsetof(Launch, shows_operands));
        x86_registers(X86_OR, RCX, RAX);
    } else {
        x86_registers(X86_TEST, RAX, RAX);
    }
}

static void write_other(const Writer *writer, const Instruction *instruction)
{
    if (form_of(instruction) == FORM_VECTOR) {
        write_execute(instruction);
        return;
    }
    write_tested_execute(instruction);
    const u8 *aside = x86_use(AREA_ASIDE);
    write_exit(writer);
    x86_use(AREA_MAIN);
    x86_jump(IF_UNEQUAL, aside);
}

/* An access by the first lane, which jumps to MISSED if its shortcut does not serve. */
static void write_shortcut(Instruction *instruction, const u8 *missed)
{
    bool is_store = instruction->opcode->form == FORM_STORE;
    if (!instruction->memory.shortcut)
        instruction->memory.shortcut = shortcut_new();
    load_operand(RDI, &instruction->in[IN_ADDRESS]);
    if (instruction->in[IN_BASE].letter) {
        load_operand(RSI, &instruction->in[IN_BASE]);
        x86_registers(X86_ADD | X86_WIDE, RDI, RSI);
    }
    if (instruction->memory.offset)
        x86_with_constant(X86_ADD_CONSTANT | X86_WIDE, RDI, instruction->memory.offset);
    x86_set(RSI, (uintptr_t)instruction->memory.shortcut);
    x86_memory(X86_SUBTRACT | X86_WIDE, RDI, RSI, offsetof(Shortcut, start));
    x86_memory(X86_COMPARE | X86_WIDE, RDI, RSI, offsetof(Shortcut, limit));
    x86_jump(IF_NOT_BELOW, missed);
    if (is_store) {
        load_register(RCX, STACK_POINTER, true);
        x86_memory(X86_COMPARE | X86_WIDE, RCX, WAVE, IN_WAVE(stack_end));
        x86_jump(IF_ABOVE, missed);
    }
    x86_memory(X86_ADD | X86_WIDE, RDI, RSI, offsetof(Shortcut, bytes));
    for (int i = 0; i < (int)(instruction->opcode->size / sizeof(u32)); i++) {
        if (is_store)
            load_register(RAX, instruction->in[IN_DATA].number + i, false);
        x86_memory(is_store ? X86_STORE : X86_MOVE, RAX, RDI, i * (s32)sizeof(u32));
        if (!is_store)
            store_register(instruction->out + i, RAX, 1);
    }
}

static void write_lone_access(const Writer *writer, Instruction *instruction)
{
    const u8 *missed = x86_use(AREA_ASIDE);
    write_tested_execute(instruction);
    u8 *back = x86_jump(IF_EQUAL, NULL);
    write_exit(writer);
    x86_use(AREA_MAIN);
    write_shortcut(instruction, missed);
    x86_aim(back, x86_here());
}

/* LLVM's code mostly has many lanes active, but its serial parts have only the first. */
static void write_for_unknown_lanes(const Writer *writer, Instruction *instruction)
{
    x86_memory(X86_MOVE | X86_WIDE, RAX, WAVE, place_of(EXEC));
    x86_with_constant(X86_COMPARE_CONSTANT | X86_WIDE, RAX, 1);
    u8 *if_alone = x86_jump(IF_EQUAL, NULL);
    write_other(writer, instruction);
    const u8 *done = x86_here();
    x86_aim(if_alone, x86_use(AREA_ASIDE));
    if (form_of(instruction) == FORM_VECTOR)
        write_first_lane(instruction);
    else
        write_shortcut(instruction, if_alone);
    x86_jump(ALWAYS, done);
    x86_use(AREA_MAIN);
}

static void write_for_lanes(Writer *writer, Instruction *instruction, bool is_access)
{
    if (!writer->active)
        write_for_unknown_lanes(writer, instruction);
    else if (writer->active == 1 && is_access)
        write_lone_access(writer, instruction);
    else if (writer->active == 1)
        write_first_lane(instruction);
    else if (writer->active == UINT64_MAX && !is_access && instruction->is_plain)
        write_all_lanes(writer, instruction);
    else
        write_other(writer, instruction);
}

void write_operation(Writer *writer, Instruction *instruction)
{
    Form form = form_of(instruction);
    if (form == FORM_NOTHING || write_known_exec(writer, instruction))
        return;
    bool gives_uniform = form == FORM_VECTOR && is_uniform(writer, instruction);
    if (gives_uniform)
        write_uniform(writer, instruction);
    else if (form == FORM_SCALAR)
        write_scalar(instruction);
    else if (form == FORM_READ_LANE || form == FORM_WRITE_LANE)
        write_lane_move(instruction, form == FORM_READ_LANE);
    else if (form == FORM_OTHER)
        write_other(writer, instruction);
    else
        write_for_lanes(writer, instruction, form != FORM_VECTOR);
    if (may_change_exec(instruction))
        writer->active = 0;
    int words = form == FORM_LOAD ? (int)(instruction->opcode->size / sizeof(u32))
                                  : output_words(instruction->opcode);
    u64 written = form == FORM_OTHER ? UINT64_MAX : uniform_bits(instruction->out, words);
    writer->uniform = gives_uniform ? writer->uniform | written : writer->uniform & ~written;
}
