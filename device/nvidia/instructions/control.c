/* Branches, calls, and the ends of functions and threads. */
#include "device/core/watch.h"
#include "device/nvidia/instructions/lanes.h"
#include "device/nvidia/linker/linker.h"
#include "device/nvidia/warps/window.h"

static bool branch(Warp *warp, const Instruction *instruction, Mask lanes)
{
    Path *path = path_narrow(warp, lanes, instruction + 1);
    path->next = &path->frame->function->code.items[instruction->target];
    warp->fuel -= path->next <= instruction;
    return false;
}

SOLO(branch_solo)
{
    const Step *target = step->target;
    if (target <= step) {
        device_clock += step - target + 1;
        if (--warp->fuel <= 0) {
            warp->path->next = target->instruction;
            return NULL;
        }
    }
    return target->run(target, registers, warp);
}

SOLO(guarded_branch_solo)
{
    return solo_guard(step, registers) ? branch_solo(step, registers, warp)
                                       : solo_next(step, registers, warp);
}

/* Those of LANES whose first operand is the same as the first lane's. */
static Mask lanes_alike(Warp *warp, const Instruction *instruction, int bits, Mask lanes)
{
    const void *values = operand(warp, instruction, 0);
    u64 value = lane_value(values, bits, FIRST_LANE(lanes));
    Mask found = 0;
    FOR_LANES (lane, lanes)
        found |= (Mask)(lane_value(values, bits, lane) == value) << lane;
    return found;
}

/* The parser puts a branch past the table after this instruction, and then one for each entry.
 * Lanes that take another entry come back here. */
static bool branch_by_table(Warp *warp, const Instruction *instruction, Mask lanes)
{
    u32 index = lane_value(operand(warp, instruction, 0), 32, FIRST_LANE(lanes));
    if (index >= instruction->entries)
        return fault(&warp->wave, FAILURE_CALL, "branch to entry %u of a table of %u", index,
                     instruction->entries);
    path_narrow(warp, lanes, instruction + 1);
    path_narrow(warp, lanes_alike(warp, instruction, 32, lanes), instruction)->next += 2 + index;
    return false;
}

static void copy_array(Warp *warp, Frame *to_frame, const Parameter *to, Frame *from_frame,
                       const Parameter *from, Mask lanes)
{
    FOR_LANES (lane, lanes)
        memcpy(frame_array(warp, to_frame, to, lane), frame_array(warp, from_frame, from, lane),
               to->array_size);
}

static bool enter(Warp *warp, const Instruction *instruction, Function *callee, Mask lanes)
{
    Frame *frame = frame_push(warp, callee, warp->path->frame, lanes);
    if (!frame)
        return false;
    frame->call = instruction;
    for (uint32_t i = 0; i < callee->signature.parameters.count; i++) {
        const Parameter *to = &callee->signature.parameters.items[i];
        const Parameter *from = &instruction->call->parameters.items[i];
        if (to->array_size)
            copy_array(warp, frame, to, frame->caller, from, lanes);
        else if (frame->is_solo)
            memcpy(frame_register(frame, to->slot), slot_lanes(warp, from->slot), sizeof(u64));
        else if (to->bits == 64)
            memcpy(frame_register(frame, to->slot), slot_lanes(warp, from->slot), lanes_size(64));
        else
            memcpy(frame_register(frame, to->slot), slot_lanes(warp, from->slot), lanes_size(32));
    }
    warp->path->frame = frame;
    warp->path->next = callee->code.items;
    warp->fuel--;
    return false;
}

/* The function that the first of LANES calls, or NULL after a fault. */
static Function *find_callee(Warp *warp, const Instruction *instruction, Mask lanes)
{
    if (warp->path->frame->is_solo)
        solo_spread(warp, instruction->operands[0], 64);
    const u64 *targets = operand(warp, instruction, 0);
    Address target = targets[FIRST_LANE(lanes)];
    Function *callee = function_at(target);
    if (!callee || callee->is_kernel) {
        call_fault(&warp->wave, target);
        return NULL;
    }
    if (!signatures_agree(instruction->call, &callee->signature)) {
        fault(&warp->wave, FAILURE_INSTRUCTION, "call of %s with the wrong parameters",
              callee->symbol->name->text);
        return NULL;
    }
    if (SLOT_BANK(instruction->operands[0]) == BANK_CONSTANT)
        instruction->call->callee = callee;
    return callee;
}

