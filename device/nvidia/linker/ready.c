/* Readies a function to run: gives registers their offsets, and constants their lanes. */
#include "device/nvidia/linker/copies.h"
#include "device/nvidia/linker/linker.h"
#include "device/nvidia/linker/operands.h"
#include "device/nvidia/linker/order.h"
#include "device/nvidia/linker/registers.h"
#include "device/nvidia/linker/steps.h"

/* A constant is looked for among this many before it, so that equal ones mostly share their lanes.
 */
enum { RECENT_CONSTANTS = 128 };

typedef struct {
    const uint32_t *offsets[BANK_SPECIAL];
} Layout;

static bool are_equal(const Constant *a, const Constant *b)
{
    return a->bits == b->bits && value_of(a->value) == value_of(b->value);
}

static uint32_t *place_constants(Function *function, Pool *scratch)
{
    const Constant *constants = function->constants.items;
    uint32_t *offsets = POOL_NEW(scratch, uint32_t, function->constants.count);
    uint32_t size = 0;
    for (uint32_t i = 0; i < function->constants.count; i++) {
        uint32_t twin = i < RECENT_CONSTANTS ? 0 : i - RECENT_CONSTANTS;
        while (!are_equal(&constants[twin], &constants[i]))
            twin++;
        offsets[i] = twin < i ? offsets[twin] : size;
        size += twin < i ? 0 : ROUND_UP(lanes_size(constants[i].bits), HOST_ALIGNMENT);
    }
    char *lanes = pool_take_aligned(&function->symbol->unit->program->pool, size);
    for (uint32_t i = 0; i < function->constants.count; i++)
        lanes_fill(lanes + offsets[i], constants[i].bits, value_of(constants[i].value));
    function->constant_lanes = lanes;
    return offsets;
}

static void settle(const Layout *layout, Slot *slot)
{
    Bank bank = SLOT_BANK(*slot);
    uint32_t index = SLOT_INDEX(*slot);
    *slot = bank + (bank == BANK_SPECIAL ? index * lanes_size(32) : layout->offsets[bank][index]);
}

void function_ready(Function *function)
{
    Pool scratch = {0};
    function_drop_copies(function, &scratch);
    /* The lanes of a function that runs solo never part, and a new order could cost it a branch. */
    if (!can_run_solo(function))
        function_order_blocks(function, &scratch);
    Layout layout = {{place_registers(function, &scratch), place_constants(function, &scratch)}};
    settle(&layout, &function->signature.result.slot);
    EACH (parameter, function->signature.parameters)
        settle(&layout, &parameter->slot);
    settle(&layout, &function->local_base);
    EACH (instruction, function->code) {
        FOR_OPERANDS (use, instruction)
            settle(&layout, use.slot);
    }
    pool_free(&scratch);
    function_make_steps(function);
}
