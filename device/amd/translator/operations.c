/* Chooses the code for an instruction that does not steer the wave, and keeps track of what is then
 * known of the wave's registers. */
#include "device/amd/translator/writer.h"

/* Returns false unless it is a scalar operation on constants that sets EXEC. */
static bool write_known_exec(Writer *writer, const Instruction *instruction)
{
    const Opcode *opcode = instruction->opcode;
    const Operand *in = instruction->in;
    if (form_of(instruction) != FORM_SCALAR || instruction->out != EXEC ||
        output_words(opcode) != 2 || opcode->traits || in[0].number != CONSTANT ||
        in[1].number != CONSTANT)
        return false;
    Mask active = opcode->value(in[0].value, in[1].value, 0, 0);
    if (!active || active != writer->active) {
        x86_set(RAX, active);
        write_store_register(EXEC, RAX, 2);
    }
    writer->active = active;
    return true;
}

static void write_scalar(Writer *writer, const Instruction *instruction)
{
    const Opcode *opcode = instruction->opcode;
    int words = output_words(opcode);
    bool wants_scc = opcode->traits & SETS_SCC && may_be_read_after(instruction, SCC, 1);
    Call call = {.has_second = wants_scc && words};
    if (opcode->traits & READS_OUT)
        write_load_register(RDX, instruction->out, words == 2);
    if (opcode->traits & READS_FLAG)
        call.pending[RCX] = (Pending){PENDING_MEMORY, place_of(SCC)};
    Register value = write_one(instruction, call);
    write_store_register(instruction->out, value, words);
    if (wants_scc)
        write_store_register(SCC, words ? RDX : value, 1);
    writer->has_scc = !words && value == RAX;
}

static void write_lane_move(const Instruction *instruction, bool is_read)
{
    const Operand *from = &instruction->in[0];
    int lane = (int)(instruction->in[1].value % LANES);
    if (from->number >= FIRST_VECTOR)
        write_load_lane(RAX, from->number, false, is_read ? lane : 0);
    else
        write_load_operand(RAX, from);
    x86_memory(X86_STORE, RAX, WAVE,
               place_of(instruction->out) + (is_read ? 0 : lane * (s32)sizeof(u32)));
}

void write_operation(Writer *writer, Instruction *instruction)
{
    Form form = form_of(instruction);
    bool is_uniform = false;
    writer->has_scc = false;
    if (form == FORM_NOTHING || write_known_exec(writer, instruction))
        return;
    if (form == FORM_SCALAR)
        write_scalar(writer, instruction);
    else if (form == FORM_READ_LANE || form == FORM_WRITE_LANE)
        write_lane_move(instruction, form == FORM_READ_LANE);
    else if (form == FORM_OTHER)
        write_other(writer, instruction);
    else if (form == FORM_VECTOR)
        is_uniform = write_vector(writer, instruction);
    else
        write_access(writer, instruction);
    int words = form == FORM_LOAD ? words_accessed(instruction) : output_words(instruction->opcode);
    u64 written = form == FORM_OTHER ? UINT64_MAX : uniform_bits(instruction->out, words);
    if (is_uniform && writer->uniform_lanes != writer->active) {
        writer->uniform = 0;
        writer->uniform_lanes = writer->active;
    }
    writer->uniform = is_uniform ? writer->uniform | written : writer->uniform & ~written;
    if (may_change_exec(instruction))
        writer->active = 0;
}
