#include "device/amd/waves/shortcuts.h"

#include "device/base/pool.h"

static Shortcut *open_ones;

/* What was so when they were opened. */
static struct {
    const Owner *owner;
    uint64_t regions_freed;
    bool has_hook, is_watched;
} known;

static Shortcut *shortcut_new(const Instruction *instruction)
{
    static Pool pool;
    const Use use = instruction->opcode->form == FORM_STORE ? USE_WRITE : USE_READ;
    Shortcut *made = POOL_NEW(&pool, Shortcut, 1);
    *made = (Shortcut){.tells_hook = hook != NULL,
                       .operation = {OPERATION_ACCESS, .lanes = 1, .is_run = true,
                                     .addresses = &made->address, .bytes = &made->place,
                                     .before = &made->before,
                                     .after = use == USE_READ ? &made->before : &made->after}};
    describe_access(&made->operation, instruction, use, instruction->opcode->size);
    return made;
}

Shortcut *shortcut_prepare(Instruction *instruction, uint64_t size)
{
    if (!instruction->memory.shortcut)
        instruction->memory.shortcut = shortcut_new(instruction);
    Shortcut *shortcut = instruction->memory.shortcut;
    shortcut->limit = 0;
    shortcut->size = size > shortcut->size ? size : shortcut->size;
    return shortcut;
}

void shortcut_open(Shortcut *shortcut, const Wave *wave, const Window *window)
{
    if (shortcut->tells_hook != (hook != NULL) ||
        (shortcut->operation.access.use == USE_WRITE && wave->group->watch.is_on))
        return;
    if (!shortcut->is_listed) {
        shortcut->next_open = open_ones;
        open_ones = shortcut;
    }
    shortcut->is_listed = true;
    shortcut->start = window->start;
    shortcut->limit = window->size < shortcut->size ? 0 : window->size - shortcut->size + 1;
    shortcut->bytes = window->bytes;
}

void shortcuts_check(const Wave *wave)
{
    if (known.owner == wave->launch->owner && known.regions_freed == regions_freed &&
        known.has_hook == (hook != NULL) && known.is_watched == wave->group->watch.is_on)
        return;
    for (; open_ones; open_ones = open_ones->next_open) {
        open_ones->limit = 0;
        open_ones->is_listed = false;
    }
    known.owner = wave->launch->owner;
    known.regions_freed = regions_freed;
    known.has_hook = hook != NULL;
    known.is_watched = wave->group->watch.is_on;
}
