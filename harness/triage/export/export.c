#include "triage/export/export.h"

#include <string.h>

#include "base/files.h"
#include "base/list.h"
#include "base/signals.h"
#include "base/text.h"
#include "probe/emulation.h"
#include "store/folder.h"
#include "triage/export/flat.h"
#include "triage/export/prelude.h"
#include "triage/export/shell.h"

static const char *case_folder(Arena *arena, const Export *export)
{
    return export->flat
               ? ""
               : arena_printf(arena, "cases/%s", export->subject->judgement->cell->case_name);
}

static PathMap *new_path_map(Arena *arena, const Export *export)
{
    PathMap *path_map = path_map_new(arena, export->subject, &export->privacy, export->flat);
    /* Until the copies are made, the run's own search paths must find the originals. */
    FOR_STRINGS (variable, export->outside ? NULL : outside_search_paths) {
        const char *value =
            json_get_text(export->subject->judgement->cell->toolchain->environment, variable);
        if (value)
            list_add(path_map->settings, arena_printf(arena, "%s=%s", variable, value));
    }
    if (!export->outside)
        return path_map;
    path_map->settings = export->outside->settings;
    FOR_EACH (const MovedPath, move, export->outside->moves)
        swap_add(arena, path_map->swaps, SWAP_WHOLE_PATH, move->from,
                 arena_printf(arena, EXPANDED("$work") "/%s%s%s", case_folder(arena, export),
                              export->flat ? "" : "/", move->to));
    return path_map;
}

/* Every word of CELL's commands. Returns whether any runs among the case's files. */
static bool add_words(Arena *arena, GString *text, const Cell *cell)
{
    const GPtrArray *const lists[] = {cell->builds, cell->runs};
    bool sees_all = false;
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        FOR_EACH (const Step, step, lists[i]) {
            g_autofree char *argv = g_strjoinv("\n", (char **)path_map_words(arena, step));
            g_autofree char *env = g_strjoinv("\n", (char **)step->command.env);
            g_string_append_printf(text, "%s\n%s\n", argv, env);
            sees_all |= step->seed != NULL;
        }
    }
    return sees_all;
}

static void place_files(Arena *arena, GPtrArray *tree, const GPtrArray *files, const char *below)
{
    FOR_EACH (const TreeFile, file, files) {
        TreeFile *placed = ARENA_NEW(arena, TreeFile);
        *placed = *file;
        placed->path = arena_own(arena, g_build_filename(below, file->path, NULL), g_free);
        if (!tree_find(tree, placed->path))
            list_add(tree, placed);
    }
}

/* As they lie below src/. */
static GPtrArray *lay_out(Arena *arena, Export *export, const GPtrArray *own,
                          const GPtrArray *support)
{
    GPtrArray *tree = arena_list(arena);
    export->flat = flat_is_safe(export->subject, own);
    place_files(arena, tree, own, case_folder(arena, export));
    place_files(arena, tree, support, export->flat ? "" : "cases/support");
    return tree;
}

/* Leaves out the text files that the commands cannot reach. Binary files stay, as no command or
 * source spells out a library's or a module's file name. */
static void choose_sources(Arena *arena, Export *export, GPtrArray *own, const GPtrArray *support)
{
    const FailingCell *subject = export->subject;
    g_autoptr(GString) text = g_string_new("");
    bool sees_all = add_words(arena, text, subject->judgement->cell);
    sees_all |= subject->control && add_words(arena, text, subject->control->cell);
    FOR_EACH (const char, path, export->preprocessed.opened)
        g_string_append_printf(text, "%s\n", path);
    FOR_EACH (const TreeFile, file, own)
        g_string_append_printf(text, "%s\n", tree_file_is_text(file) ? "" : file->path);
    own = sees_all ? own : tree_named_by(arena, own, text->str);
    export->outside = outside_gather(new_path_map(arena, export), own, export->preprocessed.opened);
    FOR_EACH (const TreeFile, file, own)
        g_string_append(text, file->bytes);

    const GPtrArray *chosen = lay_out(arena, export, own, tree_named_by(arena, support, text->str));
    FOR_EACH (const TreeFile, file, chosen)
        privacy_learn(&export->privacy, file);
    export->sources = arena_list(arena);
    FOR_EACH (const TreeFile, file, chosen)
        list_add(export->sources, privacy_file(arena, &export->privacy, file));
    export->path_map = new_path_map(arena, export);
}

