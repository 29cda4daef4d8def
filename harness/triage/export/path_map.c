#include "triage/export/path_map.h"

#include <string.h>

#include "base/environment.h"
#include "base/files.h"
#include "base/list.h"
#include "base/secrets.h"
#include "cluster/bundle.h"
#include "plan/needs.h"
#include "probe/cache.h"
#include "triage/export/shell.h"

#define SEARCH_PATH "LD_LIBRARY_PATH"

const char *const path_map_compiler_names[] = {"CC", "CXX", "FC", NULL};

static const char *expanded(Arena *arena, const char *expression)
{
    return arena_printf(arena, EXPANDED("%s"), expression);
}

GPtrArray *path_map_steps(const PathMap *path_map)
{
    const Cell *cell = path_map->subject->judgement->cell;
    GPtrArray *steps = arena_list(path_map->arena);
    for (const Cell *each = cell; each; each = each == cell ? cell->control : NULL) {
        g_ptr_array_extend(steps, each->builds, NULL, NULL);
        g_ptr_array_extend(steps, each->runs, NULL, NULL);
    }
    return steps;
}

Strings path_map_words(Arena *arena, const Step *step)
{
    g_autoptr(GPtrArray) words = strings_new();
    strings_add_all(words, step->command.launcher);
    strings_add(words, step->command.program);
    strings_add_all(words, step->command.arguments);
    return arena_strings(arena, words);
}

static bool names_compiler(Arena *arena, const Binding *binding, Strings argv)
{
    Strings words = words_texts(arena, binding->words);
    g_autofree char *name = g_path_get_basename(words[0]);
    bool same = g_str_has_suffix(argv[0], arena_printf(arena, "/%s", name));
    for (size_t i = 1; same && words[i]; i++)
        same = argv[i] && g_str_equal(words[i], argv[i]);
    return same && g_path_is_absolute(argv[0]);
}

/* A run records the path of its first compiler only; the others are known by their names. */
static void find_compiler(PathMap *path_map, const GPtrArray *bindings, Language language)
{
    const Binding *binding = bindings_find(bindings, language_names[language]);
    MappedCompiler *compiler = &path_map->compilers[language];
    FOR_EACH (const Step, step, path_map_steps(path_map))
        for (Strings at = path_map_words(path_map->arena, step); binding && *at && !compiler->path;
             at++)
            if (names_compiler(path_map->arena, binding, at))
                *compiler = (MappedCompiler){*at, words_texts(path_map->arena, binding->words) + 1,
                                             false, false};
}

static const char *find_sysroot(Arena *arena, const ToolchainFacts *facts)
{
    const char *bin = facts->compiler ? g_strrstr(facts->compiler, "/usr/bin/") : NULL;
    FOR_JSON_TEXTS (package, version, facts->packages)
        if (bin && version && !strchr(package, '/'))
            return arena_printf(arena, "%.*s", (int)(bin - facts->compiler), facts->compiler);
    return NULL;
}

static void swap_toolchain(PathMap *path_map, const char *compiler)
{
    static const char *const below_prefix[] = {"bin", "lib", "lib64", "libexec", "include", NULL};
    Arena *arena = path_map->arena;
    g_autofree char *real = files_resolve(compiler);
    g_autofree char *prefix = g_canonicalize_filename("../..", real ? real : compiler);
    const char *sysroot = path_map->sysroot;
    bool is_system = g_str_equal(prefix, arena_printf(arena, "%s/usr", sysroot ? sysroot : ""));
    FOR_STRINGS (folder, is_system ? NULL : below_prefix)
        list_add(path_map->prefix_swaps,
                 swap_add(arena, path_map->swaps, SWAP_PATH,
                          arena_printf(arena, "%s/%s", prefix, folder),
                          arena_printf(arena, EXPANDED("$prefix") "/%s", folder)));
    if (!sysroot)
        return;
    swap_add(arena, path_map->swaps, SWAP_PATH, sysroot, EXPANDED("$sysroot"));
    swap_add(arena, path_map->swaps, SWAP_PATH, arena_printf(arena, "%s/usr/bin:", sysroot),
             EXPANDED("${sysroot:+$sysroot/usr/bin:}"));
    path_map->library_swap =
        swap_add(arena, path_map->swaps, SWAP_PATH, arena_printf(arena, "%s/runtime", sysroot),
                 EXPANDED("$libraries"));
}

