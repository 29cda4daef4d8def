/* A warp runs the path that is furthest behind. Its lanes therefore meet again as early as they can
 * if each basic block comes after those that lead to it, and each loop is in one piece with one
 * branch back. Compilers leave that to ptxas: LLVM often puts a loop's last block first. */
#include "device/nvidia/linker/order.h"

typedef struct BasicBlock {
    uint32_t first, count;                 /* its instructions */
    ARRAY(struct BasicBlock *) successors; /* of each branch, and then any that it falls into */
    ARRAY(struct BasicBlock *) latches;    /* those that branch back to it */
    const struct BasicBlock *loop;         /* the last header whose loop it was found to be in */
    uint32_t followed;                     /* how many successors the search has taken */
    bool is_seen;
    uint32_t position, start; /* among the blocks, and in the new code */
} BasicBlock;

typedef struct {
    Function *function;
    Pool *pool;
    ARRAY(BasicBlock *) all;
    ARRAY(BasicBlock *) order;
    const Form *branch;
} Graph;

/* The branches of a table stay behind their brx. */
static uint32_t length_of(const Instruction *instruction)
{
    return instruction->form->flow == FLOW_TABLE ? 2 + instruction->entries : 1;
}

static bool leaves_block(const Instruction *instruction)
{
    Flow flow = instruction->form->flow;
    return flow == FLOW_BRANCH || flow == FLOW_TABLE ||
           (flow == FLOW_END && instruction->guard == NO_SLOT);
}

static BasicBlock *new_block(Graph *graph, uint32_t first)
{
    BasicBlock *block = POOL_NEW(graph->pool, BasicBlock, 1);
    block->first = first;
    APPEND(graph->pool, graph->all, block);
    return block;
}

static void link_block(Graph *graph, BasicBlock *block, BasicBlock **starting)
{
    const Instruction *code = graph->function->code.items;
    const Instruction *last = NULL;
    uint32_t end = block->first;
    do {
        last = &code[end];
        end += length_of(last);
    } while (!leaves_block(last) && !starting[end]);
    block->count = end - block->first;
    for (const Instruction *each = last; each < code + end; each++) {
        if (each->form->flow == FLOW_BRANCH)
            APPEND(graph->pool, block->successors, starting[each->target]);
    }
    if (!leaves_block(last) || (last->form->flow == FLOW_BRANCH && last->guard != NO_SLOT))
        APPEND(graph->pool, block->successors, starting[end]);
}

static void find_blocks(Graph *graph)
{
    const Instruction *code = graph->function->code.items;
    uint32_t count = graph->function->code.count;
    BasicBlock **starting = POOL_NEW(graph->pool, BasicBlock *, count);
    starting[0] = new_block(graph, 0);
    for (uint32_t i = 0; i < count; i++) {
        if (code[i].form->flow != FLOW_BRANCH)
            continue;
        graph->branch = code[i].form;
        uint32_t starts[] = {code[i].target, code[i].guard == NO_SLOT ? code[i].target : i + 1};
        for (size_t j = 0; j < COUNT(starts); j++) {
            if (!starting[starts[j]])
                starting[starts[j]] = new_block(graph, starts[j]);
        }
    }
    EACH (block, graph->all)
        link_block(graph, *block, starting);
}

/* Reverse postorder. The next block is searched last, so that it mostly stays next. */
static void search(Graph *graph)
{
    BasicBlock **stack = POOL_NEW(graph->pool, BasicBlock *, graph->all.count);
    BasicBlock **ended = POOL_NEW(graph->pool, BasicBlock *, graph->all.count);
    uint32_t count = 0;
    EACH (block, graph->all) {
        (*block)->is_seen = false;
        (*block)->followed = (*block)->latches.count = 0;
    }
    stack[0] = graph->all.items[0];
    stack[0]->is_seen = true;
    for (uint32_t depth = 1; depth;) {
        BasicBlock *top = stack[depth - 1];
        if (top->followed == top->successors.count) {
            ended[count++] = stack[--depth];
            continue;
        }
        BasicBlock *next = top->successors.items[top->followed++];
        if (!next->is_seen)
            stack[depth++] = next;
        next->is_seen = true;
    }
    for (graph->order.count = 0; count--;) {
        ended[count]->position = graph->order.count;
        APPEND(graph->pool, graph->order, ended[count]);
    }
    EACH (block, graph->order) {
        EACH (next, (*block)->successors) {
            if ((*next)->position <= (*block)->position)
                APPEND(graph->pool, (*next)->latches, *block);
        }
    }
}

