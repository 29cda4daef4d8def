#include "report/snapshot.h"

#include "base/files.h"
#include "base/list.h"
#include "store/journal.h"

static json_t *load_results(const char *path, GError **error)
{
    g_autofree char *file =
        files_is_folder(path) ? g_build_filename(path, "results.json", NULL) : g_strdup(path);
    if (!files_exist(file)) {
        g_autofree char *journal = g_build_filename(path, JOURNAL_FILE, NULL);
        fail(error, "there is no %s%s", file,
             files_exist(journal) ? "; 'offcheck report' writes it" : "");
        return NULL;
    }
    g_autoptr(GMappedFile) bytes = g_mapped_file_new(file, FALSE, error);
    if (!bytes)
        return NULL;
    json_error_t problem;
    g_autoptr(json_t) results =
        json_loadb(g_mapped_file_get_contents(bytes), g_mapped_file_get_length(bytes), 0, &problem);
    json_int_t format = json_get_integer(results, "format");
    if (!results)
        fail_at(error, (Location){file, MAX(problem.line, 1)}, "%s", problem.text);
    else if (format < 1 || !json_is_array(json_object_get(results, "cells")))
        fail(error, "%s is not a results.json of offcheck", file);
    else if (format > RUN_FORMAT)
        fail(error, "%s is of a later format than this offcheck reads (%d)", file, RUN_FORMAT);
    else
        return g_steal_pointer(&results);
    return NULL;
}

static const char *text_or(Arena *arena, const json_t *object, const char *key,
                           const char *otherwise)
{
    const char *text = json_copy_text(arena, object, key);
    return text ? text : otherwise;
}

static const SnapshotCell *read_cell(Arena *arena, const json_t *object)
{
    int verdict = strings_index(verdict_names, json_get_text(object, "verdict"));
    const char *leading =
        json_string_value(json_array_get(json_object_get(object, "diagnostics"), 0));
    const char *outcome = json_copy_text(arena, object, "outcome");
    SnapshotCell *cell = ARENA_NEW(arena, SnapshotCell);
    *cell = (SnapshotCell){.id = json_copy_text(arena, object, "id"),
                           .node = text_or(arena, object, "node", ""),
                           .verdict = (Verdict)verdict,
                           .stage = strings_index(stage_names, json_get_text(object, "stage")),
                           .on_host = g_strcmp0(outcome, "no-device") == 0,
                           .reason = text_or(arena, object, "reason", "")};
    if (cell->stage != STAGE_NONE)
        cell->diagnostic =
            leading ? arena_text(arena, leading) : text_or(arena, object, "signal", outcome);
    return verdict >= 0 && cell->id ? cell : NULL;
}

const Snapshot *snapshot_load(Arena *arena, const char *path, GError **error)
{
    g_autoptr(json_t) results = load_results(path, error);
    if (!results)
        return NULL;
    Snapshot *snapshot = ARENA_NEW(arena, Snapshot);
    *snapshot = (Snapshot){
        .path = arena_text(arena, path),
        .started = text_or(arena, results, "started", ""),
        .complete = json_is_true(json_object_get(results, "complete")),
        .by_node = json_is_true(json_object_get(results, "by_node")),
        .cells = arena_list(arena),
        .toolchains = json_own(arena, json_incref(json_object_get(results, "toolchains")))};
    const json_t *cells = json_object_get(results, "cells");
    for (size_t i = 0; i < json_array_size(cells); i++) {
        const SnapshotCell *cell = read_cell(arena, json_array_get(cells, i));
        if (!cell) {
            fail(error, "%s: cell %zu has no id, or no verdict that is known", path, i + 1);
            return NULL;
        }
        snapshot->counts[cell->verdict]++;
        list_add(snapshot->cells, cell);
    }
    return snapshot;
}
