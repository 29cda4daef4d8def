#include "intake/launch.h"

#include <string.h>

#include "base/files.h"
#include "base/list.h"
#include "base/secrets.h"
#include "base/text.h"
#include "intake/start_script.h"
#include "probe/emulation.h"

#define MPIRUN "^(mpirun|mpiexec)$"
#define LAUNCHER                                                                                   \
    "^((mpirun|mpiexec)(\\.\\w+)?|orterun|prterun|srun|jsrun|aprun|taskset|numactl|valgrind)$"

/* Those that $mpirun has, if this MPI knows them. */
#define MPIRUN_OPTION "^--?(allow-run-as-root|oversubscribe)$"

/* Variables that the case keeps even if the command only inherited them; and those it never does.
 */
#define RUNTIME_VARIABLE "^(OMP|GOMP|GOACC|ACC|KMP|LIBOMPTARGET|GFORTRAN)_"
#define BOOKKEEPING                                                                                \
    "^(_|PWD|OLDPWD|TMPDIR|SHLVL|PATH|MAKE\\w*|MFLAGS|CTEST_\\w+|CC|CXX|FC|\\w*FLAGS|LDLIBS|OMPI_" \
    "ALLOW_"                                                                                       \
    "RUN\\w+)$"

#define AS_GIVEN "exec \"$@\""

#define TYPED_RUN "^\\s*(?:cd\\s+(.+?)\\s*(?:&&|;)\\s*)?(.*?)(?:\\s*<\\s*([^<]+?))?\\s*$"

static const Action *program_at(Build *build, const char *path)
{
    const Action *maker = build_maker(build, path, NULL);
    const Action *origin = maker;
    while (origin && (origin->kind == ACTION_COPY || origin->kind == ACTION_SYMLINK))
        origin = build_maker(build, origin->source, origin);
    return origin && action_links_program(origin) ? maker : NULL;
}

ProgramLaunch *launch_of_command(Build *build, const TracedCommand *command)
{
    const Action *program = program_at(build, files_locate(build->arena, "/", command->program));
    guint position = 0;
    while (!program && command->argv[++position])
        program =
            program_at(build, files_locate(build->arena, command->folder, command->argv[position]));
    if (!program)
        return NULL;
    ProgramLaunch *launch = ARENA_NEW(build->arena, ProgramLaunch);
    *launch = (ProgramLaunch){command,  command->folder, false,
                              position, program,         arena_list(build->arena)};
    return launch;
}

/* A launcher counts even if strace cannot see its ranks, as with srun. */
static ProgramLaunch *launch_of(Build *build, const TracedCommand *traced)
{
    bool may_start = text_matches(LAUNCHER, traced_name(traced)) ||
                     program_at(build, files_locate(build->arena, "/", traced->program));
    return may_start ? launch_of_command(build, traced) : NULL;
}

static bool runs_under_program(const ProgramLaunch *launch, const TracedCommand *traced)
{
    for (; traced; traced = traced->parent)
        if (launch->is_script ||
            g_str_equal(files_name(traced->program), files_name(launch->program->output)))
            return traced_descends_from(traced, launch->command);
    return false;
}

const ProgramLaunch *launch_find(Build *build, const GPtrArray *programs, bool only_failed)
{
    ProgramLaunch *found = NULL;
    FOR_EACH (const TracedCommand, traced, programs) {
        bool is_settled = found && (!ending_is_success(found->command->ending) ||
                                    traced_descends_from(traced, found->command));
        ProgramLaunch *next = is_settled ? NULL : launch_of(build, traced);
        if (next && !(only_failed && !traced_stopped_the_build(traced)))
            found = next;
    }
    FOR_EACH (const TracedCommand, traced, programs)
        if (found && runs_under_program(found, traced))
            g_ptr_array_extend(found->opened, traced->opened, NULL, NULL);
    return found;
}

/* The innermost command around START that failed, unless that would build the project again. */
static const TracedCommand *failed_script(const TracedCommand *start)
{
    for (const TracedCommand *above = start->parent; above; above = above->parent) {
        if (traced_is_build_tool(above) || g_str_equal(traced_name(above), "ctest"))
            return NULL;
        if (!ending_is_success(above->ending))
            return above;
    }
    return NULL;
}

