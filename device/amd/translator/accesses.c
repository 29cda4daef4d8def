/* Loads and stores of whole words, by the first lane or by a run of lanes whose addresses are a
 * ramp. Each tries its shortcut, and if that misses, its Execute. */
#include "device/amd/translator/writer.h"
#include "device/amd/waves/shortcuts.h"
#include "device/amd/waves/window.h"

/* GCC saves scalar registers through the first few lanes. So many are moved one by one. */
enum { FEW_LANES = 24, WORD = sizeof(u32) };

typedef struct {
    const Instruction *instruction;
    Shortcut *shortcut;
    bool needs_finish; /* which tells the hook and moves the words */
    bool is_store;
    int data, words; /* the registers that it moves */
    int count;       /* of lanes */
    u8 *misses[4];
    int miss_count;
} Transfer;

static void miss_if(Transfer *transfer, Condition condition)
{
    transfer->misses[transfer->miss_count++] = x86_jump(condition, NULL);
}

static void load_pair(Register to, int number)
{
    value_join(to, read_register(number, false), read_register(number + 1, false));
}

/* Puts the first lane's address into RAX. */
static void write_address(const Instruction *instruction)
{
    const Operand *own = &instruction->in[IN_ADDRESS];
    const Operand *base = &instruction->in[IN_BASE];
    value_join(RAX, read_register(own->number, false),
               is_wide(own->letter) ? read_register(own->number + 1, false) : constant_value(0));
    if (base->letter) {
        load_pair(RCX, base->number);
        x86_registers(X86_ADD | X86_WIDE, RAX, RCX);
    }
    if (instruction->memory.offset)
        x86_with_constant(X86_ADD_CONSTANT | X86_WIDE, RAX, instruction->memory.offset);
}

/* Points RAX at the bytes, and RCX at the shortcut. If the hook is to be told, RDX gets their
 * address. No word of the cache moves here, so that all misses have the same arrears. */
static void write_place(Transfer *transfer)
{
    const Instruction *instruction = transfer->instruction;
    if (transfer->is_store) {
        load_pair(RCX, STACK_POINTER);
        x86_memory(X86_COMPARE | X86_WIDE, RCX, WAVE, IN_WAVE(stack_end));
        miss_if(transfer, IF_ABOVE);
    }
    write_address(instruction);
    if (transfer->shortcut->tells_hook) {
        x86_registers(X86_MOVE | X86_WIDE, RDX, RAX);
        x86_set(RCX, WORD - 1);
        x86_registers(X86_TEST, RCX, RAX);
        miss_if(transfer, IF_UNEQUAL);
    }
    x86_set(RCX, (uintptr_t)transfer->shortcut);
    x86_memory(X86_SUBTRACT | X86_WIDE, RAX, RCX, offsetof(Shortcut, start));
    x86_memory(X86_COMPARE | X86_WIDE, RAX, RCX, offsetof(Shortcut, limit));
    miss_if(transfer, IF_NOT_BELOW);
    x86_memory(X86_ADD | X86_WIDE, RAX, RCX, offsetof(Shortcut, bytes));
    cache.pinned = 0;
}

static void write_store(const Transfer *transfer, int lane)
{
    const int width = transfer->words == 2 ? X86_WIDE : 0;
    const Register host =
        cache_fetch(width ? read_register(transfer->data, true) : read_lane(transfer->data, lane))
            .host;
    if (transfer->shortcut->tells_hook) {
        x86_memory(X86_MOVE | width, RDX, RAX, 0);
        x86_memory(X86_STORE | X86_WIDE, RDX, RCX, offsetof(Shortcut, before));
        x86_registers(X86_MOVE | width, RDX, host);
        x86_memory(X86_STORE | X86_WIDE, RDX, RCX, offsetof(Shortcut, after));
    }
    x86_memory(X86_STORE | width, host, RAX, lane * WORD);
}

static void write_load(const Transfer *transfer, int lane)
{
    const int width = transfer->words == 2 ? X86_WIDE : 0;
    const Value value = {width ? VALUE_WIDE : VALUE_WORD, .host = cache_take()};
    x86_memory(X86_MOVE | width, value.host, RAX, lane * WORD);
    if (transfer->shortcut->tells_hook)
        x86_memory(X86_STORE | X86_WIDE, value.host, RCX, offsetof(Shortcut, before));
    if (width)
        write_register(transfer->data, value, 2);
    else
        cache_write(place_of_lane(transfer->data, lane), value);
}

static Step step_after_hook(Wavefront *wave, UNUSED const Instruction *instruction)
{
    return wave->wave.launch->failure ? STEP_STOP : STEP_ON;
}

