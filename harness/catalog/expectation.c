#include "catalog/expectation.h"

#include <string.h>

#include "base/list.h"
#include "base/signals.h"
#include "catalog/requirements.h"

const char *const outcome_names[] = {"works", "wrong-result", "host-fallback", "timeout", NULL};
const char *const evidence_names[] = {"observed", "reported", NULL};
const char *const blame_names[] = {"compiler-bug", "documented-limit", "user-mistake", NULL};

typedef struct {
    Expectation read;
    const Word *diagnostic, *signal;
    int outcome;
    GPtrArray *tools;
} ExpectationMap;

static const Field expectation_fields[] = {
    FIELD("case", FIELD_TEXT, ExpectationMap, read.case_glob, .required = true),
    FIELD("family", FIELD_NAMES, ExpectationMap, read.families),
    FIELD("device", FIELD_NAMES, ExpectationMap, read.devices),
    FIELD("version", FIELD_RANGE, ExpectationMap, read.version),
    FIELD("toolchain", FIELD_NAMES, ExpectationMap, read.toolchain_globs),
    FIELD("arch", FIELD_NAMES, ExpectationMap, read.arch_globs),
    FIELD("axes", FIELD_NAME_MAP, ExpectationMap, read.axes),
    FIELD("tools", FIELD_NAME_MAP, ExpectationMap, tools),
    FIELD("needs_device", FIELD_FLAG, ExpectationMap, read.needs_device),
    FIELD("stage", FIELD_CHOICE, ExpectationMap, read.stage, .choices = stage_names),
    FIELD("diagnostic", FIELD_WORD, ExpectationMap, diagnostic),
    FIELD("mentions", FIELD_TEXT, ExpectationMap, read.mentions),
    FIELD("signal", FIELD_WORD, ExpectationMap, signal),
    FIELD("outcome", FIELD_CHOICE, ExpectationMap, outcome, .choices = outcome_names),
    FIELD("evidence", FIELD_CHOICE, ExpectationMap, read.evidence, .choices = evidence_names),
    FIELD("blame", FIELD_CHOICE, ExpectationMap, read.blame, .choices = blame_names),
    FIELD("why", FIELD_PROSE, ExpectationMap, read.why),
    FIELD("cause", FIELD_PROSE, ExpectationMap, read.cause),
    FIELD("fix", FIELD_PROSE, ExpectationMap, read.fix),
    FIELD("references", FIELD_NAMES, ExpectationMap, read.references),
    {0},
};

static bool read_tools(Arena *arena, ExpectationMap *map, GError **error)
{
    map->read.tools = arena_list(arena);
    FOR_EACH (const Binding, binding, map->tools) {
        const Word *word = binding->words->len == 1 ? binding->words->pdata[0] : NULL;
        const char *text = word ? word->text : "";
        ToolCondition *condition = ARENA_NEW(arena, ToolCondition);
        condition->written = binding;
        condition->absent = g_str_equal(text, "absent");
        if (!condition->absent && !g_str_equal(text, "present") &&
            !version_range_parse(text, &condition->version))
            return fail_at(error, binding->at, "%s must be present, absent or a range of versions",
                           binding->name);
        list_add(map->read.tools, condition);
    }
    return true;
}

static bool read_diagnostic(Expectation *expectation, const Word *id, const GPtrArray *diagnostics,
                            GError **error)
{
    expectation->expected = EXPECT_DIAGNOSTIC;
    expectation->diagnostic = diagnostics_find(diagnostics, id->text);
    if (expectation->diagnostic)
        return true;
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    FOR_EACH (const Diagnostic, diagnostic, diagnostics)
        list_add(ids, diagnostic->id);
    return fields_fail_unknown(error, id->at, "diagnostic", id->text, ids);
}