const ProgramLaunch *launch_find_checked(Build *build, const GPtrArray *programs)
{
    ProgramLaunch *first = NULL;
    FOR_EACH (const TracedCommand, traced, programs)
        first = first ? first : launch_of(build, traced);
    const TracedCommand *script =
        first && ending_is_success(first->command->ending) ? failed_script(first->command) : NULL;
    if (!script)
        return launch_find(build, programs, false);
    *first = (ProgramLaunch){script, first->folder, true, 0, first->program, first->opened};
    FOR_EACH (const TracedCommand, traced, programs) {
        if (!traced_descends_from(traced, script))
            continue;
        /* The kernel opens a checker's own file, so the trace does not show that. */
        OpenedFile *own = ARENA_NEW(build->arena, OpenedFile);
        *own = (OpenedFile){.path = traced->program, .by_absolute_name = *traced->argv[0] != '.'};
        list_add(first->opened, own);
        g_ptr_array_extend(first->opened, traced->opened, NULL, NULL);
    }
    return first;
}

static const char *unquoted_path(Arena *arena, const char *folder, const char *written)
{
    g_autofree char *plain = written && *written ? g_shell_unquote(written, NULL) : NULL;
    return plain ? files_locate_folder(arena, folder, plain) : NULL;
}

const TracedCommand *launch_parse(Arena *arena, const char *text, Strings env, GError **error)
{
    g_autoptr(GRegex) pattern = g_regex_new(TYPED_RUN, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_auto(GStrv) parts = g_regex_split(pattern, text, 0);
    GPtrArray *settings = arena_list(arena);
    const GPtrArray *words =
        cmdline_split(arena, (const char *[]){parts[0] ? parts[2] : text, NULL}, settings, error);
    if (!words)
        return NULL;
    const char *here = files_locate_folder(arena, ".", ".");
    const char *folder = unquoted_path(arena, here, parts[1]);
    TracedCommand *command =
        traced_new(arena, arena_strings(arena, words), env, settings, folder ? folder : here);
    command->program = files_locate(arena, command->folder, command->argv[0]);
    command->input = unquoted_path(arena, command->folder, parts[3]);
    return command;
}

GPtrArray *launch_products(Build *build, const ProgramLaunch *launch, const GPtrArray *programs)
{
    GPtrArray *paths = arena_list(build->arena);
    FOR_EACH (const OpenedFile, file, launch->opened)
        list_add(paths, file->path);
    FOR_EACH (const TracedCommand, traced, programs)
        if (runs_under_program(launch, traced))
            list_add(paths, traced->program);
    GPtrArray *products = arena_list(build->arena);
    FOR_EACH (const char, path, paths) {
        const Action *maker = build_maker(build, files_locate(build->arena, "/", path), NULL);
        if (maker)
            list_add(products, maker);
    }
    return products;
}

/* Fortran opens even its input for writing, so only the mtime tells outputs from inputs. */
static void take_opened(Build *build, CaseLayout *layout, const ProgramLaunch *launch)
{
    g_autoptr(GHashTable) results = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const OpenedFile, file, launch->opened) {
        const char *path = file->path;
        bool is_library = text_matches("\\.so[.\\d]*$", path);
        bool has_changed = file->modified >= launch->command->started;
        bool is_own = !file->by_absolute_name || files_below(layout->project, path) ||
                      g_hash_table_contains(layout->taken, path);
        if (layout_is_installed(layout, path) || g_hash_table_contains(results, path) ||
            build_maker(build, files_locate(layout->arena, "/", path), NULL))
            continue;
        if (file->replaces || (file->may_write && (has_changed || file->modified == 0))) {
            g_hash_table_add(results, (char *)path);
            if (is_own && files_is_folder(files_parent(layout->arena, path)))
                layout_write_in(layout, files_parent(layout->arena, path));
        } else if (is_own && !files_is_folder(path) &&
                   (is_library ? layout_take_library(layout, path) : layout_take(layout, path)) &&
                   has_changed) {
            layout_remark(
                layout,
                "The program changed %s, so the case has the changed file and not the original.",
                path);
        }
    }
}

/* A program that fails early never opens the files that it is given. */
static const char *value_for(Build *build, CaseLayout *layout, const ProgramLaunch *launch,
                             const char *value)
{
    const TracedCommand *command = launch->command;
    Arena *arena = layout->arena;
    const char *path = files_locate(arena, command->folder, value);
    bool is_input = *value && files_is_regular(path) && files_modified(path) < command->started &&
                    !trace_is_result(launch->opened, path) && !layout_is_installed(layout, path) &&
                    !build_maker(build, path, NULL) && layout_take(layout, path);
    return is_input && *value == '/' ? files_relative(arena, command->folder, path)
                                     : layout_relocate(layout, value, command->folder);
}

