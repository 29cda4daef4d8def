#include "intake/cmdline.h"

#include <string.h>

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "catalog/archs.h"

#define SHELL_SYNTAX "^(&&|\\|\\|?|;|&|<|\\d?>>?(&\\d)?)\\z"

/* A flag that names a file for the compiler, the linker or the program to write, in group 1; and
 * then that file's folder. */
#define SIDE_OUTPUT                                                                                \
    "((?:^|,)(?:--?Map[=,]|--dependency-file=|-o,|--output[=,]|"                                   \
    "-f(?:(?:cs-)?profile-(?:generate|dir|note|instr-generate)|opt-info[\\w-]*|dump-[\\w-]+|time-" \
    "trace|"                                                                                       \
    "optimization-record-file|proc-stat-report|memory-profile|crash-diagnostics-dir)=))[^,]*/"     \
    "(?=[^,/])"

/* Other flags begin with -o too, such as -openmp, but they hold no path. */
#define JOINED_OUTPUT "^-o[^=]*/"

/* Beside the kinds of argument. LEFT_OUT is for options that only name side outputs, such as
 * dependency files. */
enum { LEFT_OUT = -1, OUTPUT = -2 };

/* The options that take a value, in the next word or joined to them. */
static const struct {
    const char *option;
    int kind;
    bool may_join;
} valued[] = {
    {"-o", OUTPUT, false},
    {"-I", ARGUMENT_INCLUDE, true},
    {"-isystem", ARGUMENT_INCLUDE, true},
    {"-iquote", ARGUMENT_INCLUDE, true},
    {"-idirafter", ARGUMENT_INCLUDE, true},
    {"-include", ARGUMENT_HEADER, false},
    {"-imacros", ARGUMENT_HEADER, false},
    {"-x", ARGUMENT_FLAG, false},
    {"-Xclang", ARGUMENT_FLAG, false},
    {"-Xpreprocessor", ARGUMENT_FLAG, false},
    {"-Xopenmp-target", ARGUMENT_FLAG, false},
    {"-mllvm", ARGUMENT_FLAG, false},
    {"--param", ARGUMENT_FLAG, false},
    {"-u", ARGUMENT_LINK_FLAG, false},
    {"-z", ARGUMENT_LINK_FLAG, false},
    {"-D", ARGUMENT_FLAG, true},
    {"-U", ARGUMENT_FLAG, true},
    {"-L", ARGUMENT_LINK_FLAG, true},
    {"-l", ARGUMENT_LINK_FLAG, true},
    {"-Wl,", ARGUMENT_LINK_FLAG, true},
    {"-Xlinker", ARGUMENT_LINK_FLAG, false},
    {"-Xoffload-linker", ARGUMENT_LINK_FLAG, false},
    {"-T", ARGUMENT_INPUT, false},
    {"-J", LEFT_OUT, true},
    {"-module-dir", LEFT_OUT, false},
    {"-module", LEFT_OUT, false},
    {"-Wp,-MD,", LEFT_OUT, true},
    {"-Wp,-MMD,", LEFT_OUT, true},
    {"-MF", LEFT_OUT, true},
    {"-MJ", LEFT_OUT, true},
    {"-aux-info", LEFT_OUT, false},
    {"-dumpdir", LEFT_OUT, false},
    {"-dumpbase", LEFT_OUT, false},
    {"--serialize-diagnostics", LEFT_OUT, false},
    {"-MT", LEFT_OUT, true},
    {"-MQ", LEFT_OUT, true},
};
static const char *const left_out[] = {"-MD", "-MMD", "-MP", NULL};

GPtrArray *cmdline_split(Arena *arena, Strings words, GPtrArray *settings, GError **error)
{
    g_auto(GStrv) split = NULL;
    g_autoptr(GError) cause = NULL;
    if (words[0] && !words[1] && !g_shell_parse_argv(words[0], NULL, &split, &cause)) {
        fail(error, "cannot split '%s' into words: %s", words[0], cause->message);
        return NULL;
    }
    GPtrArray *command = arena_list(arena);
    FOR_STRINGS (word, split ? (Strings)split : words) {
        bool is_setting = command->len == 0 && text_matches("^[A-Za-z_]\\w*=", word);
        if (text_matches(SHELL_SYNTAX, word) || !g_utf8_validate(word, -1, NULL)) {
            fail(error,
                 "the command has '%s', but must be one plain command in UTF-8 with no shell "
                 "operators; only --build, and the --run that goes with it, are given to a shell",
                 word);
            return NULL;
        }
        list_add(is_setting ? settings : command, arena_text(arena, word));
    }
    if (command->len == 0)
        fail(error, "the command is empty");
    return command->len > 0 ? command : NULL;
}

static bool has_compiler(const GPtrArray *bindings, const char *compiler)
{
    FOR_EACH (const Binding, binding, bindings)
        FOR_EACH (const Word, word, binding->words)
            if (g_str_equal(files_name(word->text), files_name(compiler)))
                return true;
    return false;
}

/* A model's first flag is the one that turns it on. */
Model cmdline_find_model(const Catalog *catalog, Strings words)
{
    FOR_STRINGS (word, words)
        FOR_EACH (const Toolchain, toolchain, catalog->toolchains)
            FOR_EACH (const Binding, model, toolchain->models)
                if (model->words->len > 0 &&
                    g_str_equal(((const Word *)model->words->pdata[0])->text, word))
                    return strings_index(model_names, model->name);
    return MODEL_NONE;
}

