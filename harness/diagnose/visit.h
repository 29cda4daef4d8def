/* Starts offcheck in a program's place, to see what the program would get there. */
#pragma once

#include "diagnose/view.h"

/* The View of each rank that LAUNCHER starts, by rank; with no LAUNCHER, the one of a direct start.
 */
GPtrArray *visit_ranks(Arena *arena, Strings launcher, const char *program, GError **error);

/* A rank's side: leaves its view in FOLDER. */
bool visit_report(const char *folder, const char *program, GError **error);
