#include "probe/resolve.h"

#include <gnu/libc-version.h>
#include <string.h>

#include "base/environment.h"
#include "base/files.h"
#include "base/list.h"
#include "base/secrets.h"
#include "base/text.h"
#include "probe/arch.h"
#include "probe/cache.h"
#include "probe/drivers.h"
#include "probe/tools.h"

typedef struct {
    Arena *arena;
    const Catalog *catalog;
    const Toolchain *toolchain;
    Candidate *candidate;
    Installation *found;
    Strings bare[LANGUAGE_COUNT]; /* each compiler without flags */
    Strings first;                /* the first of those that the file names */
    Scope scope;
} Resolver;

static char *prefix_of(const ExecEnv *exec_env, const char *compiler)
{
    const char *real = exec_env_resolve(exec_env, compiler);
    return g_canonicalize_filename("../..", real ? real : compiler);
}

static char *text_for(const Resolver *resolver, const char *name, GError **error)
{
    const Installation *found = resolver->found;
    const Runtime *runtime = catalog_runtime(resolver->catalog, name);
    if (g_str_equal(name, "root"))
        return g_strdup(found->root ? found->root : "");
    if (g_str_equal(name, "prefix") && resolver->first)
        return prefix_of(found->exec_env, resolver->first[0]);
    if (g_str_equal(name, "arch") && found->facts.arch)
        return g_strdup(found->facts.arch);
    if (g_str_equal(name, "arch_number") && found->facts.arch)
        return g_strdup(found->facts.arch + strcspn(found->facts.arch, G_CSET_DIGITS));
    if (!runtime) {
        fail_lacking(error, "%s has no $%s", resolver->toolchain->name, name);
        return NULL;
    }
    return cache_runtime_folder(runtime, error);
}

static bool look_up(void *context, const char *name, Location at G_GNUC_UNUSED, GPtrArray *out,
                    GError **error)
{
    const Resolver *resolver = context;
    int language = strings_index(compiler_variables, name);
    Strings compiler = language >= 0 ? resolver->bare[language] : NULL;
    if (g_str_equal(name, "compiler"))
        compiler = resolver->first;
    g_autofree char *text = compiler ? NULL : text_for(resolver, name, error);
    strings_add_all(out, compiler ? compiler : (const char *[]){text, NULL});
    return compiler || text;
}

/* A word that names something absent is left out: that is how a runtime is made optional. */
static void expand_present(const Resolver *resolver, const GPtrArray *words, GPtrArray *out)
{
    FOR_EACH (const Word, word, words)
        placeholder_expand(word, &resolver->scope, out, NULL);
}

static Strings expand(const Resolver *resolver, const GPtrArray *words)
{
    g_autoptr(GPtrArray) out = strings_new();
    expand_present(resolver, words, out);
    return arena_strings(resolver->arena, out);
}

static void expand_env(const Resolver *resolver, const GPtrArray *bindings, GPtrArray *settings)
{
    FOR_EACH (const Binding, binding, bindings) {
        Strings value = expand(resolver, binding->words);
        if (value[0])
            environment_set(settings, binding->name, value[0]);
    }
}

static Strings settings_of(const Resolver *resolver, const GPtrArray *bindings)
{
    g_autoptr(GPtrArray) settings = strings_new();
    expand_env(resolver, bindings, settings);
    return arena_strings(resolver->arena, settings);
}

/* The folders in WORDS and IN_PREFIX that exist, then IN_ROOT if there is a root, as one path. */
static const char *search_path(const Resolver *resolver, const GPtrArray *words, Strings in_prefix,
                               const char *in_root)
{
    const char *prefix = resolver->toolchain->prefix;
    g_autoptr(GPtrArray) named = strings_new();
    expand_present(resolver, words, named);
    FOR_STRINGS (folder, prefix ? in_prefix : NULL)
        g_ptr_array_add(named, g_build_filename(prefix, folder, NULL));
    g_autoptr(GPtrArray) folders = g_ptr_array_new();
    FOR_EACH (const char, folder, named)
        if (exec_env_has_folder(resolver->found->exec_env, folder))
            list_add(folders, folder);
    if (resolver->found->root)
        list_add(folders, arena_printf(resolver->arena, "%s/%s", resolver->found->root, in_root));
    return arena_own(resolver->arena, strings_join(folders, ":"), g_free);
}

static void settle_build_env(Resolver *resolver)
{
    g_autoptr(GPtrArray) settings = strings_new();
    strings_add_all(settings, resolver->found->exec_env->env);
    expand_env(resolver, resolver->toolchain->env, settings);
    const char *path =
        search_path(resolver, resolver->toolchain->path, (const char *[]){"bin", NULL}, "usr/bin");
    environment_extend_path(settings, "PATH", path, NULL);
    resolver->found->build_env = arena_strings(resolver->arena, settings);
}

