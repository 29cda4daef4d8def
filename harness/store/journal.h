/* journal.jsonl, the record of a run: one JSON object on each line, only ever appended to.
 *
 * It opens with the whole plan. Then each step gets a record as it starts and another as it ends,
 * and a last record says that the run is complete. Every report is a function of this and the logs.
 */
#pragma once

#include "store/run.h"

#define JOURNAL_FILE "journal.jsonl"

typedef struct Journal Journal;

/* Whether FOLDER has a journal that offcheck began, which makes the whole folder offcheck's. */
bool journal_owns(const char *folder);

/* Fails if the folder already has a journal: of two runs with one folder, only one gets it. */
Journal *journal_create(const char *folder, GError **error);

/* Opens a run's journal to continue it, once its last writer has released the lock. Drops a torn
 * last line. Fails, and changes nothing, if the folder is not offcheck's. */
Journal *journal_reopen(const char *folder, GError **error);

/* Empties a journal that never got its whole plan. */
bool journal_clear(Journal *journal, GError **error);

void journal_close(Journal *journal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Journal, journal_close)

/* The plan, and the end of each step that is over already. */
bool journal_write_plan(Journal *journal, const Run *run, GError **error);
bool journal_write_move(Journal *journal, const ToolchainFacts *facts, GError **error);
/* --require-device, --no-skip and --no-faults as they now stand, where a resumed run has added one.
 */
bool journal_write_demands(Journal *journal, const Run *run, GError **error);

bool journal_write_start(Journal *journal, const Step *step, GError **error);
bool journal_write_end(Journal *journal, const Step *step, GError **error);
bool journal_write_finish(Journal *journal, GError **error);
