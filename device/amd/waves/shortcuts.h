/* A translated load or store remembers the window that it used last, and goes straight to the
 * host's bytes while its addresses stay there. Code that tells the hook nothing gets no shortcut
 * while anything observes it. */
#pragma once

#include "device/core/access.h"

typedef struct Shortcut {
    Address start;
    uint64_t limit; /* the access may begin at any lower offset. It is 0 in one that is closed */
    char *bytes;
    uint64_t size; /* of the longest access that any translation of the instruction makes */
    bool tells_hook, is_listed;
    struct Shortcut *next_open;
} Shortcut;

/* Returns one that is closed, for accesses of SIZE bytes. It is OLD, unless that is NULL. It
 * outlasts its image, so that it can still be closed. */
Shortcut *shortcut_prepare(Shortcut *old, bool tells_hook, uint64_t size);

void shortcut_open(Shortcut *shortcut, const Window *window);

/* Call before a wave's turn. Closes them all unless they hold for that wave too. */
void shortcuts_check(const Wave *wave);
