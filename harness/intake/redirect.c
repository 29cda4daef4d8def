#include "intake/redirect.h"

#include <string.h>

#include "base/files.h"
#include "base/list.h"
#include "base/secrets.h"
#include "base/text.h"
#include "intake/cmdline.h"
#include "intake/mentions.h"
#include "intake/trace.h"
#include "triage/source_scan.h"

#define DEVICE "^/(dev(?!/shm\\b)|proc|sys)(/|$)"

/* What drivers, MPI and interpreters write for themselves. */
#define RUNTIME_FILE                                                                               \
    "^/dev/shm/|/(ompi|pmix|prte|openmpi-sessions)[.-][^/]*/|/\\.cache$|"                          \
    "/(\\.nv|\\.cache/comgr|__pycache__)(/|$)"

/* Their folders are only searched; or a run gives each step its own. */
#define SEARCH_PATH "^(PATH|PYTHONPATH|LD_\\w+)(=|$)"
#define SET_BY_A_RUN "^(_|PWD|OLDPWD|TMPDIR)$"

/* The system's folders that hold data, such as a disk under /run/media. */
#define SYSTEM_DATA "^/(run|var)/"

/* These flags name folders to search, or rename them. */
#define SEARCH_FLAG "^-[ILBF]|rpath|prefix-map|^-Wl,-[LR]"

/* Git keeps no empty folder. */
#define FOLDER_KEEPER ".keep"

typedef struct {
    Arena *arena;
    CaseLayout *layout;
    EditableCase *editable;
    const ProgramPaths *use;
    GHashTable *covered; /* each OpenedFile whose path comes from one that was redirected */
    bool takes_inputs;   /* the text at hand is the user's own command, so its files are meant */
} Redirector;

static bool has_entry(const Redirector *redirector, const char *name)
{
    FOR_EACH (const TreeFile, file, redirector->editable->files)
        if (files_below(name, file->path) || files_below(file->path, name))
            return true;
    return false;
}

/* Here and below, a PLACE is an absolute path as if the case lay at the layout's top. */
static void provide_folder(Redirector *redirector, const char *original, const char *place)
{
    const char *name = files_below(redirector->layout->top, place);
    if (name && *name && files_is_folder(original) && !has_entry(redirector, name) &&
        !strings_contain(redirector->layout->written, place))
        tree_add_text(redirector->arena, redirector->editable->files,
                      arena_printf(redirector->arena, "%s/" FOLDER_KEEPER, name), "", TREE_PLAIN);
}

static void provide_file(Redirector *redirector, const char *original, const char *place)
{
    const char *name = files_below(redirector->layout->top, place);
    if (name && files_is_regular(original) && !has_entry(redirector, name) &&
        layout_can_hold(redirector->layout, original))
        tree_add(redirector->arena, redirector->editable->files, original, name, NULL);
}

static const char *place_for(const Redirector *redirector, const char *path)
{
    Arena *arena = redirector->arena;
    const char *top = redirector->layout->top;
    const char *real = arena_own(arena, files_resolve_ahead(path), g_free);
    if (files_below(top, path) || files_below(top, real))
        return files_below(top, path) ? path : real;
    guint levels = 0;
    const char *above = top;
    for (; !files_below(above, path); levels++)
        above = files_parent(arena, above);
    const char *name = arena_printf(arena, "outside-%u/%s", levels, files_below(above, path));
    return files_absolute(arena, top, name);
}

/* The part of PATH that stays the same in the paths that a program makes of it. */
static const char *stem_of(Arena *arena, const char *path)
{
    return arena_printf(arena, "%.*s", (int)strcspn(path, "%$*{"), path);
}

/* The user's own command may name an output among the system's folders. */
static bool is_software(const Redirector *redirector, const char *path)
{
    return layout_is_installed(redirector->layout, path) && !files_below("/dev/shm", path) &&
           (!redirector->takes_inputs || (files_exist(path) && !text_matches(SYSTEM_DATA, path)));
}

/* Whether PATH can stay as it is: it is a device, or software, or an input too large to copy. */
static bool may_stay(const Redirector *redirector, const char *path)
{
    CaseLayout *layout = redirector->layout;
    const char *stem = stem_of(redirector->arena, path);
    bool is_written = false;
    bool is_too_large = false;
    if (text_matches(DEVICE, path))
        return true;
    bool is_installed = is_software(redirector, path);
    FOR_EACH (const OpenedFile, file, redirector->use->opened) {
        if (!g_str_has_prefix(file->path, stem))
            continue;
        is_written |= file->may_write;
        is_too_large |= !is_installed && !file->may_write && files_is_regular(file->path) &&
                        !layout_can_hold(layout, file->path);
    }
    bool is_code = files_is_regular(path) && !files_below(layout->top, path) &&
                   (files_is_program(path) || text_matches("\\.so[.\\d]*$", path));
    return !is_written && (is_installed || is_code || is_too_large);
}

