#include "report/snapshot.h"

#include <stdio.h>
#include <string.h>

#include "base/files.h"
#include "base/json_stream.h"
#include "base/list.h"
#include "report/page.h"
#include "store/journal.h"

static const char *text_or(Arena *arena, const json_t *object, const char *key,
                           const char *otherwise)
{
    const char *text = json_copy_text(arena, object, key);
    return text ? text : otherwise;
}

typedef struct {
    Arena *arena;
    Snapshot *snapshot;
    bool with_details;
    guint first_bad_cell; /* from 1; or 0 */
} SnapshotLoader;

static const SnapshotDetails *read_details(Arena *arena, const json_t *object)
{
    g_autoptr(GPtrArray) axes = g_ptr_array_new();
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    json_t *values = json_object_get(object, "axes");
    FOR_JSON_TEXTS (axis, label, values) {
        list_add(axes, axis);
        list_add(labels, label ? label : "");
    }
    SnapshotDetails *details = ARENA_NEW(arena, SnapshotDetails);
    *details = (SnapshotDetails){.cell = {.case_name = text_or(arena, object, "case", ""),
                                          .axes = arena_strings(arena, axes),
                                          .labels = arena_strings(arena, labels)},
                                 .toolchain = text_or(arena, object, "toolchain", ""),
                                 .outcome = text_or(arena, object, "outcome", ""),
                                 .diagnostics = json_get_texts(arena, object, "diagnostics"),
                                 .line = json_copy_text(arena, object, "line"),
                                 .cause = json_copy_text(arena, object, "cause"),
                                 .fix = json_copy_text(arena, object, "fix")};
    return details;
}

/* Results from before `kernels_ran` have only the two flags. */
static Placement read_placement(const json_t *object)
{
    int placement = strings_index(placement_names, json_get_text(object, "kernels_ran"));
    bool reached = json_is_true(json_object_get(object, "witnessed")) ||
                   json_is_true(json_object_get(object, "emulated"));
    return placement >= 0 ? (Placement)placement : reached ? RAN_SOME_ON_DEVICE : RAN_UNKNOWN;
}

static SnapshotCell *read_cell(Arena *arena, const json_t *object)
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
                           .emulated = json_is_true(json_object_get(object, "emulated")) ||
                                       verdict == VERDICT_EMULATED,
                           .placement = read_placement(object),
                           .is_undefined = json_is_true(
                               json_object_get(json_object_get(object, "expected"), "undefined")),
                           .reason = text_or(arena, object, "reason", "")};
    if (cell->stage != STAGE_NONE)
        cell->diagnostic =
            leading ? arena_text(arena, leading) : text_or(arena, object, "signal", outcome);
    return verdict >= 0 && cell->id ? cell : NULL;
}

static void add_cell(const json_t *object, void *context)
{
    SnapshotLoader *loader = context;
    Snapshot *snapshot = loader->snapshot;
    SnapshotCell *cell = read_cell(loader->arena, object);
    if (!cell) {
        if (!loader->first_bad_cell)
            loader->first_bad_cell = snapshot->cells->len + 1;
        return;
    }
    cell->details = loader->with_details ? read_details(loader->arena, object) : NULL;
    snapshot->counts[cell->verdict]++;
    list_add(snapshot->cells, cell);
}

/* The cells are streamed: as one tree, 100,000 of them take 500 MB and over twice the time. */
static json_t *load_results(SnapshotLoader *loader, GError **error)
{
    const char *path = loader->snapshot->path;
    g_autofree char *file =
        files_is_folder(path) ? g_build_filename(path, "results.json", NULL) : g_strdup(path);
    g_autofree char *text = NULL;
    if (!files_exist(file)) {
        g_autofree char *journal = g_build_filename(path, JOURNAL_FILE, NULL);
        fail(error, "there is no %s%s", file,
             files_exist(journal) ? "; 'offcheck report' writes it" : "");
        return NULL;
    }
    gsize length = 0;
    if (!g_file_get_contents(file, &text, &length, error))
        return NULL;
    json_error_t problem;
    g_autoptr(json_t) results =
        json_stream_load(text, length, &(JsonStream){"cells", add_cell, loader}, &problem);
    json_int_t format = json_get_integer(results, "format");
    if (!results)
        fail_at(error, (Location){file, MAX(problem.line, 1)}, "%s", problem.text);
    else if (format < 1 || !json_is_array(json_object_get(results, "cells")))
        fail(error, "%s is not a results.json that offcheck wrote", file);
    else if (format > RUN_FORMAT)
        fail(error,
             "%s is in a later format than this offcheck can read (up to format %d); use a newer "
             "offcheck",
             file, RUN_FORMAT);
    else if (loader->first_bad_cell)
        fail(error, "%s: cell %u has no id, or an unknown verdict", path, loader->first_bad_cell);
    else
        return g_steal_pointer(&results);
    return NULL;
}

