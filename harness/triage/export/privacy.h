/* What must not leave the site: secrets, user names and home folders. */
#pragma once

#include "triage/failing_cell.h"
#include "triage/tree.h"

/* Each list holds strings. They come from this process, and from the paths that the run recorded,
 * as it may have been another user's. */
typedef struct {
    GPtrArray *homes, *users, *nodes;
    GPtrArray *secrets; /* as in base/secrets.h */
} Privacy;

Privacy privacy_gather(Arena *arena, const FailingCell *subject);

/* TEXT with each private thing as a neutral word, or as MASK if that is not NULL. */
const char *privacy_text(Arena *arena, const Privacy *privacy, const char *text, const char *mask);

/* FILE without them. A user's name stays where it may be part of the program, with a notice. */
TreeFile *privacy_file(Arena *arena, const Privacy *privacy, const TreeFile *file);

/* For a library of our own, in which a user's name can only be a word of the program. */
TreeFile *privacy_without_homes(Arena *arena, const Privacy *privacy, const TreeFile *file);

/* Adds the secrets in FILE, which the other files must then lose too. */
void privacy_learn(Privacy *privacy, const TreeFile *file);
