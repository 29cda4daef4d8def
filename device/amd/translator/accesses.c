/* Loads and stores whose lanes are known. */
#include "device/amd/translator/writer.h"
#include "device/amd/waves/shortcuts.h"
#include "device/amd/waves/window.h"

/* So many lanes take a shortcut each. GCC saves scalar registers through the first few. */
enum { MOST_LANES = 8 };

/* RSI has the shortcut, and RCX the base if there is one. */
static void write_lane(const Instruction *instruction, int lane, const u8 *missed)
{
    const Operand *address = &instruction->in[IN_ADDRESS];
    bool is_store = instruction->opcode->form == FORM_STORE;
    write_load_lane(RDI, address->number, is_wide(address->letter), lane);
    if (instruction->in[IN_BASE].letter)
        x86_registers(X86_ADD | X86_WIDE, RDI, RCX);
    if (instruction->memory.offset)
        x86_with_constant(X86_ADD_CONSTANT | X86_WIDE, RDI, instruction->memory.offset);
    x86_memory(X86_SUBTRACT | X86_WIDE, RDI, RSI, offsetof(Shortcut, start));
    x86_memory(X86_COMPARE | X86_WIDE, RDI, RSI, offsetof(Shortcut, limit));
    x86_jump(IF_NOT_BELOW, missed);
    x86_memory(X86_ADD | X86_WIDE, RDI, RSI, offsetof(Shortcut, bytes));
    for (int i = 0; i < words_accessed(instruction); i++) {
        int number = (is_store ? instruction->in[IN_DATA].number : instruction->out) + i;
        s32 place = place_of(number) + lane * (s32)sizeof(u32);
        s32 offset = i * (s32)sizeof(u32);
        x86_memory(X86_MOVE, RAX, is_store ? WAVE : RDI, is_store ? place : offset);
        x86_memory(X86_STORE, RAX, is_store ? RDI : WAVE, is_store ? offset : place);
    }
}

void write_shortcut(Instruction *instruction, Mask lanes, const u8 *missed)
{
    if (!instruction->memory.shortcut)
        instruction->memory.shortcut = shortcut_new();
    if (instruction->opcode->form == FORM_STORE) {
        write_load_register(RCX, STACK_POINTER, true);
        x86_memory(X86_COMPARE | X86_WIDE, RCX, WAVE, IN_WAVE(stack_end));
        x86_jump(IF_ABOVE, missed);
    }
    if (instruction->in[IN_BASE].letter)
        write_load_operand(RCX, &instruction->in[IN_BASE]);
    x86_set(RSI, (uintptr_t)instruction->memory.shortcut);
    FOR_LANES (lane, lanes)
        write_lane(instruction, (int)lane, missed);
}

/* If a later lane misses, the earlier ones are done again. That must give the same result. */
static bool may_be_repeated(const Instruction *instruction)
{
    int distance = instruction->out - instruction->in[IN_ADDRESS].number;
    return words_accessed(instruction) == 1 &&
           (instruction->opcode->form == FORM_STORE || distance < 0 || distance > 1);
}

void write_access(const Writer *writer, Instruction *instruction)
{
    if (writer->active != 1 &&
        (writer->active > ones(MOST_LANES) || !may_be_repeated(instruction))) {
        write_other(writer, instruction);
        return;
    }
    const u8 *missed = x86_use(AREA_ASIDE);
    write_tested_execute(instruction);
    u8 *back = x86_jump(IF_EQUAL, NULL);
    write_exit(writer);
    x86_use(AREA_MAIN);
    write_shortcut(instruction, writer->active, missed);
    x86_aim(back, x86_here());
}
