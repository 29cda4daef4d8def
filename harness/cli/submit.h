/* `offcheck run --slurm`. */
#pragma once

#include "cli/command.h"

int submit_run(Arena *arena, const Options *given, GError **error);
