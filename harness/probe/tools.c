#include "probe/tools.h"

#include <string.h>

#include "base/environment.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "probe/probe_cache.h"

#define TOOL_SECONDS 60.0
#define ANY_VERSION "\\d+(?:\\.\\d+)+|^\\d+$"

typedef struct {
    Arena *arena;
    const Scope *scope;
    Installation *installation;
    GHashTable *outputs; /* by command, as several tools and variables may ask the same */
} Prober;

/* What the command prints, or NULL if it fails. */
static const char *ask(Arena *arena, const Installation *installation, Strings argv)
{
    const ProbeKey *key = probe_cache_key(arena, installation, argv);
    const char *known = probe_cache_get(arena, key, NULL);
    if (known)
        return known;
    g_autofree char *output = NULL;
    if (!exec_env_output(installation->exec_env, argv, installation->build_env, NULL, TOOL_SECONDS,
                         &output))
        return NULL;
    probe_cache_put(key, output, strlen(output));
    return arena_own(arena, g_steal_pointer(&output), g_free);
}

static const char *output_of(const Prober *prober, const GPtrArray *words)
{
    g_autoptr(GPtrArray) argv = strings_new();
    if (!placeholder_expand_all(words, prober->scope, argv, NULL) || argv->len == 0)
        return NULL;
    char *command = arena_own(prober->arena, text_command(strings_view(argv)), g_free);
    if (!g_hash_table_contains(prober->outputs, command))
        g_hash_table_insert(prober->outputs, command,
                            (char *)ask(prober->arena, prober->installation, strings_view(argv)));
    return g_hash_table_lookup(prober->outputs, command);
}

static const char *version_of(const Prober *prober, const Tool *tool)
{
    const char *output = output_of(prober, tool->command);
    if (!output)
        return NULL;
    g_autoptr(GRegex) any = text_pattern(ANY_VERSION, NULL);
    g_autofree char *version = text_extract(tool->pattern ? tool->pattern : any, output);
    return version || tool->pattern ? arena_text(prober->arena, version) : VERSION_UNKNOWN;
}

const char *tool_version(Arena *arena, const Tool *tool, const Scope *scope,
                         Installation *installation)
{
    return version_of(&(Prober){arena, scope, installation, arena_table(arena)}, tool);
}

static const char *packager_in(const char *banner)
{
    if (text_matches("\\A.*\\bDebian\\b", banner))
        return "debian";
    return text_matches("\\A.*\\bUbuntu\\b", banner) ? "ubuntu" : "other";
}

static const char *banner_of(Arena *arena, const Installation *installation, Strings compiler)
{
    g_autoptr(GPtrArray) argv = strings_new();
    strings_add_all(argv, compiler);
    strings_add(argv, "--version");
    const char *banner = ask(arena, installation, strings_view(argv));
    return banner ? banner : "";
}

/* PARTS is what the version command said, and then each compiler's path and banner. A compiler may
 * be a file of hundreds of megabytes, so the digest is remembered too. */
static const char *digest_build(Arena *arena, const Installation *installation, Strings parts)
{
    enum { DIGITS = 16 };
    const ProbeKey *key = probe_cache_key(arena, installation, parts);
    const char *known = probe_cache_get(arena, key, NULL);
    if (known)
        return known;
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    for (size_t i = 0; parts[i]; i++) {
        if (i % 2 == 0)
            g_checksum_update(digest, (const guchar *)parts[i], -1);
        else if (!installation->exec_env->container)
            files_digest(parts[i], digest);
    }
    probe_cache_put(key, g_checksum_get_string(digest), DIGITS);
    return arena_printf(arena, "%.*s", DIGITS, g_checksum_get_string(digest));
}

const char *tools_identify_build(Arena *arena, const Scope *scope, Installation *installation,
                                 const Strings *compilers)
{
    const Tool *tool = toolchain_tool(installation->toolchain, "compiler");
    const char *said =
        tool ? output_of(&(Prober){arena, scope, installation, arena_table(arena)}, tool->command)
             : NULL;
    g_autoptr(GPtrArray) parts = strings_new();
    strings_add(parts, said ? said : "");
    for (int language = 0; language < LANGUAGE_COUNT; language++) {
        if (!compilers[language])
            continue;
        const char *banner = banner_of(arena, installation, compilers[language]);
        strings_add_all(parts, (const char *[]){compilers[language][0], banner, NULL});
        if (!installation->facts.packager)
            installation->facts.packager = packager_in(banner);
    }
    return digest_build(arena, installation, strings_view(parts));
}