/* The architecture, if WORD is a flag that chooses one for TOOLCHAIN's device. */
static const char *arch_in(Arena *arena, const Toolchain *toolchain, const char *word)
{
    return archs_in_flags(arena, toolchain, word)[0];
}

static bool gives(Arena *arena, const Toolchain *toolchain, Model model, const char *word)
{
    const Binding *flags = bindings_find(toolchain->models, model_names[model]);
    return flags && (words_contain(flags->words, word) || arch_in(arena, toolchain, word));
}

bool cmdline_is_model_flag(Arena *arena, const Catalog *catalog, Model model, const char *word)
{
    FOR_EACH (const Toolchain, toolchain, catalog->toolchains)
        if (gives(arena, toolchain, model, word))
            return true;
    return false;
}

/* Flags and the compiler's own name count most. Of two that fit as well, a site's comes first. */
static guint fitness(Arena *arena, const Catalog *catalog, const Toolchain *toolchain,
                     Strings words, const CommandLine *line)
{
    enum { SITES_OWN = 1, OTHER_NAME = 2, EVIDENCE = 4 };
    guint score = has_compiler(toolchain->compilers, line->compiler)     ? EVIDENCE
                  : has_compiler(toolchain->other_names, line->compiler) ? OTHER_NAME
                                                                         : 0;
    if (score == 0)
        return 0;
    FOR_STRINGS (word, words)
        score += gives(arena, toolchain, line->model, word) ? EVIDENCE : 0;
    const char *shipped =
        arena_printf(arena, "%s/toolchains/", (const char *)catalog->roots->pdata[0]);
    const char *file = toolchain->files->pdata[toolchain->files->len - 1];
    return score + (g_str_has_prefix(file, shipped) ? 0 : SITES_OWN);
}

void cmdline_find_toolchains(Arena *arena, const Catalog *catalog, Strings words, CommandLine *line)
{
    guint best = 1;
    line->toolchains = arena_list(arena);
    FOR_EACH (const Toolchain, toolchain, catalog->toolchains) {
        guint score = fitness(arena, catalog, toolchain, words, line);
        if (score > best)
            g_ptr_array_set_size(line->toolchains, 0);
        if (score >= best)
            list_add(line->toolchains, toolchain->name);
        best = MAX(best, score);
        FOR_STRINGS (word, line->model == MODEL_NONE ? NULL : words)
            line->arch = line->arch ? line->arch : arch_in(arena, toolchain, word);
    }
}

Argument *cmdline_argument(Arena *arena, ArgumentKind kind, const char *option, const char *text)
{
    Argument *argument = ARENA_NEW(arena, Argument);
    *argument = (Argument){kind, option, arena_text(arena, text), false};
    return argument;
}

static void add_argument(Arena *arena, CommandLine *line, int kind, const char *option,
                         const char *text)
{
    if (kind == OUTPUT)
        line->output = text;
    else if (kind != LEFT_OUT)
        list_add(line->arguments, cmdline_argument(arena, (ArgumentKind)kind, option, text));
}

static void add_plain(Arena *arena, CommandLine *line, const char *word)
{
    bool is_source = *word != '-' && language_of_source(word) != LANGUAGE_NONE;
    bool is_input = text_matches("^[^-].*\\.(o|a|so[.\\d]*)\\z", word);
    if (g_str_equal(word, "-c"))
        line->only_compiles = true;
    else if (text_matches(JOINED_OUTPUT, word))
        line->output = word + strlen("-o");
    else if (strings_index(left_out, word) < 0)
        add_argument(arena, line,
                     is_source  ? ARGUMENT_SOURCE
                     : is_input ? ARGUMENT_INPUT
                                : ARGUMENT_FLAG,
                     NULL, word);
}

/* Returns how many words it took, or 0 on an error. */
static guint add_next(Arena *arena, CommandLine *line, Strings words, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(valued); i++) {
        const char *option = valued[i].option;
        bool is_alone = g_str_equal(words[0], option);
        if (is_alone && !words[1])
            return fail(error, "%s needs a value", option);
        if (!is_alone && !(valued[i].may_join && g_str_has_prefix(words[0], option)))
            continue;
        add_argument(arena, line, valued[i].kind, option,
                     is_alone ? words[1] : words[0] + strlen(option));
        return 1 + is_alone;
    }
    add_plain(arena, line, words[0]);
    return 1;
}

bool cmdline_parse(Arena *arena, Strings words, CommandLine *line, GError **error)
{
    guint taken = 1;
    for (Strings at = words; taken && *at; at += taken)
        taken = add_next(arena, line, at, error);
    return taken > 0;
}

bool cmdline_is_joined(const Argument *argument)
{
    const char *option = argument->option;
    return !option || g_str_has_suffix(option, ",") || (!option[2] && strchr("IDULl", option[1]));
}

bool cmdline_is_file(const Argument *argument)
{
    return argument->kind == ARGUMENT_INPUT || (!argument->option && *argument->text != '-');
}

const char *cmdline_with_local_outputs(Arena *arena, const char *flag)
{
    g_autoptr(GRegex) pattern = text_pattern(SIDE_OUTPUT, NULL);
    return arena_own(arena, g_regex_replace(pattern, flag, -1, 0, "\\1", 0, NULL), g_free);
}
