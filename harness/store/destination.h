/* Checks, before anything is written, that a run can be made in the folder OUT. OUT is NULL for the
 * default. */
#pragma once

#include "plan/planner.h"

/* Fails if a selected case cannot be copied, or if OUT is among the files that a run reads. */
bool destination_check_place(const Selection *selection, const char *out, GError **error);

/* Fails if a selected case needs a tool that cannot work in a path such as OUT's. */
bool destination_check_path(const Selection *selection, const char *out, GError **error);
