/* A cache for the driver's JIT compiler that lasts as long as one run.
 *
 * Most of a program's PTX is its runtime's, which every cell would have compiled anew. The user's
 * own cache is not used: code compiled on an earlier day says nothing about today's driver. */
#pragma once

#include "plan/plan.h"

/* Sets FOLDER to a new one in TMPDIR, or to NULL if no GPU of PLAN has such a cache. */
bool jit_cache_make(Arena *arena, const Plan *plan, const char **folder, GError **error);

/* Adds to SETTINGS what makes the driver for KIND use FOLDER, which may be NULL. */
void jit_cache_add_setting(const char *folder, DeviceKind kind, GPtrArray *settings);
