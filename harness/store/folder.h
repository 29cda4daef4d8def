/* Makes a run's folder, and puts in it the copies that let it stand alone. */
#pragma once

#include "plan/planner.h"
#include "store/run.h"

/* Fails unless FOLDER is absent or empty, so that nothing is ever overwritten. */
bool folder_check_free(const char *folder, GError **error);

/* A new folder under reports/, named after the time. reports/latest then points to it. */
char *folder_make_default(GError **error);

/* A run that starts now, in FOLDER, with the inherited variables that SELECTION's toolchains name.
 */
Run *folder_new_run(Arena *arena, const char *folder, const Selection *selection);

/* Copies the cases, the toolchain files and the site's expectations. Steps build from the copy. */
bool folder_fill(const Run *run, const Selection *selection, GError **error);

/* The run's site roots, for judging it again. Where one is gone, the run's copy stands in. */
GPtrArray *folder_site_roots(const Run *run);
