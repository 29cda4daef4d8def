#include "catalog/toolchain.h"

#include <string.h>

#include "base/list.h"
#include "base/placeholder.h"
#include "catalog/layers.h"

typedef struct {
    Toolchain read;
    const YamlNode *extends, *arch, *on_path, *setup, *prefix;
    GPtrArray *variables, *tools;
} ToolchainFile;

static const Field toolchain_fields[] = {
    FIELD("extends", FIELD_NODE, ToolchainFile, extends),
    FIELD("family", FIELD_TEXT, ToolchainFile, read.family, .required = true),
    FIELD("device", FIELD_CHOICE, ToolchainFile, read.device, .required = true,
          .choices = device_kind_names),
    FIELD("untried", FIELD_FLAG, ToolchainFile, read.untried),
    FIELD("software_device", FIELD_FLAG, ToolchainFile, read.software_device),
    FIELD("keep_ptx", FIELD_FLAG, ToolchainFile, read.keep_ptx),
    FIELD("prefix", FIELD_NODE, ToolchainFile, prefix),
    FIELD("modules", FIELD_WORDS, ToolchainFile, read.modules),
    FIELD("container", FIELD_WORDS, ToolchainFile, read.container),
    FIELD("needs_env", FIELD_ENV, ToolchainFile, read.needs_env),
    FIELD("compilers", FIELD_WORD_MAP, ToolchainFile, read.compilers, .required = true),
    FIELD("models", FIELD_WORD_MAP, ToolchainFile, read.models),
    FIELD("flags", FIELD_WORDS, ToolchainFile, read.flags),
    FIELD("language_flags", FIELD_WORD_MAP, ToolchainFile, read.language_flags),
    FIELD("pic_flags", FIELD_WORDS, ToolchainFile, read.pic_flags),
    FIELD("shared_flags", FIELD_WORDS, ToolchainFile, read.shared_flags),
    FIELD("strip_flags", FIELD_WORDS, ToolchainFile, read.strip_flags),
    FIELD("archiver", FIELD_WORDS, ToolchainFile, read.archiver, .required = true),
    FIELD("arch", FIELD_NODE, ToolchainFile, arch),
    FIELD("env", FIELD_ENV, ToolchainFile, read.env),
    FIELD("run_env", FIELD_ENV, ToolchainFile, read.run_env),
    FIELD("no_device_env", FIELD_ENV, ToolchainFile, read.no_device_env),
    FIELD("emulated_env", FIELD_ENV, ToolchainFile, read.emulated_env),
    FIELD("emulator", FIELD_TEXT, ToolchainFile, read.emulator),
    FIELD("trace_env", FIELD_ENV, ToolchainFile, read.trace_env),
    FIELD("trace_line", FIELD_PATTERN, ToolchainFile, read.trace_line),
    FIELD("path", FIELD_NAMES, ToolchainFile, read.path),
    FIELD("library_path", FIELD_NAMES, ToolchainFile, read.library_path),
    FIELD("runtime_library", FIELD_TEXT, ToolchainFile, read.runtime_library),
    FIELD("opens", FIELD_NAMES, ToolchainFile, read.opens),
    FIELD("recorded_env", FIELD_NAMES, ToolchainFile, read.recorded_env),
    FIELD("set_aside_env", FIELD_NAMES, ToolchainFile, read.set_aside_env),
    FIELD("named_env", FIELD_NAMES, ToolchainFile, read.named_env),
    FIELD("variables", FIELD_MAP, ToolchainFile, variables),
    FIELD("tools", FIELD_MAP, ToolchainFile, tools),
    FIELD("on_path", FIELD_NODE, ToolchainFile, on_path),
    FIELD("setup", FIELD_NODE, ToolchainFile, setup),
    FIELD("runtimes", FIELD_NAMES, ToolchainFile, read.runtimes),
    {0},
};

static const Field arch_fields[] = {
    FIELD("default", FIELD_TEXT, ArchRule, fallback),
    FIELD("flags", FIELD_WORDS, ArchRule, flags),
    FIELD("chosen_by", FIELD_PATTERN, ArchRule, chosen_by),
    FIELD("runs_on_newer", FIELD_FLAG, ArchRule, runs_on_newer),
    {0},
};

static const Field on_path_fields[] = {
    FIELD("version", FIELD_RANGE, Toolchain, accepts),
    FIELD("also_as", FIELD_WORD_MAP, Toolchain, other_names),
    FIELD("only_with", FIELD_NAMES, Toolchain, only_with),
    {0},
};

