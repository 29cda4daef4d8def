#include "exec/predict.h"

#include <unistd.h>

#include "base/environment.h"
#include "base/list.h"
#include "inspect/inspection.h"

/* The shim's words are its glibc and the runtimes, between which it puts the inherited path. */
static const char *library_path_of(Arena *arena, const Step *step)
{
    const char *own = environment_get(step->env, "LD_LIBRARY_PATH");
    for (Strings word = step->argv; *word; word++)
        if (g_str_has_suffix(*word, "/offcheck-shim") && word[1] && word[2])
            return arena_printf(arena, "%s:%s%s%s", word[1], own ? own : "", own && *own ? ":" : "",
                                word[2]);
    return own;
}

/* The case's own linked files among the words: the program, then the libraries that it is to open.
 */
static GPtrArray *find_own_files(Arena *arena, const Step *step)
{
    GPtrArray *paths = arena_list(arena);
    FOR_STRINGS (word, step->argv)
        if (g_regex_match_simple("^(\\./|\\.\\./\\.\\./(steps|cells)/|\\w+/)", word, G_REGEX_RAW,
                                 0) &&
            dynamic_read(arena, word))
            list_add(paths, word);
    return paths;
}

static json_t *predict_here(Arena *arena, const Step *step)
{
    Strings paths = arena_strings(arena, find_own_files(arena, step));
    if (!*paths)
        return NULL;
    const ToolchainFacts *toolchain = step->offloads_with;
    const char *arch = toolchain->device->devices->len > 0 ? toolchain->arch : NULL;
    InspectSetting setting = {.loader = {.library_path = library_path_of(arena, step),
                                         .preload = environment_get(step->env, "LD_PRELOAD")},
                              .omp_tool = environment_get(step->env, "OMP_TOOL"),
                              .opened = paths + 1,
                              .archs = (const char *[]){arch, NULL}};
    const Specimen *specimen = specimen_read(arena, &setting, *paths, NULL);
    if (!specimen)
        return NULL;
    GPtrArray *specimens = arena_list(arena);
    list_add(specimens, specimen);
    return problems_to_json(inspect_specimens(arena, &setting, specimens));
}

/* From inside the step's folder, so that findings name files as its command does. */
void predict_step(const Step *step, const char *folder, char *text, size_t size)
{
    g_autoptr(Arena) arena = arena_new();
    g_autofree char *own = g_get_current_dir();
    g_autoptr(json_t) findings = chdir(folder) == 0 ? predict_here(arena, step) : NULL;
    /* After su, our own folder may be one that we cannot enter; nothing then depends on it. */
    (void)!chdir(own);
    for (size_t count = json_array_size(findings); count > 0;
         json_array_remove(findings, --count)) {
        g_autofree char *line = json_line(findings);
        if (g_strlcpy(text, line, size) < size)
            return;
    }
    *text = 0;
}
