#include "intake/build.h"

#include <string.h>

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "intake/drivers.h"

#define ARCHIVER "^(.*-)?ar(-\\d+)?$"

/* Where CMake, Meson and autoconf try compilers out. */
#define PROBE "/(CMakeFiles/(\\d[\\d.]+|CMakeTmp|CMakeScratch)|meson-private)/|/conftest[^/]*$"

enum { RESPONSE_DEPTH = 8 };

Build *build_new(Arena *arena, const Catalog *catalog)
{
    Build *build = ARENA_NEW(arena, Build);
    *build = (Build){arena, catalog, arena_list(arena), arena_table(arena), arena_table(arena),
                     NULL,  false};
    return build;
}

const char *action_path(Arena *arena, const Action *action, const char *word)
{
    return files_locate(arena, action->command->folder, word);
}

static void add_action(Build *build, Action action)
{
    if (!build->is_one_command &&
        (text_matches(PROBE, action.output) || g_str_has_prefix(action.output, "/dev/null")))
        return;
    Action *added = ARENA_NEW(build->arena, Action);
    *added = action;
    added->position = build->actions->len;
    list_add(build->actions, added);
    if (!g_hash_table_contains(build->makers, added->output))
        g_hash_table_insert(build->makers, (char *)added->output, arena_list(build->arena));
    list_add(g_hash_table_lookup(build->makers, added->output), added);
}

/* Expands response files. One that is gone stays as @FILE, and is reported later. */
static void write_out(Arena *arena, const char *folder, Strings words, guint depth, GPtrArray *out)
{
    FOR_STRINGS (word, words) {
        g_autofree char *text = NULL;
        g_auto(GStrv) inner = NULL;
        if (*word == '@' && depth < RESPONSE_DEPTH &&
            g_file_get_contents(files_locate(arena, folder, word + 1), &text, NULL, NULL)) {
            g_shell_parse_argv(text, NULL, &inner, NULL);
            write_out(arena, folder, (Strings)inner, depth + 1, out);
        } else {
            list_add(out, arena_text(arena, word));
        }
    }
}

static Strings words_of(Arena *arena, const TracedCommand *command)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    write_out(arena, command->folder, command->argv + 1, 0, words);
    return arena_strings(arena, words);
}

/* The case must not depend on variables, so the folders in these become arguments. */
static void add_search_paths(Arena *arena, Action *action)
{
    static const struct {
        const char *variable, *option;
        ArgumentKind kind;
    } paths[] = {{"CPATH", "-I", ARGUMENT_INCLUDE},
                 {"C_INCLUDE_PATH", "-isystem", ARGUMENT_INCLUDE},
                 {"CPLUS_INCLUDE_PATH", "-isystem", ARGUMENT_INCLUDE},
                 {"LIBRARY_PATH", "-L", ARGUMENT_LINK_FLAG}};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        const char *value = g_environ_getenv((char **)action->command->env, paths[i].variable);
        g_auto(GStrv) folders = g_strsplit(value ? value : "", ":", -1);
        FOR_STRINGS (folder, folders) {
            Argument *argument =
                cmdline_argument(arena, paths[i].kind, paths[i].option, *folder ? folder : ".");
            argument->is_implicit = true;
            list_add(action->arguments, argument);
        }
    }
}

static void add_compile(Build *build, Action whole, const char *source, const char *object)
{
    Action compile = whole;
    compile.kind = ACTION_COMPILE;
    compile.source = action_path(build->arena, &whole, source);
    compile.output = object;
    compile.arguments = arena_list(build->arena);
    FOR_EACH (const Argument, argument, whole.arguments)
        if (!cmdline_is_file(argument) && argument->kind != ARGUMENT_LINK_FLAG)
            list_add(compile.arguments, argument);
    add_action(build, compile);
}

/* A command that compiles and links becomes a compile for each source, and a link. */
static void add_driver(Build *build, Action whole, const CommandLine *line)
{
    Arena *arena = build->arena;
    whole.output = action_path(arena, &whole, line->output ? line->output : "a.out");
    GPtrArray *linked = arena_list(arena);
    bool compiles = false;
    FOR_EACH (const Argument, argument, whole.arguments) {
        if (argument->kind != ARGUMENT_SOURCE) {
            list_add(linked, argument);
            continue;
        }
        const char *name = files_name(argument->text);
        const char *own = arena_printf(arena, "%.*s.o", (int)(strrchr(name, '.') - name), name);
        const char *object = !line->only_compiles
                                 ? arena_printf(arena, "%s-%u.o", whole.output, build->actions->len)
                             : line->output ? whole.output
                                            : action_path(arena, &whole, own);
        add_compile(build, whole, argument->text, object);
        list_add(linked, cmdline_argument(arena, ARGUMENT_INPUT, NULL, object));
        compiles = true;
    }
    whole.arguments = linked;
    bool has_input = false;
    FOR_EACH (const Argument, argument, linked)
        has_input |= cmdline_is_file(argument);
    if (has_input && !(line->only_compiles && (compiles || !line->output)))
        add_action(build, whole);
}

bool build_add_compiler(Build *build, const TracedCommand *command, Language driver, GError **error)
{
    static const char *const makes_no_object[] = {"-E", "-S", "-M", "-MM", "-fsyntax-only", NULL};
    Arena *arena = build->arena;
    Action whole = {.kind = ACTION_LINK,
                    .command = command,
                    .words = words_of(arena, command),
                    .driver = driver,
                    .uses_mpi = drivers_is_mpi_wrapper(traced_name(command))};
    CommandLine line = {.arguments = arena_list(arena)};
    if (!cmdline_parse(arena, whole.words, &line, error))
        return false;
    FOR_STRINGS (word, whole.words) {
        if (strings_index(makes_no_object, word) < 0)
            continue;
        if (!build->is_one_command)
            return true;
        line.only_compiles = true;
    }
    if (build->is_one_command && !g_strcmp0(line.output, "/dev/null"))
        line.output = NULL;
    whole.arguments = line.arguments;
    whole.only_compiles = line.only_compiles;
    add_search_paths(arena, &whole);
    add_driver(build, whole, &line);
    return true;
}

