/* The build is run with a wrapper in front of each compiler, which notes the call. Each call is
 * then made again with -E, in the folder that the build left. */
#include "triage/export/preprocess.h"

#include <string.h>

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "triage/source_scan.h"

#define WRAPPER "offcheck-note-call"
#define PREPROCESSOR_SECONDS 300.0

static const char wrapper[] = "#!/bin/sh\n"
                              "call=$(mktemp -d \"${0%/*}/../calls/XXXXXX\")\n"
                              "printf '%s\\0' \"$PWD\" \"$@\" >\"$call/words\"\n"
                              "env -0 >\"$call/env\"\n"
                              "[ -e \"${0%/*}/compile\" ] || exit 0\n"
                              "\"$@\" && : >\"$call/succeeded\"\n";

typedef struct {
    const char *folder, *source;
    const char *path; /* of the source, from the root */
    Strings argv, env;
} CompilerCall;

static Strings read_words(Arena *arena, const char *folder, const char *name)
{
    g_autofree char *bytes = NULL;
    gsize length = 0;
    g_autoptr(GPtrArray) words = strings_new();
    g_file_get_contents(arena_printf(arena, "%s/%s", folder, name), &bytes, &length, NULL);
    for (gsize at = 0; at < length; at += strlen(bytes + at) + 1)
        strings_add(words, bytes + at);
    return arena_strings(arena, words);
}

static bool is_source(const char *word)
{
    return *word != '-' && language_of_source(word) != LANGUAGE_NONE;
}

static bool takes_preprocessor(const CompilerCall *call)
{
    return language_of_source(call->source) != LANGUAGE_FORTRAN ||
           strrchr(call->source, '.')[1] == 'F' || g_strv_contains(call->argv, "-cpp");
}

/* One CompilerCall for each source in the call that FOLDER holds, but for CMake's own trials. */
static void read_call(Arena *arena, const char *folder, GPtrArray *calls)
{
    Strings words = read_words(arena, folder, "words");
    Strings env = read_words(arena, folder, "env");
    for (size_t i = 1; words[0] && words[i]; i++) {
        if (!is_source(words[i]) || g_str_equal(words[i - 1], "-include"))
            continue;
        CompilerCall *call = ARENA_NEW(arena, CompilerCall);
        *call = (CompilerCall){words[0], words[i], files_absolute(arena, words[0], words[i]),
                               words + 1, env};
        if (files_exist(call->path) && !strstr(call->path, "/CMakeFiles/") &&
            takes_preprocessor(call))
            list_add(calls, call);
    }
}

static int compare_calls(const void *left, const void *right)
{
    const CompilerCall *const *calls[] = {left, right};
    int order = strcmp((*calls[0])->path, (*calls[1])->path);
    return order ? order : strcmp((*calls[0])->folder, (*calls[1])->folder);
}

static GPtrArray *read_calls(Arena *arena, const char *folder, bool only_failed)
{
    GPtrArray *calls = arena_list(arena);
    g_autoptr(GPtrArray) names = files_list(folder, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        const char *call = arena_printf(arena, "%s/%s", folder, (const char *)names->pdata[i]);
        if (!only_failed || !files_exist(arena_printf(arena, "%s/succeeded", call)))
            read_call(arena, call, calls);
    }
    g_ptr_array_sort(calls, compare_calls);
    return calls;
}

/* With -w, as -Werror would make an error of each linker flag that goes unused. */
static GPtrArray *preprocessing(const CompilerCall *call, const char *target)
{
    static const char *const outputs[] = {"-o", "-MF", "-MT", "-MQ", NULL};
    static const char *const modes[] = {"-c", "-S", "-MD", "-MMD", "-MP", NULL};
    GPtrArray *argv = strings_new();
    const char *before = "";
    FOR_STRINGS (word, call->argv) {
        bool is_other = is_source(word) && word != call->source && !g_str_equal(before, "-include");
        if (!is_other && !g_strv_contains(outputs, word) && !g_strv_contains(outputs, before) &&
            !g_strv_contains(modes, word))
            strings_add(argv, word);
        before = word;
    }
    strings_add_all(argv, (const char *[]){"-w", "-E", "-o", target, NULL});
    return argv;
}

static const char *unused_name(Arena *arena, const GPtrArray *files, const char *source)
{
    static const char *const extensions[] = {[LANGUAGE_C] = "i", [LANGUAGE_CXX] = "ii", NULL};
    g_autofree char *stem = g_path_get_basename(source);
    char *dot = strrchr(stem, '.');
    g_autofree char *fortran = g_ascii_strdown(dot + 1, -1);
    const char *extension = extensions[language_of_source(source)];
    extension = extension ? extension : arena_printf(arena, "pre.%s", fortran);
    *dot = '\0';
    const char *name = arena_printf(arena, "%s.%s", stem, extension);
    for (guint i = 2; tree_find(files, name); i++)
        name = arena_printf(arena, "%s-%u.%s", stem, i, extension);
    return name;
}

