/* Walks over every slot that an instruction reads, and then over those that it writes. */
#pragma once

#include "device/nvidia/ptx/program.h"

typedef struct {
    Slot *slot; /* NULL after the last */
    bool is_output;
} OperandUse;

static inline OperandUse operand_use(Instruction *instruction, uint32_t number)
{
    Signature *call = instruction->form->flow == FLOW_CALL ? instruction->call : NULL;
    uint32_t arguments = call ? call->parameters.count : 0;
    if (number < arguments)
        return (OperandUse){&call->parameters.items[number].slot, false};
    int index = MOST_OPERANDS - (int)(number - arguments);
    if (index == MOST_OPERANDS)
        return (OperandUse){&instruction->guard, false};
    int outputs = instruction->form->compute ? 1 : form_outputs(instruction->form);
    if (index >= 0)
        return (OperandUse){&instruction->operands[index], index < outputs};
    return (OperandUse){call && index == -1 ? &call->result.slot : NULL, true};
}

#define FOR_OPERANDS(use, instruction)                                                             \
    for (uint32_t use##_number = 0, use##_more = 1; use##_more; use##_more = 0)                    \
        for (OperandUse use; (use = operand_use(instruction, use##_number++)).slot;)