/* For the first lane alone. */
static void write_move_and_tell(const Writer *writer, const Transfer *transfer)
{
    x86_memory(X86_STORE | X86_WIDE, RDX, RCX, offsetof(Shortcut, address));
    x86_memory(X86_STORE | X86_WIDE, RAX, RCX, offsetof(Shortcut, place));
    x86_memory(X86_STORE | X86_WIDE, WAVE, RCX, offsetof(Shortcut, operation.wave));
    (transfer->is_store ? write_store : write_load)(transfer, 0);
    cache_prepare_call();
    write_stop_at(transfer->instruction);
    x86_memory(X86_ADDRESS | X86_WIDE, RDI, RCX, offsetof(Shortcut, operation));
    x86_set(RAX, (uintptr_t)&hook);
    x86_call_through(RAX);
    x86_memory(X86_MOVE | X86_WIDE, RAX, WAVE, IN_WAVE(wave.launch));
    x86_memory(X86_MOVE_BYTE, RCX, RAX, offsetof(Launch, shows_operands));
    x86_memory(X86_OR, RCX, RAX, offsetof(Launch, failure));
    write_exit_if(writer, IF_UNEQUAL, step_after_hook, transfer->instruction);
}

/* Gives the wave what the moves will take from it, rather than from the cache. */
static void prepare_rows(const Transfer *transfer)
{
    const bool passes_cache = transfer->needs_finish || transfer->count == LANES;
    for (int row = transfer->data; row < transfer->data + transfer->words; row++) {
        if (transfer->is_store && transfer->count > 1)
            ramp_fill(row);
        if (transfer->is_store && passes_cache)
            cache_store(place_of(row), transfer->count * WORD);
        if (!transfer->is_store && transfer->count < LANES)
            ramp_end(row, 0);
    }
    if (transfer->needs_finish) {
        cache_store(place_of(EXEC), sizeof(Mask));
        cache_prepare_call();
    }
}

static void write_moves(const Writer *writer, const Transfer *transfer)
{
    const Instruction *instruction = transfer->instruction;
    const s32 place = place_of(transfer->data);
    for (int i = 0; !transfer->is_store && i < transfer->words; i++)
        row_drop(transfer->data + i, transfer->count);
    if (transfer->needs_finish) {
        x86_registers(X86_MOVE | X86_WIDE, RCX, RAX);
        write_call((Function *)instruction->opcode->finish, instruction);
        write_step_test(instruction);
        write_exit_if(writer, IF_UNEQUAL, NULL, NULL);
    } else if (transfer->shortcut->tells_hook) {
        write_move_and_tell(writer, transfer);
    } else if (transfer->count < LANES) {
        for (int lane = 0; lane < transfer->count; lane++, cache.pinned = 0)
            (transfer->is_store ? write_store : write_load)(transfer, lane);
    } else if (transfer->is_store) {
        x86_copy(RAX, 0, WAVE, place, ROW_BYTES);
    } else {
        x86_copy(WAVE, place, RAX, 0, ROW_BYTES);
    }
}

/* Afterwards the registers are as the shortcut would have left them. */
static void write_miss(const Writer *writer, const Transfer *transfer, const Arrears *arrears)
{
    const u8 *back = x86_here();
    const u8 *aside = write_aside(arrears);
    for (int i = 0; i < transfer->miss_count; i++)
        x86_aim(transfer->misses[i], aside);
    write_execute(transfer->instruction);
    write_step_test(transfer->instruction);
    u8 *if_stopped = x86_jump(IF_UNEQUAL, NULL);
    cache_reload();
    x86_jump(ALWAYS, back);
    x86_aim(if_stopped, x86_here());
    write_exit(writer);
    x86_use(AREA_MAIN);
}

static bool is_run(const Transfer *transfer, Mask lanes)
{
    const Operand *own = &transfer->instruction->in[IN_ADDRESS];
    return lanes == ones(transfer->count) &&
           (transfer->count <= FEW_LANES || transfer->count == LANES) && transfer->words == 1 &&
           ramp_stride(own->number, transfer->count) == WORD &&
           (!is_wide(own->letter) || ramp_stride(own->number + 1, transfer->count) == 0);
}

/* Lanes that are not known here take the shortcut if they turn out to be the first alone. */
void write_access(const Writer *writer, Instruction *instruction)
{
    const Mask lanes = writer->active ? writer->active : 1;
    const bool is_store = instruction->opcode->form == FORM_STORE;
    Transfer transfer = {instruction, .is_store = is_store,
                         .data = is_store ? instruction->in[IN_DATA].number : instruction->out,
                         .words = (int)(instruction->opcode->size / WORD),
                         .count = __builtin_popcountl(lanes)};
    if (lanes != 1 && !is_run(&transfer, lanes)) {
        write_other(writer, instruction);
        return;
    }
    transfer.shortcut =
        shortcut_prepare(instruction, (u64)transfer.count * instruction->opcode->size);
    /* The hook is told of each word of LLVM's pairs. */
    transfer.needs_finish =
        transfer.shortcut->tells_hook &&
        (transfer.count > 1 || (transfer.words == 2 && !writer->image->is_gccs));
    if (!writer->active) {
        write_fresh_start();
        write_lone_test();
        miss_if(&transfer, IF_UNEQUAL);
    }
    prepare_rows(&transfer);
    const Arrears arrears = arrears_now();
    write_place(&transfer);
    write_moves(writer, &transfer);
    if (!writer->active)
        write_fresh_start();
    write_miss(writer, &transfer, &arrears);
}
