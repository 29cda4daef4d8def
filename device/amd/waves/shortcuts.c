#include "device/amd/waves/shortcuts.h"

#include "device/core/hook.h"

static Shortcut *open_ones;

/* What was so when they were opened. */
static struct {
    const Owner *owner;
    uint64_t regions_freed;
    bool reads_are_observed, writes_are_observed;
} known;

Shortcut *shortcut_new(bool tells_hook)
{
    static Pool pool;
    return pool_copy(&pool, &(Shortcut){.tells_hook = tells_hook}, sizeof(Shortcut));
}

void shortcut_open(Shortcut *shortcut, const Window *window, uint64_t size)
{
    if (!shortcut->limit) {
        shortcut->next_open = open_ones;
        open_ones = shortcut;
    }
    shortcut->start = window->start;
    shortcut->limit = window->size - size + 1;
    shortcut->bytes = window->bytes;
}

void shortcuts_check(const Wave *wave)
{
    if (known.owner == wave->launch->owner && known.regions_freed == regions_freed &&
        known.reads_are_observed == is_observed(wave, USE_READ) &&
        known.writes_are_observed == is_observed(wave, USE_WRITE))
        return;
    for (; open_ones; open_ones = open_ones->next_open)
        open_ones->limit = 0;
    known.owner = wave->launch->owner;
    known.regions_freed = regions_freed;
    known.reads_are_observed = is_observed(wave, USE_READ);
    known.writes_are_observed = is_observed(wave, USE_WRITE);
}