static bool write_script(const char *folder, const char *name, const char *text, GError **error)
{
    return tree_write_file(&(TreeFile){name, text, strlen(text), TREE_EXECUTABLE}, folder, error);
}

static bool write_scripts(Arena *arena, const Export *export, const char *folder, GError **error)
{
    const char *sources = arena_printf(arena, "%s/src", folder);
    bool uses_starter = export->repro.path_map->uses_starter ||
                        (export->control.text && export->control.path_map->uses_starter);
    return tree_write(export->sources, sources, error) &&
           outside_make_folders(export->outside,
                                arena_printf(arena, "%s/%s", sources, case_folder(arena, export)),
                                error) &&
           (!export->device || tree_write_file(export->device, folder, error)) &&
           (!export->early || tree_write_file(export->early, folder, error)) &&
           (!export->ptx_keeper || tree_write_file(export->ptx_keeper, folder, error)) &&
           write_script(folder, REPRO_FILE, export->repro.text, error) &&
           (!export->control.text ||
            write_script(folder, CONTROL_FILE, export->control.text, error)) &&
           (!uses_starter || write_script(folder, STARTER_FILE, prelude_starter, error));
}

/* A compiler that was replaced since the run would describe something else. */
static const char *ask_compilers(Arena *arena, const Export *export, const char *scratch)
{
    const Cell *cell = export->subject->judgement->cell;
    const char *version = cell->toolchain->version;
    const Step *step = cell->builds->len > 0 ? cell->builds->pdata[0] : cell->runs->pdata[0];
    const PathMap *used = script_repro(new_path_map(arena, export)).path_map;
    g_autoptr(GString) answers = g_string_new("");
    for (Language language = 0; language <= LANGUAGE_FORTRAN; language++) {
        const MappedCompiler *compiler = &used->compilers[language];
        if (!compiler->used)
            continue;
        g_autoptr(GPtrArray) argv = strings_new();
        strings_add(argv, compiler->path);
        strings_add_all(argv, compiler->rest);
        strings_add(argv, "-v");
        Script script = script_instead(new_path_map(arena, export), step, strings_view(argv));
        const char *answer = NULL;
        if (!ending_is_success(script_run(&script, scratch, NULL, &answer)) ||
            (!g_str_equal(version, VERSION_UNKNOWN) && !strstr(answer, version)))
            return NULL;
        g_string_append_printf(answers, "$ $%s -v\n%s", path_map_compiler_names[language], answer);
    }
    return path_map_output(new_path_map(arena, export), answers->str);
}

static bool uses_device(const Script *script)
{
    return script->text && script->path_map->device_swap && script->path_map->device_swap->used;
}

static bool uses_ptx_keeper(const Script *script)
{
    return script->text && script->path_map->uses_ptx_keeper;
}

