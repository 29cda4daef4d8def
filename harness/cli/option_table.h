/* The options that several commands share, and their lines in --help. */
#pragma once

#include "cli/command.h"

/* A GOptionEntry for each option of COMMAND, then one with no name. The shared ones store their
 * values in OPTIONS. */
const GOptionEntry *option_table(Arena *arena, const Command *command, Options *options);
