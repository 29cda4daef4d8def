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
    GArray *controls; /* beside the plan's cells: a position, or -1 */
    bool planned;
} Replay;

static bool link_controls(const Replay *replay)
{
    const GPtrArray *cells = replay->run->plan.cells;
    for (guint i = 0; i < cells->len; i++) {
        Cell *cell = cells->pdata[i];
        json_int_t position = g_array_index(replay->controls, json_int_t, i);
        if (position < 0)
            continue;
        if (position >= cells->len)
            return false;
        cell->control = cells->pdata[position];
        if (!g_strv_equal(cell->axes, cell->control->axes))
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
        const json_t *control = json_object_get(record, "control");
        json_int_t position = json_is_integer(control) ? json_integer_value(control) : -1;
        g_array_append_val(replay->controls, position);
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

static bool apply_move(const Replay *replay, const json_t *record)
{
    const ToolchainFacts *facts = facts_from_json(replay->arena, record);
    if (facts)
        plan_move(&replay->run->plan, facts);
    return facts != NULL;
}

static bool apply(Replay *replay, const char *line, size_t length, Location at, GError **error)
{
    g_autoptr(json_t) record = json_loadb(line, length, 0, NULL);
    const char *kind = json_get_text(record, "record");
    if (json_get_integer(record, "format") > JOURNAL_FORMAT)
        return fail_at(error, at,
                       "this run is in a later format than this offcheck can read (up to format "
                       "%d); use a newer offcheck",
                       JOURNAL_FORMAT);
    bool valid = kind != NULL;
    if (valid && !replay->planned)
        valid = apply_to_plan(replay, kind, record);
    else if (valid && g_str_equal(kind, "end"))
        valid = record_to_result(replay->arena, record, &replay->run->plan);
    else if (valid && g_str_equal(kind, "move"))
        valid = apply_move(replay, record);
    else if (valid && g_str_equal(kind, "demands"))
        record_to_demands(record, replay->run);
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
    return replay->planned ||
           fail_lacking(error, "%s: the run was stopped before it had started any step", path);
}

Run *replay_run(Arena *arena, const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, JOURNAL_FILE, NULL);
    FILE *file = fopen(path, "re");
    if (!file) {
        int cause = errno;
        if (cause != ENOENT && cause != ENOTDIR)
            fail(error, "cannot read %s: %s", path, g_strerror(cause));
        else if (g_file_test(folder, G_FILE_TEST_EXISTS))
            fail(error, "%s is not a run folder, as it has no " JOURNAL_FILE, folder);
        else
            fail(error, "there is no run %s: no such folder exists", folder);
        return NULL;
    }
    Run *run = ARENA_NEW(arena, Run);
    run->folder = arena_own(arena, g_canonicalize_filename(folder, NULL), g_free);
    run->plan = plan_new(arena);
    g_autoptr(GArray) controls = g_array_new(FALSE, FALSE, sizeof(json_int_t));
    bool read = apply_all(&(Replay){arena, run, controls, false}, file, path, error);
    fclose(file);
    return read ? run : NULL;
}
