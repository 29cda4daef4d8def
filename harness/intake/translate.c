#include "intake/translate.h"

#include <string.h>

#include "base/files.h"
#include "base/host.h"
#include "base/list.h"
#include "base/text.h"
#include "intake/inputs.h"

/* Libraries, by what follows -l. */
#define COMPILERS_OWN                                                                              \
    "^(c|m|mvec|dl|rt|util|pthread|atomic|gcc\\w*|stdc\\+\\+(fs)?|c\\+\\+(abi)?|gfortran|"         \
    "quadmath)$"
#define OPENMP_RUNTIME "^(gomp|omp|omptarget|iomp5)$"
#define MPI_LIBRARY "^(mpi(_\\w+|ch\\w*|fort|cxx)?|open-(rte|pal))$"

#define DEFAULT_FOLDER "^(/usr|/usr/local)?/(lib(64)?|include)(/" HOST_MULTIARCH ")?$"

/* The state of one action's translation. */
typedef struct {
    Translator *translator;
    Arena *arena;
    CaseLayout *layout;
    const Action *action;
    GPtrArray *words;
    bool has_model, uses_mpi, uses_system_headers, uses_system_libraries;
    const char *previous; /* the part of a linker's option before the one at hand */
} CommandRewrite;

static bool is_model_flag(const Translator *translator, const char *word)
{
    const Installation *installation = translator->layout->installation;
    Strings given = installation ? installation->model_flags[translator->model] : NULL;
    return (given && strings_index(given, word) >= 0) ||
           cmdline_is_model_flag(translator->arena, translator->build->catalog, translator->model,
                                 word);
}

static guint count_model_flags(const Translator *translator, const Action *action)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    FOR_STRINGS (word, action->kind <= ACTION_LINK ? action->words : NULL)
        if (*word == '-' && !strings_contain(found, word) && is_model_flag(translator, word))
            list_add(found, word);
    return found->len;
}

/* A command with -fopenmp alone, beside others that also name a device, keeps it as it is: that
 * difference may be the fault. If a model is chosen and no command has its flags, all get them. */
void translate_settle_model(Translator *translator, const GPtrArray *actions, const Model *chosen)
{
    translator->model = chosen ? *chosen : MODEL_NONE;
    FOR_EACH (const Action, action, actions)
        if (!chosen && translator->model == MODEL_NONE && action->kind <= ACTION_LINK)
            translator->model = cmdline_find_model(translator->build->catalog, action->words);
    translator->model_flags = translator->model == MODEL_NONE;
    FOR_EACH (const Action, action, actions) {
        guint count = count_model_flags(translator, action);
        translator->model_flags = CLAMP(count, translator->model_flags, 2);
    }
}

bool translate_has_model(const Translator *translator, const Action *action)
{
    return count_model_flags(translator, action) >= translator->model_flags;
}

static void add(CommandRewrite *rewrite, const Argument *argument, const char *text)
{
    bool is_joined = cmdline_is_joined(argument);
    if (!is_joined)
        list_add(rewrite->words, argument->option);
    list_add(rewrite->words,
             arena_printf(rewrite->arena, "%s%s",
                          is_joined && argument->option ? argument->option : "", text));
}

static void add_literal(CommandRewrite *rewrite, const Argument *argument, const char *text)
{
    add(rewrite, argument, layout_literal(rewrite->layout, text));
}

/* A compile runs in a folder of its own, and a command in the copy of the case's. */
static const char *placed(const CommandRewrite *rewrite, const char *name)
{
    if (rewrite->action->kind != ACTION_COMPILE)
        return *name == '-' ? arena_printf(rewrite->arena, "./%s", name) : name;
    return g_str_equal(name, ".") ? "$case_dir"
                                  : arena_printf(rewrite->arena, "$case_dir/%s", name);
}

static void add_folder(CommandRewrite *rewrite, const Argument *argument, bool *uses_system)
{
    CaseLayout *layout = rewrite->layout;
    const char *folder =
        files_locate_folder(rewrite->arena, rewrite->action->command->folder, argument->text);
    if (layout_is_searched(layout, folder)) {
        add(rewrite, argument, placed(rewrite, layout_folder_name(layout, folder)));
    } else if (text_matches(DEFAULT_FOLDER, folder)) {
        *uses_system = true;
    } else if (includes_is_mpi_folder(layout, folder)) {
        rewrite->uses_mpi = true;
    } else if (layout_is_installed(layout, folder) && !layout_is_toolchains(layout, folder) &&
               files_is_folder(folder) &&
               (!argument->is_implicit || strings_contain(layout->installed, folder))) {
        layout_need_installed(layout, folder);
        add_literal(rewrite, argument, folder);
    }
}

