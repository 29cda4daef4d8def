/* Reads a run back from its journal. */
#pragma once

#include "store/run.h"

/* A last line that was cut short, as by a kill or a full disk, is left out. A journal that ends
 * before its plan does gives ERROR_LACKING. */
Run *replay_run(Arena *arena, const char *folder, GError **error);
