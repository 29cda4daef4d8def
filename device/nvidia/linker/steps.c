#include "device/nvidia/linker/steps.h"

#include "device/base/words.h"

static const Step *decline(const Step *step, UNUSED char *registers, UNUSED Warp *warp)
{
    return step;
}

static const Step *check_guard(const Step *step, char *registers, Warp *warp)
{
    return solo_guard(step, registers) ? step->guarded(step, registers, warp)
                                       : solo_next(step, registers, warp);
}

/* GCC guards each atomic, so that one lane makes it. Any other would give each lane its own result.
 */
bool can_run_solo(const Function *function)
{
    EACH (instruction, function->code) {
        if (instruction->guard == NO_SLOT && starts_with(instruction->form->name, "atom."))
            return false;
    }
    return function->symbol->unit->program->has_soft_stacks && !function->sees_lanes &&
           !function->local_size;
}

/* Returns false for a special register, which the warp has and not the frame. */
static bool place_operand(Function *function, Slot slot, uint32_t *place)
{
    Pool *pool = &function->symbol->unit->program->pool;
    *place = slot;
    if (SLOT_BANK(slot) != BANK_CONSTANT)
        return SLOT_BANK(slot) == BANK_REGISTER || slot == NO_SLOT;
    uint64_t value = 0;
    memcpy(&value, function->constant_lanes + (slot & -BANKS), sizeof value);
    *place = function->frame_size + function->solo_constants.count * sizeof value;
    APPEND(pool, function->solo_constants, value);
    return true;
}

static Step step_for(Function *function, const Instruction *instruction)
{
    const Form *form = instruction->form;
    bool is_second = instruction->compute && instruction->compute != form->compute;
    Step step = {
        is_second ? NULL : form->solo, .offset = instruction->offset, instruction->guard,
        instruction->inverted & 1,     instruction->modifiers.space,  .instruction = instruction};
    for (size_t i = 0; step.run && i < COUNT(step.operands); i++) {
        if (!place_operand(function, instruction->operands[i], &step.operands[i]))
            step.run = NULL;
    }
    step.guarded = step.run = step.run ? step.run : decline;
    if (form->flow == FLOW_BRANCH)
        step.target = &function->steps[instruction->target];
    if (instruction->guard != NO_SLOT)
        step.run = form->guarded_solo ? form->guarded_solo : check_guard;
    return step;
}

void function_make_steps(Function *function)
{
    if (!can_run_solo(function))
        return;
    function->steps = POOL_NEW(&function->symbol->unit->program->pool, Step, function->code.count);
    for (uint32_t i = 0; i < function->code.count; i++)
        function->steps[i] = step_for(function, &function->code.items[i]);
}