/* Results of the first release lack the inputs, which their journal begins with. */
static json_t *read_inputs(Arena *arena, const Snapshot *snapshot, const json_t *results)
{
    g_autofree char *path = g_build_filename(snapshot->folder, JOURNAL_FILE, NULL);
    FILE *journal = json_object_get(results, "inputs") ? NULL : fopen(path, "re");
    if (!journal)
        return json_keep_object(arena, results, "inputs");
    g_autoptr(json_t) head = json_loadf(journal, JSON_DISABLE_EOF_CHECK, NULL);
    fclose(journal);
    bool is_same_run = g_strcmp0(json_get_text(head, "started"), snapshot->started) == 0;
    return json_keep_object(arena, is_same_run ? head : results, "inputs");
}

static void read_head(Arena *arena, Snapshot *snapshot, const json_t *results)
{
    snapshot->started = text_or(arena, results, "started", "");
    snapshot->complete = json_is_true(json_object_get(results, "complete"));
    snapshot->by_node = json_is_true(json_object_get(results, "by_node"));
    snapshot->exit_status = (int)json_get_integer(results, "exit_status");
    snapshot->why = json_copy_text(arena, results, "why");
    snapshot->inputs = read_inputs(arena, snapshot, results);
    const json_t *toolchains = json_object_get(results, "toolchains");
    for (size_t i = 0; i < json_array_size(toolchains); i++) {
        const ToolchainFacts *facts = facts_from_json(arena, json_array_get(toolchains, i));
        if (facts)
            list_add(snapshot->toolchains, facts);
    }
}

/* An id is CASE/TOOLCHAIN, and then /AXES if there are any. */
static bool is_of(const SnapshotCell *cell, const char *toolchain)
{
    if (cell->details)
        return g_str_equal(cell->details->toolchain, toolchain);
    for (const char *at = cell->id; (at = strchr(at, '/'));) {
        const char *rest = g_str_has_prefix(++at, toolchain) ? at + strlen(toolchain) : NULL;
        if (rest && (!*rest || (*rest == '/' && rest[1 + strcspn(rest + 1, "/=")] == '=')))
            return true;
    }
    return false;
}

const ToolchainFacts *snapshot_toolchain_of(const Snapshot *snapshot, const SnapshotCell *cell)
{
    FOR_EACH (const ToolchainFacts, toolchain, snapshot->toolchains)
        if (g_str_equal(toolchain->node, cell->node) && is_of(cell, toolchain->name))
            return toolchain;
    return NULL;
}

static void count_devices(Snapshot *snapshot)
{
    FOR_EACH (const SnapshotCell, cell, snapshot->cells)
        notes_count_cell(&snapshot->devices, snapshot_toolchain_of(snapshot, cell),
                         cell->placement);
}

const Snapshot *snapshot_load(Arena *arena, const char *path, bool with_details, GError **error)
{
    Snapshot *snapshot = ARENA_NEW(arena, Snapshot);
    *snapshot = (Snapshot){
        .path = arena_text(arena, path),
        .folder = arena_own(
            arena, files_is_folder(path) ? g_strdup(path) : g_path_get_dirname(path), g_free),
        .cells = arena_list(arena),
        .toolchains = arena_list(arena)};
    SnapshotLoader loader = {arena, snapshot, with_details, 0};
    g_autoptr(json_t) results = load_results(&loader, error);
    if (!results)
        return NULL;
    read_head(arena, snapshot, results);
    count_devices(snapshot);
    return snapshot;
}

const char *snapshot_page_address(Arena *arena, const Snapshot *snapshot, const char *folder)
{
    g_autofree char *name = g_path_get_basename(snapshot->path);
    g_autofree char *index = g_build_filename(snapshot->folder, "index.html", NULL);
    /* A results.json under another name is not the one that the page beside it shows. */
    bool is_its_own = files_is_folder(snapshot->path) || g_str_equal(name, "results.json");
    if (!is_its_own || !files_exist(index))
        return NULL;
    g_autofree char *way = page_way_to(folder, snapshot->folder);
    return arena_printf(arena, "%sindex.html", way);
}

const char *snapshot_cell_address(Arena *arena, const Snapshot *snapshot, const char *page,
                                  const SnapshotCell *cell)
{
    if (!page)
        return NULL;
    g_autofree char *name = g_strjoin("@", cell->id, snapshot->by_node ? cell->node : NULL, NULL);
    g_autofree char *fragment = g_uri_escape_string(name, "/=,@", TRUE);
    return arena_printf(arena, "%s#%s", page, fragment);
}
