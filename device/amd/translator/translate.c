#include "device/amd/translator/translate.h"

#include "device/amd/translator/writer.h"

/* No instruction needs more of either area. The longest give the wave its arrears three times. */
enum { MOST_BYTES = 8192 };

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
    /* The last only keeps the stack aligned. */
    static const Register saved[] = {WAVE, LEFT, R12, R13, R14, R15, RCX};
    enum { PUSH = 0x5040, POP = 0x5840, RETURN = 0xc3 };
    const u8 *entry = x86_here();
    memcpy(&enter, &entry, sizeof enter);
    for (size_t i = 0; i < COUNT(saved); i++)
        x86_put(PUSH | saved[i] % R8 << 8 | saved[i] / R8, 2);
    x86_registers(X86_MOVE | X86_WIDE, WAVE, RDI);
    x86_memory(X86_MOVE, LEFT, WAVE, IN_WAVE(left));
    x86_jump_through(RSI);
    exit_after_jump = x86_here();
    x86_set(RAX, STEP_JUMP);
    exit_code = x86_here();
    x86_memory(X86_STORE, LEFT, WAVE, IN_WAVE(left));
    for (size_t i = COUNT(saved); i-- > 0;)
        x86_put(POP | saved[i] % R8 << 8 | saved[i] / R8, 2);
    x86_put(RETURN, 1);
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

/* Returns the condition on which the branch is taken. TESTED is in a register. */
static Condition write_test(const Opcode *opcode, Value tested)
{
    if (!opcode->tested)
        return ALWAYS;
    x86_registers(X86_TEST | (opcode->tested == SCC ? 0 : X86_WIDE), tested.host, tested.host);
    return opcode->traits & IF_ZERO ? IF_EQUAL : IF_UNEQUAL;
}

static void drop_dead_scalars(const Instruction *branch)
{
    const Cache all = cache;
    for (const CachedWord *word = all.words; word < all.words + all.count; word++) {
        if (word->is_dirty)
            drop_if_dead(branch, (word->place - place_of(0)) / (int)sizeof(u32), 1);
    }
}

/* The interpreter goes on from a branch that is taken, if that ends the turn or leads to no code.
 */
static void write_branch(Writer *writer, const Instruction *branch)
{
    const Opcode *opcode = branch->opcode;
    Value tested = {0};
    if (opcode->tested)
        tested = cache_fetch(read_register(opcode->tested, opcode->tested != SCC));
    drop_dead_scalars(branch);
    write_arrears();
    const u8 *aside = x86_use(AREA_ASIDE);
    u8 *back = opcode->tested ? x86_jump(write_test(opcode, tested) ^ 1, NULL) : NULL;
    write_stop_at(branch);
    x86_set(RAX, branch_target(branch));
    x86_memory(X86_STORE | X86_WIDE, RAX, WAVE, IN_WAVE(pc));
    x86_jump(ALWAYS, exit_after_jump);
    x86_use(AREA_MAIN);
    write_count(writer);
    if (will_have_code(branch->target)) {
        x86_jump(IF_NOT_GREATER, aside);
        write_jump(write_test(opcode, tested), branch->target);
    } else {
        x86_jump(write_test(opcode, tested), aside);
    }
    if (back)
        x86_aim(back, x86_here());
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
    write_fresh_start();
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
    write_fresh_start();
    write_count(writer);
    if (will_have_code(instruction->following)) {
        write_jump(ALWAYS, instruction->following);
        return;
    }
    write_stop_at(instruction);
    x86_set(RAX, STEP_ON);
    x86_jump(ALWAYS, exit_code);
}

static void write_member(Writer *writer, Instruction *instruction, const Instruction *next)
{
    Form form = form_of(instruction);
    if (instruction->is_label) {
        write_fresh_start();
        write_count(writer);
        *writer = (Writer){writer->image, .exit = writer->exit};
        instruction->code = x86_here();
    }
    writer->uncounted++;
    cache.pinned = 0;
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
