#include "triage/export.h"

#include <string.h>

#include "base/files.h"
#include "base/list.h"
#include "base/signals.h"
#include "base/text.h"
#include "store/folder.h"
#include "triage/prelude.h"

#define HELPER_FILE "helper.sh"
#define HELPER_SECONDS 600.0

static Places *new_places(Arena *arena, const Export *export)
{
    return places_find(arena, export->subject, &export->privacy, export->places->flat);
}

/* Every word of CELL's commands. Returns whether any runs among the case's files. */
static bool add_words(GString *text, const Cell *cell)
{
    const GPtrArray *const lists[] = {cell->builds, cell->runs};
    bool sees_all = false;
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        FOR_EACH (const Step, step, lists[i]) {
            g_autofree char *argv = g_strjoinv("\n", (char **)step->argv);
            g_autofree char *env = g_strjoinv("\n", (char **)step->env);
            g_string_append_printf(text, "%s\n%s\n", argv, env);
            sees_all |= step->seed != NULL;
        }
    }
    return sees_all;
}

static void add_sources(Arena *arena, Export *export, const GPtrArray *files, const char *below)
{
    FOR_EACH (const TreeFile, file, files) {
        TreeFile *clean = privacy_file(arena, &export->privacy, file);
        clean->path = arena_own(arena, g_build_filename(below, file->path, NULL), g_free);
        if (!tree_find(export->sources, clean->path))
            list_add(export->sources, clean);
    }
}

/* Only the files that the commands can reach. */
static bool gather_sources(Arena *arena, Export *export, GError **error)
{
    const Subject *subject = export->subject;
    const Cell *cell = subject->judgement->cell;
    const char *shared = subject_cases_path(arena, subject, "support");
    GPtrArray *own =
        tree_of_case(arena, subject_cases_path(arena, subject, cell->case_name), error);
    GPtrArray *support = arena_list(arena);
    if (!own || (files_exist(shared) && !tree_add(arena, support, shared, "", error)))
        return false;

    g_autoptr(GString) text = g_string_new("");
    bool sees_all = add_words(text, cell);
    sees_all |= subject->control && add_words(text, subject->control->cell);
    own = sees_all ? own : tree_named_by(arena, own, text->str);
    FOR_EACH (const TreeFile, file, own)
        g_string_append(text, file->bytes);
    support = tree_named_by(arena, support, text->str);

    bool flat = script_can_be_flat(subject, own);
    export->places = places_find(arena, subject, &export->privacy, flat);
    export->sources = arena_list(arena);
    add_sources(arena, export, own, flat ? "" : arena_printf(arena, "cases/%s", cell->case_name));
    add_sources(arena, export, support, flat ? "" : "cases/support");
    return true;
}

static bool write_script(const char *folder, const char *name, const char *text, GError **error)
{
    return tree_write_file(&(TreeFile){name, text, strlen(text), true}, folder, error);
}

static bool write_scripts(Arena *arena, Export *export, const char *folder, GError **error)
{
    export->repro = script_repro(new_places(arena, export));
    if (export->subject->control)
        export->control = script_control(new_places(arena, export));
    bool uses_starter = export->repro.places->uses_starter ||
                        (export->control.text && export->control.places->uses_starter);
    return tree_write(export->sources, arena_printf(arena, "%s/src", folder), error) &&
           write_script(folder, REPRO_FILE, export->repro.text, error) &&
           (!export->control.text ||
            write_script(folder, CONTROL_FILE, export->control.text, error)) &&
           (!uses_starter || write_script(folder, STARTER_FILE, prelude_starter, error));
}

/* With the run's own compilers and runtimes, whatever our environment says. */
static Ending run_script(Arena *arena, const Script *script, const char *path, const char **output)
{
    g_autoptr(GPtrArray) settings = strings_new();
    FOR_STRINGS (name, places_compiler_names)
        strings_add(settings, arena_printf(arena, "%s=", name));
    FOR_EACH (const PlacedRuntime, placed, script->places->runtimes)
        strings_add(settings, arena_printf(arena, "%s=%s", placed->variable, placed->folder));
    char *text = NULL;
    Ending ending = process_output((ProcessOptions){.argv = (const char *[]){"sh", path, NULL},
                                                    .settings = strings_view(settings),
                                                    .timeout = HELPER_SECONDS},
                                   &text);
    *output = arena_own(arena, text, g_free);
    return ending;
}

/* The script lies beside the sources only while it runs. Returns its output, or NULL. */
static const char *run_helper(Arena *arena, const Script *script, const char *folder)
{
    const char *path = arena_printf(arena, "%s/" HELPER_FILE, folder);
    const char *output = NULL;
    bool done = write_script(folder, HELPER_FILE, script->text, NULL) &&
                ending_is_success(run_script(arena, script, path, &output));
    files_remove(path);
    return done ? output : NULL;
}