static GPtrArray *operands_of(Arena *arena, Strings words)
{
    static const char *const with_value[] = {"--plugin", "-m", "-o", "-g", NULL};
    GPtrArray *operands = arena_list(arena);
    for (Strings at = words; *at; at++) {
        if (strings_index(with_value, *at) >= 0 && at[1])
            at++;
        else if (**at != '-')
            list_add(operands, *at);
    }
    return operands;
}

/* `words` keeps only the letters that say what to do. */
static void add_archive(Build *build, const TracedCommand *command)
{
    static const char *const appends[] = {"qcs", NULL};
    static const char *const replaces[] = {"rcs", NULL};
    Arena *arena = build->arena;
    Strings words = words_of(arena, command);
    g_autoptr(GString) letters = g_string_new("");
    Action archive = {.kind = ACTION_ARCHIVE, .command = command, .arguments = arena_list(arena)};
    FOR_STRINGS (word, words)
        g_string_append(letters, text_matches("^-[a-zA-Z]+$", word) ? word + 1 : "");
    FOR_EACH (const char, word, operands_of(arena, words)) {
        if (letters->len == 0)
            g_string_append(letters, word);
        else if (!archive.output)
            archive.output = action_path(arena, &archive, word);
        else
            list_add(archive.arguments, cmdline_argument(arena, ARGUMENT_INPUT, NULL, word));
    }
    archive.words = strchr(letters->str, 'q') ? appends : replaces;
    if (archive.output && strpbrk(letters->str, "rq"))
        add_action(build, archive);
}

/* Only copies of what the build made matter: any other file is taken from where it is. */
static void add_copies(Build *build, const TracedCommand *command, Strings words)
{
    Arena *arena = build->arena;
    const GPtrArray *operands = operands_of(arena, words);
    for (guint i = 0; i + 1 < operands->len; i++) {
        Action copy = {.kind = ACTION_COPY, .command = command, .arguments = arena_list(arena)};
        copy.source = action_path(arena, &copy, operands->pdata[i]);
        copy.output = action_path(arena, &copy, operands->pdata[operands->len - 1]);
        if (files_is_folder(copy.output))
            copy.output = files_locate(arena, copy.output, files_name(copy.source));
        if (build_maker(build, copy.source, NULL))
            add_action(build, copy);
    }
}

bool build_add(Build *build, const TracedCommand *command)
{
    static const char *const copiers[] = {"cp", "mv", "install", NULL};
    const char *name = traced_name(command);
    Strings words = command->argv + 1;
    if (!g_hash_table_contains(build->drivers, name))
        g_hash_table_insert(build->drivers, (char *)name,
                            GINT_TO_POINTER(drivers_language(build->catalog, name) + 2));
    Language driver = GPOINTER_TO_INT(g_hash_table_lookup(build->drivers, name)) - 2;
    if (driver != LANGUAGE_NONE)
        build_add_compiler(build, command, driver, NULL);
    else if (text_matches(ARCHIVER, name))
        add_archive(build, command);
    else if (strings_index(copiers, name) >= 0)
        add_copies(build, command, words);
    else if (g_str_equal(name, "cmake") && !g_strcmp0(words[0], "-E") && words[1] &&
             g_str_has_prefix(words[1], "copy"))
        add_copies(build, command, words + 2);
    else
        return false;
    return true;
}

void build_add_traced(Build *build, const GPtrArray *programs)
{
    g_autoptr(GHashTable) covered = g_hash_table_new(NULL, NULL);
    FOR_EACH (const TracedCommand, traced, programs) {
        if (!build->wrapped && g_hash_table_contains(covered, traced->parent) &&
            drivers_is_mpi_wrapper(traced_name(traced->parent)) &&
            drivers_language(build->catalog, traced_name(traced)) != LANGUAGE_NONE)
            build->wrapped = traced;
        if (g_hash_table_contains(covered, traced->parent) || build_add(build, traced))
            g_hash_table_add(covered, (void *)traced);
    }
}

static const Action *last_maker(const Build *build, const char *path, const Action *user)
{
    const GPtrArray *makers = g_hash_table_lookup(build->makers, path);
    for (guint i = makers ? makers->len : 0; i > 0; i--) {
        const Action *maker = makers->pdata[i - 1];
        if (!user || maker->position < user->position || maker->kind == ACTION_SYMLINK)
            return maker;
    }
    return NULL;
}

const Action *build_maker(Build *build, const char *path, const Action *user)
{
    const Action *maker = last_maker(build, path, user);
    if (maker || !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        return maker;
    const char *target = files_locate_folder(build->arena, "/", path);
    if (!last_maker(build, target, user))
        return NULL;
    add_action(build, (Action){.kind = ACTION_SYMLINK,
                               .output = arena_text(build->arena, path),
                               .source = target,
                               .arguments = arena_list(build->arena)});
    return last_maker(build, path, user);
}

const Action *build_failed_action(const Build *build)
{
    for (guint i = build->actions->len; i > 0; i--) {
        const Action *action = build->actions->pdata[i - 1];
        if (action->command && action->kind != ACTION_COPY &&
            traced_stopped_the_build(action->command))
            return action;
    }
    return NULL;
}

bool action_links_program(const Action *action)
{
    return action->kind == ACTION_LINK && !action->only_compiles &&
           strings_index(action->words, "-shared") < 0 && strings_index(action->words, "-r") < 0;
}
