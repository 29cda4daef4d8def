#include "store/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/list.h"
#include "base/ownership.h"
#include "store/records.h"

/* How the first record begins. It is written before anything else in the folder, so that a run
 * that is killed early can still be told from someone's own files. */
#define OPENING "{\"record\": \"run\", \"format\": "
#define MARK "{\"record\":*\"run\",*\"format\":*" /* however a tool has spaced it since */

struct Journal {
    FILE *file;
    char *path;
};

/* A killed harness's workers hold the lock until their steps are gone. */
enum { LOCK_TRIES = 300, LOCK_MICROSECONDS = 50000 };

/* A kill may also come between making the file and writing to it. */
static bool is_empty_and_alone(const char *folder, const char *path)
{
    struct stat status;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    return lstat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size == 0 && listing &&
           g_dir_read_name(listing) && !g_dir_read_name(listing);
}

bool journal_owns(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, JOURNAL_FILE, NULL);
    return ownership_has_mark(path, MARK) || is_empty_and_alone(folder, path);
}

static Journal *open_journal(const char *folder, const char *mode, GError **error)
{
    g_autofree char *path = g_build_filename(folder, JOURNAL_FILE, NULL);
    FILE *file = fopen(path, mode);
    if (!file) {
        if (errno == EEXIST)
            fail(error, "%s already holds a run; name another folder", folder);
        else
            fail_system(error, "cannot write %s", path);
        return NULL;
    }
    g_autoptr(Journal) journal = g_new(Journal, 1);
    *journal = (Journal){file, g_steal_pointer(&path)};

    /* Some shared file systems have no locks; that must not stop a run. */
    for (int tries = 1; flock(fileno(file), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
         tries++) {
        if (tries == LOCK_TRIES) {
            fail(error, "the run in %s is still in progress", folder);
            return NULL;
        }
        g_usleep(LOCK_MICROSECONDS);
    }
    return g_steal_pointer(&journal);
}

static bool flush(Journal *journal, GError **error)
{
    return (fflush(journal->file) == 0 && !ferror(journal->file)) ||
           fail_system(error, "cannot write %s", journal->path);
}

/* Truncates to LENGTH bytes, but always keeps OPENING. */
static bool cut_to(Journal *journal, off_t length, GError **error)
{
    if (length == 0 && ownership_has_mark(journal->path, OPENING "*"))
        length = strlen(OPENING);
    if (ftruncate(fileno(journal->file), length) != 0)
        return fail_system(error, "cannot write %s", journal->path);
    fputs(length ? "" : OPENING, journal->file);
    return flush(journal, error);
}

Journal *journal_create(const char *folder, GError **error)
{
    g_autoptr(Journal) journal = open_journal(folder, "axe", error);
    return journal && journal_clear(journal, error) ? g_steal_pointer(&journal) : NULL;
}

Journal *journal_reopen(const char *folder, GError **error)
{
    if (!journal_owns(folder)) {
        fail(error,
             "cannot resume %s: its " JOURNAL_FILE
             " was not written by offcheck; name another folder",
             folder);
        return NULL;
    }
    g_autoptr(Journal) journal = open_journal(folder, "a+e", error);
    if (!journal)
        return NULL;
    int file = fileno(journal->file);
    off_t length = lseek(file, 0, SEEK_END);
    for (char last = 0; length > 0 && pread(file, &last, 1, length - 1) == 1 && last != '\n';)
        length--;
    return cut_to(journal, length, error) ? g_steal_pointer(&journal) : NULL;
}

bool journal_clear(Journal *journal, GError **error)
{
    return cut_to(journal, 0, error);
}

void journal_close(Journal *journal)
{
    fclose(journal->file);
    g_free(journal->path);
    g_free(journal);
}

/* Takes RECORD. An error shows when the journal is flushed. */
static void add(Journal *journal, const char *kind, json_t *record)
{
    g_autoptr(json_t) tagged = json_pack("{ss}", "record", kind);
    g_autoptr(json_t) body = record;
    json_object_update(tagged, body);
    g_autofree char *line = json_line(tagged);
    fputs(line + (g_str_has_prefix(line, OPENING) ? strlen(OPENING) : 0), journal->file);
}

bool journal_write_plan(Journal *journal, const Run *run, GError **error)
{
    add(journal, "run", record_from_run(run));
    FOR_EACH (const ToolchainFacts, facts, run->plan.toolchains)
        add(journal, "toolchain", facts_to_json(facts));
    FOR_EACH (const Step, step, run->plan.steps)
        add(journal, "step", record_from_step(&run->plan, step));
    const GPtrArray *cells = run->plan.cells;
    g_autoptr(GHashTable) slots = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < cells->len; i++)
        g_hash_table_insert(slots, cells->pdata[i], &cells->pdata[i]);
    FOR_EACH (const Cell, cell, cells)
        add(journal, "cell", record_from_cell(&run->plan, cell, slots));
    add(journal, "planned", json_object());
    FOR_EACH (const Step, step, run->plan.steps)
        if (step->result.withheld || step->result.ending.kind != END_PENDING)
            add(journal, "end", record_from_result(step));
    return flush(journal, error);
}

bool journal_write_move(Journal *journal, const ToolchainFacts *facts, GError **error)
{
    add(journal, "move", facts_to_json(facts));
    return flush(journal, error);
}

bool journal_write_demands(Journal *journal, const Run *run, GError **error)
{
    add(journal, "demands", record_from_demands(run));
    return flush(journal, error);
}

bool journal_write_start(Journal *journal, const Step *step, GError **error)
{
    add(journal, "start", json_pack("{si}", "step", step->id));
    return flush(journal, error);
}

bool journal_write_end(Journal *journal, const Step *step, GError **error)
{
    add(journal, "end", record_from_result(step));
    return flush(journal, error);
}

bool journal_write_finish(Journal *journal, GError **error)
{
    add(journal, "finish", json_object());
    return flush(journal, error) && (fsync(fileno(journal->file)) == 0 ||
                                     fail_system(error, "cannot write %s", journal->path));
}