static const Tool *variant_of(const Prober *prober, const Tool *tool)
{
    FOR_EACH (const Tool, variant, tool->variants) {
        const char *output = output_of(prober, tool->command);
        if (output && g_regex_match(variant->when, output, 0, NULL))
            return variant;
    }
    return tool;
}

static bool evaluate(const Prober *prober, const Variable *variable, GPtrArray *out, GError **error)
{
    if (!variable->is_command)
        return placeholder_expand_all(variable->words, prober->scope, out, error);
    const char *output = output_of(prober, variable->words);
    if (!output)
        return fail_lacking(error, "needs $%s, and the command for it fails (%s:%d)",
                            variable->name, variable->at.file, variable->at.line);
    g_auto(GStrv) words = NULL;
    g_shell_parse_argv(output, NULL, &words, NULL);
    FOR_STRINGS (word, words) {
        if (variable->keep && !g_regex_match(variable->keep, word, 0, NULL))
            continue;
        strings_add(out, word);
        if (variable->run_path && g_str_has_prefix(word, "-L/"))
            g_ptr_array_add(out, g_strconcat("-Wl,-rpath,", word + 2, NULL));
    }
    return true;
}

/* WITHOUT, if given, is the reason to report for any that cannot be had. */
static void define(const Prober *prober, const GPtrArray *variables, const char *without)
{
    Installation *installation = prober->installation;
    FOR_EACH (const Variable, variable, variables) {
        g_autoptr(GPtrArray) words = strings_new();
        g_autoptr(GError) cause = NULL;
        if (evaluate(prober, variable, words, &cause))
            g_hash_table_insert(installation->variables, (char *)variable->name,
                                (void *)arena_strings(prober->arena, words));
        else
            g_hash_table_insert(
                installation->lacking, (char *)variable->name,
                (char *)(without ? without : arena_text(prober->arena, cause->message)));
    }
}

static void mark_lacking(Installation *installation, const Tool *tool, const char *reason)
{
    FOR_EACH (const Variable, variable, tool->variables)
        g_hash_table_insert(installation->lacking, (char *)variable->name, (char *)reason);
    FOR_EACH (const Tool, variant, tool->variants)
        mark_lacking(installation, variant, reason);
}

/* A toolchain's own folders are on PATH only for builds, and a launcher cannot be named by its
 * path: Open MPI would take that for a --prefix. */
static void share_launcher(const Prober *prober, const Tool *tool)
{
    Installation *installation = prober->installation;
    const char *name = ((const Word *)tool->command->pdata[0])->text;
    const char *probed = exec_env_find_program(installation->exec_env, name,
                                               environment_get(installation->build_env, "PATH"));
    const char *started = exec_env_find_program(installation->exec_env, name,
                                                environment_get(installation->run.env, "PATH"));
    if (!probed || g_strcmp0(probed, started) == 0)
        return;
    g_autofree char *folder = g_path_get_dirname(probed);
    g_autoptr(GPtrArray) settings = strings_new();
    strings_add_all(settings, installation->run.env);
    environment_extend_path(settings, "PATH", folder, NULL);
    installation->run.env = arena_strings(prober->arena, settings);
}

void tools_probe(Arena *arena, const Scope *scope, Installation *installation)
{
    Prober prober = {arena, scope, installation, arena_table(arena)};
    define(&prober, installation->toolchain->variables, NULL);
    FOR_EACH (const Tool, written, installation->toolchain->tools) {
        const Tool *tool = variant_of(&prober, written);
        const char *version = g_str_equal(tool->name, "compiler") ? installation->facts.version
                                                                  : version_of(&prober, tool);
        const char *without =
            arena_own(arena, installation_explain_tool(installation, tool->name), g_free);
        if (!version) {
            mark_lacking(installation, written, without);
            continue;
        }
        FOR_EACH (const Tool, other, written->variants)
            mark_lacking(
                installation, other,
                arena_printf(arena, "needs the tool %s to be %s", other->name, other->label));
        list_add(installation->tools, tool);
        json_set_text(installation->facts.tools, tool->name, version);
        define(&prober, tool->variables, without);
        if (tool->launches && tool->command->len > 0)
            share_launcher(&prober, tool);
    }
}