/* The run may have had another cache than we have, but a runtime's folder has the same name. */
static const char *folder_in_run(const PathMap *path_map, const Runtime *runtime)
{
    if (runtime->folder)
        return runtime->folder;
    g_autofree char *here = cache_folder(runtime->packages);
    const char *name = strrchr(here, '/');
    FOR_EACH (const Step, step, path_map_steps(path_map)) {
        g_autofree char *argv = g_strjoinv("\n", (char **)path_map_words(path_map->arena, step));
        g_autofree char *env = g_strjoinv("\n", (char **)step->command.env);
        const char *last = step->command.library_path;
        const char *words =
            arena_printf(path_map->arena, "\n%s\n%s\n%s", argv, env, last ? last : "");
        const char *end = strstr(words, name);
        const char *start = end;
        while (start && !strchr("\n=:, \"'", start[-1]))
            start--;
        if (start && g_str_has_prefix(start, BUNDLE_HOST))
            start += strlen(BUNDLE_HOST);
        if (start && (start = strchr(start, '/')))
            return arena_printf(path_map->arena, "%.*s%s", (int)(end - start), start, name);
    }
    return NULL;
}

static void swap_runtimes(PathMap *path_map)
{
    Arena *arena = path_map->arena;
    FOR_EACH (const Runtime, runtime, path_map->subject->catalog->runtimes) {
        const char *folder = folder_in_run(path_map, runtime);
        if (!folder)
            continue;
        char *variable = arena_own(arena, g_ascii_strup(runtime->name, -1), g_free);
        g_strcanon(variable, G_CSET_A_2_Z G_CSET_DIGITS, '_');
        MappedRuntime *placed = ARENA_NEW(arena, MappedRuntime);
        *placed = (MappedRuntime){runtime, variable, folder,
                                  swap_add(arena, path_map->swaps, SWAP_PATH, folder,
                                           arena_printf(arena, EXPANDED("$%s"), variable)),
                                  false};
        list_add(path_map->runtimes, placed);
    }
}

/* A run that emulates puts the software device's folder first on the search path. */
static void swap_device(PathMap *path_map, const ToolchainFacts *facts)
{
    const char *path =
        device_is_software(facts->device) ? environment_get(facts->probe_env, SEARCH_PATH) : NULL;
    g_autofree char *folder = path ? g_strndup(path, strcspn(path, ":")) : NULL;
    if (folder)
        path_map->device_swap =
            swap_add(path_map->arena, path_map->swaps, SWAP_PATH, folder, EXPANDED("$device"));
}

/* What a script has in the place of a secret, so that its reader can give their own. */
static const char *from_variable(Arena *arena, const char *name)
{
    return arena_printf(arena, EXPANDED("${%.*s:-" SECRET_MASK "}"), (int)strcspn(name, "="), name);
}

/* The swaps miss a short secret, which only its place in the command tells. */
static const char *without_secret(Arena *arena, const char *previous, const char *word)
{
    g_autofree char *name = NULL;
    const char *value = secret_in_word(previous, word, &name);
    return value ? arena_printf(arena, "%.*s%s", (int)(value - word), word,
                                from_variable(arena, name))
                 : word;
}

static void swap_private(PathMap *path_map)
{
    Arena *arena = path_map->arena;
    GPtrArray *swaps = path_map->private_swaps;
    FOR_EACH (const char, home, path_map->privacy->homes)
        swap_add(arena, swaps, SWAP_PATH, home, EXPANDED("$HOME"));
    FOR_EACH (const char, user, path_map->privacy->users)
        swap_add(arena, swaps, SWAP_COMPONENT, user, EXPANDED("$(id -un)"));
    FOR_EACH (const char, secret, path_map->privacy->secrets)
        swap_add(arena, swaps, SWAP_ANYWHERE, secret_value(secret), from_variable(arena, secret));
    g_ptr_array_extend(path_map->swaps, swaps, NULL, NULL);
}

static void swap_folders(PathMap *path_map)
{
    Arena *arena = path_map->arena;
    const char *name = path_map->subject->judgement->cell->case_name;
    swap_add(arena, path_map->swaps, SWAP_PATH, SUPPORT_FOLDER, ".");
    swap_add(arena, path_map->swaps, SWAP_PATH, arena_printf(arena, RUN_FOLDER "/cases/%s", name),
             ".");
    FOR_EACH (const Step, step, path_map_steps(path_map)) {
        swap_add(arena, path_map->swaps, SWAP_PATH,
                 arena_printf(arena, RUN_FOLDER "/%s", step->folder), ".");
        swap_add(arena, path_map->swaps, SWAP_PATH, arena_printf(arena, "$ORIGIN/../%u", step->id),
                 "$ORIGIN");
    }
}