/* A compiler that was replaced since the run would describe something else. */
static const char *ask_compilers(Arena *arena, const Export *export, const char *folder)
{
    const Judgement *judgement = export->subject->judgement;
    const char *version = judgement->cell->toolchain->version;
    g_autoptr(GString) answers = g_string_new("");
    for (Language language = 0; language <= LANGUAGE_FORTRAN; language++) {
        const PlacedCompiler *compiler = &export->repro.places->compilers[language];
        if (!compiler->used)
            continue;
        g_autoptr(GPtrArray) argv = strings_new();
        strings_add(argv, compiler->path);
        strings_add_all(argv, compiler->rest);
        strings_add(argv, "-v");
        const Cell *cell = judgement->cell;
        const Step *step = cell->builds->len > 0 ? cell->builds->pdata[0] : cell->runs->pdata[0];
        Script script = script_instead(new_places(arena, export), step, strings_view(argv), false);
        const char *answer = run_helper(arena, &script, folder);
        if (!answer || (!g_str_equal(version, VERSION_UNKNOWN) && !strstr(answer, version)))
            return NULL;
        g_string_append_printf(answers, "$ $%s -v\n%s", places_compiler_names[language], answer);
    }
    return places_output(export->places, answers->str);
}

/* STEP's command with -E for its -c, and TARGET for its output. Sets SOURCE to its one source. */
static GPtrArray *preprocessing(Arena *arena, const Step *step, const char *target,
                                const char **source)
{
    GPtrArray *argv = arena_list(arena);
    guint sources = 0;
    for (Strings at = step->argv; *at; at++) {
        if (g_str_equal(*at, "-o") && at[1])
            at++;
        else if (!g_str_equal(*at, "-c"))
            list_add(argv, *at);
        if (language_of_source(*at) != LANGUAGE_NONE && **at != '-' && sources++ == 0)
            *source = *at;
    }
    FOR_STRINGS (word, ((const char *[]){"-E", "-o", target, NULL}))
        list_add(argv, word);
    return sources == 1 ? argv : NULL;
}

static const char *preprocessed_name(Arena *arena, const char *source)
{
    static const char *const extensions[] = {"i", "ii", NULL};
    g_autofree char *name = g_path_get_basename(source);
    char *dot = strrchr(name, '.');
    g_autofree char *fortran = g_ascii_strdown(dot + 1, -1);
    const char *extension = extensions[language_of_source(source)];
    *dot = '\0';
    return arena_printf(arena, "%s%s%s", name, extension ? "." : ".pre.",
                        extension ? extension : fortran);
}

/* Returns why there is none, or NULL. What the compiler writes may hold anything, so it goes to
 * SCRATCH first. */
static const char *preprocess(Arena *arena, Export *export, const char *folder, const char *scratch,
                              GError **error)
{
    const Step *step = export->subject->judgement->finding.step;
    const char *target = arena_printf(arena, "%s/preprocessed", scratch);
    const char *source = NULL;
    const GPtrArray *argv = preprocessing(arena, step, target, &source);
    bool has_compiler = false;
    for (Strings at = step->argv; *at; at++)
        has_compiler |= places_compiler_at(export->places, at) != LANGUAGE_NONE;
    if (!argv || !has_compiler)
        return "the failing command is not a compiler with one source";
    if (language_of_source(source) == LANGUAGE_FORTRAN && strrchr(source, '.')[1] == 'f' &&
        !g_strv_contains(step->argv, "-cpp"))
        return "this source is not preprocessed";
    if (!export->compilers_say)
        return "the run's compiler is not here";

    Script script =
        script_instead(new_places(arena, export), step, arena_strings(arena, argv), true);
    GPtrArray *made = arena_list(arena);
    if (!run_helper(arena, &script, folder) ||
        !tree_add(arena, made, target, preprocessed_name(arena, source), NULL))
        return "the preprocessor fails too";
    const TreeFile *clean = privacy_file(arena, &export->privacy, made->pdata[0]);
    export->preprocessed = clean->path;
    tree_write_file(clean, folder, error);
    return NULL;
}

static bool add_preprocessed(Arena *arena, Export *export, const char *folder, GError **error)
{
    g_autofree char *scratch = files_make_temporary(error);
    if (!scratch)
        return false;
    export->left_out = preprocess(arena, export, folder, scratch, error);
    files_remove(scratch);
    return !*error;
}

static void check_repro(Arena *arena, Export *export, const char *folder)
{
    const char *output = NULL;
    Ending ending =
        run_script(arena, &export->repro, arena_printf(arena, "%s/" REPRO_FILE, folder), &output);
    g_autofree char *how = ending_describe(ending);
    g_autofree char *last = text_last_lines(output, 1);
    export->confirmed = ending_is_success(ending);
    export->checked = export->confirmed
                          ? "it shows the failure"
                          : arena_printf(arena, "it does NOT show the failure (%s: %s)", how,
                                         places_output(export->places, last));
}

bool export_write(Arena *arena, Export *export, const char *out, GError **error)
{
    export->privacy = privacy_gather(arena, export->subject);
    const char *folder =
        gather_sources(arena, export, error) ? folder_make(arena, out, error) : NULL;
    if (!folder || !write_scripts(arena, export, folder, error))
        return false;
    export->compilers_say = ask_compilers(arena, export, folder);
    if (export->subject->symptom->stage == STAGE_COMPILE &&
        !add_preprocessed(arena, export, folder, error))
        return false;
    if (export->check)
        check_repro(arena, export, folder);
    if (signals_interruption())
        return fail(error, "interrupted");
    g_autoptr(GString) report = export_report(arena, export);
    return files_write(arena_printf(arena, "%s/REPORT.md", folder), report->str, report->len,
                       error);
}
