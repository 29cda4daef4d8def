#include "store/replay.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/list.h"
#include "store/journal.h"
#include "store/records.h"

typedef struct {
    Arena *arena;
    Run *run;
    GPtrArray *control_ids; /* beside the plan's cells */
    bool planned;
} Replay;

static char *key_of(const Cell *cell, const char *id)
{
    return g_strdup_printf("%p %s", (const void *)cell->toolchain, id);
}

static bool link_controls(const Replay *replay)
{
    const GPtrArray *cells = replay->run->plan.cells;
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (Cell, cell, cells)
        g_hash_table_insert(by_key, key_of(cell, cell->id), cell);
    for (guint i = 0; i < cells->len; i++) {
        Cell *cell = cells->pdata[i];
        if (!replay->control_ids->pdata[i])
            continue;
        g_autofree char *key = key_of(cell, replay->control_ids->pdata[i]);
        cell->control = g_hash_table_lookup(by_key, key);
        if (!cell->control)
            return false;
    }
    return true;
}

static bool apply_to_plan(Replay *replay, const char *kind, const json_t *record)
{
    Plan *plan = &replay->run->plan;
    if (g_str_equal(kind, "run"))
        return record_to_run(replay->arena, record, replay->run);
    if (g_str_equal(kind, "step"))
        return record_to_step(replay->arena, record, plan);
    if (g_str_equal(kind, "cell")) {
        list_add(replay->control_ids, json_copy_text(replay->arena, record, "control"));
        return record_to_cell(replay->arena, record, plan);
    }
    if (g_str_equal(kind, "toolchain")) {
        const ToolchainFacts *facts = facts_from_json(replay->arena, record);
        list_add(plan->toolchains, facts);
        return facts != NULL;
    }
    replay->planned = g_str_equal(kind, "planned");
    return replay->planned && replay->run->started && link_controls(replay);
}

static bool apply(Replay *replay, const char *line, size_t length, Location at, GError **error)
{
    g_autoptr(json_t) record = json_loadb(line, length, 0, NULL);
    const char *kind = json_get_text(record, "record");
    if (json_get_integer(record, "format") > RUN_FORMAT)
        return fail_at(error, at, "this run is of a later format than this offcheck reads (%d)",
                       RUN_FORMAT);
    bool valid = kind != NULL;
    if (valid && !replay->planned)
        valid = apply_to_plan(replay, kind, record);
    else if (valid && g_str_equal(kind, "end"))
        valid = record_to_result(replay->arena, record, &replay->run->plan);
    else if (valid && g_str_equal(kind, "finish"))
        replay->run->complete = true;
    return valid || fail_at(error, at, "this record of the journal is damaged");
}

static bool apply_all(Replay *replay, FILE *file, const char *path, GError **error)
{
    g_autofree char *line = NULL;
    size_t capacity = 0;
    Location at = {path, 1};
    for (ssize_t length; (length = getline(&line, &capacity, file)) > 0; at.line++)
        if (line[length - 1] == '\n' && !apply(replay, line, (size_t)length, at, error))
            return false;
    if (ferror(file))
        return fail_system(error, "cannot read %s", path);
    return replay->planned || fail(error, "%s: the run was stopped before it had a plan", path);
}

Run *replay_run(Arena *arena, const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, JOURNAL_FILE, NULL);
    FILE *file = fopen(path, "re");
    if (!file) {
        fail(error, "%s is not a run folder: %s: %s", folder, JOURNAL_FILE, g_strerror(errno));
        return NULL;
    }
    Run *run = ARENA_NEW(arena, Run);
    run->folder = arena_own(arena, g_canonicalize_filename(folder, NULL), g_free);
    run->plan = plan_new(arena);
    g_autoptr(GPtrArray) control_ids = g_ptr_array_new();
    bool read = apply_all(&(Replay){arena, run, control_ids, false}, file, path, error);
    fclose(file);
    return read ? run : NULL;
}