static const char *word_for(Build *build, CaseLayout *layout, const ProgramLaunch *launch,
                            const char *word)
{
    const char *equals = strchr(word, '=');
    int length = equals && *word != '/' ? (int)(equals + 1 - word) : 0;
    return layout_literal(layout, arena_printf(layout->arena, "%.*s%s", length, word,
                                               value_for(build, layout, launch, word + length)));
}

static void add_word(Arena *arena, Section *run, const char *key, const char *word)
{
    editable_add_piece(arena, editable_key(arena, run, key, FORM_LIST), word, SIDE_BOTH);
}

/* The shell's line that runs WORDS in COMMAND's folder, and with its standard input. */
static const char *shell_line(CaseLayout *layout, const TracedCommand *command, const char *words)
{
    Arena *arena = layout->arena;
    bool has_input = command->input && layout_take(layout, command->input);
    bool moves = !g_str_equal(command->folder, layout->top);
    g_autofree char *folder = text_quote(
        arena_printf(arena, "./%s", files_relative(arena, layout->top, command->folder)));
    g_autofree char *input =
        text_quote(has_input ? files_relative(arena, command->folder, command->input) : "");
    return arena_printf(arena, "%s%s%s%s%s%s", moves ? "cd " : "",
                        moves ? layout_literal(layout, folder) : "", moves ? " && " : "", words,
                        has_input ? " <" : "", has_input ? layout_literal(layout, input) : "");
}

static void add_shell(Arena *arena, Section *run, const char *line)
{
    const char *const words[] = {"sh", "-c", line, "sh", NULL};
    FOR_STRINGS (word, words)
        add_word(arena, run, "launcher", word);
}

/* Of the inherited folders, only those that the case has; the run inherits the others itself. */
static const char *library_path_for(CaseLayout *layout, const TracedCommand *command,
                                    const char *value, const char *inherited)
{
    Arena *arena = layout->arena;
    g_auto(GStrv) folders = g_strsplit(value, ":", -1);
    g_auto(GStrv) before = g_strsplit(inherited ? inherited : "", ":", -1);
    GPtrArray *kept = arena_list(arena);
    FOR_STRINGS (written, folders) {
        const char *folder = files_locate_folder(arena, command->folder, written);
        if (layout_is_searched(layout, folder)) {
            list_add(kept, files_relative(arena, command->folder, folder));
        } else if (*written == '/' && !g_strv_contains((Strings)before, written) &&
                   !files_below(layout->project, folder)) {
            layout_need_installed(layout, folder);
            list_add(kept, folder);
        }
    }
    return kept->len > 0 ? arena_own(arena, strings_join(kept, ":"), g_free) : NULL;
}

/* The user did not set it, and a run on the software device sets it again. */
static bool is_for_emulation(const CaseLayout *layout, const char *setting)
{
    const ToolchainFacts *facts = layout->installation ? &layout->installation->facts : NULL;
    return facts && facts->emulates && g_strv_contains(facts->emulated_env, setting);
}

/* The user's own libraries in that LIST, without the software device's; NULL if there are none. */
static const char *own_early_libraries(Arena *arena, const char *list)
{
    g_auto(GStrv) paths = g_strsplit(list, ";", -1);
    g_autoptr(GPtrArray) own = strings_new();
    FOR_STRINGS (path, paths)
        if (!g_str_has_suffix(path, "/" EARLY_LIBRARY))
            strings_add(own, path);
    return own->len > 0 ? arena_own(arena, strings_join(own, ";"), g_free) : NULL;
}

static void add_variables(Build *build, CaseLayout *layout, const ProgramLaunch *launch,
                          Strings baseline, Section *run)
{
    const TracedCommand *command = launch->command;
    Arena *arena = layout->arena;
    FOR_STRINGS (setting, command->env) {
        g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
        if (!parts[0] || !parts[1] || !text_matches("^[A-Za-z_]\\w*$", parts[0]) ||
            text_matches(BOOKKEEPING, parts[0]) || is_for_emulation(layout, setting))
            continue;
        const char *inherited = g_environ_getenv((char **)baseline, parts[0]);
        const char *own =
            g_str_equal(parts[0], EARLY_VARIABLE) ? own_early_libraries(arena, parts[1]) : parts[1];
        const char *value = NULL;
        if (g_str_equal(parts[0], "LD_LIBRARY_PATH"))
            value = library_path_for(layout, command, parts[1], inherited);
        else if (own &&
                 (g_strcmp0(inherited, parts[1]) != 0 || text_matches(RUNTIME_VARIABLE, parts[0])))
            value = value_for(build, layout, launch, own);
        if (value && secrets_is_name(parts[0]))
            layout_remark(layout, "The variable %s is left out, because it looks like a secret.",
                          parts[0]);
        else if (value)
            editable_add_piece(
                arena, editable_key(arena, run, "env", FORM_ENV),
                layout_literal(layout, arena_printf(arena, "%s=%s", parts[0], value)), SIDE_BOTH);
    }
}