/* A call's environment is that inside its container, so it is made again as the build began. */
static Invocation invocation_of(const PathMap *path_map, const CompilerCall *call, Strings words)
{
    const Step *first = path_map->subject->judgement->cell->builds->pdata[0];
    Invocation again = path_map->container ? first->command : (Invocation){.env = call->env};
    again.program = words[0];
    again.arguments = words + 1;
    return again;
}

static bool preprocess(const PathMap *path_map, const CompilerCall *call, const char *scratch,
                       Preprocessed *made)
{
    Arena *arena = path_map->arena;
    const char *target = arena_printf(arena, "%s/preprocessed", scratch);
    g_autoptr(GPtrArray) words = preprocessing(call, target);
    Invocation again = invocation_of(path_map, call, strings_view(words));
    g_autoptr(GPtrArray) argv = strings_new();
    g_autoptr(GPtrArray) settings = strings_new();
    invocation_render(&again, argv, settings);
    g_autofree char *output = NULL;
    g_autofree char *bytes = NULL;
    ProcessOptions options = {.argv = strings_view(argv),
                              .settings = strings_view(settings),
                              .folder = call->folder,
                              .timeout = PREPROCESSOR_SECONDS};
    if (!ending_is_success(process_output(options, &output)) ||
        !g_file_get_contents(target, &bytes, NULL, NULL))
        return false;
    FOR_EACH (const char, path, source_preprocessed_files(arena, bytes))
        if (!g_str_has_prefix(path, scratch) && !strings_contain(made->opened, path))
            list_add(made->opened, path);

    g_autoptr(GRegex) work =
        text_pattern(arena_printf(arena, "\\Q%s\\E/work/[^/\"]+", scratch), NULL);
    TreeFile *file = ARENA_NEW(arena, TreeFile);
    file->path = unused_name(arena, made->files, call->source);
    g_autofree char *relative = g_regex_replace_literal(work, bytes, -1, 0, ".", 0, NULL);
    g_autoptr(GString) text = g_string_new(relative);
    if (path_map->sysroot)
        g_string_replace(text, path_map->sysroot, "$sysroot", 0);
    file->bytes = arena_text(arena, text->str);
    file->length = strlen(file->bytes);
    list_add(made->files, file);
    return true;
}

/* A command of the case's own may generate a header, with a program that it builds first. */
static bool has_commands(const Cell *cell)
{
    FOR_EACH (const Step, step, cell->builds)
        if (step->seed)
            return true;
    return false;
}

static bool note_calls(PathMap *path_map, const char *scratch, bool only_failed)
{
    Arena *arena = path_map->arena;
    const Judgement *judgement = path_map->subject->judgement;
    bool compiles = has_commands(judgement->cell);
    GPtrArray *steps = arena_list(arena);
    if (only_failed && !compiles)
        list_add(steps, judgement->outcome.step);
    else
        steps = script_builds_until(arena, judgement->cell, judgement->outcome.step);
    GPtrArray *files = arena_list(arena);
    tree_add_text(arena, files, "bin/" WRAPPER, wrapper, TREE_EXECUTABLE);
    tree_add_text(arena, files, compiles ? "bin/compile" : "bin/only-note", "", TREE_PLAIN);
    tree_add_text(arena, files, "calls", "", TREE_FOLDER);
    tree_add_text(arena, files, "work", "", TREE_FOLDER);
    if (!tree_write(files, scratch, NULL))
        return false;
    Script script =
        script_wrapped_build(path_map, steps, arena_printf(arena, "%s/bin", scratch), WRAPPER);
    const char *const settings[] = {
        arena_printf(arena, "TMPDIR=%s/work", scratch),
        arena_printf(arena, "PATH=%s/bin:%s", scratch, g_getenv("PATH") ? g_getenv("PATH") : ""),
        NULL};
    const char *output = NULL;
    return ending_is_success(script_run(&script, scratch, settings, &output));
}

Preprocessed preprocess_sources(PathMap *path_map, const char *scratch)
{
    Arena *arena = path_map->arena;
    Preprocessed made = {arena_list(arena), arena_list(arena), NULL};
    bool only_failed = path_map->subject->symptom->stage == STAGE_COMPILE;
    if (path_map->subject->judgement->cell->builds->len == 0)
        return made;
    if (!note_calls(path_map, scratch, only_failed)) {
        made.problem = "the build could not be repeated";
        return made;
    }
    const GPtrArray *calls =
        read_calls(arena, arena_printf(arena, "%s/calls", scratch), only_failed);
    if (calls->len == 0)
        made.problem = only_failed
                           ? "the compile error is not in a source that uses the preprocessor"
                           : "no source in the build uses the preprocessor";
    FOR_EACH (const CompilerCall, call, calls)
        if (!preprocess(path_map, call, scratch, &made))
            made.problem =
                arena_printf(arena, "the preprocessor fails on %s", files_name(call->path));
    return made;
}
