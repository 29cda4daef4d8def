/* Chooses the code for an instruction that does not steer the wave, and writes that of operations
 * on single values. */
#include "device/amd/translator/writer.h"

enum { INPUTS = 3, FLAG = INPUTS };

static Value read_operand(const Operand *operand)
{
    const bool is_pair = is_wide(operand->letter);
    const int sign = is_pair ? 63 : operand->letter == 'e' ? 15 : 31;
    const u32 pinned = cache.pinned;
    Value value = operand->number == CONSTANT
                      ? constant_value(is_pair ? operand->value : (u32)operand->value)
                      : read_register(operand->number, is_pair);
    if (value.kind == VALUE_HIGH || operand->is_absolute || operand->is_negated)
        value = cache_copy(value);
    if (operand->is_absolute)
        x86_with_constant(X86_CLEAR_BIT | X86_WIDE, value.host, sign);
    if (operand->is_negated)
        x86_with_constant(X86_FLIP_BIT | X86_WIDE, value.host, sign);
    if (operand->is_negated && is_pair)
        value.kind = VALUE_WIDE;
    cache.pinned = pinned | register_bit(value);
    return value;
}

/* The first lane's bit. */
static Value read_bit(int mask)
{
    Value value = read_register(mask, false);
    if (value.kind == VALUE_CONSTANT)
        return constant_value(value.number & 1);
    if (value.is_bit)
        return value;
    value = cache_copy(value);
    x86_with_constant(X86_AND_CONSTANT, value.host, 1);
    return (Value){VALUE_WORD, .host = value.host};
}

Call read_call(const Instruction *instruction, bool has_flag)
{
    const Opcode *opcode = instruction->opcode;
    const bool is_scalar = opcode->form == FORM_SCALAR;
    Call call = {has_flag ? (Function *)opcode->one : (Function *)opcode->value,
                 .has_flag = has_flag};
    for (int i = 0; i < INPUTS; i++) {
        if (instruction->in[i].letter)
            call.arguments[i] = read_operand(&instruction->in[i]);
    }
    if (opcode->traits & READS_OUT)
        call.arguments[2] = read_operand(&(Operand){
            .number = instruction->out, .letter = output_words(opcode) == 2 ? 'd' : 'w'});
    if (!is_scalar && !output_words(opcode))
        call.arguments[2] = constant_value(opcode->number);
    if (is_scalar && opcode->traits & READS_FLAG)
        call.arguments[FLAG] = read_operand(&(Operand){.number = SCC, .letter = 'w'});
    if (!is_scalar && reads_mask(instruction))
        call.arguments[FLAG] = read_bit(instruction->mask_in);
    return call;
}

void commit_call(const Instruction *instruction)
{
    const Opcode *opcode = instruction->opcode;
    const bool is_scalar = opcode->form == FORM_SCALAR;
    for (const Operand *in = instruction->in; in < instruction->in + INPUTS; in++) {
        if (in->letter)
            drop_if_dead(instruction, in->number, 1 + is_wide(in->letter));
    }
    /* EXEC is often given the value that it has. */
    for (int i = 0; instruction->out != EXEC && i < output_words(opcode); i++)
        cache_drop(place_of(instruction->out + i), sizeof(u32));
    if (is_scalar && opcode->traits & SETS_SCC)
        cache_drop(place_of(SCC), sizeof(u32));
    else if (is_scalar && opcode->traits & READS_FLAG)
        drop_if_dead(instruction, SCC, 1);
    if (!is_scalar && instruction->mask_out < SCALARS)
        cache_drop(place_of(instruction->mask_out), sizeof(Mask));
}

static Value as_word(Value value, bool is_bit)
{
    value.kind = value.kind == VALUE_WIDE ? VALUE_WORD : value.kind;
    value.is_bit |= is_bit;
    return value;
}

Results write_one(const Instruction *instruction, const Call *call)
{
    const Opcode *opcode = instruction->opcode;
    const Value *in = call->arguments;
    bool is_constant = true;
    for (int i = 0; i < ARGUMENTS; i++)
        is_constant &= in[i].kind <= VALUE_CONSTANT;
    if (is_constant) {
        Outcome outcome = opcode->one(in[0].number, in[1].number, in[2].number, in[FLAG].number);
        return (Results){constant_value(outcome.value), constant_value(outcome.flag)};
    }
    Results results = write_inline(call);
    int words = output_words(opcode);
    return (Results){words == 2 ? results.value : as_word(results.value, !words),
                     as_word(results.flag, true)};
}

static void write_scalar(const Instruction *instruction)
{
    const Opcode *opcode = instruction->opcode;
    int words = output_words(opcode);
    bool wants_scc = opcode->traits & SETS_SCC && may_be_read_after(instruction, SCC, 1);
    if (!words && !wants_scc)
        return;
    Call call = read_call(instruction, wants_scc && words);
    commit_call(instruction);
    Results results = write_one(instruction, &call);
    write_register(instruction->out, results.value, words);
    if (wants_scc)
        write_register(SCC, words ? results.flag : results.value, 1);
}

static void write_lane_move(const Instruction *instruction, bool is_read)
{
    const Operand *from = &instruction->in[0];
    int lane = (int)(instruction->in[1].value % LANES);
    if (!is_read)
        ramp_end(instruction->out, 0);
    Value value = from->number == CONSTANT
                      ? constant_value(from->value)
                      : read_lane(from->number, is_read && from->number >= FIRST_VECTOR ? lane : 0);
    cache_write(place_of_lane(instruction->out, is_read ? 0 : lane), value);
    drop_if_dead(instruction, from->number, 1);
}

/* Or 0 if they are not known. */
static Mask known_lanes(void)
{
    const Value low = read_register(EXEC, false);
    const Value high = read_register(EXEC + 1, false);
    return low.kind == VALUE_CONSTANT && high.kind == VALUE_CONSTANT
               ? high.number << 32 | low.number
               : 0;
}

void write_operation(Writer *writer, Instruction *instruction)
{
    Form form = form_of(instruction);
    if (form == FORM_SCALAR)
        write_scalar(instruction);
    else if (form == FORM_READ_LANE || form == FORM_WRITE_LANE)
        write_lane_move(instruction, form == FORM_READ_LANE);
    else if (form == FORM_OTHER)
        write_other(writer, instruction);
    else if (form == FORM_VECTOR)
        write_vector(writer, instruction);
    else if (form != FORM_NOTHING)
        write_access(writer, instruction);
    if (may_change_exec(instruction))
        writer->active = known_lanes();
}
