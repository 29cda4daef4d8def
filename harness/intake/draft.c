#include "intake/draft.h"

#include <string.h>

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "base/walk.h"
#include "catalog/witness.h"
#include "intake/device_code.h"
#include "intake/drivers.h"
#include "intake/entries.h"
#include "intake/redirect.h"

/* Their folders have become flags. */
#define SEARCH_VARIABLE "^(CPATH|C(PLUS)?_INCLUDE_PATH|LIBRARY_PATH)="

enum { SLACK = 3 };

static const char *project_of(Arena *arena, const GPtrArray *actions)
{
    const char *project = NULL;
    FOR_EACH (const Action, action, actions) {
        if (action->command)
            project = files_common_folder(arena, project, action->command->folder);
        if (action->kind == ACTION_COMPILE)
            project = files_common_folder(arena, project, files_parent(arena, action->source));
    }
    /* All that the build reads may lie in one folder of the project, and its data in another. */
    const char *here = files_locate_folder(arena, ".", ".");
    return files_below(here, project) && !g_str_equal(here, "/") &&
                   !g_str_equal(here, g_get_home_dir())
               ? here
               : project;
}

static bool take_data(CaseLayout *layout, Strings paths, GError **error)
{
    Arena *arena = layout->arena;
    FOR_STRINGS (given, paths) {
        const char *path = files_locate(arena, files_locate_folder(arena, ".", "."), given);
        const GPtrArray *entries =
            files_is_folder(path) ? walk_folder(arena, path, error) : arena_list(arena);
        if (!entries)
            return false;
        FOR_EACH (const WalkEntry, entry, entries)
            if (entry->kind == WALK_FILE)
                layout_take(layout, files_locate(arena, path, entry->path));
        if (files_is_folder(path))
            layout_write_in(layout, path);
        else
            layout_take(layout, path);
    }
    return true;
}

static EditableCase *draw_once(const ObservedBuild *found, Translator *translator,
                               const GPtrArray *actions)
{
    Arena *arena = found->arena;
    EditableCase *editable = editable_new(arena, found->request->title);
    editable_set(arena, editable->head, "model", model_names[translator->model]);
    entries_add(translator, actions, editable);
    FOR_EACH (Section, entry, editable->build)
        FOR_EACH (const char, setting, found->settings)
            if (!text_matches(SEARCH_VARIABLE, setting))
                editable_add_piece(arena, editable_key(arena, entry, "env", FORM_ENV),
                                   layout_literal(translator->layout, setting), SIDE_BOTH);
    if (found->launch)
        launch_add_run(found->build, translator->layout, found->launch, found->request->env,
                       editable->run);
    return editable;
}

static bool redirect(const ObservedBuild *found, CaseLayout *layout, EditableCase *editable,
                     GError **error)
{
    const ProgramLaunch *launch = found->launch;
    ProgramPaths use = {launch ? launch->command->env : NULL,
                        launch ? launch->opened : arena_list(found->arena)};
    return redirect_paths(layout, editable, &use, error);
}

static bool prints_witness(const GPtrArray *files)
{
    FOR_EACH (const TreeFile, file, files)
        if (strstr(file->bytes, "offcheck_witness") || strstr(file->bytes, WITNESS_MARK "device="))
            return true;
    return false;
}

static void finish_run(const ObservedBuild *found, EditableCase *editable, Model model)
{
    Arena *arena = found->arena;
    Ending ending = found->result->ending;
    if (model != MODEL_NONE && !(found->launch && prints_witness(editable->files)))
        editable_set(arena, editable->run, "kernels", "0");
    double seconds = !found->result->ran || ending.kind == END_TIMED_OUT
                         ? found->request->timeout
                         : MAX(SLACK * ending.seconds, DEFAULT_TIMEOUT);
    if (found->launch && seconds != DEFAULT_TIMEOUT)
        editable_set(arena, editable->run, "timeout", arena_printf(arena, "%.0f", seconds));
}

static void describe_compiler(const ObservedBuild *found, const GPtrArray *actions, Model model)
{
    DraftedCase *result = found->result;
    const Action *typical = NULL;
    FOR_EACH (const Action, action, actions) {
        result->compiles += action->kind == ACTION_COMPILE;
        if (action->kind <= ACTION_LINK &&
            (!typical || cmdline_find_model(found->request->catalog, action->words) == model))
            typical = action;
    }
    const TracedCommand *compiler = typical && typical->uses_mpi ? found->build->wrapped : NULL;
    compiler = compiler || !typical ? compiler : typical->command;
    const char *name = compiler ? compiler->program : "cc";
    /* One command may have been copied from another machine, where its cc is not ours. */
    result->line = (CommandLine){
        .compiler = !compiler || found->build->is_one_command
                        ? files_name(name)
                        : drivers_real_name(found->arena, found->request->catalog, name),
        .model = model};
    cmdline_find_toolchains(found->arena, found->request->catalog, typical ? typical->words : NULL,
                            &result->line);
}

bool draft_case(const ObservedBuild *found, GError **error)
{
    Arena *arena = found->arena;
    const GPtrArray *actions = entries_needed(found->build, found->targets);
    CaseLayout *layout =
        layout_new(arena, found->request->installation, project_of(arena, actions));
    Translator translator = {
        .arena = arena, .build = found->build, .layout = layout, .scanner = scanner_new(layout)};
    found->result->layout = layout;
    if (found->launch)
        layout->run_folder = found->launch->folder;
    layout->rebuilt = found->rebuilt;
    g_ptr_array_extend(layout->remarks, found->gaps, NULL, NULL);
    translate_settle_model(&translator, actions, found->request->model);
    if (!take_data(layout, found->request->data, error))
        return false;
    draw_once(found, &translator, actions);
    FOR_EACH (const Action, action, actions)
        if (action->kind == ACTION_COMPILE && !layout_take(layout, action->source))
            return fail(
                error,
                "cannot copy the source %s into the case: the build removed it, or it is too large",
                action->source);
    layout_settle(layout);
    EditableCase *editable = found->result->editable = draw_once(found, &translator, actions);
    if (!(editable->files = layout_tree(layout, error)))
        return false;
    if (found->launch)
        launch_add_files(found->build, layout, found->launch, editable->files);
    if (!redirect(found, layout, editable, error))
        return false;
    finish_run(found, editable, translator.model);
    found->result->lacks_device_code = device_code_is_absent(layout, actions);
    describe_compiler(found, actions, translator.model);
    return true;
}
