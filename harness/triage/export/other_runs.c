/* The runs in which an export looks for versions that work. */
#include "base/files.h"
#include "base/list.h"
#include "store/journal.h"
#include "store/replay.h"
#include "triage/export/export.h"

static bool is_run(Arena *arena, const char *folder)
{
    return files_exist(arena_printf(arena, "%s/" JOURNAL_FILE, folder));
}

/* FOLDER, or the runs in it, as `bisect --out` leaves them. */
static GPtrArray *runs_in(Arena *arena, const char *folder)
{
    GPtrArray *runs = arena_list(arena);
    g_autoptr(GPtrArray) names = is_run(arena, folder) ? NULL : files_list(folder, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        const char *below = arena_printf(arena, "%s/%s", folder, (const char *)names->pdata[i]);
        if (is_run(arena, below))
            list_add(runs, below);
    }
    if (runs->len == 0)
        list_add(runs, folder);
    return runs;
}

GPtrArray *export_judge_others(Arena *arena, const FailingCell *subject, Strings folders,
                               GError **error)
{
    GPtrArray *reports = arena_list(arena);
    const char *name = subject->judgement->cell->case_name;
    FOR_STRINGS (given, folders) {
        bool has_case = false;
        FOR_EACH (const char, folder, runs_in(arena, given)) {
            const Run *run = replay_run(arena, folder, error);
            const Report *report =
                run ? report_make(arena, run, &subject->catalog->knowledge, error) : NULL;
            if (!report)
                return NULL;
            list_add(reports, report);
            FOR_EACH (const Cell, cell, run->plan.cells)
                has_case |=
                    g_str_equal(cell->case_name, name) || failing_cell_came_from(subject, cell);
        }
        if (!has_case)
            notice("%s has no results for the case %s, so it adds nothing to the report", given,
                   name);
    }
    return reports;
}
