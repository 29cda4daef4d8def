#include "device/amd/translator/flow.h"

#include <stdlib.h>

#include "device/amd/decoder/decode.h"
#include "device/amd/waves/window.h"

/* So many instructions are looked at for a use of one register. */
enum { LOOKAHEAD = 40 };

Form form_of(const Instruction *instruction)
{
    const Opcode *opcode = instruction->opcode;
    if (!opcode)
        return FORM_END;
    for (size_t i = 0; opcode->form < FORM_BRANCH && i < COUNT(instruction->in); i++) {
        if (instruction->in[i].number == VCC_IS_ZERO || instruction->in[i].number == EXEC_IS_ZERO)
            return FORM_OTHER;
    }
    switch (opcode->form) {
    case FORM_VECTOR:
        return opcode->traits & (FLUSHES | SETS_EXEC) || instruction->vector.clamps ||
                       instruction->vector.is_sdwa || instruction->vector.is_dpp
                   ? FORM_OTHER
                   : FORM_VECTOR;
    case FORM_READ_LANE:
    case FORM_WRITE_LANE:
        return instruction->in[1].number == CONSTANT ? opcode->form : FORM_OTHER;
    case FORM_LOAD:
    case FORM_STORE:
        return has_wide_addresses(instruction) ? opcode->form : FORM_OTHER;
    default:
        return opcode->form;
    }
}

bool falls_through(const Instruction *instruction)
{
    Form form = form_of(instruction);
    return form == FORM_BRANCH ? instruction->opcode->tested != 0 : form < FORM_JUMP;
}

static void add(Batch *batch, Instruction *instruction)
{
    if (instruction && !instruction->code && instruction->batch != batch->serial &&
        batch->count < MOST_IN_BATCH) {
        instruction->batch = batch->serial;
        batch->members[batch->count++] = instruction;
    }
}

static int by_address(const void *first, const void *second)
{
    Address a = (*(Instruction *const *)first)->address;
    Address b = (*(Instruction *const *)second)->address;
    return (a > b) - (a < b);
}

void batch_gather(Batch *batch, Image *image, Instruction *start)
{
    batch->serial++;
    batch->count = 0;
    start->is_label = true;
    add(batch, start);
    for (size_t i = 0; i < batch->count; i++) {
        Instruction *each = batch->members[i];
        Form form = form_of(each);
        if (falls_through(each) && (each->following = fetch(image, address_after(each)))) {
            each->following->is_label |= form == FORM_CALL || form == FORM_PAUSE;
            add(batch, each->following);
        }
        if (form == FORM_BRANCH && (each->target = fetch(image, branch_target(each)))) {
            each->target->is_label = true;
            add(batch, each->target);
        }
    }
    qsort(batch->members, batch->count, sizeof(Instruction *), by_address);
    /* A branch may lead into the middle of another instruction, which must then jump past it. */
    for (size_t i = 0; i + 1 < batch->count; i++) {
        Instruction *following = batch->members[i]->following;
        if (following && following != batch->members[i + 1])
            following->is_label = true;
    }
}

static bool is_within(int number, int first, int count)
{
    return number >= first && number < first + count;
}

bool reads_mask(const Instruction *instruction)
{
    const Opcode *opcode = instruction->opcode;
    return opcode->traits & READS_FLAG || strchr(strchr(opcode->operands, '='), 'p');
}

static bool may_read(const Instruction *instruction, int number)
{
    const Opcode *opcode = instruction->opcode;
    for (const Operand *in = instruction->in; in < instruction->in + COUNT(instruction->in); in++) {
        if (in->letter && is_within(number, in->number, 1 + is_wide(in->letter)))
            return true;
    }
    switch (form_of(instruction)) {
    case FORM_SCALAR:
        return (opcode->traits & READS_FLAG && number == SCC) ||
               (opcode->traits & READS_OUT && is_within(number, instruction->out, 2));
    case FORM_VECTOR:
        return is_within(number, instruction->mask_in, 2) && reads_mask(instruction);
    case FORM_STORE:
        return is_within(number, STACK_POINTER, 2);
    case FORM_BRANCH:
        return opcode->tested && is_within(number, opcode->tested, 2);
    case FORM_NOTHING:
    case FORM_READ_LANE:
    case FORM_WRITE_LANE:
    case FORM_LOAD:
        return false;
    default:
        return true;
    }
}

static bool writes(const Instruction *instruction, int number)
{
    const Opcode *opcode = instruction->opcode;
    Form form = form_of(instruction);
    if (form == FORM_VECTOR)
        return is_within(number, instruction->mask_out, 2);
    return (form == FORM_SCALAR || form == FORM_READ_LANE) &&
           (is_within(number, instruction->out, output_words(opcode)) ||
            (opcode->traits & SETS_SCC && number == SCC));
}

bool may_change_exec(const Instruction *instruction)
{
    if (form_of(instruction) != FORM_OTHER)
        return writes(instruction, EXEC) || writes(instruction, EXEC + 1);
    const Opcode *opcode = instruction->opcode;
    if (opcode->encoding > ENCODING_VECTOR)
        return false;
    return opcode->encoding < ENCODING_VECTOR || opcode->traits & SETS_EXEC ||
           is_within(instruction->out, EXEC, 2) || is_within(instruction->mask_out, EXEC - 1, 3);
}

static bool may_be_read_from(const Instruction *next, int number, int *budget);

static bool is_read_later(const Instruction *instruction, int number, int *budget)
{
    return (form_of(instruction) == FORM_BRANCH &&
            may_be_read_from(instruction->target, number, budget)) ||
           (falls_through(instruction) && may_be_read_from(instruction->following, number, budget));
}

static bool may_be_read_from(const Instruction *next, int number, int *budget)
{
    return !next || --*budget <= 0 || may_read(next, number) ||
           (!writes(next, number) && is_read_later(next, number, budget));
}

bool may_be_read_after(const Instruction *instruction, int first, int count)
{
    for (int number = first; number < first + count; number++) {
        int budget = LOOKAHEAD;
        if (is_within(number, EXEC, 2) || is_read_later(instruction, number, &budget))
            return true;
    }
    return false;
}