static void take_prebuilt(CommandRewrite *rewrite, const char *path)
{
    CaseLayout *layout = rewrite->layout;
    if (!text_matches("\\.(o|a|so[.\\d]*)$", path)) {
        rewrite->uses_system_headers |=
            scanner_take_source(rewrite->translator->scanner, rewrite->action, path);
    } else if (layout_take_library(layout, path)) {
        layout->is_partial |= files_below(layout->project, path) != NULL;
        layout_remark(layout, "The build did not make %s, so it is copied without its source.",
                      path);
    }
}

/* Returns whether the case needs no word for the library, whose -lNAME is given. */
static bool is_implied(CommandRewrite *rewrite, const char *name)
{
    rewrite->uses_mpi |= text_matches(MPI_LIBRARY, name);
    return text_matches(MPI_LIBRARY, name) ||
           (rewrite->has_model && text_matches(OPENMP_RUNTIME, name));
}

static bool is_compilers_own(const char *name)
{
    return text_matches(COMPILERS_OWN, name) || text_matches(OPENMP_RUNTIME, name);
}

static bool is_users_own(const CommandRewrite *rewrite, const Input *input, const char *name)
{
    const CaseLayout *layout = rewrite->layout;
    return input->maker || (!layout_is_installed(layout, input->path) &&
                            (files_below(layout->project, input->path) ||
                             !(is_compilers_own(name) || text_matches(MPI_LIBRARY, name))));
}

static void need_installed(CommandRewrite *rewrite, const char *name)
{
    layout_need_installed(rewrite->layout, name);
    rewrite->uses_system_libraries = rewrite->translator->uses_system = true;
}

static void add_library(CommandRewrite *rewrite, const Argument *argument)
{
    bool is_own = false;
    FOR_EACH (const Input, input,
              inputs_of_argument(rewrite->translator->build, rewrite->action, argument)) {
        const char *folder = files_parent(rewrite->arena, input->path);
        if (!is_users_own(rewrite, input, argument->text)) {
            if (!is_compilers_own(argument->text) && !text_matches(MPI_LIBRARY, argument->text) &&
                !text_matches(DEFAULT_FOLDER, folder))
                layout_need_installed(rewrite->layout, folder);
            continue;
        }
        is_own = true;
        layout_search(rewrite->layout, folder);
        if (!input->maker)
            take_prebuilt(rewrite, input->path);
    }
    if (!is_own && is_implied(rewrite, argument->text))
        return;
    if (!is_own && !is_compilers_own(argument->text))
        need_installed(rewrite, arena_printf(rewrite->arena, "-l%s", argument->text));
    add_literal(rewrite, argument, argument->text);
}

/* CMake names even the compiler's own libraries by their paths. */
static void add_file(CommandRewrite *rewrite, const Argument *argument)
{
    Input input = input_at(rewrite->translator->build, rewrite->action,
                           action_path(rewrite->arena, rewrite->action, argument->text));
    const char *name = files_stem(rewrite->arena, input.path);
    if (input.maker && input.maker->kind == ACTION_COMPILE) {
        const char *placeholder =
            g_hash_table_lookup(rewrite->translator->placeholders, input.maker);
        if (*placeholder)
            add(rewrite, argument, placeholder);
    } else if (is_users_own(rewrite, &input, name)) {
        if (!input.maker)
            take_prebuilt(rewrite, input.path);
        add(rewrite, argument, placed(rewrite, layout_name(rewrite->layout, input.path)));
    } else if (is_implied(rewrite, name)) {
        return;
    } else if (is_compilers_own(name)) {
        list_add(rewrite->words, arena_printf(rewrite->arena, "-l%s", name));
    } else {
        need_installed(rewrite, input.path);
        add_literal(rewrite, argument, input.path);
    }
}

