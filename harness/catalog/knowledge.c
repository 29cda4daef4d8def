#include "catalog/knowledge.h"

#include "base/list.h"
#include "base/literals.h"
#include "catalog/folders.h"
#include "catalog/prefilter.h"

/* The items of all the files in ROOT/FOLDER. */
static GPtrArray *load_items(Arena *arena, const char *root, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) paths = folders_yaml_files(root, folder, error);
    if (!paths)
        return NULL;
    GPtrArray *items = arena_list(arena);
    FOR_EACH (const char, path, paths) {
        const YamlNode *list = yaml_load(arena, path, error);
        if (!list)
            return NULL;
        if (list->kind == NODE_NULL)
            continue;
        if (list->kind != NODE_LIST) {
            fail_at(error, list->at, "this file must be a list: begin each entry with '- '");
            return NULL;
        }
        g_ptr_array_extend(items, list->items, NULL, NULL);
    }
    return items;
}

/* How the diagnostics are loaded: for what, and whether the shipped patterns are checked. */
typedef enum { FOR_VERDICTS, FOR_LOGS, FOR_LINT } Purpose;

static GPtrArray *load_nodes(Arena *arena, const char *root, Purpose purpose, GError **error)
{
    GPtrArray *items = load_items(arena, root, "expected/diagnostics", error);
    if (!items || purpose == FOR_VERDICTS)
        return items;
    GPtrArray *more = load_items(arena, root, "expected/diagnostics/explain", error);
    if (more)
        g_ptr_array_extend(items, more, NULL, NULL);
    return more ? items : NULL;
}

static bool load_diagnostics(Arena *arena, const char *root, Purpose purpose, GPtrArray *all,
                             GError **error)
{
    const GPtrArray *items = load_nodes(arena, root, purpose, error);
    if (!items)
        return false;
    g_autoptr(GHashTable) own = g_hash_table_new(g_str_hash, g_str_equal);
    guint earlier = all->len;
    FOR_EACH (const YamlNode, item, items) {
        const Diagnostic *diagnostic = earlier == 0 && purpose != FOR_LINT
                                           ? diagnostic_read_trusted(arena, item, error)
                                           : diagnostic_read(arena, item, error);
        if (!diagnostic)
            return false;
        const Diagnostic *twin = g_hash_table_lookup(own, diagnostic->id);
        if (twin)
            return fail_at(error, item->at, "diagnostic '%s' is also defined at %s:%d", twin->id,
                           twin->at.file, twin->at.line);
        g_hash_table_insert(own, (char *)diagnostic->id, (void *)diagnostic);
        list_add(all, diagnostic);
    }
    /* This root's diagnostics replace earlier ones with the same id. */
    for (guint i = earlier; i > 0; i--)
        if (g_hash_table_contains(own, ((const Diagnostic *)all->pdata[i - 1])->id))
            g_ptr_array_remove_index(all, i - 1);
    return true;
}

static bool load_expectations(Arena *arena, const GPtrArray *roots, guint root,
                              Knowledge *knowledge, GError **error)
{
    const GPtrArray *items = load_items(arena, roots->pdata[root], "expected", error);
    if (!items)
        return false;
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (Diagnostic, diagnostic, knowledge->diagnostics)
        g_hash_table_insert(by_id, (char *)diagnostic->id, diagnostic);
    FOR_EACH (const YamlNode, item, items) {
        const Expectation *read = expectation_read(arena, item, root, by_id, error);
        if (!read)
            return false;
        list_add(knowledge->expectations, read);
    }
    return true;
}

static bool check_contexts(const Knowledge *knowledge, const GPtrArray *names, GError **error)
{
    FOR_EACH (const Word, name, names)
        if (!diagnostics_find(knowledge->contexts, name->text))
            return fail_at(error, name->at, "no diagnostic '%s' has 'means: context'", name->text);
    return true;
}

static bool check_all_contexts(const Knowledge *knowledge, GError **error)
{
    FOR_EACH (const Diagnostic, diagnostic, knowledge->diagnostics) {
        if (!check_contexts(knowledge, diagnostic->unless, error))
            return false;
        FOR_EACH (const Diagnostic, variant, diagnostic->variants)
            if (!check_contexts(knowledge, variant->context, error))
                return false;
    }
    return true;
}

static void set_apart(GPtrArray *all, DiagnosticKind means, GPtrArray *apart)
{
    FOR_EACH (const Diagnostic, diagnostic, all)
        if (diagnostic->means == means)
            list_add(apart, diagnostic);
    FOR_EACH (Diagnostic, diagnostic, apart)
        g_ptr_array_remove(all, diagnostic);
}