static bool read_failure(ExpectationMap *map, const GPtrArray *diagnostics, GError **error)
{
    Expectation *expectation = &map->read;
    if ((map->diagnostic != NULL) + (map->signal != NULL) + (map->outcome >= 0) != 1)
        return fail_at(error, expectation->at,
                       "an expectation needs exactly one of 'diagnostic', 'signal' and 'outcome'");
    if (expectation->mentions && !map->diagnostic)
        return fail_at(error, expectation->at, "'mentions' goes with 'diagnostic'");
    if (map->diagnostic)
        return read_diagnostic(expectation, map->diagnostic, diagnostics, error);
    if (map->signal) {
        expectation->expected = EXPECT_SIGNAL;
        expectation->signal = signals_number(map->signal->text);
        return expectation->signal ||
               fail_at(error, map->signal->at, "unknown signal '%s'; write it as in SIGSEGV",
                       map->signal->text);
    }
    expectation->expected = map->outcome;
    /* With no device, running on the host is no failure. */
    expectation->needs_device |= expectation->expected == EXPECT_HOST_FALLBACK;
    return true;
}

static bool check_stage(const Expectation *expectation, GError **error)
{
    if (expectation->expected == EXPECT_WORKS)
        return expectation->stage == STAGE_NONE ||
               fail_at(error, expectation->at, "'outcome: works' takes no 'stage'");
    return expectation->stage != STAGE_NONE ||
           fail_at(error, expectation->at, "an expectation of a failure needs the key 'stage'");
}

const Expectation *expectation_read(Arena *arena, const YamlNode *node, guint root,
                                    const GPtrArray *diagnostics, GError **error)
{
    ExpectationMap *map = ARENA_NEW(arena, ExpectationMap);
    map->read =
        (Expectation){.at = node->at, .root = root, .stage = STAGE_NONE, .blame = BLAME_UNSAID};
    map->outcome = -1;
    bool valid = fields_read(arena, node, "an expectation", expectation_fields, map, error) &&
                 requirements_check_devices(map->read.devices, error) &&
                 read_tools(arena, map, error) && read_failure(map, diagnostics, error) &&
                 check_stage(&map->read, error);
    return valid ? &map->read : NULL;
}

static int count_selectors(const Expectation *expectation)
{
    return (expectation->families->len > 0) + (expectation->devices->len > 0) +
           (expectation->toolchain_globs->len > 0) + (expectation->arch_globs->len > 0) +
           (expectation->version.text != NULL) + (int)expectation->axes->len +
           (int)expectation->tools->len;
}

int expectation_compare(const Expectation *left, const Expectation *right)
{
    if (left->root != right->root)
        return left->root > right->root ? 1 : -1;
    int more_selectors = count_selectors(left) - count_selectors(right);
    return more_selectors ? more_selectors
                          : (int)strlen(left->case_glob) - (int)strlen(right->case_glob);
}

bool expectation_globs_allow(const GPtrArray *globs, const char *text)
{
    FOR_EACH (const Word, glob, globs)
        if (text && g_pattern_match_simple(glob->text, text))
            return true;
    return globs->len == 0;
}

char *expectation_describe(const Expectation *expectation)
{
    if (expectation->expected == EXPECT_WORKS)
        return g_strdup("works");
    const char *stage = stage_names[expectation->stage];
    if (expectation->expected == EXPECT_SIGNAL && !signals_name(expectation->signal))
        return g_strdup_printf("signal %d at %s", expectation->signal, stage);
    if (expectation->expected == EXPECT_SIGNAL)
        return g_strdup_printf("signal %s at %s", signals_name(expectation->signal), stage);
    if (expectation->expected != EXPECT_DIAGNOSTIC)
        return g_strdup_printf("%s at %s", outcome_names[expectation->expected], stage);
    if (expectation->mentions)
        return g_strdup_printf("%s (%s) at %s", expectation->diagnostic->id, expectation->mentions,
                               stage);
    return g_strdup_printf("%s at %s", expectation->diagnostic->id, stage);
}
