/* Puts a race into words, and remembers the instructions that stamps stand for. */
#pragma once

#include "device/checks/items/item.h"
#include "device/core/hook.h"

typedef enum { RIVALS_NONE, RIVALS_LANES, RIVALS_WAVES, RIVALS_GROUPS } Rivals;

typedef struct {
    const Item *item;
    const Operation *operation;
    Stamp earlier, later;
    bool was_write;
    Rivals rivals;
} Race;

/* A hash table of instructions, whose indices go into stamps. Index 0 stands for any. */
typedef struct {
    uintptr_t instruction;
    uint32_t reported; /* the latest rival, and how it differed */
} RaceSite;

extern RaceSite race_sites[MOST_SITES];
extern size_t race_site_count;

static inline uint32_t site_index(uintptr_t instruction)
{
    uint32_t index = (instruction * 0x9e3779b97f4a7c15 >> 32) % MOST_SITES;
    while (!index ||
           (race_sites[index].instruction != instruction && race_sites[index].instruction))
        index = (index + 1) % MOST_SITES;
    if (race_sites[index].instruction)
        return index;
    if (race_site_count++ >= MOST_SITES * 3 / 4)
        return 0;
    race_sites[index].instruction = instruction;
    return index;
}

__attribute__((cold)) void race_report(Race race);
