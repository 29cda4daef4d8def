/* The search for groups that spin. */
#pragma once

#include "device/core/launch.h"

/* For an engine's hashes. */
static inline uint64_t mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 29;
}

/* Mixes in the 64-bit words of SIZE bytes. */
uint64_t hash_words(uint64_t hash, const void *start, size_t size);

/* Call after each round of turns. Returns true if the group is back where it was. */
bool watch_round(Group *group);

/* Starts again on a group that was found to spin, as memory may have changed. */
void watch_again(Group *group);
void watch_write(Watch *watch, const void *place, uint64_t old, uint64_t new);

/* Notes an irreversible event, which shows that the wave's group is not spinning. */
static inline void watch_event(const Wave *wave)
{
    wave->group->watch.memory++;
}