PathMap *path_map_new(Arena *arena, const FailingCell *subject, const Privacy *privacy, bool flat)
{
    const ToolchainFacts *facts = subject->judgement->cell->toolchain;
    PathMap *path_map = ARENA_NEW(arena, PathMap);
    *path_map = (PathMap){.arena = arena,
                          .subject = subject,
                          .privacy = privacy,
                          .flat = flat,
                          .sysroot = find_sysroot(arena, facts),
                          .runtimes = arena_list(arena),
                          .swaps = arena_list(arena),
                          .toolchain_swaps = arena_list(arena),
                          .settings = arena_list(arena),
                          .private_swaps = arena_list(arena),
                          .prefix_swaps = arena_list(arena)};
    for (Language language = 0; language <= LANGUAGE_FORTRAN; language++) {
        find_compiler(path_map, subject->toolchain->compilers, language);
        find_compiler(path_map, subject->toolchain->other_names, language);
    }
    const Step *first = path_map_steps(path_map)->pdata[0];
    path_map->container = facts->container ? first->command.container : NULL;
    /* A container's paths are the same wherever it goes, and mean nothing out here. */
    if (facts->compiler && !path_map->container)
        swap_toolchain(path_map, facts->compiler);
    swap_runtimes(path_map);
    swap_device(path_map, facts);
    g_ptr_array_extend(path_map->toolchain_swaps, path_map->swaps, NULL, NULL);
    swap_private(path_map);
    if (flat)
        swap_folders(path_map);
    return path_map;
}

bool path_map_is_of_toolchain(const PathMap *path_map, const char *path)
{
    g_autofree char *marked = swap_all(path_map->toolchain_swaps, path);
    for (Language language = 0; language <= LANGUAGE_FORTRAN; language++)
        if (!g_strcmp0(path_map->compilers[language].path, path))
            return true;
    return !g_str_equal(marked, path);
}

/* A bundle's steps reach the builder's files through a link, and bring their own launcher. */
static const char *mark(const PathMap *path_map, const char *text)
{
    g_autoptr(GString) direct = g_string_new(text);
    g_string_replace(direct, BUNDLE_HOST, "", 0);
    g_string_replace(direct, BUNDLE_PATH "/bin/", "", 0);
    g_string_replace(direct, ":" BUNDLE_PATH "/system", "", 0);
    g_autofree char *marked = swap_all(path_map->swaps, direct->str);
    return arena_own(path_map->arena, secrets_mask_likely(NULL, marked), g_free);
}

static const char *word_for(const PathMap *path_map, const char *word, bool is_first)
{
    const char *marked = mark(path_map, word);
    bool needs_no_dot = !is_first && g_str_has_prefix(marked, "./") && marked[2] != '-' &&
                        (language_of_source(marked) != LANGUAGE_NONE ||
                         g_str_has_suffix(marked, ".o") || g_str_has_suffix(marked, ".a"));
    return arena_own(path_map->arena, shell_word(marked + (needs_no_dot ? 2 : 0)), g_free);
}

static Language compiler_at(const PathMap *path_map, Strings argv, size_t *length)
{
    for (Language language = 0; language <= LANGUAGE_FORTRAN; language++) {
        const MappedCompiler *compiler = &path_map->compilers[language];
        bool same = g_strcmp0(compiler->path, argv[0]) == 0;
        for (*length = 1; same && compiler->rest[*length - 1]; ++*length)
            same = g_strcmp0(compiler->rest[*length - 1], argv[*length]) == 0;
        if (same)
            return language;
    }
    return LANGUAGE_NONE;
}

/* A case may also hand a compiler to a script or a build system, so it can stand anywhere. */
static Strings name_compilers(PathMap *path_map, const Invocation *command)
{
    Arena *arena = path_map->arena;
    g_autoptr(GPtrArray) given = strings_new();
    strings_add(given, command->program);
    strings_add_all(given, command->arguments);
    const char *sysroot =
        path_map->sysroot ? arena_printf(arena, "--sysroot=%s", path_map->sysroot) : "";
    GPtrArray *words = arena_list(arena);
    for (Strings at = strings_view(given); *at;) {
        size_t length = 0;
        Language language = compiler_at(path_map, at, &length);
        if (language == LANGUAGE_NONE) {
            list_add(words, *at++);
            continue;
        }
        path_map->compilers[language].used = true;
        list_add(words, arena_printf(arena, SPLIT("$%s"), path_map_compiler_names[language]));
        at += length + (*sysroot && !g_strcmp0(at[length], sysroot));
    }
    return arena_strings(arena, words);
}