/* Gives the case what the program found at PATH, or at the paths that begin so. */
static void provide(Redirector *redirector, const char *path, const char *place, bool is_absolute)
{
    Arena *arena = redirector->arena;
    const char *stem = stem_of(arena, path);
    const char *new_stem = stem_of(arena, place);
    FOR_EACH (const OpenedFile, file, redirector->use->opened) {
        if (!g_str_has_prefix(file->path, stem) ||
            (!file->may_write && layout_is_installed(redirector->layout, file->path)))
            continue;
        const char *moved = arena_printf(arena, "%s%s", new_stem, file->path + strlen(stem));
        if (is_absolute)
            g_hash_table_add(redirector->covered, (void *)file);
        if (!trace_is_result(redirector->use->opened, file->path))
            provide_file(redirector, file->path, moved);
        provide_folder(redirector, files_parent(arena, file->path), files_parent(arena, moved));
    }
    if (redirector->takes_inputs && !trace_is_result(redirector->use->opened, path))
        provide_file(redirector, path, place);
    provide_folder(redirector, path, place);
    provide_folder(redirector, files_parent(arena, path), files_parent(arena, place));
}

static const char *redirect_path(void *context, const char *written)
{
    Redirector *redirector = context;
    Arena *arena = redirector->arena;
    CaseLayout *layout = redirector->layout;
    const char *path = files_absolute(arena, layout->run_folder, written);
    bool stays_inside = *written != '/' && files_below(layout->top, path);
    if (stays_inside || may_stay(redirector, path))
        return written;
    const char *place = place_for(redirector, path);
    const char *way = files_relative(arena, layout->run_folder, place);
    provide(redirector, path, place, *written == '/');
    layout_remark(layout, "The case uses %s in place of %s.", way, path);
    return arena_printf(arena, "%s%s", way, g_str_has_suffix(written, "/") ? "/" : "");
}

static const char *redirect_text(Redirector *redirector, const char *text, TextKind kind)
{
    return mentions_replace(redirector->arena, text, kind, redirect_path, redirector);
}

/* Files that are added on the way are read in turn: one input may name the next. */
static void redirect_files(Redirector *redirector, guint *done)
{
    const GPtrArray *files = redirector->editable->files;
    redirector->takes_inputs = false;
    for (; *done < files->len; (*done)++) {
        TreeFile *file = files->pdata[*done];
        if (!tree_file_is_text(file))
            continue;
        file->bytes = redirect_text(redirector, file->bytes,
                                    source_is_code(file->path) ? TEXT_SOURCE : TEXT_DATA);
        file->length = strlen(file->bytes);
    }
}

/* No list has every flag and variable that makes a tool write a map, a listing or a log. So a path
 * that could be one gets a copy in the case, which serves as well if the tool only reads it. */
static const char *redirect_side_file(void *context, const char *written)
{
    Redirector *redirector = context;
    Arena *arena = redirector->arena;
    CaseLayout *layout = redirector->layout;
    if (*written != '/' || layout_is_installed(layout, written) || files_is_folder(written) ||
        !files_is_folder(files_parent(arena, written)) ||
        text_matches("\\.(o|a|so[.\\d]*)$", written) || files_is_program(written))
        return written;
    const char *path = files_absolute(arena, "/", written);
    const char *place = place_for(redirector, path);
    const char *name = files_relative(arena, layout->top, place);
    provide_file(redirector, path, place);
    provide_folder(redirector, files_parent(arena, path), files_parent(arena, place));
    layout_remark(layout, "The case uses %s in place of %s.", name, path);
    return arena_printf(arena, "$case_dir/%s", name);
}

static const char *redirect_build_word(Redirector *redirector, const char *word)
{
    if (g_str_has_prefix(word, "-D"))
        return redirect_text(redirector, word, TEXT_WORD);
    word = cmdline_with_local_outputs(redirector->arena, word);
    return text_matches(SEARCH_FLAG "|" SEARCH_PATH, word)
               ? word
               : mentions_replace(redirector->arena, word, TEXT_WORD, redirect_side_file,
                                  redirector);
}

static void redirect_build(Redirector *redirector)
{
    FOR_EACH (const Section, entry, redirector->editable->build)
        FOR_EACH (const CaseKey, case_key, entry->keys)
            FOR_EACH (Piece, piece, case_key->pieces)
                piece->text = redirect_build_word(redirector, piece->text);
}

static void redirect_run(Redirector *redirector)
{
    redirector->takes_inputs = true;
    FOR_EACH (const CaseKey, case_key, redirector->editable->run->keys)
        FOR_EACH (Piece, piece, case_key->pieces)
            if (case_key->form != FORM_ENV || !text_matches(SEARCH_PATH, piece->text))
                piece->text = redirect_text(redirector, piece->text, TEXT_WORD);
}

static bool case_names_variable(const EditableCase *editable, const char *name)
{
    FOR_EACH (const TreeFile, file, editable->files)
        if (mentions_variable(file->bytes, file->length, name))
            return true;
    FOR_EACH (const CaseKey, case_key, editable->run->keys)
        FOR_EACH (const Piece, piece, case_key->pieces)
            if (mentions_variable(piece->text, strlen(piece->text), name))
                return true;
    return false;
}

