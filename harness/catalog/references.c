#include "catalog/references.h"

#include "base/list.h"
#include "base/text.h"
#include "catalog/resolved_case.h"

/* The placeholders that offcheck itself gives to cases, and to toolchain files. */
static const char *const for_cases[] = {"cc",          "cxx",      "fc",       "offload_flags",
                                        "device_arch", "case_dir", "cell_dir", "support_dir",
                                        "runtime_dir", NULL};
static const char *const for_toolchains[] = {"compiler", "cc",   "cxx",         "fc", "prefix",
                                             "root",     "arch", "arch_number", NULL};

typedef struct {
    GHashTable *definitions; /* each name to where it is defined */
    const Case *reproducer;  /* the one being checked, if any */
} NameTable;

static GHashTable *define_names(Arena *arena, const Catalog *catalog, Strings built_in)
{
    GHashTable *definitions = arena_table(arena);
    FOR_EACH (const Runtime, runtime, catalog->runtimes)
        g_hash_table_insert(definitions, (char *)runtime->name, (char *)runtime->at.file);
    FOR_STRINGS (name, built_in)
        g_hash_table_insert(definitions, (char *)name, "offcheck itself");
    return definitions;
}

static bool check_unused(GHashTable *definitions, const char *name, Location at, GError **error)
{
    const char *other = g_hash_table_lookup(definitions, name);
    return !other || fail_at(error, at, "$%s is defined twice: here, and in %s", name, other);
}

static GPtrArray *names_in_reach(const NameTable *names)
{
    GPtrArray *known = g_ptr_array_new();
    g_autofree Strings keys = (Strings)g_hash_table_get_keys_as_array(names->definitions, NULL);
    FOR_STRINGS (key, keys)
        list_add(known, key);
    strings_sort(known);
    if (!names->reproducer)
        return known;
    FOR_EACH (const BuildEntry, entry, names->reproducer->build)
        if (entry->name)
            g_ptr_array_insert(known, 0, (char *)entry->name->text);
    FOR_EACH (const Axis, axis, names->reproducer->axes.list)
        g_ptr_array_insert(known, 0, (char *)axis->name);
    return known;
}

static bool look_up(void *context, const char *name, Location at, GPtrArray *out, GError **error)
{
    const NameTable *names = context;
    if (g_hash_table_contains(names->definitions, name)) {
        strings_add(out, name);
        return true;
    }
    g_autoptr(GPtrArray) known = names_in_reach(names);
    g_autofree char *hint = text_suggest(name, known);
    return fail_at(error, at, "unknown placeholder $%s%s", name, hint);
}

/* Every list of Word in the toolchain that may hold placeholders. */
static GPtrArray *word_lists_of(const Toolchain *toolchain, const GPtrArray *variables)
{
    GPtrArray *lists = g_ptr_array_new();
    const GPtrArray *const plain[] = {toolchain->flags,        toolchain->pic_flags,
                                      toolchain->shared_flags, toolchain->path,
                                      toolchain->archiver,     toolchain->arch.flags,
                                      toolchain->library_path, toolchain->strip_flags};
    for (size_t i = 0; i < G_N_ELEMENTS(plain); i++)
        list_add(lists, plain[i]);
    const GPtrArray *const maps[] = {toolchain->models,        toolchain->env,
                                     toolchain->run_env,       toolchain->no_device_env,
                                     toolchain->emulated_env,  toolchain->trace_env,
                                     toolchain->language_flags};
    for (size_t i = 0; i < G_N_ELEMENTS(maps); i++)
        FOR_EACH (const Binding, binding, maps[i])
            list_add(lists, binding->words);
    FOR_EACH (const Tool, tool, toolchain->tools)
        list_add(lists, tool->command);
    FOR_EACH (const Variable, variable, variables)
        list_add(lists, variable->words);
    if (toolchain->packages)
        list_add(lists, toolchain->packages->flags);
    return lists;
}

static bool check_runtimes(const Catalog *catalog, const Toolchain *toolchain, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH (const Runtime, runtime, catalog->runtimes)
        list_add(names, runtime->name);
    FOR_EACH (const Word, name, toolchain->runtimes)
        if (!strings_contain(names, name->text))
            return fields_fail_unknown(error, name->at, "runtime", name->text, names);
    return true;
}

/* Adds VARIABLES to DEFINED. None may be in EARLIER, which is another table where they are those of
 * one variant among several. */
