#include "store/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "base/error.h"
#include "base/list.h"
#include "store/records.h"

struct Journal {
    FILE *file;
    char *path;
};

Journal *journal_create(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, JOURNAL_FILE, NULL);
    FILE *file = fopen(path, "axe");
    if (!file) {
        if (errno == EEXIST)
            fail(error, "%s already holds a run; name another folder", folder);
        else
            fail_system(error, "cannot write %s", path);
        return NULL;
    }
    Journal *journal = g_new(Journal, 1);
    *journal = (Journal){file, g_steal_pointer(&path)};
    return journal;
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
    fputs(line, journal->file);
}

static bool flush(Journal *journal, GError **error)
{
    return (fflush(journal->file) == 0 && !ferror(journal->file)) ||
           fail_system(error, "cannot write %s", journal->path);
}

bool journal_write_plan(Journal *journal, const Run *run, GError **error)
{
    add(journal, "run", record_from_run(run));
    FOR_EACH (const ToolchainFacts, facts, run->plan.toolchains)
        add(journal, "toolchain", facts_to_json(facts));
    FOR_EACH (const Step, step, run->plan.steps)
        add(journal, "step", record_from_step(&run->plan, step));
    FOR_EACH (const Cell, cell, run->plan.cells)
        add(journal, "cell", record_from_cell(&run->plan, cell));
    add(journal, "planned", json_object());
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
