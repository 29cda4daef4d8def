/* From the command line to a planned run, and on to its reports. `run` and `bundle` share this. */
#pragma once

#include "cli/command.h"
#include "plan/planner.h"
#include "store/journal.h"

/* Loads the catalogue and picks the cases. Nothing is probed or set up yet. */
bool prepare_cases(Arena *arena, const Options *options, Selection *selection, GError **error);

/* Plans SELECTION, which has its installations by now. The run has no folder yet. */
Run *prepare_run(Arena *arena, const Options *options, Selection *selection, GError **error);

/* Sets STORED to the run in FOLDER, whose JOURNAL is open. If it was stopped before it had a plan,
 * nothing has run: STORED is then NULL, and the journal is emptied for a new start. */
bool prepare_stored(Arena *arena, const char *folder, Journal *journal, Run **stored,
                    GError **error);

/* For a run that starts from nothing: a bare --resume must not become the whole catalogue. */
bool prepare_check_fresh(const Options *options, GError **error);

/* The options that select cells, as RUN stored them. They borrow from ARENA. */
Options prepare_recall(Arena *arena, const Run *run, const Options *options);

/* Runs the steps that are left, then reports, whatever stopped them. Returns the exit status. */
int prepare_finish(Arena *arena, Run *run, Journal *journal, const Knowledge *knowledge,
                   const Options *options, GError **error);