const char *path_map_command(PathMap *path_map, const Invocation *command)
{
    Invocation portable = *command;
    Strings own = name_compilers(path_map, command);
    portable.program = own[0];
    portable.arguments = own + 1;
    portable.container = path_map->container ? (const char *[]){EXPANDED("$@"), NULL} : NULL;
    if (command->shim) {
        path_map->uses_starter = true;
        portable.shim = EXPANDED("$here") "/" STARTER_FILE;
        portable.glibc = path_map->sysroot ? EXPANDED("$sysroot") : "";
    }
    g_autoptr(GPtrArray) argv = strings_new();
    g_autoptr(GPtrArray) settings = strings_new();
    invocation_render(&portable, argv, settings);
    GPtrArray *words = arena_list(path_map->arena);
    const char *previous = NULL;
    FOR_EACH (const char, given, argv) {
        const char *word = word_for(path_map, without_secret(path_map->arena, previous, given),
                                    words->len == 0 || g_str_equal(given, own[0]));
        if (!g_str_equal(word, "-I.") || !strings_contain(words, word))
            list_add(words, word);
        previous = given;
    }
    return arena_own(path_map->arena, strings_join(words, " "), g_free);
}

const char *path_map_container(const PathMap *path_map)
{
    GPtrArray *words = arena_list(path_map->arena);
    const char *previous = NULL;
    FOR_STRINGS (word, path_map->container) {
        g_autofree char *marked =
            swap_all(path_map->private_swaps, without_secret(path_map->arena, previous, word));
        previous = word;
        list_add(words, arena_own(path_map->arena, shell_word(marked), g_free));
    }
    return arena_own(path_map->arena, strings_join(words, " "), g_free);
}

/* The part of a search path that was inherited is left for the other machine to give. */
static const char *mark_search_path(const PathMap *path_map, const char *name, const char *value)
{
    Arena *arena = path_map->arena;
    const char *inherited =
        json_get_text(path_map->subject->judgement->cell->toolchain->environment, name);
    const char *whole = arena_printf(arena, ":%s:", value);
    const char *at =
        inherited && *inherited ? strstr(whole, arena_printf(arena, ":%s:", inherited)) : NULL;
    const char *before = at ? arena_printf(arena, "%.*s", (int)(at - whole), value) : value;
    const char *after =
        at ? value + MIN((size_t)(at - whole) + strlen(inherited) + 1, strlen(value)) : "";
    if (g_str_equal(name, "PATH") && at)
        return arena_printf(arena, "%s%s%s%s", mark(path_map, before), expanded(arena, "$PATH"),
                            *after ? ":" : "", mark(path_map, after));
    if (!g_str_equal(name, SEARCH_PATH))
        return mark(path_map, value);
    if (*after)
        return arena_printf(arena, "%s" EXPANDED("${" SEARCH_PATH ":+$" SEARCH_PATH ":}") "%s",
                            mark(path_map, before), mark(path_map, after));
    return arena_printf(
        arena, "%s" EXPANDED("${" SEARCH_PATH ":+:$" SEARCH_PATH "}"),
        mark(path_map, arena_printf(arena, "%.*s", (int)strlen(before) - (at && *before), before)));
}

/* OTHERS is empty, or begins with a colon. */
static const char *keeper_setting(PathMap *path_map, const char *others)
{
    Arena *arena = path_map->arena;
    if (!path_map->keeps_ptx || !path_map->device_swap)
        return *others
                   ? path_map_setting(path_map, arena_printf(arena, "LD_PRELOAD=%s", others + 1))
                   : NULL;
    path_map->uses_ptx_keeper = true;
    g_autofree char *value =
        shell_word(arena_printf(arena, EXPANDED("$keep_ptx") "%s", mark(path_map, others)));
    return arena_printf(arena, "LD_PRELOAD=%s", value);
}

const char *path_map_setting(PathMap *path_map, const char *setting)
{
    const char *other_preloads = kept_ptx_other_preloads(setting);
    if (other_preloads)
        return keeper_setting(path_map, other_preloads);
    g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
    const char *marked = secrets_is_name(parts[0])
                             ? from_variable(path_map->arena, parts[0])
                             : mark_search_path(path_map, parts[0], parts[1] ? parts[1] : "");
    g_autofree char *value = shell_word(marked);
    return arena_printf(path_map->arena, "%s=%s", parts[0], value);
}

const char *path_map_output(PathMap *path_map, const char *text)
{
    g_autofree char *plain = shell_plain(mark(path_map, text));
    g_autoptr(GString) readable = g_string_new(plain);
    g_string_replace(readable, "${sysroot:+$sysroot/usr/bin:}", "$sysroot/usr/bin:", 0);
    g_string_replace(readable, "$(id -un)", "USER", 0);
    return privacy_text(path_map->arena, path_map->privacy, readable->str, NULL);
}
