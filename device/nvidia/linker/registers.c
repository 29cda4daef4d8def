/* Register allocation: gives each register its offset in a frame. GCC uses most registers once, for
 * a few instructions. Those share offsets, which keeps a frame within the host's L1 cache. */
#include "device/nvidia/linker/registers.h"

#include "device/nvidia/linker/operands.h"

enum { WIDTHS = 3 };

/* A register is brief if it is written before it is read, and no branch leads in between. It is
 * also fleeting if no path can stop in between: idle lanes then have nothing in it to keep. */
typedef struct {
    bool is_seen, is_brief, is_fleeting, is_placed;
    uint32_t stretch; /* how many branch targets come before its first use */
    uint32_t stops;   /* and how many places where a path may stop */
    uint32_t last;    /* the instruction that uses it last */
} Life;

typedef struct {
    Function *function;
    Pool *pool;
    Life *lives;
    uint32_t *offsets;
    uint32_t instruction, stretch, stops;
    ARRAY(uint32_t) unused[2][WIDTHS]; /* places that brief and fleeting registers have left */
    uint32_t next_predicate;
} Placer;

typedef void Visit(Placer *placer, uint32_t index, bool is_whole_write);

static void visit_slot(Placer *placer, Visit *visit, Slot slot, bool is_whole_write)
{
    if (SLOT_BANK(slot) == BANK_REGISTER)
        visit(placer, SLOT_INDEX(slot), is_whole_write);
}

/* Visits the inputs, and then the outputs. */
static void visit_instruction(Placer *placer, Visit *visit)
{
    Instruction *instruction = &placer->function->code.items[placer->instruction];
    FOR_OPERANDS (use, instruction)
        visit_slot(placer, visit, *use.slot, use.is_output && instruction->guard == NO_SLOT);
}

static void note_use(Placer *placer, uint32_t index, bool is_whole_write)
{
    Life *life = &placer->lives[index];
    if (!life->is_seen)
        *life = (Life){true, is_whole_write, true, .stretch = placer->stretch, placer->stops};
    life->is_brief &= life->stretch == placer->stretch;
    life->is_fleeting &= life->is_brief && life->stops == placer->stops;
    life->last = placer->instruction;
}

static int width_of(const Placer *placer, uint32_t index)
{
    int bits = placer->function->register_bits.items[index];
    return bits == 1 ? 0 : bits < 64 ? 1 : 2;
}

/* Predicates are packed, a cache line at a time. */
static uint32_t new_place(Placer *placer, int bits)
{
    uint32_t *size = &placer->function->frame_size;
    uint32_t place = *size;
    if (bits == 1 && placer->next_predicate % HOST_ALIGNMENT)
        place = placer->next_predicate;
    else
        *size += ROUND_UP(lanes_size(bits), HOST_ALIGNMENT);
    if (bits == 1)
        placer->next_predicate = place + lanes_size(bits);
    return place;
}

static void place(Placer *placer, uint32_t index, bool is_whole_write)
{
    Life *life = &placer->lives[index];
    if (life->is_placed)
        return;
    life->is_placed = true;
    life->is_brief &= is_whole_write;
    life->is_fleeting &= is_whole_write;
    __auto_type unused = &placer->unused[life->is_fleeting][width_of(placer, index)];
    placer->offsets[index] = life->is_brief && unused->count
                                 ? unused->items[--unused->count]
                                 : new_place(placer, placer->function->register_bits.items[index]);
}

static void release(Placer *placer, uint32_t index, UNUSED bool is_whole_write)
{
    Life *life = &placer->lives[index];
    if (life->is_brief && life->last == placer->instruction) {
        life->is_brief = false;
        APPEND(placer->pool, placer->unused[life->is_fleeting][width_of(placer, index)],
               placer->offsets[index]);
    }
}

static void find_lives(Placer *placer)
{
    const Function *function = placer->function;
    bool *is_target = POOL_NEW(placer->pool, bool, function->code.count);
    EACH (instruction, function->code) {
        if (instruction->form->flow == FLOW_BRANCH)
            is_target[instruction->target] = true;
    }
    for (; placer->instruction < function->code.count; placer->instruction++) {
        /* A path may stop at a call or a wait, and read its operands again later. */
        Flow flow = function->code.items[placer->instruction].form->flow;
        placer->stretch += is_target[placer->instruction];
        placer->stops += flow != FLOW_ON && flow != FLOW_BRANCH;
        visit_instruction(placer, note_use);
        placer->stops += flow != FLOW_ON;
    }
}

uint32_t *place_registers(Function *function, Pool *pool)
{
    Placer placer = {function, pool, POOL_NEW(pool, Life, function->register_bits.count),
                     .offsets = POOL_NEW(pool, uint32_t, function->register_bits.count)};
    find_lives(&placer);

    /* Calls and returns use these too. */
    visit_slot(&placer, place, function->local_base, false);
    visit_slot(&placer, place, function->signature.result.slot, false);
    EACH (parameter, function->signature.parameters)
        visit_slot(&placer, place, parameter->slot, false);

    for (placer.instruction = 0; placer.instruction < function->code.count; placer.instruction++) {
        visit_instruction(&placer, place);
        visit_instruction(&placer, release);
        Instruction *instruction = &function->code.items[placer.instruction];
        Slot first = instruction->operands[0];
        instruction->is_fleeting =
            SLOT_BANK(first) == BANK_REGISTER && placer.lives[SLOT_INDEX(first)].is_fleeting;
    }
    return placer.offsets;
}
