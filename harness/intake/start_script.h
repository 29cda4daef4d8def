/* Lets a user's script start the case's programs by their own names.
 *
 * A run hands a launcher its program as "$@", which some toolchains put a loader in front of. The
 * user's script knows nothing of that, so the case's shell first reads this file. */
#pragma once

#include "base/arena.h"

#define START_SCRIPT_FILE "offcheck-start.sh"

/* The file's text, for the paths PROGRAMS from the case's folder. */
const char *start_script_text(Arena *arena, Strings programs);