static void add_owners(GPtrArray *all)
{
    g_autoptr(GPtrArray) owners = g_ptr_array_new();
    set_apart(all, MEANS_OWNER, owners);
    FOR_EACH (Diagnostic, diagnostic, all)
        if (diagnostic->name_after)
            FOR_EACH (const Diagnostic, owner, owners)
                diagnostic_add_owner(diagnostic, owner);
}

static bool load(Arena *arena, const GPtrArray *roots, Purpose purpose, Knowledge *knowledge,
                 GError **error)
{
    *knowledge = (Knowledge){.diagnostics = arena_list(arena),
                             .cascades = arena_list(arena),
                             .contexts = arena_list(arena),
                             .shortages = arena_list(arena),
                             .expectations = arena_list(arena)};
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    FOR_EACH (const char, root, roots)
        if (!load_diagnostics(arena, root, purpose, all, error))
            return false;
    set_apart(all, MEANS_CONTEXT, knowledge->contexts);
    set_apart(all, MEANS_SHORTAGE, knowledge->shortages);
    add_owners(all);
    knowledge->prefilter = prefilter_new(arena, all);
    FOR_EACH (Diagnostic, diagnostic, all) {
        diagnostic->prefilter = knowledge->prefilter;
        list_add(diagnostic_bears_on_verdicts(diagnostic) ? knowledge->diagnostics
                                                          : knowledge->cascades,
                 diagnostic);
    }
    for (guint root = 0; root < roots->len; root++)
        if (!load_expectations(arena, roots, root, knowledge, error))
            return false;
    return purpose == FOR_VERDICTS || check_all_contexts(knowledge, error);
}

bool knowledge_load(Arena *arena, const GPtrArray *roots, Knowledge *knowledge, GError **error)
{
    return load(arena, roots, FOR_VERDICTS, knowledge, error);
}

bool knowledge_load_for_logs(Arena *arena, const GPtrArray *roots, Knowledge *knowledge,
                             GError **error)
{
    return load(arena, roots, FOR_LOGS, knowledge, error);
}

static void add_finding(GPtrArray *findings, const Diagnostic *diagnostic, const char *mistake)
{
    g_ptr_array_add(
        findings, g_strdup_printf("%s:%d: %s", diagnostic->at.file, diagnostic->at.line, mistake));
}

static bool takes_sample(const Diagnostic *diagnostic, const Diagnostic *variant)
{
    return g_regex_match(diagnostic_regex(diagnostic), variant->sample, 0, NULL) &&
           (variant->context->len > 0 ? diagnostic_variant_fits(variant, variant->sample)
                                      : diagnostic_advice(diagnostic, variant->sample) == variant);
}

static void lint_samples(const Diagnostic *diagnostic, GPtrArray *findings)
{
    Arena *arena = diagnostic->arena;
    if (diagnostic->sample &&
        !g_regex_match(diagnostic_regex(diagnostic), diagnostic->sample, 0, NULL))
        add_finding(
            findings, diagnostic,
            arena_printf(arena, "the pattern of '%s' does not match its sample", diagnostic->id));
    FOR_EACH (const Diagnostic, variant, diagnostic->variants)
        if (variant->sample && !takes_sample(diagnostic, variant))
            add_finding(
                findings, variant,
                arena_printf(arena,
                             "the sample of this variant of '%s' does not select this variant",
                             diagnostic->id));
}

/* A pattern without plain text would be tried on every line of every log. */
static void lint_speed(const Diagnostic *diagnostic, GPtrArray *findings)
{
    g_autoptr(GPtrArray) literals = literals_required(diagnostic->expression);
    if (!literals)
        add_finding(findings, diagnostic,
                    arena_printf(diagnostic->arena,
                                 "each alternative of a shipped pattern needs %d literal "
                                 "characters in a row, so that logs can be searched quickly",
                                 SHORTEST_LITERAL));
}

void knowledge_lint(const GPtrArray *roots, GPtrArray *findings)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GError) error = NULL;
    Knowledge knowledge;
    if (!load(arena, roots, FOR_LINT, &knowledge, &error)) {
        g_ptr_array_add(findings, g_strdup(error->message));
        return;
    }
    g_autofree char *shipped = g_build_filename(roots->pdata[0], "expected/", NULL);
    g_ptr_array_extend(knowledge.diagnostics, knowledge.cascades, NULL, NULL);
    FOR_EACH (const Diagnostic, diagnostic, knowledge.diagnostics) {
        lint_samples(diagnostic, findings);
        if (g_str_has_prefix(diagnostic->at.file, shipped))
            lint_speed(diagnostic, findings);
    }
    g_ptr_array_extend(knowledge.contexts, knowledge.shortages, NULL, NULL);
    FOR_EACH (const Diagnostic, context, knowledge.contexts)
        lint_samples(context, findings);
}