/* Lanes that continue a loop early then wait for the others at its end. */
static void join_latches(Graph *graph, BasicBlock *header)
{
    BasicBlock *joint = new_block(graph, header->first);
    APPEND(graph->pool, joint->successors, header);
    EACH (latch, header->latches) {
        EACH (next, (*latch)->successors)
            *next = *next == header ? joint : *next;
    }
}

static bool leads_into_loop(const BasicBlock *block, const BasicBlock *header)
{
    EACH (next, block->successors) {
        if (*next == header || (*next)->loop == header)
            return true;
    }
    return false;
}

/* Moves what lies between a loop's header and its latch, and is not in it, to behind the latch. */
static void close_up_loop(Graph *graph, const BasicBlock *header, BasicBlock **outside)
{
    BasicBlock **order = graph->order.items;
    uint32_t last = header->position;
    EACH (latch, header->latches)
        last = (*latch)->position > last ? (*latch)->position : last;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t i = last; i > header->position; i--) {
            if (order[i]->loop != header && leads_into_loop(order[i], header)) {
                order[i]->loop = header;
                has_grown = true;
            }
        }
    }
    uint32_t kept = header->position + 1;
    uint32_t moved = 0;
    for (uint32_t i = kept; i <= last; i++)
        *(order[i]->loop == header ? &order[kept++] : &outside[moved++]) = order[i];
    memcpy(order + kept, outside, moved * sizeof(BasicBlock *));
    for (uint32_t i = header->position + 1; i <= last; i++)
        order[i]->position = i;
}

/* Returns the end of what it wrote. Targets are still the blocks' positions. */
static Instruction *write_block(const Graph *graph, const BasicBlock *block, Instruction *to)
{
    const Instruction *from = graph->function->code.items + block->first;
    Instruction *each = memcpy(to, from, block->count * sizeof *to);
    const BasicBlock *next = NULL;
    to += block->count;
    EACH (successor, block->successors) {
        while (each < to && each->form->flow != FLOW_BRANCH)
            each++;
        if (each < to)
            each++->target = (*successor)->position;
        else
            next = *successor;
    }
    uint32_t following = block->position + 1;
    if (!next) {
        bool is_needless = block->successors.count == 1 && to[-1].target == following;
        return to - is_needless;
    }
    if (next->position == following)
        return to;
    if (block->successors.count == 2 && to[-1].target == following) {
        to[-1].inverted = ~to[-1].inverted;
        to[-1].target = next->position;
        return to;
    }
    const Instruction *near = block->count ? to - 1 : from;
    *to = (Instruction){.form = graph->branch,
                        {NO_SLOT, NO_SLOT, NO_SLOT, NO_SLOT, NO_SLOT},
                        NO_SLOT,
                        .file = near->file,
                        near->line,
                        .target = next->position};
    return to + 1;
}

static void write_code(const Graph *graph)
{
    Function *function = graph->function;
    uint32_t most = function->code.count + graph->order.count;
    Instruction *code = POOL_NEW(&function->symbol->unit->program->pool, Instruction, most);
    Instruction *end = code;
    EACH (block, graph->order) {
        (*block)->start = end - code;
        end = write_block(graph, *block, end);
    }
    for (Instruction *each = code; each < end; each++) {
        if (each->form->flow == FLOW_BRANCH)
            each->target = graph->order.items[each->target]->start;
    }
    function->code.items = code;
    function->code.count = function->code.capacity = end - code;
}

void function_order_blocks(Function *function, Pool *scratch)
{
    Graph graph = {function, .pool = scratch};
    find_blocks(&graph);
    if (!graph.branch)
        return;
    search(&graph);
    EACH (block, graph.order) {
        if ((*block)->latches.count > 1)
            join_latches(&graph, *block);
    }
    search(&graph);
    BasicBlock **outside = POOL_NEW(scratch, BasicBlock *, graph.order.count);
    EACH (block, graph.order) {
        if ((*block)->latches.count)
            close_up_loop(&graph, *block, outside);
    }
    write_code(&graph);
}
