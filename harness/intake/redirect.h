/* Keeps a new case from writing outside its own folder.
 *
 * A path that leads out of the case may be an output, whether or not the program got far enough to
 * show that. So each one in an argument, a variable, a macro or a text file is pointed at a place
 * in the case: ../scratch/out.dat, as seen from the case's top, becomes outside-1/scratch/out.dat.
 * What the program reads there is copied. */
#pragma once

#include "intake/layout.h"
#include "triage/editable.h"

typedef struct {
    Strings env;             /* all of its variables */
    const GPtrArray *opened; /* OpenedFile; empty if it was not watched */
} ProgramPaths;

/* LAYOUT is settled, and EDITABLE has its files. Fails if the program was seen to write outside, by
 * a path that comes from nothing in the case. */
bool redirect_paths(CaseLayout *layout, EditableCase *editable, const ProgramPaths *use,
                    GError **error);
