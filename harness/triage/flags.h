/* Shrinks a sketch's flags, variables and parts, and finds it a control. */
#pragma once

#include "triage/oracle.h"

/* For a sketch whose sides are alike: looks for one that works, by leaving out one flag, all of
 * them, or the offloading. Returns what it leaves out, or NULL. */
const char *flags_find_control(Oracle *oracle);

void flags_shrink(Oracle *oracle);

/* From here on no try may add a warning, and the control's compilers warn of more if they can. */
void flags_guard_validity(Oracle *oracle);

/* The failing side's flags and NAME=VALUE settings. */
GPtrArray *flags_left(Arena *arena, const Sketch *sketch);