static const char *run_path_for(CommandRewrite *rewrite, const char *written)
{
    CaseLayout *layout = rewrite->layout;
    const Action *action = rewrite->action;
    const char *folder = files_locate_folder(rewrite->arena, action->command->folder, written);
    bool for_link = g_str_has_suffix(rewrite->previous, "-link");
    if ((*written != '/' && !for_link) || *written == '$' || layout_is_installed(layout, folder) ||
        !(layout_is_searched(layout, folder) || files_below(layout->project, folder)))
        return layout_literal(layout, written);
    if (for_link)
        return layout_folder_name(layout, folder);
    const char *way =
        files_relative(rewrite->arena, files_parent(rewrite->arena, action->output), folder);
    return g_str_equal(way, ".")
               ? "$ORIGIN"
               : arena_printf(rewrite->arena, "$ORIGIN/%s", layout_literal(layout, way));
}

/* One value in a flag, such as a linker's script or a profile. A file that the command itself
 * wrote, such as a map, keeps only its name. */
static const char *value_for(CommandRewrite *rewrite, const char *value)
{
    CaseLayout *layout = rewrite->layout;
    const Action *action = rewrite->action;
    const char *path = action_path(rewrite->arena, action, value);
    if (*value && text_matches("^--?(rpath|rpath-link|R)$", rewrite->previous))
        return run_path_for(rewrite, value);
    if (!*value || *value == '-' || text_matches("^--?(soname|h)$", rewrite->previous) ||
        layout_is_installed(layout, path))
        return layout_literal(layout, value);
    if (build_maker(rewrite->translator->build, path, action))
        return placed(rewrite, layout_name(layout, path));
    const char *built =
        arena_printf(rewrite->arena, "%s%s", layout->rebuilt ? layout->rebuilt : "", path);
    if (files_modified(built) >= action->command->started)
        return layout_literal(layout, files_is_folder(path) ? value : files_name(path));
    return files_is_regular(path) && layout_take(layout, path)
               ? placed(rewrite, layout_name(layout, path))
               : layout_literal(layout, value);
}

static void add_flag(CommandRewrite *rewrite, const Argument *argument)
{
    g_autoptr(GString) word = g_string_new("");
    const char *at = argument->text;
    for (;; at++) {
        const char *part = arena_printf(rewrite->arena, "%.*s", (int)strcspn(at, ",=:"), at);
        g_string_append(word, value_for(rewrite, part));
        at += strlen(part);
        if (*at != ':')
            rewrite->previous = part;
        if (!*at)
            break;
        g_string_append_c(word, *at);
    }
    bool only_finds_mpi = g_str_has_prefix(argument->text, "-rpath,/") &&
                          includes_is_mpi_folder(rewrite->layout, strchr(argument->text, '/'));
    if (!only_finds_mpi)
        add(rewrite, argument, word->str);
}

static void add_header(CommandRewrite *rewrite, const Argument *argument)
{
    const char *path = action_path(rewrite->arena, rewrite->action, argument->text);
    if (g_hash_table_contains(rewrite->layout->taken, path))
        add(rewrite, argument, placed(rewrite, layout_name(rewrite->layout, path)));
    else
        add_literal(rewrite, argument, argument->text);
}

static void add_argument(CommandRewrite *rewrite, const Argument *argument, bool compiles)
{
    const char *option = argument->option ? argument->option : "";
    CaseLayout *layout = rewrite->layout;
    bool for_preprocessor = argument->kind == ARGUMENT_INCLUDE ||
                            argument->kind == ARGUMENT_HEADER || text_matches("^-[DU]$", option);
    if ((for_preprocessor && !compiles) ||
        (!*option && rewrite->has_model && is_model_flag(rewrite->translator, argument->text)))
        return;
    if (argument->kind == ARGUMENT_INCLUDE)
        add_folder(rewrite, argument, &rewrite->uses_system_headers);
    else if (argument->kind == ARGUMENT_HEADER)
        add_header(rewrite, argument);
    else if (for_preprocessor)
        add_literal(rewrite, argument, layout_relocate(layout, argument->text, layout->run_folder));
    else if (g_str_equal(option, "-L"))
        add_folder(rewrite, argument, &rewrite->uses_system_libraries);
    else if (g_str_equal(option, "-l"))
        add_library(rewrite, argument);
    else if (cmdline_is_file(argument))
        add_file(rewrite, argument);
    else if (!*option || text_matches("^-(Wl,|X)", option))
        add_flag(rewrite, argument);
    else
        add_literal(rewrite, argument, argument->text);
}

