#include "triage/accept/proposal.h"

#include "base/list.h"
#include "base/yaml_writer.h"
#include "triage/accept/draft.h"
#include "triage/symptom.h"

/* No wider than what was seen: this cell, on this version of this toolchain. The tools that the
 * old expectation went by stay, so that the new one has at least as many selectors. */
static json_t *selectors_of(const Judgement *judgement)
{
    json_t *entry = json_object();
    const Cell *cell = judgement->cell;
    const ToolchainFacts *toolchain = cell->toolchain;
    VersionRange range;
    json_set_text(entry, "case", cell->case_name);
    json_set_text(entry, "toolchain", toolchain->name);
    json_set_text(entry, "family", toolchain->family);
    json_set_text(entry, "device", device_kind_names[toolchain->device->kind]);
    if (version_range_parse(toolchain->version, &range))
        json_set_text(entry, "version", toolchain->version);
    if (toolchain->arch)
        json_set_text(entry, "arch", toolchain->arch);
    if (cell->axes[0])
        json_object_set_new(entry, "axes", cell_axes_json(cell));

    const Expectation *old = judgement->expectation;
    bool reads_host_memory = judgement->outcome.ran && device_reads_host_memory(toolchain->device);
    if (reads_host_memory || (old && old->reads_host_memory != EITHER_WAY))
        json_object_set_new(entry, "reads_host_memory",
                            json_boolean(device_reads_host_memory(toolchain->device)));
    if (old && old->packagers->len > 0)
        json_set_text(entry, "packager", toolchain->packager);
    if (!old || old->tools->len == 0)
        return entry;
    json_t *tools = json_object();
    FOR_EACH (const ToolCondition, tool, judgement->expectation->tools)
        json_set_text(tools, tool->written->name,
                      ((const Word *)tool->written->words->pdata[0])->text);
    json_object_set_new(entry, "tools", tools);
    return entry;
}

/* Why no expectation should be made for this cell, or NULL. */
static const char *objection(const Judgement *judgement)
{
    const Outcome *outcome = &judgement->outcome;
    if (judgement->verdict == VERDICT_ERROR)
        return "The machine failed, which says nothing about the toolchain. Run it again.";
    if (judgement->verdict == VERDICT_FLAKY)
        return "Its repeated runs gave different results, so no expectation would hold.";
    if (match_is_met(judgement->expectation, outcome) ||
        (judgement->verdict == VERDICT_CHANGED && !outcome_is_failure(outcome)))
        return "It already meets its expectation. It is its control, the variant that should work, "
               "that did not do as expected.";
    if (outcome->kind != OUTCOME_NO_WITNESS)
        return NULL;
    return outcome->step->conventions
               ? "If the test is meant to run on the host, adopt again with --for TEST --no-kernel."
               : "The program did not print 'offcheck: device=...' to say where its kernels ran. "
                 "That is a mistake in the case.";
}

/* Only an earlier draft, or a site's own entry, selects by a toolchain's name. */
static const char *note_on(Arena *arena, const Expectation *old)
{
    return arena_printf(
        arena, "This replaces %s:%d for that cell.%s", old->at.file, old->at.line,
        old->toolchain_globs->len > 0
            ? " Remove that entry, or both may match equally well, which is an error."
            : "");
}

static void append_heading(Arena *arena, const Run *run, const Judgement *judgement, GString *yaml)
{
    const Symptom *symptom = symptom_of(arena, run, judgement);
    g_string_append_c(yaml, '\n');
    yaml_append_comment(yaml, arena_printf(arena, "%s: %s\n%s", verdict_names[judgement->verdict],
                                           judgement->cell->id, judgement->reason));
    if (symptom->line)
        yaml_append_comment(yaml, symptom->line);
}

/* An invalid program that works has missed only its pin, and is still invalid. */
static void draft_success(const Judgement *judgement, json_t *entry)
{
    json_set_text(entry, "outcome", judgement->is_undefined ? "undefined" : "works");
    if (judgement->is_undefined)
        json_object_set_new(entry, "pinned", json_pack("[{s:s}]", "outcome", "works"));
}

/* DRAFTED holds the selectors so far. A run on several nodes has each cell once for each. */
static void propose(Proposal *proposal, const Run *run, const Judgement *judgement,
                    GHashTable *drafted)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(json_t) entry = selectors_of(judgement);
    g_autofree char *selectors = json_line(entry);
    const char *why_not = objection(judgement);
    if (!why_not && g_hash_table_contains(drafted, selectors))
        why_not = "An entry above already covers this cell, from its run on another node.";
    if (!why_not && !outcome_is_failure(&judgement->outcome))
        draft_success(judgement, entry);
    else if (!why_not && !draft_failure(arena, run, judgement, entry))
        why_not = "No expectation can describe this failure.";

    append_heading(arena, run, judgement, proposal->yaml);
    if (why_not || judgement->expectation)
        yaml_append_comment(proposal->yaml,
                            why_not ? why_not : note_on(arena, judgement->expectation));
    (*(why_not ? &proposal->left : &proposal->written))++;
    if (why_not)
        return;
    g_autoptr(json_t) item = json_pack("[O]", entry);
    g_string_append(proposal->yaml, yaml_format(arena, item));
    g_hash_table_add(drafted, g_steal_pointer(&selectors));
}

Proposal proposal_make(const Report *report)
{
    Proposal proposal = {.yaml = g_string_new("")};
    g_autoptr(GHashTable) drafted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_string_printf(
        proposal.yaml,
        "# Proposed from the run of %s. Review each entry: accepting a failure that you\n"
        "# do not understand hides it. Each entry matches only the cell and version that were "
        "seen.\n"
        "# Remove the keys that do not matter to the failure, and add its cause and fix.\n",
        report->run->started);
    FOR_EACH (const Judgement, judgement, report->judgements)
        if (verdict_is_surprise(judgement->verdict) || judgement->verdict == VERDICT_ERROR ||
            judgement->verdict == VERDICT_UNCONFIRMED)
            propose(&proposal, report->run, judgement, drafted);
    return proposal;
}
