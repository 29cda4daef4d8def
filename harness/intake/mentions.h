/* Finds the paths and the variables that a text names, without knowing its syntax. */
#pragma once

#include "base/arena.h"

typedef enum {
    TEXT_WORD,   /* an argument, or NAME=VALUE */
    TEXT_DATA,   /* an input file or a script */
    TEXT_SOURCE, /* only its strings count, and not those of an include */
} TextKind;

/* Returns what is to stand in the place of PATH, which may be PATH. */
typedef const char *(*PathReplacer)(void *context, const char *path);

/* TEXT after REPLACE has seen each path that may lead out of the current folder: one with "..", or
 * an absolute one whose first folder is on this machine, or that ends in a word's file name. */
const char *mentions_replace(Arena *arena, const char *text, TextKind kind, PathReplacer replace,
                             void *context);

/* Matches each of the absolute FOLDERS where a path starts with it, also after an option such as
 * -I. */
GRegex *mentions_folders_pattern(Strings folders);

/* Whether a source, a script or a binary file may read the variable NAME. */
bool mentions_variable(const char *bytes, size_t length, const char *name);
