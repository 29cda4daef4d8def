#include "report/snapshot.h"

#include "base/files.h"
#include "base/list.h"
#include "store/journal.h"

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

static bool add_cell(Arena *arena, Snapshot *snapshot, const json_t *object, GError **error)
{
    const SnapshotCell *cell = read_cell(arena, object);
    if (!cell)
        return fail(error, "%s: cell %u has no id, or no verdict that is known", snapshot->path,
                    snapshot->cells->len + 1);
    snapshot->counts[cell->verdict]++;
    list_add(snapshot->cells, cell);
    return true;
}

/* offcheck writes each cell on a line of its own, with what a snapshot needs in front. Reads those
 * lines and empties them, so that the rest of the file is small. Any other layout is left as it is.
 */
static bool take_cell_lines(Arena *arena, Snapshot *snapshot, char *text, GError **error)
{
    char *first = strstr(text, RESULTS_CELLS "\n  {\"id\": ");
    char *line = first ? first + strlen(RESULTS_CELLS) : NULL;
    for (char *end; line && g_str_has_prefix(line, "\n  {") && (end = strchr(line + 1, '\n'));
         line = end) {
        char *cut =
            memmem(line, (size_t)(end - line), RESULTS_CELL_DETAILS, strlen(RESULTS_CELL_DETAILS));
        g_autofree char *head = cut ? g_strndup(line, (size_t)(cut - line) + 1) : NULL;
        if (head)
            head[cut - line] = '}';
        g_autoptr(json_t) object = head ? json_loads(head, 0, NULL) : NULL;
        if (!json_object_get(object, "outcome"))
            break;
        if (!add_cell(arena, snapshot, object, error))
            return false;
    }
    if (line) {
        char *kept = memset(first + strlen(RESULTS_CELLS), '\n', snapshot->cells->len);
        memmove(kept + snapshot->cells->len, line, strlen(line) + 1);
    }
    return true;
}

static json_t *load_results(Arena *arena, Snapshot *snapshot, GError **error)
{
    const char *path = snapshot->path;
    g_autofree char *file =
        files_is_folder(path) ? g_build_filename(path, "results.json", NULL) : g_strdup(path);
    g_autofree char *text = NULL;
    if (!files_exist(file)) {
        g_autofree char *journal = g_build_filename(path, JOURNAL_FILE, NULL);
        fail(error, "there is no %s%s", file,
             files_exist(journal) ? "; 'offcheck report' writes it" : "");
        return NULL;
    }
    if (!g_file_get_contents(file, &text, NULL, error) ||
        !take_cell_lines(arena, snapshot, text, error))
        return NULL;
    json_error_t problem;
    g_autoptr(json_t) results = json_loads(text, 0, &problem);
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

const Snapshot *snapshot_load(Arena *arena, const char *path, GError **error)
{
    Snapshot *snapshot = ARENA_NEW(arena, Snapshot);
    *snapshot = (Snapshot){.path = arena_text(arena, path), .cells = arena_list(arena)};
    g_autoptr(json_t) results = load_results(arena, snapshot, error);
    if (!results)
        return NULL;
    snapshot->started = text_or(arena, results, "started", "");
    snapshot->complete = json_is_true(json_object_get(results, "complete"));
    snapshot->by_node = json_is_true(json_object_get(results, "by_node"));
    snapshot->toolchains = json_own(arena, json_incref(json_object_get(results, "toolchains")));
    const json_t *cells = json_object_get(results, "cells");
    for (size_t i = 0; i < json_array_size(cells); i++)
        if (!add_cell(arena, snapshot, json_array_get(cells, i), error))
            return NULL;
    return snapshot;
}
