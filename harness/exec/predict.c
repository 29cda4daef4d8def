#include "exec/predict.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/environment.h"
#include "base/files.h"
#include "base/list.h"
#include "inspect/inspection.h"

/* The case's own linked files: the program, then the libraries that it is to open. Where the
 * program is a script, the first of its arguments takes its place. */
static GPtrArray *find_own_files(Arena *arena, const Invocation *command)
{
    g_autoptr(GPtrArray) words = strings_new();
    strings_add(words, command->program);
    strings_add_all(words, command->arguments);
    GPtrArray *paths = arena_list(arena);
    FOR_EACH (const char, word, words) {
        bool is_below = g_ascii_isalnum(*word) && strchr(word, '/');
        if ((is_below || invocation_path_is_built(word)) && dynamic_read(arena, word))
            list_add(paths, arena_text(arena, word));
    }
    return paths;
}

/* inspect reads this machine's files, which says nothing of a container that has others. */
static bool sees_its_libraries(const Step *step)
{
    FOR_JSON_TEXTS (name, path, step->offloads_with->libraries)
        if (step->command.container && path && !files_exist(path))
            return false;
    return true;
}

static InspectSetting setting_for(Arena *arena, const Invocation *command)
{
    return (InspectSetting){.loader = {.library_path = invocation_search_path(arena, command),
                                       .preload = environment_get(command->env, "LD_PRELOAD")},
                            .omp_tool = environment_get(command->env, "OMP_TOOL")};
}

static json_t *predict_here(Arena *arena, const Step *step)
{
    Strings paths = arena_strings(arena, find_own_files(arena, &step->command));
    if (!*paths || !sees_its_libraries(step))
        return NULL;
    const ToolchainFacts *toolchain = step->offloads_with;
    const char *const archs[] = {toolchain->device->devices->len > 0 ? toolchain->arch : NULL,
                                 NULL};
    InspectSetting setting = setting_for(arena, &step->command);
    setting.opened = paths + 1;
    setting.archs = archs;
    const InspectedFile *inspected = inspected_file_read(arena, &setting, *paths, NULL);
    if (!inspected)
        return NULL;
    GPtrArray *inputs = arena_list(arena);
    list_add(inputs, inspected);
    return findings_to_json(inspect_findings(arena, &setting, inputs));
}

/* The file at PATH, if it is a program or a shared library; or a library that it loads. */
static bool file_has_kernels(const Step *step, const char *path)
{
    g_autoptr(Arena) arena = arena_new();
    Binary *binary = binary_open(arena, path, NULL);
    if (!binary || !binary_is_linked(binary))
        return false;
    /* Only device code can be damaged here, so there is some. */
    const Unit *own = unit_read(binary, NULL);
    if (!own || unit_has_kernels(own))
        return true;
    InspectSetting setting = setting_for(arena, &step->command);
    const Program *program = program_load(arena, &setting.loader, own, NULL, NULL);
    if (!program)
        return true;
    FOR_EACH (const Unit, unit, program->files)
        if (unit_has_kernels(unit))
            return true;
    return false;
}

static void add_files_below(const char *folder, GPtrArray *files)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        struct stat status;
        if (lstat(path, &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode))
            add_files_below(path, files);
        else if (S_ISREG(status.st_mode))
            strings_add(files, path);
    }
}

/* A program that the case did not build, which the command starts or hands to a script. */
static bool word_has_kernels(const Step *step, const char *word)
{
    const char *search_path = environment_get(step->command.env, "PATH");
    g_autofree char *path = files_find_program(word, search_path ? search_path : g_getenv("PATH"));
    return path && file_has_kernels(step, path);
}

static bool command_has_kernels(const Step *step)
{
    FOR_STRINGS (argument, step->command.arguments)
        if (word_has_kernels(step, argument))
            return true;
    return word_has_kernels(step, step->command.program);
}

/* Returns the folder that was left, for go_back; or NULL. */
static char *enter(const char *folder)
{
    g_autofree char *own = g_get_current_dir();
    return chdir(folder) == 0 ? g_steal_pointer(&own) : NULL;
}

/* After su, our own folder may be one that we cannot enter; nothing then depends on it. */
static void go_back(const char *own)
{
    if (own)
        (void)!chdir(own);
}

/* From inside FOLDER, where a relative LD_LIBRARY_PATH counts from. */
bool predict_has_kernels(const Run *run, const Step *step, const char *folder)
{
    g_autoptr(GPtrArray) files = strings_new();
    add_files_below(folder, files);
    FOR_EACH (const Step, build, step->cell->builds) {
        g_autofree char *made_in = g_build_filename(run->folder, build->folder, NULL);
        if (build->kind == STEP_LINK && !g_str_equal(made_in, folder))
            add_files_below(made_in, files);
    }
    bool may_start_others = !step->command.is_built && step->cell->model != MODEL_NONE;
    if (files->len == 0 && !may_start_others)
        return false;
    g_autofree char *own = enter(folder);
    bool found = false;
    FOR_EACH (const char, path, files)
        found = found || file_has_kernels(step, path);
    found = found || (may_start_others && command_has_kernels(step));
    go_back(own);
    return found;
}

/* From inside the step's folder, so that findings name files as its command does. */
void predict_step(const Step *step, const char *folder, char *text, size_t size)
{
    g_autoptr(Arena) arena = arena_new();
    g_autofree char *own = enter(folder);
    g_autoptr(json_t) outcomes = own ? predict_here(arena, step) : NULL;
    go_back(own);
    for (size_t count = json_array_size(outcomes); count > 0;
         json_array_remove(outcomes, --count)) {
        g_autofree char *line = json_line(outcomes);
        if (g_strlcpy(text, line, size) < size)
            return;
    }
    *text = 0;
}
