#include "catalog/lint.h"

#include "base/list.h"
#include "base/text.h"

typedef struct {
    const Catalog *catalog;
    GHashTable *cases_of;        /* from each Expectation to the Cases that its glob matches */
    GHashTable *expectations_of; /* the reverse, in the catalogue's order */
    GPtrArray *findings;
} Linter;

G_GNUC_PRINTF(3, 4)
static void add_finding(GPtrArray *findings, Location at, const char *format, ...)
{
    FORMATTED(message, format);
    g_ptr_array_add(findings, g_strdup_printf("%s:%d: %s", at.file, at.line, message));
}

static bool fits_toolchain(const Expectation *expectation, const Toolchain *toolchain)
{
    return words_allow(expectation->families, toolchain->family) &&
           words_allow(expectation->devices, device_kind_names[toolchain->device]) &&
           expectation_globs_allow(expectation->toolchain_globs, toolchain->name);
}

static bool may_meet(const Requirements *requirements, const Expectation *expectation,
                     const Toolchain *toolchain)
{
    return words_allow(requirements->families, toolchain->family) &&
           words_allow(requirements->devices, device_kind_names[toolchain->device]) &&
           version_ranges_overlap(&requirements->version, &expectation->version);
}

/* Versions and tools are known only on a node, so any of them is taken as possible. */
static bool may_match(const Expectation *expectation, const Toolchain *toolchain,
                      const Case *reproducer, guint combination)
{
    if (!axes_select(&reproducer->axes, combination, expectation->axes) ||
        axes_exclude(&reproducer->axes, combination) ||
        !may_meet(&reproducer->requirements, expectation, toolchain))
        return false;
    FOR_EACH (const Axis, axis, reproducer->axes.list)
        if (!may_meet(&axis_value(axis, combination)->requirements, expectation, toolchain))
            return false;
    return true;
}

static bool share_a_cell(const Catalog *catalog, const Expectation *first,
                         const Expectation *second, const Case *reproducer)
{
    FOR_EACH (const Toolchain, toolchain, catalog->toolchains) {
        if (!fits_toolchain(first, toolchain) || !fits_toolchain(second, toolchain))
            continue;
        for (guint combination = 0; combination < reproducer->axes.combinations; combination++)
            if (may_match(first, toolchain, reproducer, combination) &&
                may_match(second, toolchain, reproducer, combination))
                return true;
    }
    return false;
}

static bool has_a_cell(const Linter *linter, const Expectation *expectation)
{
    FOR_EACH (const Case, reproducer, g_hash_table_lookup(linter->cases_of, expectation))
        if (share_a_cell(linter->catalog, expectation, expectation, reproducer))
            return true;
    return false;
}

static bool has_label(const Case *reproducer, const char *axis_name, const char *label)
{
    const Axis *axis = axes_find(&reproducer->axes, axis_name);
    for (guint i = 0; axis && i < axis->values->len; i++)
        if (g_str_equal(((const AxisValue *)axis->values->pdata[i])->label, label))
            return true;
    return false;
}

/* Why the expectation's case and axes select nothing, or NULL. */
static char *explain_cases(const Expectation *expectation, const GPtrArray *cases)
{
    if (cases->len == 0)
        return g_strdup_printf("no case matches '%s'", expectation->case_glob);
    FOR_EACH (const Binding, axis, expectation->axes) {
        FOR_EACH (const Word, label, axis->words) {
            bool found = false;
            for (guint i = 0; !found && i < cases->len; i++)
                found = has_label(cases->pdata[i], axis->name, label->text);
            if (!found)
                return g_strdup_printf("'%s' has no %s=%s", expectation->case_glob, axis->name,
                                       label->text);
        }
    }
    return NULL;
}

/* Why no cell can fail in the expected way, or NULL. */
static const char *explain_stage(const Expectation *expectation)
{
    bool for_load = expectation->diagnostic && expectation->diagnostic->stage == STAGE_LOAD;
    /* A program for which execve fails prints no message; it has only a status. */
    if (expectation->stage == STAGE_LOAD && !for_load && expectation->expected != EXPECT_STATUS)
        return "it has 'stage: load', which needs a diagnostic that also has 'stage: load'";
    if (expectation->stage == STAGE_RUN && for_load)
        return "it has 'stage: run', but its diagnostic has 'stage: load'";
    bool of_a_program = expectation->expected == EXPECT_WRONG_RESULT ||
                        expectation->expected == EXPECT_HOST_FALLBACK ||
                        expectation->expected == EXPECT_UNDEFINED;
    return of_a_program && expectation->stage != STAGE_RUN
               ? "this outcome is possible only with 'stage: run'"
               : NULL;
}