static CommandRewrite begin(Translator *translator, const Action *action)
{
    return (CommandRewrite){.translator = translator,
                            .arena = translator->arena,
                            .layout = translator->layout,
                            .action = action,
                            .words = arena_list(translator->arena),
                            .has_model = translate_has_model(translator, action),
                            .uses_mpi = action->uses_mpi,
                            .previous = ""};
}

GPtrArray *translate_compile(Translator *translator, const Action *compile)
{
    CommandRewrite rewrite = begin(translator, compile);
    Language language = language_of_source(compile->source);
    rewrite.uses_system_headers =
        scanner_take_source(translator->scanner, compile, compile->source) ||
        translator->uses_system;
    /* A case picks the compiler by the file's name, but a C++ driver takes any .c for C++. */
    if (language == LANGUAGE_C && compile->driver == LANGUAGE_CXX)
        list_add(rewrite.words, "-xc++");
    FOR_EACH (const Argument, argument, compile->arguments)
        add_argument(&rewrite, argument, true);
    if (rewrite.uses_mpi)
        list_add(rewrite.words, language == LANGUAGE_FORTRAN ? "$mpi_fortran_compile_flags"
                                                             : "$mpi_compile_flags");
    if (rewrite.uses_system_headers && language != LANGUAGE_FORTRAN)
        list_add(rewrite.words, "$system_compile_flags");
    return rewrite.words;
}

static void add_link(CommandRewrite *rewrite)
{
    static const char *const mpi_flags[LANGUAGE_COUNT] = {"$mpi_link_flags", "$mpi_cxx_link_flags",
                                                          "$mpi_fortran_link_flags"};
    const Action *action = rewrite->action;
    GPtrArray *words = rewrite->words;
    list_add(words, arena_printf(rewrite->arena, "$%s", compiler_variables[action->driver]));
    if (rewrite->has_model)
        list_add(words, "$offload_flags");
    bool compiles = false;
    FOR_EACH (const Argument, argument, action->arguments)
        compiles |= argument->kind == ARGUMENT_FLAG && cmdline_is_file(argument);
    FOR_EACH (const Argument, argument, action->arguments)
        add_argument(rewrite, argument, compiles);
    if (action->only_compiles)
        list_add(words, "-c");
    else if (rewrite->uses_mpi)
        list_add(words, mpi_flags[action->driver]);
    if (!action->only_compiles &&
        (rewrite->uses_system_libraries || (rewrite->uses_mpi && action->driver != LANGUAGE_C)))
        list_add(words, "$system_link_flags");
    list_add(words, "-o");
    list_add(words, placed(rewrite, layout_name(rewrite->layout, action->output)));
}

/* gcc-ar and llvm-ar matter only for the index of objects for link-time optimisation. */
static const char *archiver_for(Translator *translator, const Action *archive)
{
    FOR_EACH (const Action, member, inputs_makers(translator->build, archive))
        FOR_STRINGS (word, member->words)
            if (g_str_has_prefix(word, "-flto"))
                return traced_name(archive->command);
    return "ar";
}

GPtrArray *translate_command(Translator *translator, const Action *action)
{
    CommandRewrite rewrite = begin(translator, action);
    CaseLayout *layout = translator->layout;
    const char *output = placed(&rewrite, layout_name(layout, action->output));
    if (action->kind == ACTION_LINK) {
        add_link(&rewrite);
        return rewrite.words;
    }
    const char *way =
        action->kind == ACTION_SYMLINK
            ? files_relative(rewrite.arena, files_parent(rewrite.arena, action->output),
                             action->source)
            : "";
    Strings first =
        action->kind == ACTION_ARCHIVE
            ? (const char *[]){archiver_for(translator, action), action->words[0], output, NULL}
        : action->kind == ACTION_SYMLINK
            ? (const char *[]){"ln", "-sf", layout_literal(layout, way), output, NULL}
            : (const char *[]){"cp", layout_name(layout, action->source), output, NULL};
    FOR_STRINGS (word, first)
        list_add(rewrite.words, word);
    FOR_EACH (const Argument, argument, action->arguments)
        add_file(&rewrite, argument);
    return rewrite.words;
}