static bool case_sets_variable(const EditableCase *editable, const char *name)
{
    g_autofree char *start = g_strconcat(name, "=", NULL);
    const CaseKey *env = editable_find_key(editable->run, "env");
    for (guint i = 0; env && i < env->pieces->len; i++)
        if (g_str_has_prefix(((const Piece *)env->pieces->pdata[i])->text, start))
            return true;
    return false;
}

static bool is_in_project(const Redirector *redirector, const char *path)
{
    const CaseLayout *layout = redirector->layout;
    const char *own = layout_has_project(layout) ? layout->project : layout->run_folder;
    g_autofree char *real = files_resolve_ahead(path);
    return files_below(own, path) || files_below(own, real);
}

/* A library of the machine may take a file's name from a variable that the case never names. */
static bool was_written(const Redirector *redirector, const char *path)
{
    FOR_EACH (const OpenedFile, file, redirector->use->opened)
        if (file->may_write && g_str_equal(file->path, path))
            return true;
    return false;
}

/* A run inherits most variables, so the case must set each that would lead its program outside. */
static void redirect_inherited(Redirector *redirector)
{
    Arena *arena = redirector->arena;
    EditableCase *editable = redirector->editable;
    FOR_STRINGS (setting, redirector->use->env) {
        g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
        const char *name = parts[0];
        if (!text_matches("^[A-Za-z_]\\w*=/", setting) || text_matches(SEARCH_PATH, name) ||
            text_matches(SET_BY_A_RUN, name) || secrets_is_name(name) ||
            case_sets_variable(editable, name) ||
            !(case_names_variable(editable, name) || was_written(redirector, parts[1])))
            continue;
        const char *moved = redirect_text(redirector, setting, TEXT_WORD);
        if (!g_str_equal(moved, setting))
            editable_add_piece(arena, editable_key(arena, editable->run, "env", FORM_ENV),
                               layout_literal(redirector->layout, moved), SIDE_BOTH);
    }
}

/* A temporary file that replaced nothing, or that the program wrote and then removed. */
static bool is_scratch(const Redirector *redirector, const OpenedFile *file)
{
    const char *own = g_environ_getenv((char **)redirector->use->env, "TMPDIR");
    bool is_below_own = own && *own && files_below(own, file->path);
    if (is_below_own && case_names_variable(redirector->editable, "TMPDIR"))
        return true;
    if (!is_below_own && !text_matches("^(/var)?/tmp/", file->path))
        return false;
    bool is_gone = !files_exist(file->path) && !file->is_denied;
    FOR_EACH (const OpenedFile, first, redirector->use->opened)
        if (g_str_equal(first->path, file->path))
            return first->is_new || (is_gone && first->may_write && !first->removes);
    return false;
}

static bool binary_holds(const Redirector *redirector, const char *path)
{
    FOR_EACH (const TreeFile, file, redirector->editable->files)
        if (!tree_file_is_text(file) && memmem(file->bytes, file->length, path, strlen(path)))
            return true;
    return false;
}

/* An absolute path into the project comes from the current folder, or from a text that the layout
 * has changed. Only a binary file keeps it. */
static bool check_opened(const Redirector *redirector, const OpenedFile *file, GError **error)
{
    CaseLayout *layout = redirector->layout;
    const char *path = file->path;
    if (!file->by_absolute_name || g_hash_table_contains(redirector->covered, file) ||
        text_matches(DEVICE "|" RUNTIME_FILE, path))
        return true;
    if (!file->may_write) {
        if (!is_in_project(redirector, path) && !layout_is_installed(layout, path) &&
            !g_hash_table_contains(layout->taken, path) && files_is_regular(path) &&
            !text_matches("\\.so[.\\d]*$", path) && !trace_is_result(redirector->use->opened, path))
            layout_remark(layout,
                          "The program reads %s by its absolute path, so the case needs that file "
                          "to stay there.",
                          path);
        return true;
    }
    if (is_in_project(redirector, path) ? !binary_holds(redirector, path)
                                        : is_scratch(redirector, file))
        return true;
    return fail(error,
                "the program writes %s, so every run of the case would overwrite that file. The "
                "path cannot be redirected, because it is in no argument, variable or text file. "
                "Change the program to take the path from one of those",
                path);
}

bool redirect_paths(CaseLayout *layout, EditableCase *editable, const ProgramPaths *use,
                    GError **error)
{
    g_autoptr(GHashTable) covered = g_hash_table_new(NULL, NULL);
    Redirector redirector = {layout->arena, layout, editable, use, covered, false};
    guint files_done = 0;
    redirect_build(&redirector);
    redirect_run(&redirector);
    redirect_files(&redirector, &files_done);
    redirect_inherited(&redirector);
    redirect_files(&redirector, &files_done);
    FOR_EACH (const OpenedFile, file, use->opened)
        if (!check_opened(&redirector, file, error))
            return false;
    return true;
}