/* The one that the run used, if it is still there. */
static bool carry_device(Arena *arena, Export *export, GError **error)
{
    if (!uses_device(&export->repro) && !uses_device(&export->control))
        return true;
    DeviceKind kind = export->subject->judgement->cell->toolchain->device->kind;
    const char *name = device_traits[kind].driver;
    g_autofree char *library = emulation_library(kind);
    g_autofree char *ours = files_beside_self(library);
    const char *used = arena_printf(arena, "%s/%s", export->path_map->device_swap->from, name);
    GPtrArray *files = arena_list(arena);
    if (!tree_add(arena, files, files_exist(used) ? used : ours,
                  arena_printf(arena, DEVICE_FOLDER "%s", name), error))
        return false;
    export->device = privacy_without_homes(arena, &export->privacy, files->pdata[0]);
    g_autofree char *early =
        files_beside_self(arena_printf(arena, "%s/" EARLY_LIBRARY, device_traits[kind].software));
    if (!tree_add(arena, files, early, DEVICE_FOLDER EARLY_LIBRARY, error))
        return false;
    export->early = files->pdata[1];
    if (!uses_ptx_keeper(&export->repro) && !uses_ptx_keeper(&export->control))
        return true;
    g_autofree char *keeper = files_beside_self(KEPT_PTX_LIBRARY);
    if (!tree_add(arena, files, keeper, PTX_KEEPER_FILE, error))
        return false;
    export->ptx_keeper = files->pdata[2];
    return true;
}

/* Compilers' outputs may hold private text, so they work in SCRATCH, on the unredacted case. */
static bool gather(Arena *arena, Export *export, const char *scratch, GError **error)
{
    const FailingCell *subject = export->subject;
    const char *shared = failing_cell_cases_path(arena, subject, "support");
    GPtrArray *own = tree_of_case(
        arena, failing_cell_cases_path(arena, subject, subject->judgement->cell->case_name), error);
    GPtrArray *support = arena_list(arena);
    if (!own || (files_exist(shared) && !tree_add(arena, support, shared, "", error)) ||
        !tree_write(lay_out(arena, export, own, support), arena_printf(arena, "%s/src", scratch),
                    error))
        return false;
    export->compilers_say = ask_compilers(arena, export, scratch);
    export->preprocessed = export->compilers_say
                               ? preprocess_sources(new_path_map(arena, export), scratch)
                               : (Preprocessed){arena_list(arena), arena_list(arena),
                                                "the run's compiler was not available"};
    choose_sources(arena, export, own, support);
    export->repro = script_repro(new_path_map(arena, export));
    if (subject->control)
        export->control = script_control(new_path_map(arena, export));
    return carry_device(arena, export, error);
}

/* Runs a copy elsewhere, so that a relative path back to the run or the sources would fail. */
static bool check_repro(Arena *arena, Export *export, const char *copy, GError **error)
{
    const char *output = NULL;
    if (!write_scripts(arena, export, copy, error))
        return false;
    Ending ending = script_run(&export->repro, copy, NULL, &output);
    g_autofree char *how = ending_describe(ending);
    g_autofree char *last = text_last_lines(output, 1);
    export->checked = ending_is_success(ending)
                          ? "it shows the failure"
                          : arena_printf(arena, "it does NOT show the failure (%s: %s)", how,
                                         path_map_output(export->path_map, last));
    return true;
}

static bool write_folder(Arena *arena, const Export *export, const char *out, GError **error)
{
    const char *folder = folder_make(arena, out, error);
    if (!folder || !write_scripts(arena, export, folder, error))
        return false;
    FOR_EACH (const TreeFile, file, export->preprocessed.files)
        if (!tree_write_file(privacy_file(arena, &export->privacy, file), folder, error))
            return false;
    g_autoptr(GString) report = export_report(arena, export);
    return files_write(arena_printf(arena, "%s/REPORT.md", folder), report->str, report->len,
                       error);
}

bool export_write(Arena *arena, Export *export, const char *out, GError **error)
{
    export->privacy = privacy_gather(arena, export->subject);
    g_autofree char *scratch = files_make_temporary(error);
    if (!scratch)
        return false;
    const char *original = arena_printf(arena, "%s/original", scratch);
    bool done = gather(arena, export, original, error);
    files_remove(original);
    done = done && (!export->check ||
                    check_repro(arena, export, arena_printf(arena, "%s/copy", scratch), error));
    files_remove(scratch);
    if (done && signals_interruption())
        return fail(error, "interrupted");
    return done && write_folder(arena, export, out, error);
}
