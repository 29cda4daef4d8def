/* Detects livelock. A group is deterministic, so if its places, registers and
 * memory are all as they were some rounds ago, it will repeat those rounds until another group or
 * the host writes something. Watching slows every write, so it is done for a short while each time
 * that the group's age doubles. */
#include "device/core/watch.h"

enum { FIRST_WATCH = 64, SHORTEST_WATCH = 4, ROUNDS_FOR_EACH_WATCHED = 32 };

/* Each word of a cache line has a chain of its own, so that the host can overlap them. */
uint64_t hash_words(uint64_t hash, const void *start, size_t size)
{
    enum { CHAINS = 8 };
    uint64_t chains[CHAINS] = {0};
    const uint64_t *word = start;
    for (; size >= sizeof chains; size -= sizeof chains) {
        for (size_t i = 0; i < CHAINS; i++)
            chains[i] = mix(chains[i], *word++);
    }
    for (size_t i = 0; i < CHAINS; i++)
        hash = mix(hash, chains[i]);
    for (; size >= sizeof *word; size -= sizeof *word)
        hash = mix(hash, *word++);
    return hash;
}

static uint64_t weight(uintptr_t word)
{
    return mix(mix(0, word), word) | 1;
}

/* Each 32-bit word adds its value times its weight, so writes of any widths can cancel out. */
void watch_write(Watch *watch, const void *place, uint64_t old, uint64_t new)
{
    uintptr_t word = (uintptr_t)place / 4;
    uint64_t low = (uint64_t)(uint32_t) new - (uint32_t)old;
    watch->memory += (low << (uintptr_t)place % 4 * 8) * weight(word);
    watch->memory += ((new >> 32) - (old >> 32)) * weight(word + 1);
}

static void begin(Group *group, uint64_t length)
{
    const Engine *engine = group->launch->engine;
    Watch *watch = &group->watch;
    *watch = (Watch){.is_on = true,
                     .places = engine->hash_places(group),
                     .registers = engine->hash_registers(group),
                     .rounds = watch->rounds,
                     .start = watch->rounds,
                     .length = length};
}

void watch_again(Group *group)
{
    group->watch.rounds = 0;
    begin(group, group->watch.length);
}

bool watch_round(Group *group)
{
    const Engine *engine = group->launch->engine;
    Watch *watch = &group->watch;
    watch->rounds++;
    if (!watch->is_on) {
        if (watch->rounds >= FIRST_WATCH && watch->rounds >= 2 * watch->start)
            begin(group, SHORTEST_WATCH + watch->rounds / ROUNDS_FOR_EACH_WATCHED);
        return false;
    }
    if (watch->memory == 0 && watch->places == engine->hash_places(group) &&
        watch->registers == engine->hash_registers(group))
        return true;
    watch->is_on = watch->rounds < watch->start + watch->length;
    return false;
}
