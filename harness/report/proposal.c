#include "report/proposal.h"

#include <string.h>

#include "base/list.h"
#include "base/signals.h"
#include "base/text.h"

/* A JSON string is also a YAML one. */
static void append_quoted(GString *yaml, const char *text)
{
    g_autoptr(json_t) value = json_text(text);
    g_autofree char *quoted = json_line(value);
    g_string_append(yaml, g_strchomp(quoted));
}

static void append_entry(GString *yaml, const char *key, const char *text)
{
    g_string_append_printf(yaml, "%s: ", key);
    append_quoted(yaml, text);
    g_string_append_c(yaml, '\n');
}

static void append_comment(GString *yaml, const char *text)
{
    g_autofree char *clean = text_clean(text, strlen(text));
    /* YAML also ends a line at U+2028 and U+2029. */
    g_auto(GStrv) lines = g_regex_split_simple("[\\n\\x{2028}\\x{2029}]", clean, 0, 0);
    FOR_STRINGS (line, lines)
        g_string_append_printf(yaml, "# %s\n", line);
}

static void append_axes(GString *yaml, const Cell *cell)
{
    g_string_append(yaml, cell->axes[0] ? "  axes:\n" : "");
    for (size_t i = 0; cell->axes[i]; i++) {
        g_string_append(yaml, "    ");
        append_entry(yaml, cell->axes[i], cell->labels[i]);
    }
}

/* No wider than what was seen: this cell, on this version of this toolchain. The tools that the
 * old expectation went by stay, so that the new one has at least as many selectors. */
static void append_selectors(GString *yaml, const Judgement *judgement)
{
    const ToolchainFacts *toolchain = judgement->cell->toolchain;
    VersionRange range;
    append_entry(yaml, "- case", judgement->cell->case_name);
    append_entry(yaml, "  toolchain", toolchain->name);
    append_entry(yaml, "  family", toolchain->family);
    append_entry(yaml, "  device", device_kind_names[toolchain->device->kind]);
    if (version_range_parse(toolchain->version, &range))
        append_entry(yaml, "  version", toolchain->version);
    if (toolchain->arch)
        append_entry(yaml, "  arch", toolchain->arch);
    append_axes(yaml, judgement->cell);

    if (!judgement->expectation || judgement->expectation->tools->len == 0)
        return;
    g_string_append(yaml, "  tools:\n");
    FOR_EACH (const ToolCondition, tool, judgement->expectation->tools) {
        g_string_append(yaml, "    ");
        append_entry(yaml, tool->written->name,
                     ((const Word *)tool->written->words->pdata[0])->text);
    }
}

/* Only a diagnostic of the finding's own stage can be expected there. */
static const DiagnosticMatch *telling_line(const Finding *finding)
{
    FOR_EACH (const DiagnosticMatch, match, finding->matches)
        if (!match->signal &&
            (finding->stage != STAGE_LOAD || match->diagnostic->stage == STAGE_LOAD))
            return match;
    return NULL;
}

/* The key and value that say how it failed; false if no expectation can. */
static bool append_failure(GString *yaml, const Judgement *judgement)
{
    const Finding *finding = &judgement->finding;
    const DiagnosticMatch *line = finding->kind == FOUND_TIMEOUT ? NULL : telling_line(finding);
    g_autofree char *number = g_strdup_printf("%d", finding->signal);
    append_entry(yaml, "  stage", stage_names[finding->stage]);
    if (line)
        append_entry(yaml, "  diagnostic", line->diagnostic->id);
    else if (finding->signal)
        append_entry(yaml, "  signal",
                     signals_name(finding->signal) ? signals_name(finding->signal) : number);
    else if (strings_index(outcome_names, finding_kind_names[finding->kind]) >= 0)
        append_entry(yaml, "  outcome", finding_kind_names[finding->kind]);
    else
        return false;
    /* It was seen on a GPU. Whether the host would show it too is not known. */
    if (finding->ran && match_has_device(judgement->cell) &&
        device_kind_is_gpu(judgement->cell->toolchain->device->kind))
        g_string_append(yaml, "  needs_device: true\n");
    return true;
}

/* Why no expectation should be made for this surprise, or NULL. */
static const char *objection(const Judgement *judgement)
{
    if (judgement->verdict == VERDICT_FLAKY)
        return "Its repeats disagree, so no expectation would hold.";
    if (match_is_met(judgement->expectation, &judgement->finding))
        return "It meets its expectation already; the surprise is in its control.";
    if (judgement->finding.kind == FOUND_NO_WITNESS)
        return "A missing witness is a mistake in the case.";
    return NULL;
}

static void propose(Proposal *proposal, const Judgement *judgement)
{
    g_autoptr(GString) entry = g_string_new("");
    const char *why_not = objection(judgement);
    append_selectors(entry, judgement);
    if (judgement->verdict == VERDICT_FIXED)
        g_string_append(entry, "  outcome: works\n");
    else if (!why_not && !append_failure(entry, judgement))
        why_not = "No diagnostic matches its output. Add one, then accept again.";

    const Expectation *old = judgement->expectation;
    g_autofree char *heading = g_strdup_printf("%s: %s\n%s", verdict_names[judgement->verdict],
                                               judgement->cell->id, judgement->reason);
    g_autofree char *replaced =
        old ? g_strdup_printf("This replaces %s:%d for that cell.", old->at.file, old->at.line)
            : NULL;
    GString *yaml = g_string_append_c(proposal->yaml, '\n');
    append_comment(yaml, heading);
    if (judgement->line || judgement->finding.last_lines)
        append_comment(yaml,
                       judgement->line ? judgement->line->line : judgement->finding.last_lines);
    if (why_not || replaced)
        append_comment(yaml, why_not ? why_not : replaced);
    if (!why_not)
        g_string_append(yaml, entry->str);
    (*(why_not ? &proposal->left : &proposal->written))++;
}

Proposal proposal_make(const Report *report)
{
    Proposal proposal = {.yaml = g_string_new("")};
    g_string_printf(
        proposal.yaml,
        "# Proposed from the run of %s. Review each entry: one that only turns a run\n"
        "# green hides a fault. Widen its selectors if you can, and add cause and fix.\n",
        report->run->started);
    FOR_EACH (const Judgement, judgement, report->judgements)
        if (verdict_is_surprise(judgement->verdict))
            propose(&proposal, judgement);
    return proposal;
}
