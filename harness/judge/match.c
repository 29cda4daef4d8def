#include "judge/match.h"

#include <string.h>

#include "base/list.h"

static bool selects_toolchain(const Expectation *expectation, const ToolchainFacts *toolchain)
{
    FOR_EACH (const ToolCondition, condition, expectation->tools) {
        const char *version = json_get_text(toolchain->tools, condition->written->name);
        if (condition->absent ? version != NULL
                              : !version || !version_in_range(version, &condition->version))
            return false;
    }
    return words_allow(expectation->families, toolchain->family) &&
           words_allow(expectation->devices, device_kind_names[toolchain->device->kind]) &&
           version_in_range(toolchain->version, &expectation->version) &&
           expectation_globs_allow(expectation->toolchain_globs, toolchain->name) &&
           expectation_globs_allow(expectation->arch_globs, toolchain->arch);
}

static bool selects(const Expectation *expectation, const Cell *cell, bool with_device)
{
    /* Most expectations are about another case, and differ from it within the first letters. */
    const char *glob = expectation->case_glob;
    for (const char *name = cell->case_name; *glob && *glob != '*' && *glob != '?'; glob++, name++)
        if (*glob != *name)
            return false;
    FOR_EACH (const Binding, axis, expectation->axes)
        if (!words_contain(axis->words, cell_label(cell, axis->name)))
            return false;
    return (with_device || !expectation->needs_device) &&
           selects_toolchain(expectation, cell->toolchain) &&
           g_pattern_match_simple(expectation->case_glob, cell->case_name);
}

bool match_has_device(const Cell *cell)
{
    return cell->model != MODEL_NONE && cell->toolchain->device->state == DEVICE_READY;
}

bool match_expectation(const Knowledge *knowledge, const Cell *cell, bool with_device,
                       const Expectation **winner, GError **error)
{
    const Expectation *rival = NULL;
    *winner = NULL;
    FOR_EACH (const Expectation, expectation, knowledge->expectations) {
        if (cell->skip || !selects(expectation, cell, with_device))
            continue;
        int order = *winner ? expectation_compare(expectation, *winner) : 1;
        if (order >= 0)
            rival = order == 0 ? expectation : NULL;
        if (order > 0)
            *winner = expectation;
    }
    return !rival || fail_at(error, rival->at,
                             "this expectation ties with %s:%d for %s; give one more selectors",
                             (*winner)->at.file, (*winner)->at.line, cell->id);
}

static const DiagnosticMatch *find_expected_line(const Expectation *expectation,
                                                 const Finding *finding)
{
    FOR_EACH (const DiagnosticMatch, match, finding->matches)
        if (match->diagnostic == expectation->diagnostic &&
            (!expectation->mentions || strstr(match->line, expectation->mentions)))
            return match;
    return NULL;
}

bool match_is_met(const Expectation *expectation, const Finding *finding)
{
    if (!expectation || expectation->stage != finding->stage || !finding_is_failure(finding))
        return false;
    /* An expected crash or wrong result must not hide a fallback that came before it. */
    if (finding->fell_back && finding->kind != FOUND_HOST_FALLBACK)
        return false;
    switch (expectation->expected) {
    case EXPECT_DIAGNOSTIC:
        return finding->kind != FOUND_TIMEOUT && find_expected_line(expectation, finding);
    case EXPECT_SIGNAL:
        return finding->signal == expectation->signal;
    case EXPECT_TIMEOUT:
        return finding->kind == FOUND_TIMEOUT;
    case EXPECT_WRONG_RESULT:
        return finding->kind == FOUND_WRONG_RESULT;
    case EXPECT_HOST_FALLBACK:
        return finding->kind == FOUND_HOST_FALLBACK;
    default:
        return false;
    }
}

const DiagnosticMatch *match_leading_line(const Expectation *expectation, const Finding *finding)
{
    const DiagnosticMatch *expected = expectation ? find_expected_line(expectation, finding) : NULL;
    if (expected)
        return expected;
    FOR_EACH (const DiagnosticMatch, match, finding->matches)
        if (match->diagnostic->means == MEANS_MACHINE_FAULT)
            return match;
    FOR_EACH (const DiagnosticMatch, match, finding->matches)
        if (match->diagnostic->means != MEANS_SYMPTOM)
            return match;
    return finding->matches->len > 0 ? finding->matches->pdata[0] : NULL;
}