const char *launch_locale(Strings env)
{
    static const char *const names[] = {"LC_ALL", "LC_MESSAGES", "LANG", NULL};
    FOR_STRINGS (name, names) {
        const char *value = g_environ_getenv((char **)env, name);
        if (value && *value)
            return value;
    }
    return "C";
}

/* A run has the C locale, in which tools such as cmp and sort behave otherwise. */
static void add_locale(Arena *arena, const TracedCommand *command, Strings baseline, Section *run)
{
    const char *locale = launch_locale(command->env);
    bool is_set = g_strcmp0(g_environ_getenv((char **)command->env, "LC_ALL"),
                            g_environ_getenv((char **)baseline, "LC_ALL")) != 0;
    if (!is_set && !text_matches("^(C|POSIX)$", locale))
        editable_add_piece(arena, editable_key(arena, run, "env", FORM_ENV),
                           arena_printf(arena, "LC_ALL=%s", locale), SIDE_BOTH);
}

static const char *own_program(CaseLayout *layout, const char *folder, const Action *program)
{
    return arena_printf(layout->arena, "./%s",
                        files_relative(layout->arena, folder, program->output));
}

static void add_script(Build *build, CaseLayout *layout, const ProgramLaunch *launch, Section *run)
{
    Arena *arena = layout->arena;
    GPtrArray *words = arena_list(arena);
    FOR_STRINGS (word, launch->command->argv)
        list_add(words, word_for(build, layout, launch, word));
    g_autofree char *script = text_command(arena_strings(arena, words));
    add_shell(arena, run,
              arena_printf(arena, ". ./" START_SCRIPT_FILE "; %s",
                           shell_line(layout, launch->command, script)));
    add_word(arena, run, "command",
             layout_literal(layout, own_program(layout, layout->top, launch->program)));
}

static void add_start(Build *build, CaseLayout *layout, const ProgramLaunch *launch, Section *run)
{
    Arena *arena = layout->arena;
    const TracedCommand *command = launch->command;
    /* A case's program starts in the case's folder with no stdin, so cd and < need a shell. */
    const char *line = shell_line(layout, command, AS_GIVEN);
    if (!g_str_equal(line, AS_GIVEN))
        add_shell(arena, run, line);
    /* Not by a path, which Open MPI takes for a --prefix. */
    bool is_mpirun = launch->position > 0 && text_matches(MPIRUN, command->argv[0]);
    for (guint i = 0; command->argv[i]; i++) {
        const char *word = command->argv[i];
        if (i == launch->position)
            word = layout_literal(layout, own_program(layout, command->folder, launch->program));
        else if (i < launch->position && is_mpirun && (i == 0 || text_matches(MPIRUN_OPTION, word)))
            word = i == 0 ? "$mpirun" : NULL;
        else
            word = word_for(build, layout, launch, word);
        if (word)
            add_word(arena, run, i < launch->position ? "launcher" : "command", word);
    }
}

void launch_add_run(Build *build, CaseLayout *layout, const ProgramLaunch *launch, Strings baseline,
                    Section *run)
{
    layout_write_in(layout, launch->command->folder);
    layout_write_in(layout, launch->folder);
    (launch->is_script ? add_script : add_start)(build, layout, launch, run);
    take_opened(build, layout, launch);
    add_variables(build, layout, launch, baseline, run);
    if (launch->is_script)
        add_locale(layout->arena, launch->command, baseline, run);
}

void launch_add_files(Build *build, CaseLayout *layout, const ProgramLaunch *launch,
                      GPtrArray *files)
{
    Arena *arena = layout->arena;
    if (!launch->is_script)
        return;
    GPtrArray *names = arena_list(arena);
    list_add(names, own_program(layout, layout->top, launch->program));
    FOR_EACH (const OpenedFile, file, launch->opened) {
        const Action *program = program_at(build, files_locate(arena, "/", file->path));
        if (program && !strings_contain(names, own_program(layout, layout->top, program)))
            list_add(names, own_program(layout, layout->top, program));
    }
    tree_add_text(arena, files, START_SCRIPT_FILE,
                  start_script_text(arena, arena_strings(arena, names)), TREE_PLAIN);
}