static GPtrArray *read_variables(Arena *arena, const GPtrArray *nodes, GError **error)
{
    static const Field fields[] = {
        FIELD("output_of", FIELD_WORDS, Variable, words, .required = true),
        FIELD("keep", FIELD_PATTERN, Variable, keep),
        FIELD("run_path", FIELD_FLAG, Variable, run_path),
        {0},
    };
    GPtrArray *variables = arena_list(arena);
    FOR_EACH (const YamlNode, node, nodes) {
        Variable *variable = ARENA_NEW(arena, Variable);
        *variable = (Variable){
            .name = node->key->text, .at = node->key->at, .is_command = node->kind == NODE_MAP};
        if (!placeholder_check_name(variable->name, variable->at, "a variable", error))
            return NULL;
        if (variable->is_command ? !fields_read(arena, node, "a variable", fields, variable, error)
                                 : !(variable->words = fields_words(arena, node, error)))
            return NULL;
        list_add(variables, variable);
    }
    return variables;
}

typedef struct {
    Tool read;
    const YamlNode *bundle;
} ToolMap;

static Tool *read_tool(Arena *arena, const char *name, const YamlNode *node, GError **error)
{
    static const Field fields[] = {
        FIELD("version", FIELD_WORDS, ToolMap, read.command, .required = true),
        FIELD("pattern", FIELD_PATTERN, ToolMap, read.pattern),
        FIELD("get", FIELD_PROSE, ToolMap, read.get),
        FIELD("variables", FIELD_MAP, ToolMap, read.variables),
        FIELD("bypass", FIELD_WORDS, ToolMap, read.bypass),
        FIELD("launches", FIELD_FLAG, ToolMap, read.launches),
        FIELD("unfit_paths", FIELD_PATTERN, ToolMap, read.unfit_paths),
        FIELD("variants", FIELD_MAP, ToolMap, read.variants),
        FIELD("when", FIELD_PATTERN, ToolMap, read.when),
        FIELD("bundle", FIELD_NODE, ToolMap, bundle),
        {0},
    };
    static const Field bundle_fields[] = {
        FIELD("program", FIELD_TEXT, LauncherFiles, program, .required = true),
        FIELD("cannot", FIELD_PROSE, LauncherFiles, cannot),
        FIELD("folders", FIELD_WORD_MAP, LauncherFiles, folders),
        FIELD("without", FIELD_NAMES, LauncherFiles, without),
        FIELD("env", FIELD_ENV, LauncherFiles, env),
        {0},
    };
    ToolMap *map = ARENA_NEW(arena, ToolMap);
    Tool *tool = &map->read;
    tool->name = name;
    if (!fields_read(arena, node, "a tool", fields, map, error) ||
        !fields_read(arena, map->bundle, "'bundle'", bundle_fields, &tool->launcher, error))
        return NULL;
    FOR_EACH (const Binding, folder, tool->launcher.folders) {
        if (folder->words->len == 0) {
            fail_at(error, folder->at, "the command is empty");
            return NULL;
        }
    }
    tool->variables = read_variables(arena, tool->variables, error);
    return tool->variables ? tool : NULL;
}

/* The tool's own keys go on top, so that what a site sets there holds for every variant. */
static bool add_tool(Arena *arena, const YamlNode *node, GPtrArray *tools, GError **error)
{
    Tool *tool = read_tool(arena, node->key->text, node, error);
    if (!tool)
        return false;
    if (tool->when)
        return fail_at(error, node->at, "'when' belongs in one of a tool's 'variants'");
    const GPtrArray *written = tool->variants;
    tool->variants = arena_list(arena);
    FOR_EACH (const YamlNode, part, written) {
        if (!yaml_get(part, "when") || yaml_get(part, "variants"))
            return fail_at(error, part->at,
                           "a variant needs the key 'when', and cannot have 'variants' of its own");
        const YamlNode *whole = yaml_overlay(arena, part, yaml_without(arena, node, "variants"));
        Tool *variant = read_tool(arena, tool->name, whole, error);
        if (!variant)
            return false;
        variant->label = part->key->text;
        list_add(tool->variants, variant);
    }
    list_add(tools, tool);
    return true;
}