static void lint_selectors(const Linter *linter, const Expectation *expectation)
{
    GPtrArray *findings = linter->findings;
    g_autofree char *of_cases =
        explain_cases(expectation, g_hash_table_lookup(linter->cases_of, expectation));
    const char *why = of_cases ? of_cases : explain_stage(expectation);
    FOR_EACH (const Expectation, alternative, expectation->alternatives)
        why = why ? why : explain_stage(alternative);
    if (!why && !has_a_cell(linter, expectation))
        why = "no combination of toolchain and axis values fits all of its selectors";
    if (why)
        add_finding(findings, expectation->at, "this expectation can match no cell: %s", why);
    if (expectation->root == 0 && expectation->toolchain_globs->len > 0)
        add_finding(findings, expectation->at,
                    "a shipped expectation must not select toolchains by name");
    if (expectation->root == 0 && expectation->expected != EXPECT_WORKS &&
        (expectation->blame == BLAME_UNSAID || !expectation->why))
        add_finding(findings, expectation->at, "a shipped expectation must have 'blame' and 'why'");
    if (expectation->root == 0 && expectation->references->len == 0 && !expectation->searched)
        add_finding(findings, expectation->at,
                    "a shipped expectation must have 'references' or 'searched'");
}

static bool tools_conflict(const Expectation *first, const Expectation *second)
{
    FOR_EACH (const ToolCondition, left, first->tools)
        FOR_EACH (const ToolCondition, right, second->tools)
            if (g_str_equal(left->written->name, right->written->name) &&
                (left->absent != right->absent ||
                 !version_ranges_overlap(&left->version, &right->version)))
                return true;
    return false;
}

static bool archs_conflict(const Expectation *first, const Expectation *second)
{
    FOR_EACH (const Word, arch, first->arch_globs)
        if (expectation_globs_allow(second->arch_globs, arch->text))
            return false;
    FOR_EACH (const Word, arch, second->arch_globs)
        if (expectation_globs_allow(first->arch_globs, arch->text))
            return false;
    return first->arch_globs->len > 0;
}

static bool axes_conflict(const Expectation *first, const Expectation *second)
{
    FOR_EACH (const Binding, axis, first->axes) {
        const Binding *same = bindings_find(second->axes, axis->name);
        bool agree = !same;
        for (guint i = 0; !agree && i < axis->words->len; i++)
            agree = words_contain(same->words, ((const Word *)axis->words->pdata[i])->text);
        if (!agree)
            return true;
    }
    return false;
}

static bool packagers_conflict(const Expectation *first, const Expectation *second)
{
    FOR_EACH (const Word, packager, first->packagers)
        if (words_allow(second->packagers, packager->text))
            return false;
    return first->packagers->len > 0;
}

static bool memory_conflicts(const Expectation *first, const Expectation *second)
{
    return first->reads_host_memory != EITHER_WAY &&
           !condition_allows(second->reads_host_memory, first->reads_host_memory == ONLY_IF_TRUE);
}

/* Whether they have equal priority, and no selector of one rules out the other. */
static bool may_tie(const Expectation *first, const Expectation *second)
{
    return version_ranges_overlap(&first->version, &second->version) &&
           expectation_compare(first, second) == 0 && !axes_conflict(first, second) &&
           !tools_conflict(first, second) && !archs_conflict(first, second) &&
           !packagers_conflict(first, second) && !memory_conflicts(first, second);
}

static void lint_ties(const Linter *linter, const Expectation *expectation)
{
    g_autoptr(GHashTable) reported = g_hash_table_new(NULL, NULL);
    FOR_EACH (const Case, reproducer, g_hash_table_lookup(linter->cases_of, expectation)) {
        FOR_EACH (Expectation, earlier, g_hash_table_lookup(linter->expectations_of, reproducer)) {
            if (earlier == expectation)
                break;
            if (may_tie(earlier, expectation) &&
                share_a_cell(linter->catalog, earlier, expectation, reproducer) &&
                g_hash_table_add(reported, earlier))
                add_finding(
                    linter->findings, expectation->at,
                    "this expectation can tie with %s:%d in %s; make one of them more specific",
                    earlier->at.file, earlier->at.line, reproducer->name);
        }
    }
}

