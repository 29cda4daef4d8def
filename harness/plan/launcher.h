/* Reads the command lines of mpirun, mpiexec and srun. */
#pragma once

#include "base/arena.h"

bool launcher_is_known(const char *program);

/* The ranks that a launcher among WORDS is asked for, or 1. A word may be a line of shell. The
 * launcher's options end at its program, so the program's own "-n" does not count. */
guint launcher_count_ranks(Strings words);
