#include "device/amd/translator/writer.h"

/* The halves are loaded apart, since the host is slow to join two recent stores. */
void write_load_lane(Register to, int number, bool is_pair, int lane)
{
    s32 offset = lane * (s32)sizeof(u32);
    x86_memory(X86_MOVE, to, WAVE, place_of(number) + offset);
    if (is_pair) {
        x86_memory(X86_MOVE, RAX, WAVE, place_of(number + 1) + offset);
        x86_with_constant(X86_SHIFT_LEFT | X86_WIDE, RAX, 32);
        x86_registers(X86_OR | X86_WIDE, to, RAX);
    }
}

void write_load_register(Register to, int number, bool is_pair)
{
    write_load_lane(to, number, is_pair, 0);
}

void write_load_operand(Register to, const Operand *operand)
{
    bool is_pair = is_wide(operand->letter);
    int sign = is_pair ? 63 : operand->letter == 'e' ? 15 : 31;
    if (operand->number == CONSTANT)
        x86_set(to, is_pair ? operand->value : (u32)operand->value);
    else
        write_load_register(to, operand->number, is_pair);
    if (operand->is_absolute)
        x86_with_constant(X86_CLEAR_BIT | X86_WIDE, to, sign);
    if (operand->is_negated)
        x86_with_constant(X86_FLIP_BIT | X86_WIDE, to, sign);
}

void write_store_register(int number, Register from, int words)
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

void write_call(Function *function, const Instruction *instruction)
{
    x86_registers(X86_MOVE | X86_WIDE, RDI, WAVE);
    x86_set(RSI, (uintptr_t)instruction);
    x86_memory(X86_STORE | X86_WIDE, RSI, WAVE, IN_WAVE(at));
    x86_call(function);
}

void write_execute(const Instruction *instruction)
{
    write_call((Function *)instruction->execute, instruction);
}

/* It may have failed, or be an access that has made the hook ask to be told of arithmetic. */
void write_step_test(const Instruction *instruction)
{
    Encoding encoding = instruction->opcode->encoding;
    if (encoding == ENCODING_SMEM || encoding >= ENCODING_DS) {
        x86_memory(X86_MOVE | X86_WIDE, RCX, WAVE, IN_WAVE(wave.launch));
        x86_memory(X86_MOVE_BYTE, RCX, RCX, offsetof(Launch, shows_operands));
        x86_registers(X86_OR, RCX, RAX);
    } else {
        x86_registers(X86_TEST, RAX, RAX);
    }
}

void write_exit(const Writer *writer)
{
    x86_with_constant(X86_SUBTRACT_CONSTANT, LEFT, writer->uncounted);
    x86_jump(ALWAYS, writer->exit);
}

void write_lone_test(void)
{
    x86_memory(X86_MOVE | X86_WIDE, RAX, WAVE, place_of(EXEC));
    x86_with_constant(X86_COMPARE_CONSTANT | X86_WIDE, RAX, 1);
}

void write_other(const Writer *writer, const Instruction *instruction)
{
    write_execute(instruction);
    write_step_test(instruction);
    const u8 *aside = x86_use(AREA_ASIDE);
    write_exit(writer);
    x86_use(AREA_MAIN);
    x86_jump(IF_UNEQUAL, aside);
}

Register write_one(const Instruction *instruction, Call call)
{
    static const Register arguments[] = {RDI, RSI, RDX};
    const Opcode *opcode = instruction->opcode;
    for (size_t i = 0; i < COUNT(arguments); i++) {
        const Operand *in = &instruction->in[i];
        if (is_wide(in->letter) || (in->letter && (in->is_absolute || in->is_negated)))
            write_load_operand(arguments[i], in);
        else if (in->letter && in->number == CONSTANT)
            call.pending[arguments[i]] = (Pending){PENDING_CONSTANT, (s32)in->value};
        else if (in->letter)
            call.pending[arguments[i]] = (Pending){PENDING_MEMORY, place_of(in->number)};
    }
    call.function = call.has_second ? (Function *)opcode->one : (Function *)opcode->value;
    call.is_wide = output_words(opcode) == 2;
    return x86_inline(call);
}
