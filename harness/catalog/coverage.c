#include "catalog/coverage.h"

#include "base/list.h"
#include "catalog/resolved_case.h"

typedef struct {
    const Catalog *catalog;
    const Toolchain *toolchain;
} ToolchainInCatalog;

static int by_family_and_device(const void *left, const void *right)
{
    const Toolchain *first = *(const Toolchain *const *)left;
    const Toolchain *second = *(const Toolchain *const *)right;
    int order = g_strcmp0(first->family, second->family);
    return order ? order : (int)first->device - (int)second->device;
}

GPtrArray *coverage_toolchains(Arena *arena, const Catalog *catalog)
{
    GPtrArray *toolchains = arena_list(arena);
    FOR_EACH (const Toolchain, toolchain, catalog->toolchains)
        if (toolchain->packages && toolchain->accepts.text)
            list_add(toolchains, toolchain);
    g_ptr_array_sort(toolchains, by_family_and_device);
    return toolchains;
}

static bool defines(const Toolchain *toolchain, const char *name)
{
    g_autoptr(GPtrArray) variables = toolchain_all_variables(toolchain);
    FOR_EACH (const Variable, variable, variables)
        if (g_str_equal(variable->name, name))
            return true;
    return false;
}

static bool look_up(void *context, const char *name, Location at G_GNUC_UNUSED, GPtrArray *out,
                    GError **error G_GNUC_UNUSED)
{
    const ToolchainInCatalog *target = context;
    int language = strings_index(compiler_variables, name);
    strings_add(out, name);
    if (language >= 0)
        return bindings_find(target->toolchain->compilers, language_names[language]);
    FOR_EACH (const Toolchain, other, target->catalog->toolchains)
        if (defines(other, name))
            return defines(target->toolchain, name);
    return true;
}

static bool meets(const Toolchain *toolchain, const Requirements *requirements)
{
    FOR_EACH (const Word, tool, requirements->tools)
        if (!toolchain_tool(toolchain, tool->text))
            return false;
    return words_allow(requirements->families, toolchain->family) &&
           words_allow(requirements->devices, device_kind_names[toolchain->device]) &&
           version_ranges_overlap(&requirements->version, &toolchain->accepts);
}

static bool has_model(const Toolchain *toolchain, Model model)
{
    return model == MODEL_NONE || bindings_find(toolchain->models, model_names[model]);
}

static bool can_run(ToolchainInCatalog target, const ResolvedCase *resolved)
{
    const Toolchain *toolchain = target.toolchain;
    bool can = meets(toolchain, &resolved->reproducer->requirements) &&
               has_model(toolchain, resolved->model);
    FOR_EACH (const Axis, axis, resolved->reproducer->axes.list)
        can = can && meets(toolchain, &axis_value(axis, resolved->combination)->requirements);
    FOR_EACH (const BuildTarget, part, resolved->parts)
        FOR_EACH (const char, source, part->sources)
            can = can && has_model(toolchain, part->model) &&
                  bindings_find(toolchain->compilers, language_names[language_of_source(source)]);
    return can && resolved_case_try_words(resolved, &(Scope){look_up, &target}, NULL);
}

static const Expectation *find_winner(ToolchainInCatalog target, const ResolvedCase *resolved)
{
    const Toolchain *toolchain = target.toolchain;
    const Expectation *winner = NULL;
    FOR_EACH (const Expectation, expectation, target.catalog->knowledge.expectations) {
        bool selects =
            g_pattern_match_simple(expectation->case_glob, resolved->reproducer->name) &&
            axes_select(&resolved->reproducer->axes, resolved->combination, expectation->axes) &&
            words_allow(expectation->families, toolchain->family) &&
            words_allow(expectation->devices, device_kind_names[toolchain->device]) &&
            expectation_globs_allow(expectation->toolchain_globs, toolchain->name) &&
            expectation_globs_allow(expectation->arch_globs, toolchain->arch.fallback) &&
            condition_allows(expectation->reads_host_memory, false) &&
            (expectation->packagers->len == 0 ||
             (toolchain->packages && words_allow(expectation->packagers, "debian"))) &&
            version_ranges_overlap(&expectation->version, &toolchain->accepts);
        FOR_EACH (const ToolCondition, condition, expectation->tools)
            selects = selects &&
                      condition->absent == !toolchain_tool(toolchain, condition->written->name);
        if (selects && (!winner || expectation_compare(expectation, winner) > 0))
            winner = expectation;
    }
    return winner && winner->expected != EXPECT_WORKS ? winner : NULL;
}

static CoverageRow *row_for(Arena *arena, GPtrArray *rows, const Expectation *expectation,
                            guint columns)
{
    g_autofree char *wanted = expectation_describe(expectation);
    FOR_EACH (CoverageRow, row, rows) {
        g_autofree char *own = expectation_describe(row->expectation);
        if (g_str_equal(own, wanted) && row->expectation->blame == expectation->blame)
            return row;
    }
    CoverageRow *row = ARENA_NEW(arena, CoverageRow);
    *row = (CoverageRow){expectation, arena_alloc(arena, columns * sizeof(CoverageState)), false};
    list_add(rows, row);
    return row;
}

static void add_cell(Arena *arena, const Catalog *catalog, const ResolvedCase *resolved,
                     const GPtrArray *toolchains, GPtrArray *rows)
{
    static const CoverageState by_evidence[] = {[EVIDENCE_OBSERVED] = SHOWS_OBSERVED,
                                                [EVIDENCE_REPORTED] = SHOWS_REPORTED,
                                                [EVIDENCE_EMULATED] = SHOWS_EMULATED};
    guint count = toolchains->len;
    g_autofree bool *runs = g_new0(bool, count);
    g_autofree CoverageRow **shown = g_new0(CoverageRow *, count);
    for (guint i = 0; i < count; i++) {
        ToolchainInCatalog target = {catalog, toolchains->pdata[i]};
        runs[i] = can_run(target, resolved);
        const Expectation *winner = runs[i] ? find_winner(target, resolved) : NULL;
        shown[i] = winner ? row_for(arena, rows, winner, count) : NULL;
        if (!winner)
            continue;
        Evidence evidence = expectation_evidence_on(winner, target.toolchain->software_device);
        shown[i]->showings[i] = MAX(shown[i]->showings[i], by_evidence[evidence]);
    }
    for (guint i = 0; i < count; i++) {
        for (guint other = 0; shown[i] && other < count; other++) {
            if (!runs[other] || shown[other] == shown[i])
                continue;
            shown[i]->showings[other] = MAX(shown[i]->showings[other], SHOWS_NOT);
            shown[i]->differs |=
                by_family_and_device(&toolchains->pdata[i], &toolchains->pdata[other]) == 0;
        }
    }
}

GPtrArray *coverage_rows(Arena *arena, const Catalog *catalog, const Case *reproducer,
                         const GPtrArray *toolchains)
{
    GPtrArray *rows = arena_list(arena);
    for (guint combination = 0; combination < reproducer->axes.combinations; combination++) {
        g_autoptr(ResolvedCase) resolved = axes_exclude(&reproducer->axes, combination)
                                               ? NULL
                                               : resolved_case_new(reproducer, combination, NULL);
        if (resolved)
            add_cell(arena, catalog, resolved, toolchains, rows);
    }
    return rows;
}
