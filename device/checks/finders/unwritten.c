#include "device/checks/finders/unwritten.h"

#include "device/checks/items/messages.h"

#define TOPIC "unwritten"

/* For each poison: where a launch has lately loaded it from. */
static struct {
    const Item *item;
    uint64_t launch;
    const void *reported; /* the latest instruction to use it */
} sources[ITEM_POISONS];

static bool has_found;

bool unwritten_has_found(void)
{
    return has_found;
}

static const Item *source_of(const Launch *launch, uint32_t word)
{
    uint32_t index = word - ITEM_POISON;
    return index < ITEM_POISONS && sources[index].launch == launch->serial ? sources[index].item
                                                                           : NULL;
}

/* POISON is the item's own, unless a kernel has moved it there from another. */
static void report(const Wave *wave, const Item *item, uint32_t poison)
{
    const Launch *launch = wave->launch;
    bool is_known = poison != item->poison && sources[poison - ITEM_POISON].reported;
    const void *instruction = launch->engine->instruction(wave);
    if (is_known || sources[poison - ITEM_POISON].reported == instruction)
        return;
    sources[poison - ITEM_POISON].reported = instruction;
    /* One wrong map would else be reported at every line that its poison reaches. */
    if (!is_first_report(TOPIC, "%p %u", item->construct ? item->construct->directive : NULL,
                         item->map.position))
        return;
    has_found = true;
    Quotation line = quote_wave(wave);
    Message message = {.topic = TOPIC};
    message_line(&message, "kernel %s: a value in %s is used%s, but %s", launch->kernel_name,
                 item_name(item, line.text).text, place_text(line.place).text,
                 poison == item->poison
                     ? "nothing has copied it to the device or written it there"
                     : "a kernel had taken it from memory that nothing has written");
    message_quote_wave(&message, wave);
    message_quote_mapping(&message, item);
    message_send(&message);
}

static void note_load(Item *item, const Operation *operation, int lane)
{
    Wave *wave = operation->wave;
    const uint8_t *states = &item->states[word_of(item, operation->addresses[lane])];
    for (int part = 0; part < operation->access.size / WORD; part++) {
        uint32_t index = (uint32_t)(operation->before[lane] >> 32 * part) - ITEM_POISON;
        if (index >= ITEM_POISONS || states[part] != WORD_UNWRITTEN)
            continue;
        item->has_shown_poison = true;
        sources[index].item = item;
        sources[index].launch = wave->launch->serial;
        wave->launch->shows_operands = true;
        if (operation->update == UPDATE_COMBINES)
            report(wave, item, ITEM_POISON + index);
    }
}

/* Poison that a kernel has only moved is still unwritten. */
static void note_store(Item *item, const Operation *operation, uint64_t lanes)
{
    const Launch *launch = operation->wave->launch;
    bool is_wide = operation->access.size > WORD;
    item->has_results = true;
    item->writer = launch->directive;
    if (operation->is_run && !(lanes & (lanes + 1)) && !launch->shows_operands) {
        item_set_states(item, operation->addresses[0],
                        (uint64_t)(64 - __builtin_clzl(lanes)) * operation->access.size,
                        WORD_WRITTEN);
        return;
    }
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctzl(lanes);
        uint8_t *states = &item->states[word_of(item, operation->addresses[lane])];
        states[0] = states[is_wide] = WORD_WRITTEN;
        for (int part = 0; launch->shows_operands && part <= is_wide; part++) {
            if (source_of(launch, operation->after[lane] >> 32 * part))
                states[part] = WORD_UNWRITTEN;
        }
    }
}

void unwritten_check(Item *item, const Operation *operation, uint64_t lanes)
{
    bool is_suspect = operation->access.use != USE_WRITE;
    if (is_suspect && (lanes == UINT32_MAX || lanes == UINT64_MAX)) {
        const uint32_t *words = (const uint32_t *)operation->before;
        uint32_t count = 0;
        for (int i = 0; i < 2 * (lanes == UINT32_MAX ? 32 : 64); i++)
            count += (words[i] & -ITEM_POISONS) == ITEM_POISON;
        is_suspect = count;
    }
    for (uint64_t left = is_suspect ? lanes : 0; left; left &= left - 1) {
        int lane = __builtin_ctzl(left);
        if (may_be_unwritten(operation->before[lane]))
            note_load(item, operation, lane);
    }
    if (operation->access.use != USE_READ)
        note_store(item, operation, lanes);
}

/* Only the low word counts: a compiler may keep padding above a value in one register. */
void unwritten_check_operand(const Operation *operation)
{
    const Wave *wave = operation->wave;
    for (uint64_t lanes = operation->lanes; lanes; lanes &= lanes - 1) {
        uint32_t word = operation->after[__builtin_ctzl(lanes)];
        const Item *item = source_of(wave->launch, word);
        if (item)
            report(wave, item, word);
    }
}

void unwritten_forget(const Item *item)
{
    for (size_t i = 0; item->has_shown_poison && i < COUNT(sources); i++)
        sources[i].item = sources[i].item == item ? NULL : sources[i].item;
    if (item->poison)
        sources[item->poison - ITEM_POISON].reported = NULL;
}