static bool call(Warp *warp, const Instruction *instruction, Mask lanes)
{
    Function *callee = instruction->call->callee;
    if (!callee && !(callee = find_callee(warp, instruction, lanes)))
        return false;
    if (warp->path->frame->is_solo && (!callee->steps || lanes != ALL_LANES)) {
        EACH (argument, instruction->call->parameters)
            solo_spread(warp, argument->slot, argument->bits);
    }
    path_narrow(warp, lanes, instruction + 1);
    if (SLOT_BANK(instruction->operands[0]) != BANK_CONSTANT) {
        /* Lanes that call another function come back to this instruction. */
        lanes = lanes_alike(warp, instruction, 64, lanes);
        path_narrow(warp, lanes, instruction);
    }
    if (callee->code.count)
        return enter(warp, instruction, callee, lanes);
    if (!callee->service)
        return refusal(&warp->wave, "the driver's function %.200s", callee->symbol->name->text);
    if (callee->service(warp, instruction, lanes))
        warp->path->next++;
    return false;
}

static bool exit_thread(Warp *warp, const Instruction *instruction, Mask lanes)
{
    path_narrow(warp, lanes, instruction + 1);
    path_end(warp);
    warp_settle_barriers(warp);
    return false;
}

static bool leave(Warp *warp, const Instruction *instruction, Mask lanes)
{
    Frame *frame = warp->path->frame;
    if (!frame->caller)
        return exit_thread(warp, instruction, lanes);
    Path *path = path_narrow(warp, lanes, instruction + 1);
    const Parameter *from = &frame->function->signature.result;
    const Parameter *to = &frame->call->call->result;
    if (to->array_size)
        copy_array(warp, frame->caller, to, frame, from, lanes);
    else if (to->bits && frame->is_solo)
        memcpy(frame_register(frame->caller, to->slot), frame_register(frame, from->slot),
               sizeof(u64));
    else if (to->bits)
        lanes_copy(frame_register(frame->caller, to->slot), frame_register(frame, from->slot),
                   to->bits, lanes);
    path->frame = frame->caller;
    path->next = frame->call + 1;
    frame_leave(warp, frame, lanes);
    return false;
}

static bool trap(Warp *warp, UNUSED const Instruction *instruction, UNUSED Mask lanes)
{
    return fault(&warp->wave, FAILURE_TRAP, "trap");
}

static bool refuse(Warp *warp, const Instruction *instruction, UNUSED Mask lanes)
{
    return refusal(&warp->wave, "%s", instruction->refused);
}

/* It may sleep for no time at all. The warp's turn ends, as it is waiting for another. */
static bool sleep_a_while(Warp *warp, UNUSED const Instruction *instruction, UNUSED Mask lanes)
{
    warp->fuel = 0;
    return true;
}

/* The clock counts instructions, so that it too is the same in every run. */
bool read_clock(Warp *warp, const Instruction *instruction, Mask lanes)
{
    u64 now[LANES];
    bool in_nanoseconds = instruction->form->operands[2] == 'T';
    lanes_fill(now, instruction->output_bits,
               ++device_clock * (in_nanoseconds ? 1000000 / CLOCK_KHZ : 1));
    lanes_copy(operand(warp, instruction, 0), now, instruction->output_bits, lanes);
    watch_event(&warp->wave);
    return true;
}

const Form refusal_form = {.name = "", .operands = "", .act = refuse};

const Form control_forms[] = {
    {"bra", "", .act = branch, .flow = FLOW_BRANCH, branch_solo, guarded_branch_solo},
    {"brx.idx", "w", .act = branch_by_table, .flow = FLOW_TABLE},
    {"nanosleep.u32", "w", .act = sleep_a_while},
    {"call", "", .act = call, .flow = FLOW_CALL},
    {"ret", "", .act = leave, .flow = FLOW_END},
    {"exit", "", .act = exit_thread, .flow = FLOW_END},
    {"trap", "", .act = trap, .flow = FLOW_END},
    {0},
};
