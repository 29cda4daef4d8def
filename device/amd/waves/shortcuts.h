/* A translated load or store remembers the window that it used last, and goes straight to the
 * host's bytes while its addresses stay there. Code that tells the hook nothing gets no shortcut
 * while anything observes it. */
#pragma once

#include "device/core/access.h"

typedef struct Shortcut {
    Address start;
    uint64_t limit; /* the access may begin at any lower offset. It is 0 in one that is closed */
    char *bytes;
    bool tells_hook;
    struct Shortcut *next_open;
} Shortcut;

/* Returns one that is closed. It outlasts its image, so that it can still be closed. */
Shortcut *shortcut_new(bool tells_hook);

/* For accesses of SIZE bytes, which the window has room for. */
void shortcut_open(Shortcut *shortcut, const Window *window, uint64_t size);

/* Call before a wave's turn. Closes them all unless they hold for that wave too. */
void shortcuts_check(const Wave *wave);
