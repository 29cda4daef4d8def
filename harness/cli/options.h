/* Parses a command's options and operands, and prints its --help. */
#pragma once

#include "cli/command.h"

/* ARGV begins with the command's name, and OPTIONS points into it. `--help` prints and exits.
 * On failure ERROR lists every mistake, and OPTIONS holds the options that were valid. */
bool options_parse(Arena *arena, const Command *command, char **argv, Options *options,
                   GError **error);
