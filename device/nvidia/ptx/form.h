/* One form of an instruction: its name, its operands and what it does. */
#pragma once

#include <string.h>

#include "device/nvidia/ptx/registers.h"
#include "device/nvidia/ptx/solo.h"

/* Does what a Compute cannot, for the LANES that are active, of which there is at least one.
 * Returns true if the path goes on with the next instruction, and false if it has been moved,
 * stopped or failed. */
typedef bool Act(Warp *warp, const Instruction *instruction, Mask lanes);

typedef enum { FLOW_ON, FLOW_BRANCH, FLOW_TABLE, FLOW_CALL, FLOW_WAIT, FLOW_END } Flow;

/* OPERANDS has a letter for each, and "=" after the outputs:
 *   p        a predicate
 *   h w d    16, 32 or 64 bits
 *   f g      a float or a double
 *   n s      up to 32 bits, unsigned or signed, in a register of any width
 *   m        an address
 *   c C T    %clock, %clock64 or %globaltimer */
typedef struct {
    const char *name;
    const char *operands;
    Compute *compute;
    Compute *second; /* computes the second output */
    Act *act;        /* runs in place of compute, which it may call */
    Flow flow;
    Solo *solo;         /* NULL if it has no step of its own */
    Solo *guarded_solo; /* the same, if one that also tests its guard is worth having */
} Form;

/* In the order of the host's own field for it. */
typedef enum { TO_NEAREST, DOWNWARD, UPWARD, TOWARD_ZERO } Rounding;

/* What an instruction's name says, beyond its form. */
typedef struct {
    uint16_t space : 3;    /* Space, of its address */
    uint16_t order : 3;    /* Order */
    uint16_t scope : 2;    /* Scope */
    uint16_t rounding : 2; /* Rounding */
    uint16_t flushes : 1;  /* .ftz */
    uint16_t saturates : 1;
    uint16_t is_parameter : 1;  /* .param, which is in the local space unless it is in a register */
    uint16_t is_arithmetic : 1; /* or a comparison: it needs the whole of each operand */
} Modifiers;

static inline int form_outputs(const Form *form)
{
    const char *mark = strchr(form->operands, '=');
    return mark ? (int)(mark - form->operands) : 0;
}

static inline int letter_bits(char letter)
{
    switch (letter) {
    case 'p':
        return 1;
    case 'h':
        return 16;
    case 'd':
    case 'g':
    case 'm':
    case 'C':
    case 'T':
        return 64;
    default:
        return 32;
    }
}