/* Whether one of OTHERS says anything about that cell on TOOLCHAIN, under the conditions of
 * EXPECTATION. An entry for another release says nothing of this one. */
static bool is_mentioned(const GPtrArray *others, const Expectation *expectation,
                         const Toolchain *toolchain, const Case *reproducer, guint combination)
{
    const VersionRange *releases = &expectation->version;
    if (toolchain->accepts.text && version_ranges_overlap(releases, &toolchain->accepts))
        releases = &toolchain->accepts;
    FOR_EACH (const Expectation, other, others)
        if (fits_toolchain(other, toolchain) && version_ranges_overlap(&other->version, releases) &&
            !memory_conflicts(expectation, other) &&
            axes_select(&reproducer->axes, combination, other->axes))
            return true;
    return false;
}

/* A toolchain for the other vendor's GPU, on which a cell of EXPECTATION goes unmentioned; or NULL.
 */
static const Toolchain *find_unmentioned(const Catalog *catalog, const Expectation *expectation,
                                         const Case *reproducer, const GPtrArray *of_case)
{
    FOR_EACH (const Toolchain, toolchain, catalog->toolchains) {
        /* No expectation is asked for where nobody could have seen it. */
        if (!device_kind_is_gpu(toolchain->device) || toolchain->untried ||
            !words_allow(expectation->families, toolchain->family) ||
            words_allow(expectation->devices, device_kind_names[toolchain->device]))
            continue;
        for (guint combination = 0; combination < reproducer->axes.combinations; combination++)
            if (may_match(expectation, toolchain, reproducer, combination) &&
                !is_mentioned(of_case, expectation, toolchain, reproducer, combination))
                return toolchain;
    }
    return NULL;
}

/* One that names a toolchain or an architecture is meant for that alone. */
static bool is_for_one_vendor(const Expectation *expectation)
{
    return expectation->stage >= STAGE_LOAD && expectation->toolchain_globs->len == 0 &&
           expectation->arch_globs->len == 0 &&
           words_allow(expectation->devices, device_kind_names[DEVICE_KIND_NVPTX]) !=
               words_allow(expectation->devices, device_kind_names[DEVICE_KIND_AMDGCN]);
}

/* Without an entry for the other vendor, the first run on its GPU would blame the compiler. */
static void lint_vendors(const Linter *linter, const Expectation *expectation)
{
    FOR_EACH (const Case, reproducer, g_hash_table_lookup(linter->cases_of, expectation)) {
        const Toolchain *other =
            find_unmentioned(linter->catalog, expectation, reproducer,
                             g_hash_table_lookup(linter->expectations_of, reproducer));
        if (!other)
            continue;
        add_finding(linter->findings, expectation->at,
                    "this expects a run-time failure on one vendor's GPU, and nothing says "
                    "what %s does on %s; add an entry with 'evidence: reported', "
                    "or with 'outcome: works'",
                    reproducer->name, device_kind_names[other->device]);
        return;
    }
}

static void match_cases(Arena *arena, const Linter *linter)
{
    FOR_EACH (Case, reproducer, linter->catalog->cases)
        g_hash_table_insert(linter->expectations_of, reproducer, arena_list(arena));
    FOR_EACH (Expectation, expectation, linter->catalog->knowledge.expectations) {
        GPtrArray *cases = arena_list(arena);
        g_hash_table_insert(linter->cases_of, expectation, cases);
        g_autoptr(GPatternSpec) glob = g_pattern_spec_new(expectation->case_glob);
        FOR_EACH (const Case, reproducer, linter->catalog->cases) {
            if (!g_pattern_match_string(glob, reproducer->name))
                continue;
            list_add(cases, reproducer);
            list_add(g_hash_table_lookup(linter->expectations_of, reproducer), expectation);
        }
    }
}

GPtrArray *lint_catalog(const Catalog *catalog)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GHashTable) cases_of = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) expectations_of = g_hash_table_new(NULL, NULL);
    Linter linter = {catalog, cases_of, expectations_of, g_ptr_array_new_with_free_func(g_free)};
    knowledge_lint(catalog->roots, linter.findings);
    match_cases(arena, &linter);
    FOR_EACH (const Expectation, expectation, catalog->knowledge.expectations) {
        lint_selectors(&linter, expectation);
        lint_ties(&linter, expectation);
        if (is_for_one_vendor(expectation))
            lint_vendors(&linter, expectation);
    }
    return linter.findings;
}
