/* Starts offcheck in a program's place, to see what the program would get there. */
#pragma once

#include "diagnose/process_view.h"

/* The ProcessView of COMMAND's program when it is started directly. */
const ProcessView *ranks_observe_direct(Arena *arena, Strings command, GError **error);

/* The ProcessView of each rank that LAUNCHER starts, by rank. */
GPtrArray *ranks_observe(Arena *arena, Strings launcher, const char *program, GError **error);

/* Runs in each rank, and writes its ProcessView to a file in FOLDER. */
bool ranks_report(const char *folder, const char *program, GError **error);