static bool define_variables(Arena *arena, const GPtrArray *variables, GHashTable *earlier,
                             GHashTable *defined, GError **error)
{
    FOR_EACH (const Variable, variable, variables) {
        if (!check_unused(earlier, variable->name, variable->at, error))
            return false;
        const char *place = arena_printf(arena, "%s:%d", variable->at.file, variable->at.line);
        g_hash_table_insert(defined, (char *)variable->name, (char *)place);
    }
    return true;
}

static void copy_definition(void *name, void *place, void *table)
{
    g_hash_table_insert(table, name, place);
}

static bool check_variables(Arena *arena, const Toolchain *toolchain, GHashTable *own,
                            GError **error)
{
    if (!define_variables(arena, toolchain->variables, own, own, error))
        return false;
    FOR_EACH (const Tool, tool, toolchain->tools) {
        GHashTable *of_tool = arena_table(arena);
        if (!define_variables(arena, tool->variables, own, of_tool, error))
            return false;
        FOR_EACH (const Tool, variant, tool->variants)
            if (!define_variables(arena, variant->variables, own, of_tool, error))
                return false;
        g_hash_table_foreach(of_tool, copy_definition, own);
    }
    return true;
}

/* Also adds the toolchain's variables to what cases may use. */
static bool check_toolchain(Arena *arena, const Catalog *catalog, const Toolchain *toolchain,
                            GHashTable *for_any_case, GError **error)
{
    g_autoptr(GPtrArray) variables = toolchain_all_variables(toolchain);
    GHashTable *own = define_names(arena, catalog, for_cases);
    if (!check_variables(arena, toolchain, own, error))
        return false;
    g_hash_table_foreach(own, copy_definition, for_any_case);

    NameTable names = {define_names(arena, catalog, for_toolchains), NULL};
    Scope scope = {look_up, &names};
    g_autoptr(GPtrArray) lists = word_lists_of(toolchain, variables);
    g_autoptr(GPtrArray) ignored = strings_new();
    FOR_EACH (const GPtrArray, words, lists)
        if (!placeholder_expand_all(words, &scope, ignored, error))
            return false;
    return check_runtimes(catalog, toolchain, error);
}

static bool check_tools(const Requirements *requirements, const GPtrArray *tools, GError **error)
{
    FOR_EACH (const Word, tool, requirements->tools)
        if (!strings_contain(tools, tool->text))
            return fields_fail_unknown(error, tool->at, "tool", tool->text, tools);
    return true;
}

static bool check_definitions(const NameTable *names, const GPtrArray *tools, GError **error)
{
    FOR_EACH (const Axis, axis, names->reproducer->axes.list) {
        if (!check_unused(names->definitions, axis->name, axis->at, error))
            return false;
        FOR_EACH (const AxisValue, value, axis->values)
            if (!check_tools(&value->requirements, tools, error))
                return false;
    }
    FOR_EACH (const BuildEntry, entry, names->reproducer->build)
        if (entry->name &&
            !check_unused(names->definitions, entry->name->text, entry->name->at, error))
            return false;
    return check_tools(&names->reproducer->requirements, tools, error);
}

static bool check_cells(NameTable *names, GError **error)
{
    const Axes *axes = &names->reproducer->axes;
    Scope scope = {look_up, names};
    for (guint combination = 0; combination < axes->combinations; combination++) {
        if (axes_exclude(axes, combination))
            continue;
        g_autoptr(ResolvedCase) resolved = resolved_case_new(names->reproducer, combination, error);
        if (!resolved || !resolved_case_try_words(resolved, &scope, error))
            return false;
    }
    return true;
}

static GPtrArray *tool_names(const Catalog *catalog)
{
    GPtrArray *names = g_ptr_array_new();
    FOR_EACH (const Toolchain, toolchain, catalog->toolchains)
        FOR_EACH (const Tool, tool, toolchain->tools)
            if (!strings_contain(names, tool->name))
                list_add(names, tool->name);
    return names;
}

bool references_check(const Catalog *catalog, GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    GHashTable *for_any_case = define_names(arena, catalog, for_cases);
    FOR_EACH (const Toolchain, toolchain, catalog->toolchains)
        if (!check_toolchain(arena, catalog, toolchain, for_any_case, error))
            return false;

    g_autoptr(GPtrArray) tools = tool_names(catalog);
    FOR_EACH (const Case, reproducer, catalog->cases) {
        NameTable names = {for_any_case, reproducer};
        if (!check_definitions(&names, tools, error) || !check_cells(&names, error))
            return false;
    }
    FOR_EACH (const Expectation, expectation, catalog->knowledge.expectations)
        FOR_EACH (const ToolCondition, condition, expectation->tools)
            if (!strings_contain(tools, condition->written->name))
                return fields_fail_unknown(error, condition->written->at, "tool",
                                           condition->written->name, tools);
    return true;
}