static Strings find_compiler(const Resolver *resolver, const Binding *binding)
{
    const Candidate *candidate = resolver->candidate;
    g_autofree char *folder = NULL;
    if (candidate->root)
        folder = g_build_filename(candidate->root, "usr", "bin", NULL);
    else if (resolver->toolchain->prefix)
        folder = g_build_filename(resolver->toolchain->prefix, "bin", NULL);
    else if (candidate->side_by_side && resolver->first)
        folder = g_path_get_dirname(resolver->first[0]);

    Strings words = words_texts(resolver->arena, binding->words);
    const char *path = exec_env_find_program(
        candidate->exec_env, words[0],
        folder ? folder : environment_get(resolver->found->build_env, "PATH"));
    if (!path)
        return NULL;
    g_autoptr(GPtrArray) command = strings_new();
    strings_add(command, path);
    strings_add_all(command, words + 1);
    return arena_strings(resolver->arena, command);
}

static bool fail_missing(const Toolchain *toolchain, const Binding *compiler, GError **error)
{
    const char *name = ((const Word *)compiler->words->pdata[0])->text;
    const char *where = toolchain->container->len > 0 ? " in its container"
                        : toolchain->modules->len > 0 ? " with its modules loaded"
                                                      : "";
    if (toolchain->prefix && !strchr(name, '/'))
        return fail_lacking(error, "its prefix has no compiler: there is no %s/bin/%s%s",
                            toolchain->prefix, name, where);
    return fail_lacking(error, "%s %s%s", name,
                        strchr(name, '/') ? "does not exist" : "is not on PATH", where);
}

static bool find_compilers(Resolver *resolver, GError **error)
{
    for (int language = 0; language < LANGUAGE_COUNT; language++) {
        const Binding *binding =
            bindings_find(resolver->candidate->compilers, language_names[language]);
        if (!binding)
            continue;
        resolver->bare[language] = find_compiler(resolver, binding);
        if (!resolver->first)
            resolver->first = resolver->bare[language];
        if (!resolver->first)
            return fail_missing(resolver->toolchain, binding, error);
    }
    return resolver->candidate->exists = resolver->first != NULL;
}

static bool check_version(Resolver *resolver, GError **error)
{
    ToolchainFacts *facts = &resolver->found->facts;
    const Toolchain *toolchain = resolver->toolchain;
    const Tool *tool = toolchain_tool(toolchain, "compiler");
    facts->compiler = resolver->first[0];
    facts->version =
        tool ? tool_version(resolver->arena, tool, &resolver->scope, resolver->found) : NULL;
    if (!facts->version && toolchain->accepts.text && !resolver->found->root)
        return fail_lacking(error,
                            "%s is not this toolchain's compiler: it does not print its version in "
                            "the expected form",
                            facts->compiler);
    if (!facts->version)
        facts->version = VERSION_UNKNOWN;
    return resolver->found->root || version_in_range(facts->version, &toolchain->accepts) ||
           fail_lacking(error, "%s is version %s, not %s", facts->compiler, facts->version,
                        toolchain->accepts.text);
}

static void settle_run(Resolver *resolver)
{
    Installation *found = resolver->found;
    const Toolchain *toolchain = resolver->toolchain;
    g_autoptr(GPtrArray) settings = strings_new();
    strings_add_all(settings, found->exec_env->env);
    expand_env(resolver, toolchain->env, settings);
    expand_env(resolver, toolchain->run_env, settings);
    found->run.env = arena_strings(resolver->arena, settings);
    if (resolver->candidate->driver)
        environment_set(settings, DRIVER_FILE_VARIABLE, resolver->candidate->driver);
    found->facts.probe_env =
        exec_env_host_settings(found->exec_env, arena_strings(resolver->arena, settings));
    facts_observe_node(resolver->arena, &found->facts, toolchain->device);

    found->facts.no_device_env = settings_of(resolver, toolchain->no_device_env);
    found->facts.emulated_env = settings_of(resolver, toolchain->emulated_env);
    found->facts.trace_env = settings_of(resolver, toolchain->trace_env);
    found->facts.trace_line =
        toolchain->trace_line ? text_pattern_source(toolchain->trace_line) : NULL;

    found->run.library_path = search_path(resolver, toolchain->library_path,
                                          (const char *[]){"lib64", "lib", NULL}, "runtime");
    if (found->root)
        cache_read_versions(toolchain->packages, NULL, found->facts.packages);
    if (version_is_newer(json_get_text(found->facts.packages, "libc6"), gnu_get_libc_version()))
        found->run.glibc = arena_printf(resolver->arena, "%s/glibc", found->root);
}

static void settle_arch(Resolver *resolver, Strings archs)
{
    const Toolchain *toolchain = resolver->toolchain;
    g_autoptr(GPtrArray) flags = strings_new();
    expand_present(resolver, toolchain->flags, flags);
    FOR_EACH (const Binding, model, toolchain->models)
        expand_present(resolver, model->words, flags);
    g_autofree char *joined = strings_join(flags, " ");
    resolver->found->has_arch_flags = arch_settle(resolver->arena, resolver->found, joined, archs);
}