static bool check_names(const GPtrArray *bindings, const char *what, Strings choices,
                        GError **error)
{
    int position = 0;
    FOR_EACH (const Binding, binding, bindings)
        if (!fields_choose(binding->name, binding->at, what, choices, &position, error))
            return false;
    return true;
}

static bool check_compilers(const GPtrArray *compilers, GError **error)
{
    FOR_EACH (const Binding, compiler, compilers)
        if (compiler->words->len == 0)
            return fail_at(error, compiler->at, "the compiler for %s is empty", compiler->name);
    return check_names(compilers, "a compiler's language", language_names, error);
}

static bool read_place(const ToolchainFile *file, Toolchain *toolchain, GError **error)
{
    toolchain->prefix = file->prefix ? file->prefix->text : NULL;
    /* It becomes part of search paths. */
    if (file->prefix &&
        (!toolchain->prefix || *toolchain->prefix != '/' || strchr(toolchain->prefix, ':')))
        return fail_at(error, file->prefix->at, "'prefix' must be an absolute path with no colon");
    FOR_EACH (const Word, module, toolchain->modules)
        if (!*module->text || *module->text == '-')
            return fail_at(error, module->at, "'%s' is not a valid module name", module->text);
    /* A toolchain with a prefix, modules or a container never falls back to `setup`'s packages. */
    if (toolchain_is_placed(toolchain))
        toolchain->packages = NULL;
    return true;
}

static bool read_parts(Arena *arena, ToolchainFile *file, GError **error)
{
    Toolchain *toolchain = &file->read;
    if (!fields_read(arena, file->arch, "'arch'", arch_fields, &toolchain->arch, error) ||
        !fields_read(arena, file->on_path, "'on_path'", on_path_fields, toolchain, error))
        return false;
    if (file->setup) {
        toolchain->packages = packages_read(arena, file->setup, toolchain->name, true, error);
        if (!toolchain->packages)
            return false;
    }
    toolchain->tools = arena_list(arena);
    FOR_EACH (const YamlNode, node, file->tools)
        if (!add_tool(arena, node, toolchain->tools, error))
            return false;
    toolchain->variables = read_variables(arena, file->variables, error);
    return toolchain->variables && read_place(file, toolchain, error);
}

static bool check_parts(const Toolchain *toolchain, GError **error)
{
    if (toolchain->compilers->len == 0)
        return fail_at(error, toolchain->at, "'compilers' names no compiler");
    if (toolchain->arch.flags->len > 0 && !toolchain->arch.fallback)
        return fail_at(error, toolchain->at, "'arch' has flags, so it needs a 'default'");
    return check_compilers(toolchain->compilers, error) &&
           check_compilers(toolchain->other_names, error) &&
           check_names(toolchain->language_flags, "a language", language_names, error) &&
           check_names(toolchain->models, "a model", model_names + MODEL_OPENMP, error);
}

Toolchain *toolchain_load(Arena *arena, const GPtrArray *roots, const char *name, GError **error)
{
    ToolchainFile *file = ARENA_NEW(arena, ToolchainFile);
    Toolchain *toolchain = &file->read;
    toolchain->name = arena_text(arena, name);
    toolchain->files = arena_list(arena);
    const YamlNode *merged = layers_merge(arena, roots, name, toolchain->files, error);
    if (!merged || !fields_read(arena, merged, "a toolchain", toolchain_fields, file, error))
        return NULL;
    toolchain->at = merged->at;
    return read_parts(arena, file, error) && check_parts(toolchain, error) ? toolchain : NULL;
}

bool toolchain_is_placed(const Toolchain *toolchain)
{
    return toolchain->prefix || toolchain->modules->len > 0 || toolchain->container->len > 0;
}

GPtrArray *toolchain_all_variables(const Toolchain *toolchain)
{
    GPtrArray *variables = g_ptr_array_new();
    g_ptr_array_extend(variables, toolchain->variables, NULL, NULL);
    FOR_EACH (const Tool, tool, toolchain->tools) {
        g_ptr_array_extend(variables, tool->variables, NULL, NULL);
        FOR_EACH (const Tool, variant, tool->variants)
            g_ptr_array_extend(variables, variant->variables, NULL, NULL);
    }
    return variables;
}

const Tool *toolchain_tool(const Toolchain *toolchain, const char *name)
{
    FOR_EACH (const Tool, tool, toolchain->tools)
        if (g_str_equal(tool->name, name))
            return tool;
    return NULL;
}
