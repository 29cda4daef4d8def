#include "report/history.h"

#include <string.h>

#include "base/list.h"

static int by_start(const void *left, const void *right)
{
    return strcmp((*(const HistoryRun *const *)left)->snapshot->started,
                  (*(const HistoryRun *const *)right)->snapshot->started);
}

bool history_load(Arena *arena, Strings paths, History *history, GError **error)
{
    *history = (History){arena_list(arena), arena_list(arena), false};
    FOR_STRINGS (path, paths) {
        HistoryRun *run = ARENA_NEW(arena, HistoryRun);
        g_autoptr(GError) cause = NULL;
        run->snapshot = snapshot_load(arena, path, false, &cause);
        if (!run->snapshot) {
            list_add(history->left_out, arena_text(arena, cause->message));
            continue;
        }
        history->by_node |= run->snapshot->by_node;
        list_add(history->runs, run);
    }
    if (history->runs->len == 0)
        return fail(error, "%s", (const char *)history->left_out->pdata[0]);
    g_ptr_array_sort(history->runs, by_start);

    const Snapshot *previous = NULL;
    FOR_EACH (HistoryRun, run, history->runs) {
        run->changes = previous ? changes_between(arena, previous, run->snapshot, history->by_node)
                                : changes_none(arena);
        previous = run->snapshot;
    }
    return true;
}

const char *history_trouble(Arena *arena, const Snapshot *snapshot)
{
    if (snapshot->exit_status > EXIT_SURPRISE)
        return arena_printf(arena, "Exit status %d%s%s.", snapshot->exit_status,
                            snapshot->why ? ": " : "", snapshot->why ? snapshot->why : "");
    return snapshot->complete ? NULL : "The run is incomplete.";
}
