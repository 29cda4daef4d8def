#include "device/amd/translator/translate.h"

#include "device/amd/translator/writer.h"

/* No instruction needs more of either area. The longest fills six rows, without AVX2. */
enum { MOST_BYTES = 3072 };

u32 runs_before_translation = 200;

static bool is_refused_by_linux;
static Step (*enter)(Wavefront *wave, const u8 *code);
static const u8 *exit_code, *exit_after_jump;

/* The jumps of a batch, which are aimed once all of its labels have their code. */
static struct {
    u8 *end;
    const Instruction *target;
} jumps[2 * MOST_IN_BATCH];
static size_t jump_count;

static Batch batch;

static void write_entry_and_exit(void)
{
    /* The third register only keeps the stack aligned. */
    static const u8 pushes[] = {0x50 + WAVE, 0x50 + LEFT, 0x50 + RCX};
    static const u8 pops_and_return[] = {0x58 + RCX, 0x58 + LEFT, 0x58 + WAVE, 0xc3};
    const u8 *entry = x86_here();
    memcpy(&enter, &entry, sizeof enter);
    x86_bytes(pushes, sizeof pushes);
    x86_registers(X86_MOVE | X86_WIDE, WAVE, RDI);
    x86_memory(X86_MOVE, LEFT, WAVE, IN_WAVE(left));
    x86_jump_through(RSI);
    exit_after_jump = x86_here();
    x86_set(RAX, STEP_JUMP);
    exit_code = x86_here();
    x86_memory(X86_STORE, LEFT, WAVE, IN_WAVE(left));
    x86_bytes(pops_and_return, sizeof pops_and_return);
}

static bool will_have_code(const Instruction *instruction)
{
    return instruction && (instruction->code || instruction->batch == batch.serial);
}

static void write_jump(Condition condition, const Instruction *target)
{
    jumps[jump_count].end = x86_jump(condition, NULL);
    jumps[jump_count++].target = target;
}

static void write_count(Writer *writer)
{
    if (writer->uncounted)
        x86_with_constant(X86_SUBTRACT_CONSTANT, LEFT, writer->uncounted);
    writer->uncounted = 0;
}

/* Returns the condition on which the branch is taken. */
static Condition write_test(const Writer *writer, const Opcode *opcode)
{
    if (!opcode->tested)
        return ALWAYS;
    if (opcode->tested != SCC || !writer->has_scc)
        x86_memory(X86_MOVE, RAX, WAVE, place_of(opcode->tested));
    if (opcode->tested == SCC)
        x86_registers(X86_TEST, RAX, RAX);
    else
        x86_memory(X86_OR, RAX, WAVE, place_of(opcode->tested + 1));
    return opcode->traits & IF_ZERO ? IF_EQUAL : IF_UNEQUAL;
}

/* The interpreter takes the branch if that ends the turn, or leads to no code. */
static void write_branch(Writer *writer, const Instruction *branch)
{
    const u8 *aside = x86_use(AREA_ASIDE);
    write_execute(branch);
    x86_registers(X86_TEST, RAX, RAX);
    x86_jump(IF_UNEQUAL, exit_code);
    u8 *back = x86_jump(ALWAYS, NULL);
    x86_use(AREA_MAIN);
    write_count(writer);
    if (will_have_code(branch->target)) {
        x86_jump(IF_NOT_GREATER, aside);
        write_jump(write_test(writer, branch->opcode), branch->target);
    } else {
        x86_jump(write_test(writer, branch->opcode), aside);
    }
    x86_aim(back, x86_here());
    writer->has_scc = false;
}

/* Goes to the code for the wave's pc, which it finds as fetch() would. */
static void write_dispatch(const Image *image)
{
    x86_set(RAX, -(image->start + image->code_start));
    x86_memory(X86_ADD | X86_WIDE, RAX, WAVE, IN_WAVE(pc));
    x86_with_constant(X86_ROTATE_RIGHT | X86_WIDE, RAX, 2);
    x86_with_constant(X86_COMPARE_CONSTANT | X86_WIDE, RAX, (s32)(image->code_size / sizeof(u32)));
    x86_jump(IF_NOT_BELOW, exit_after_jump);
    x86_with_constant(X86_SHIFT_LEFT | X86_WIDE, RAX, 3);
    x86_set(RCX, (uintptr_t)image->decoded);
    x86_registers(X86_ADD | X86_WIDE, RAX, RCX);
    const s32 offsets[] = {0, offsetof(Instruction, code)};
    for (size_t i = 0; i < COUNT(offsets); i++) {
        x86_memory(X86_MOVE | X86_WIDE, RAX, RAX, offsets[i]);
        x86_registers(X86_TEST | X86_WIDE, RAX, RAX);
        x86_jump(IF_EQUAL, exit_after_jump);
    }
    x86_jump_through(RAX);
}

static void write_steering(Writer *writer, const Instruction *instruction, Form form)
{
    write_execute(instruction);
    write_count(writer);
    if (form != FORM_CALL && form != FORM_JUMP) {
        x86_jump(ALWAYS, exit_code);
        return;
    }
    x86_jump(IF_NOT_GREATER, exit_code);
    write_dispatch(writer->image);
}

/* For an instruction whose follower is not the next to be written. */
static void write_way_on(Writer *writer, const Instruction *instruction)
{
    write_count(writer);
    if (will_have_code(instruction->following)) {
        write_jump(ALWAYS, instruction->following);
        return;
    }
    x86_set(RAX, (uintptr_t)instruction);
    x86_memory(X86_STORE | X86_WIDE, RAX, WAVE, IN_WAVE(at));
    x86_set(RAX, STEP_ON);
    x86_jump(ALWAYS, exit_code);
}

static void write_member(Writer *writer, Instruction *instruction, const Instruction *next)
{
    Form form = form_of(instruction);
    if (instruction->is_label) {
        write_count(writer);
        *writer = (Writer){writer->image, .exit = writer->exit};
        instruction->code = x86_here();
    }
    writer->uncounted++;
    if (form < FORM_BRANCH)
        write_operation(writer, instruction);
    else if (form == FORM_BRANCH)
        write_branch(writer, instruction);
    else
        write_steering(writer, instruction, form);
    if (form <= FORM_BRANCH && falls_through(instruction) &&
        (!next || instruction->following != next))
        write_way_on(writer, instruction);
}

static void translate(Image *image, Instruction *start)
{
    if (!x86_has_room((size_t)MOST_IN_BATCH * MOST_BYTES) || (is_refused_by_linux = !x86_open()))
        return;
    if (!enter)
        write_entry_and_exit();
    batch_gather(&batch, image, start);
    Writer writer = {image, .exit = exit_code};
    jump_count = 0;
    for (size_t i = 0; i < batch.count; i++)
        write_member(&writer, batch.members[i], i + 1 < batch.count ? batch.members[i + 1] : NULL);
    for (size_t i = 0; i < jump_count; i++)
        x86_aim(jumps[i].end, jumps[i].target->code);
    is_refused_by_linux = !x86_close();
}

bool has_translation(Wavefront *wave)
{
    Instruction *at = wave->at;
    if (is_refused_by_linux || wave->indexed || !(wave->mode & MODE_KEEPS_FLOATS) ||
        wave->wave.launch->shows_operands)
        return false;
    if (!at->code && ++at->runs >= runs_before_translation)
        translate(dispatch_of(wave)->image, at);
    return at->code && !is_refused_by_linux;
}

Step translation_run(Wavefront *wave)
{
    return enter(wave, wave->at->code);
}