static void settle_flags(Resolver *resolver)
{
    Installation *found = resolver->found;
    const Toolchain *toolchain = resolver->toolchain;
    for (int language = 0; language < LANGUAGE_COUNT; language++) {
        g_autoptr(GPtrArray) command = strings_new();
        strings_add_all(command, resolver->bare[language]);
        if (found->root)
            expand_present(resolver, toolchain->packages->flags, command);
        expand_present(resolver, toolchain->flags, command);
        const Binding *own = bindings_find(toolchain->language_flags, language_names[language]);
        if (own)
            expand_present(resolver, own->words, command);
        if (resolver->bare[language])
            found->compilers[language] = arena_strings(resolver->arena, command);
    }
    for (int model = 0; model < MODEL_COUNT; model++) {
        const Binding *binding = bindings_find(toolchain->models, model_names[model]);
        g_autoptr(GPtrArray) flags = strings_new();
        if (binding)
            expand_present(resolver, binding->words, flags);
        if (binding && found->has_arch_flags)
            expand_present(resolver, toolchain->arch.flags, flags);
        if (binding && resolver->candidate->bypassed)
            expand_present(resolver, resolver->candidate->bypassed->bypass, flags);
        if (binding || model == MODEL_NONE)
            found->model_flags[model] = arena_strings(resolver->arena, flags);
    }
    found->pic_flags = expand(resolver, toolchain->pic_flags);
    /* The link compiles too: a wrapper for the device's image, or all that is link-time optimised.
     */
    g_autoptr(GPtrArray) shared = strings_new();
    expand_present(resolver, toolchain->shared_flags, shared);
    strings_add_all(shared, found->pic_flags);
    found->shared_flags = arena_strings(resolver->arena, shared);
    found->strip_flags = expand(resolver, toolchain->strip_flags);
    found->archiver = expand(resolver, toolchain->archiver);
}

static Installation *new_installation(Arena *arena, const Toolchain *toolchain,
                                      const Candidate *candidate)
{
    Installation *found = ARENA_NEW(arena, Installation);
    *found =
        (Installation){.toolchain = toolchain,
                       .root = candidate->root,
                       .exec_env = candidate->exec_env,
                       .tools = arena_list(arena),
                       .outside = "",
                       .run.shim = arena_own(arena, files_beside_self("offcheck-shim"), g_free),
                       .variables = arena_table(arena),
                       .lacking = arena_table(arena)};
    found->facts =
        (ToolchainFacts){.name = toolchain->name,
                         .family = toolchain->family,
                         .untried = toolchain->untried,
                         .runs_on_newer = toolchain->arch.runs_on_newer,
                         .recorded_env = words_texts(arena, toolchain->recorded_env),
                         .set_aside_env = words_texts(arena, toolchain->set_aside_env),
                         .named_env = words_texts(arena, toolchain->named_env),
                         .can_emulate = toolchain->software_device || toolchain->emulator,
                         .emulator = toolchain->emulator,
                         .tools = json_own(arena, json_object()),
                         .libraries = json_own(arena, json_object()),
                         .packages = json_own(arena, json_object())};
    if (toolchain->modules->len > 0)
        found->facts.modules = environment_get(found->exec_env->env, "LOADEDMODULES");
    if (found->exec_env->container)
        found->facts.container =
            arena_own(arena, secrets_mask_command(NULL, found->exec_env->container), g_free);
    return found;
}

static bool find_and_check(Resolver *resolver, GError **error)
{
    resolver->found = new_installation(resolver->arena, resolver->toolchain, resolver->candidate);
    resolver->scope = (Scope){look_up, resolver};
    settle_build_env(resolver);
    if (!find_compilers(resolver, error))
        return false;
    /* Again, now that $prefix is known. */
    settle_build_env(resolver);
    return check_version(resolver, error);
}

const char *resolve_version(Arena *arena, const Catalog *catalog, const Toolchain *toolchain,
                            Candidate *candidate, GError **error)
{
    Resolver resolver = {
        .arena = arena, .catalog = catalog, .toolchain = toolchain, .candidate = candidate};
    return find_and_check(&resolver, error) ? resolver.found->facts.version : NULL;
}

Installation *resolve_candidate(Arena *arena, const Catalog *catalog, const Toolchain *toolchain,
                                Candidate *candidate, Strings archs, GError **error)
{
    Resolver resolver = {
        .arena = arena, .catalog = catalog, .toolchain = toolchain, .candidate = candidate};
    if (!find_and_check(&resolver, error))
        return NULL;
    candidate->resolved = true;
    resolver.found->facts.build =
        tools_identify_build(arena, &resolver.scope, resolver.found, resolver.bare);
    settle_run(&resolver);
    settle_arch(&resolver, archs);
    settle_flags(&resolver);
    tools_probe(arena, &resolver.scope, resolver.found);
    if (candidate->bypassed)
        json_object_del(resolver.found->facts.tools, candidate->bypassed->name);
    return resolver.found;
}
