#include "plan/needs.h"

#include <string.h>

#include "base/environment.h"
#include "base/files.h"
#include "base/host.h"
#include "base/list.h"
#include "probe/cache.h"
#include "probe/sysroot.h"

static bool check_language(const Installation *installation, Language language, GError **error)
{
    const Binding *named =
        bindings_find(installation->toolchain->compilers, language_names[language]);
    if (installation->compilers[language])
        return true;
    return named ? fail_lacking(error, "needs the %s compiler %s", named->name,
                                ((const Word *)named->words->pdata[0])->text)
                 : fail_lacking(error, "needs a toolchain with %s", language_names[language]);
}

static char *text_for(const CellNeeds *needs, const char *name)
{
    if (g_str_equal(name, "case_dir"))
        return g_strconcat(RUN_FOLDER "/cases/", needs->resolved->reproducer->name, NULL);
    if (g_str_equal(name, "cell_dir"))
        return g_strconcat(RUN_FOLDER "/", needs->cell_folder, NULL);
    if (g_str_equal(name, "support_dir"))
        return g_strdup(SUPPORT_FOLDER);
    if (g_str_equal(name, "runtime_dir") && needs->installation->runtime_dir)
        return g_strconcat(needs->installation->outside, needs->installation->runtime_dir, NULL);
    return g_str_equal(name, "device_arch") ? g_strdup(needs->installation->facts.arch) : NULL;
}

static bool add_runtime(const CellNeeds *needs, const Runtime *runtime, GPtrArray *out,
                        GError **error)
{
    g_autofree char *folder = cache_runtime_folder(runtime, error);
    if (!folder)
        return false;
    if (!exec_env_has_folder(needs->installation->exec_env, folder))
        return fail_lacking(error, "needs %s: the container does not show %s", runtime->title,
                            folder);
    if (runtime->packages)
        cache_read_versions(runtime->packages, runtime->name, needs->installation->facts.packages);
    g_autofree char *path = g_strconcat(needs->installation->outside, folder, NULL);
    strings_add(out, path);
    return true;
}

static bool look_up(void *context, const char *name, Location at G_GNUC_UNUSED, GPtrArray *out,
                    GError **error)
{
    const CellNeeds *needs = context;
    const Installation *installation = needs->installation;
    int language = strings_index(compiler_variables, name);
    if (language >= 0) {
        strings_add_all(out, installation->compilers[language]);
        return check_language(installation, language, error);
    }

    g_autofree char *text = text_for(needs, name);
    Strings words = g_str_equal(name, "offload_flags")
                        ? installation->model_flags[needs->resolved->model]
                        : g_hash_table_lookup(installation->variables, name);
    if (text || words) {
        strings_add_all(out, text ? (const char *[]){text, NULL} : words);
        sysroot_extend_variable(installation, name, out);
        return true;
    }

    const Runtime *runtime = catalog_runtime(needs->catalog, name);
    if (runtime)
        return add_runtime(needs, runtime, out, error);
    const char *reason = g_hash_table_lookup(installation->lacking, name);
    return reason ? fail_lacking(error, "%s", reason)
                  : fail_lacking(error, "needs $%s, which this toolchain does not define", name);
}

Scope needs_scope(CellNeeds *needs)
{
    return (Scope){look_up, needs};
}

static bool check_one_of(const GPtrArray *words, const char *what, const char *actual,
                         GError **error)
{
    if (words_allow(words, actual))
        return true;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH (const Word, word, words)
        list_add(names, word->text);
    g_autofree char *choices = strings_join(names, " or ");
    return fail_lacking(error, "needs %s %s", what, choices);
}

static bool check_requirements(const Requirements *needs, const Installation *installation,
                               GError **error)
{
    const ToolchainFacts *facts = &installation->facts;
    const char *device = device_kind_names[facts->device->kind];
    if (!check_one_of(needs->families, "a compiler of the family", facts->family, error) ||
        !check_one_of(needs->devices, "a toolchain that offloads to", device, error) ||
        !check_one_of(needs->hosts, "a host whose processor is", host_processor(), error))
        return false;
    if (!version_in_range(facts->version, &needs->version))
        return fail_lacking(error, "needs a compiler of version %s", needs->version.text);
    /* How many GPUs there are is for the node that runs the program to say. */
    if (needs->several_devices && facts->device->kind != DEVICE_KIND_HOST &&
        !device_kind_is_gpu(facts->device->kind))
        return fail_lacking(error, "needs several devices, and this toolchain has none");
    FOR_EACH (const Word, tool, needs->tools) {
        if (json_object_get(facts->tools, tool->text))
            continue;
        g_autofree char *reason = installation_explain_tool(installation, tool->text);
        return fail_lacking(error, "%s", reason);
    }
    return true;
}

static bool check_model(const Installation *installation, Model model, GError **error)
{
    if (!installation->model_flags[model])
        return fail_lacking(error, "needs a toolchain with %s", model_names[model]);
    return model == MODEL_NONE || !installation->refusal ||
           fail_lacking(error, "%s", installation->refusal);
}

static bool check_parts(const CellNeeds *needs, GError **error)
{
    FOR_EACH (const BuildTarget, part, needs->resolved->parts) {
        FOR_EACH (const char, source, part->sources)
            if (!check_language(needs->installation, language_of_source(source), error))
                return false;
        if (!check_model(needs->installation, part->model, error))
            return false;
    }
    return check_model(needs->installation, needs->resolved->model, error);
}

/* A step's folder starts with the case's files, which a relative folder in PATH may lead to. */
static bool ships_program(const Case *reproducer, const char *name, const char *search_path)
{
    g_autofree char *folder = g_canonicalize_filename(reproducer->folder, NULL);
    g_autofree char *program = files_find_program_from(folder, name, search_path);
    return program && g_str_has_prefix(program, folder);
}

/* Only a name that is written out is checked: a placeholder's program was probed, or gets built. */
static bool check_program(const CellNeeds *needs, const GPtrArray *command, Strings settings,
                          GError **error)
{
    const char *name = command->len > 0 ? ((const Word *)command->pdata[0])->text : "$";
    const char *search_path = environment_get(settings, "PATH");
    return strpbrk(name, "$/") ||
           exec_env_find_program(needs->installation->exec_env, name, search_path) ||
           ships_program(needs->resolved->reproducer, name, search_path) ||
           fail_lacking(error, "needs the program '%s' on PATH", name);
}

static bool check_programs(const CellNeeds *needs, GError **error)
{
    const Case *reproducer = needs->resolved->reproducer;
    const RunEntry *run = &reproducer->run;
    FOR_EACH (const BuildEntry, entry, reproducer->build)
        if (!bindings_find(entry->env, "PATH") &&
            !check_program(needs, entry->command, needs->installation->build_env, error))
            return false;
    return bindings_find(run->env, "PATH") ||
           check_program(needs, run->launcher->len > 0 ? run->launcher : run->command,
                         needs->installation->run.env, error);
}

bool needs_check(CellNeeds *needs, GError **error)
{
    const Case *reproducer = needs->resolved->reproducer;
    if (!check_requirements(&reproducer->requirements, needs->installation, error))
        return false;
    FOR_EACH (const Axis, axis, reproducer->axes.list)
        if (!check_requirements(&axis_value(axis, needs->resolved->combination)->requirements,
                                needs->installation, error))
            return false;
    Scope scope = needs_scope(needs);
    return check_parts(needs, error) && check_programs(needs, error) &&
           resolved_case_try_words(needs->resolved, &scope, error);
}
