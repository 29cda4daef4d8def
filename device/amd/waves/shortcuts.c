#include "device/amd/waves/shortcuts.h"

#include "device/core/hook.h"

static Shortcut *open_ones;

/* What was so when they were opened. */
static struct {
    const Owner *owner;
    uint64_t regions_freed;
    bool reads_are_observed, writes_are_observed;
} known;

Shortcut *shortcut_prepare(Shortcut *old, bool tells_hook, uint64_t size)
{
    static Pool pool;
    Shortcut *shortcut =
        old ? old : pool_copy(&pool, &(Shortcut){.tells_hook = tells_hook}, sizeof(Shortcut));
    shortcut->limit = 0;
    shortcut->size = size > shortcut->size ? size : shortcut->size;
    return shortcut;
}

void shortcut_open(Shortcut *shortcut, const Window *window)
{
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
        known.reads_are_observed == is_observed(wave, USE_READ) &&
        known.writes_are_observed == is_observed(wave, USE_WRITE))
        return;
    for (; open_ones; open_ones = open_ones->next_open) {
        open_ones->limit = 0;
        open_ones->is_listed = false;
    }
    known.owner = wave->launch->owner;
    known.regions_freed = regions_freed;
    known.reads_are_observed = is_observed(wave, USE_READ);
    known.writes_are_observed = is_observed(wave, USE_WRITE);
}
