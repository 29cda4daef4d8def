#include "device/amd/translator/writer.h"

Value read_register(int number, bool is_pair)
{
    return is_pair ? cache_read_pair(place_of(number), place_of(number + 1))
                   : cache_read(place_of(number));
}

Value read_lane(int number, int lane)
{
    if (lane)
        ramp_fill(number);
    return cache_read(place_of_lane(number, lane));
}

void write_register(int number, Value value, int words)
{
    if (words == 2)
        cache_write_pair(place_of(number), place_of(number + 1), value);
    else if (words)
        cache_write(place_of(number), value);
}

void write_arrears(void)
{
    ramps_fill();
    cache_store(0, sizeof(Wavefront));
}

void write_fresh_start(void)
{
    write_arrears();
    cache.count = 0;
    ramps = (Ramps){0};
}

void drop_if_dead(const Instruction *instruction, int first, int count)
{
    for (int number = first; number < first + count && number < SCALARS; number++) {
        if (!may_be_read_after(instruction, number, 1))
            cache_drop(place_of(number), sizeof(u32));
    }
}

void write_stop_at(const Instruction *instruction)
{
    x86_set(RSI, (uintptr_t)instruction);
    x86_memory(X86_STORE | X86_WIDE, RSI, WAVE, IN_WAVE(at));
}

void write_call(Function *function, const Instruction *instruction)
{
    x86_registers(X86_MOVE | X86_WIDE, RDI, WAVE);
    write_stop_at(instruction);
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

const u8 *write_aside(const Arrears *arrears)
{
    const Arrears present = arrears_now();
    const u8 *aside = x86_use(AREA_ASIDE);
    cache = arrears->cache;
    ramps = arrears->ramps;
    write_arrears();
    cache = present.cache;
    ramps = present.ramps;
    return aside;
}

void write_exit_if(const Writer *writer, Condition condition, Execute *function,
                   const Instruction *instruction)
{
    const Arrears present = arrears_now();
    const u8 *aside = x86_use(AREA_ASIDE);
    /* The arrears leave RCX alone, so it keeps the Step. */
    x86_registers(X86_MOVE, RCX, RAX);
    write_aside(&present);
    x86_registers(X86_MOVE, RAX, RCX);
    if (function)
        write_call((Function *)function, instruction);
    write_exit(writer);
    x86_use(AREA_MAIN);
    x86_jump(condition, aside);
}

void write_lone_test(void)
{
    x86_memory(X86_MOVE | X86_WIDE, RAX, WAVE, place_of(EXEC));
    x86_with_constant(X86_COMPARE_CONSTANT | X86_WIDE, RAX, 1);
}

void write_other(const Writer *writer, const Instruction *instruction)
{
    write_fresh_start();
    write_execute(instruction);
    write_step_test(instruction);
    write_exit_if(writer, IF_UNEQUAL, NULL, NULL);
}
