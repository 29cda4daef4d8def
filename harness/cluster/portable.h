/* Makes a built cell fit to run on another node, or finds why it would not be the same there. */
#pragma once

#include "cluster/bundle.h"
#include "cluster/libraries.h"

/* Tells LIBRARIES what CELL's programs load, and returns NULL; or returns why it must be a skip. */
const char *portable_check(Arena *arena, const Run *run, const Cell *cell, Libraries *libraries);

/* Takes this machine's LD_LIBRARY_PATH out of a run step, and has it use the bundle's launchers.
 * Returns the tool whose launcher it starts with, or NULL. */
const Tool *portable_adapt(Arena *arena, const GPtrArray *tools, Step *step);
