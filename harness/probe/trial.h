/* Builds one trivial offload program, to check that the compiler can really offload. */
#pragma once

#include "probe/installation.h"

/* Fails with ERROR_LACKING if the compiler has no offload parts. Sets the installation's refusal if
 * it cannot target the architecture, and records the libraries that the program would load.
 * It also asks the program which GPUs it sees, as probe/reach.h tells.
 * Any other failure is left for the cells to show: it may be the very regression to catch. */
bool trial_run(Arena *arena, const GPtrArray *diagnostics, Installation *installation,
               GError **error);
