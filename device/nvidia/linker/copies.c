/* Copy propagation. Compilers leave it to ptxas, so a third of a short function is moves: of its
 * parameters, and of each value that passes through one. */
#include "device/nvidia/linker/copies.h"

#include "device/base/words.h"
#include "device/nvidia/linker/operands.h"

/* So many instructions are searched for a write that would spoil a copy. */
enum { LONGEST_COPY = 64 };

typedef struct {
    uint32_t writes, reads;
    uint32_t first, last; /* the instructions that use it first and last */
    bool is_pinned;       /* calls and returns find it by its slot */
    bool is_replaced;
    Slot replacement;
} Register;

typedef struct {
    Function *function;
    Register *registers;
    bool *is_target, *is_dropped;
} Copies;

static Register *register_in(const Copies *copies, Slot slot)
{
    return SLOT_BANK(slot) == BANK_REGISTER ? &copies->registers[SLOT_INDEX(slot)] : NULL;
}

static void pin(const Copies *copies, Slot slot)
{
    if (register_in(copies, slot))
        register_in(copies, slot)->is_pinned = true;
}

static void count_uses(const Copies *copies)
{
    const Function *function = copies->function;
    for (uint32_t i = 0; i < function->code.count; i++) {
        Instruction *instruction = &function->code.items[i];
        FOR_OPERANDS (use, instruction) {
            Register *used = register_in(copies, *use.slot);
            if (!used)
                continue;
            used->first = used->writes + used->reads ? used->first : i;
            used->last = i;
            (*(use.is_output ? &used->writes : &used->reads))++;
        }
        if (instruction->form->flow == FLOW_BRANCH)
            copies->is_target[instruction->target] = true;
    }
    pin(copies, function->local_base);
    pin(copies, function->signature.result.slot);
    EACH (parameter, function->signature.parameters)
        pin(copies, parameter->slot);
}

static bool is_copy(const Instruction *instruction)
{
    const char *name = instruction->form->name;
    const char *letters = instruction->form->operands;
    return instruction->compute && instruction->guard == NO_SLOT &&
           (starts_with(name, "mov.") || starts_with(name, "cvta.")) && letters[0] != 'p' &&
           letters[1] == '=' && letters[2] == letters[0] && !letters[3];
}

static bool writes(Instruction *instruction, Slot slot)
{
    FOR_OPERANDS (use, instruction) {
        if (use.is_output && *use.slot == slot)
            return true;
    }
    return false;
}

/* Whether SLOT still holds at instruction LAST what it held at FIRST, however LAST is reached. */
static bool stays_the_same(const Copies *copies, Slot slot, uint32_t first, uint32_t last)
{
    if (register_in(copies, slot)->writes == 0)
        return true;
    for (uint32_t i = first + 1; i <= last; i++) {
        if (i - first > LONGEST_COPY || copies->is_target[i] ||
            writes(&copies->function->code.items[i], slot))
            return false;
    }
    return true;
}

/* Lets those that read the copy read its source. */
static bool forward(const Copies *copies, uint32_t index)
{
    const Slot *slots = copies->function->code.items[index].operands;
    Register *copy = register_in(copies, slots[0]);
    Register *source = register_in(copies, slots[1]);
    if (!source || source == copy || copy->is_pinned || copy->writes != 1 || copy->first != index ||
        !stays_the_same(copies, slots[1], index, copy->last))
        return false;
    copy->is_replaced = true;
    copy->replacement = slots[1];
    source->reads += copy->reads - 1;
    source->last = copy->last > source->last ? copy->last : source->last;
    return true;
}

/* Lets the instruction before write the copy itself. */
static bool coalesce(const Copies *copies, uint32_t index, Instruction *before)
{
    const Slot *slots = copies->function->code.items[index].operands;
    const Register *source = register_in(copies, slots[1]);
    if (!before || !source || source->is_pinned || source->writes != 1 || source->reads != 1 ||
        before->guard != NO_SLOT || before->operands[0] != slots[1] ||
        !(before->compute || (before->form->solo && starts_with(before->form->name, "ld."))))
        return false;
    before->operands[0] = slots[0];
    return true;
}

static void drop_marked(const Copies *copies, Pool *scratch)
{
    __auto_type code = &copies->function->code;
    uint32_t *places = POOL_NEW(scratch, uint32_t, code->count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < code->count; i++) {
        places[i] = kept;
        if (!copies->is_dropped[i])
            code->items[kept++] = code->items[i];
    }
    code->count = kept;
    EACH (instruction, *code) {
        if (instruction->form->flow == FLOW_BRANCH)
            instruction->target = places[instruction->target];
    }
}

void function_drop_copies(Function *function, Pool *scratch)
{
    uint32_t count = function->code.count;
    Copies copies = {function, POOL_NEW(scratch, Register, function->register_bits.count),
                     POOL_NEW(scratch, bool, count), POOL_NEW(scratch, bool, count)};
    count_uses(&copies);
    Instruction *before = NULL;
    for (uint32_t i = 0; i < count; i++) {
        Instruction *instruction = &function->code.items[i];
        FOR_OPERANDS (use, instruction) {
            const Register *used = register_in(&copies, *use.slot);
            if (used && used->is_replaced)
                *use.slot = used->replacement;
        }
        before = copies.is_target[i] ? NULL : before;
        copies.is_dropped[i] =
            is_copy(instruction) && (forward(&copies, i) || coalesce(&copies, i, before));
        before = copies.is_dropped[i] ? before : instruction;
    }
    drop_marked(&copies, scratch);
}
