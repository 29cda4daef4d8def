#include "device/checks/items/item.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* From this size on, stamps take room only where they are used. */
enum { RESERVED_FROM = 1 << 20 };

/* The mapped items. One that libgomp has unmapped stays until its whole allocation goes. */
static void *by_host;

static int compare_on_host(const void *one, const void *other)
{
    const Map *a = &((const Item *)one)->map;
    const Map *b = &((const Item *)other)->map;
    return (a->host >= b->host + b->size) - (b->host >= a->host + a->size);
}

const Item *item_on_host(Address start, uint64_t size)
{
    Item **found = tfind(&(Item){.map = {start, .size = size}}, &by_host, compare_on_host);
    return found ? *found : NULL;
}

Item *item_new(Item wanted)
{
    static uint32_t count;
    Item *item = memcpy(allocate(sizeof wanted), &wanted, sizeof wanted);
    construct_keep(item->construct);
    if (is_users(item)) {
        item->states = allocate(word_count(item) + 1);
        item->poison = ITEM_POISON + count++ % ITEM_POISONS;
    }
    if (item->map.host) {
        while (tdelete(item, &by_host, compare_on_host))
            ;
        tsearch(item, &by_host, compare_on_host);
    }
    return item;
}

/* The odd count of cache lines keeps the planes from sharing a set of the host's cache. */
static uint64_t plane_size(const Item *item)
{
    return ROUND_UP(stamped_size(item) / WORD / 2 + 2, 16) + 8;
}

static uint64_t stamps_size(const Item *item)
{
    return 4 * plane_size(item) * sizeof(Stamp);
}

bool item_make_stamps(Item *item)
{
    uint64_t size = stamps_size(item);
    item->plane = plane_size(item);
    item->written = 0;
    item->stamps = size < RESERVED_FROM ? allocate(size) : reserve_zeros(size);
    /* The user's data is mostly used whole, and stacks and heaps hardly at all. */
    if (item->stamps && size >= RESERVED_FROM)
        madvise(item->stamps, size, is_users(item) ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
    return item->stamps;
}

void item_drop_stamps(Item *item)
{
    if (stamps_size(item) < RESERVED_FROM)
        free(item->stamps);
    else if (item->stamps)
        munmap(item->stamps, stamps_size(item));
    item->stamps = NULL;
}

void item_free(Item *item)
{
    if (item->map.host && item_on_host(item->map.host, item->map.size) == item)
        tdelete(item, &by_host, compare_on_host);
    item_drop_stamps(item);
    construct_drop(item->construct);
    free(item->states);
    free(item->compared);
    free(item);
}

static uint64_t words_in(Address start, uint64_t size)
{
    return (start + size + WORD - 1) / WORD - start / WORD;
}

void item_set_states(Item *item, Address start, uint64_t size, WordState state)
{
    memset(item->states + word_of(item, start), (int)state, words_in(start, size));
}

void item_copy_back(Item *item, Address start, uint64_t size, WordState state)
{
    uint8_t *states = item->states + word_of(item, start);
    for (uint64_t i = 0, end = words_in(start, size); i < end; i++)
        states[i] = states[i] == WORD_UNWRITTEN ? WORD_UNWRITTEN : (uint8_t)state;
}

uint64_t item_count_states(const Item *item, Address start, uint64_t size, WordState state)
{
    const uint8_t *states = item->states + word_of(item, start);
    uint64_t count = 0;
    for (uint64_t i = 0, end = words_in(start, size); i < end; i++)
        count += states[i] == (uint8_t)state;
    return count;
}

void item_poison(Item *item)
{
    /* A word that it shares with a neighbour is left alone. */
    Address first = ROUND_UP(item->start, WORD);
    uint64_t count = (item->start + item->size) / WORD - first / WORD;
    uint32_t *words = count <= item->size ? (uint32_t *)memory_bytes(first, count * WORD) : NULL;
    const uint8_t *states = item->states + word_of(item, first);
    const uint32_t poison = item->poison;
    for (uint64_t i = 0; words && i < count; i++)
        words[i] = states[i] == WORD_UNWRITTEN ? poison : words[i];
}
