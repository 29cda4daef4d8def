/* Loads and stores of whole words. Each tries its shortcut, and if that misses, its Execute. */
#include "device/amd/translator/writer.h"
#include "device/amd/waves/shortcuts.h"
#include "device/amd/waves/window.h"
#include "device/core/hook.h"

/* So many lanes take the shortcut one by one. GCC saves scalar registers through the first few. */
enum { MOST_LANES = 8 };

static bool is_store(const Instruction *instruction)
{
    return instruction->opcode->form == FORM_STORE;
}

/* Puts the shortcut into RSI, and the base into RCX if there is one. */
static void write_start(Instruction *instruction, const u8 *missed)
{
    instruction->memory.shortcut =
        instruction->memory.shortcut ? instruction->memory.shortcut : shortcut_new(hook != NULL);
    if (is_store(instruction)) {
        write_load_register(RCX, STACK_POINTER, true);
        x86_memory(X86_COMPARE | X86_WIDE, RCX, WAVE, IN_WAVE(stack_end));
        x86_jump(IF_ABOVE, missed);
    }
    if (instruction->in[IN_BASE].letter)
        write_load_operand(RCX, &instruction->in[IN_BASE]);
    x86_set(RSI, (uintptr_t)instruction->memory.shortcut);
}

/* Points RDI at the lane's bytes. If the hook is to be told, RDX gets their address. */
static void write_place(const Instruction *instruction, int lane, const u8 *missed)
{
    const Operand *address = &instruction->in[IN_ADDRESS];
    write_load_lane(RDI, address->number, is_wide(address->letter), lane);
    if (instruction->in[IN_BASE].letter)
        x86_registers(X86_ADD | X86_WIDE, RDI, RCX);
    if (instruction->memory.offset)
        x86_with_constant(X86_ADD_CONSTANT | X86_WIDE, RDI, instruction->memory.offset);
    if (instruction->memory.shortcut->tells_hook) {
        x86_registers(X86_MOVE | X86_WIDE, RDX, RDI);
        x86_set(RAX, sizeof(u32) - 1);
        x86_registers(X86_TEST, RAX, RDI);
        x86_jump(IF_UNEQUAL, missed);
    }
    x86_memory(X86_SUBTRACT | X86_WIDE, RDI, RSI, offsetof(Shortcut, start));
    x86_memory(X86_COMPARE | X86_WIDE, RDI, RSI, offsetof(Shortcut, limit));
    x86_jump(IF_NOT_BELOW, missed);
    x86_memory(X86_ADD | X86_WIDE, RDI, RSI, offsetof(Shortcut, bytes));
}

static void write_moves(const Instruction *instruction, int lane)
{
    bool is_out = is_store(instruction);
    for (int i = 0; i < words_accessed(instruction); i++) {
        int number = (is_out ? instruction->in[IN_DATA].number : instruction->out) + i;
        s32 place = place_of(number) + lane * (s32)sizeof(u32);
        s32 offset = i * (s32)sizeof(u32);
        x86_memory(X86_MOVE, RAX, is_out ? WAVE : RDI, is_out ? place : offset);
        x86_memory(X86_STORE, RAX, is_out ? RDI : WAVE, is_out ? offset : place);
    }
}

/* If a later lane misses, the earlier ones are done again. That must give the same result. */
static bool suits_lanes(const Instruction *instruction, Mask lanes)
{
    const Shortcut *shortcut = instruction->memory.shortcut;
    int distance = instruction->out - instruction->in[IN_ADDRESS].number;
    return lanes <= ones(MOST_LANES) && !(shortcut ? shortcut->tells_hook : hook != NULL) &&
           words_accessed(instruction) == 1 &&
           (is_store(instruction) || distance < 0 || distance > 1);
}

/* Lanes that are not known here take the shortcut if they turn out to be the first alone. */
void write_access(const Writer *writer, Instruction *instruction)
{
    Mask lanes = writer->active ? writer->active : 1;
    if (lanes != 1 && !suits_lanes(instruction, lanes)) {
        write_other(writer, instruction);
        return;
    }
    const u8 *missed = x86_use(AREA_ASIDE);
    write_execute(instruction);
    write_step_test(instruction);
    u8 *back = x86_jump(IF_EQUAL, NULL);
    const u8 *exit = x86_here();
    write_exit(writer);
    x86_use(AREA_MAIN);
    if (!writer->active) {
        write_lone_test();
        x86_jump(IF_UNEQUAL, missed);
    }
    write_start(instruction, missed);
    FOR_LANES (lane, lanes) {
        write_place(instruction, (int)lane, missed);
        if (!instruction->memory.shortcut->tells_hook) {
            write_moves(instruction, (int)lane);
            continue;
        }
        x86_registers(X86_MOVE | X86_WIDE, RCX, RDI);
        write_call((Function *)instruction->opcode->finish, instruction);
        write_step_test(instruction);
        x86_jump(IF_UNEQUAL, exit);
    }
    x86_aim(back, x86_here());
}
