/* A translated load or store remembers the window that it used last, and goes straight to the
 * host's bytes while its addresses stay there. It tells the hook if there was one when
 * it was translated. It never tells the search for deadlocks. */
#pragma once

#include "device/amd/code/instruction.h"
#include "device/core/hook.h"

typedef struct Shortcut {
    Address start;
    uint64_t limit; /* the access may begin at any lower offset. It is 0 in one that is closed */
    char *bytes;
    uint64_t size; /* of the longest access that any translation of the instruction makes */
    bool tells_hook, is_listed;
    struct Shortcut *next_open;
    /* What the hook is told of an access by the first lane, and that lane's fields. */
    Operation operation;
    Address address;
    char *place;
    uint64_t before, after;
} Shortcut;

/* Fills in what follows from the instruction, for a flat or global access of whole words. */
static inline void describe_access(Operation *operation, const Instruction *instruction, Use use,
                                   uint8_t size)
{
    /* glc takes a load or a store past the caches, as an atomic one needs. */
    operation->order = instruction->memory.is_coherent ? ORDER_RELAXED : ORDER_NONE;
    operation->scope = instruction->memory.is_coherent ? SCOPE_DEVICE : SCOPE_THREAD;
    operation->access = (Access){
        use, size, instruction->memory.segment == SEGMENT_FLAT ? SPACE_GENERIC : SPACE_GLOBAL};
}

/* Gives the instruction a closed one, for accesses of SIZE bytes or of any size that it was for. It
 * outlasts its image, so that it can still be closed. */
Shortcut *shortcut_prepare(Instruction *instruction, uint64_t size);

/* It stays closed if something would miss the wave's accesses. */
void shortcut_open(Shortcut *shortcut, const Wave *wave, const Window *window);

/* Call before a wave's turn. Closes them all unless they hold for that wave too. */
void shortcuts_check(const Wave *wave);
