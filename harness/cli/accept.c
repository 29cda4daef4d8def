#include <stdio.h>

#include "base/ownership.h"
#include "base/text.h"
#include "cli/command.h"
#include "run/stored.h"
#include "triage/accept/proposal.h"

static bool accept_run(Arena *arena, const Options *options, int *status G_GNUC_UNUSED,
                       GError **error)
{
    const Report *report =
        stored_judge(arena, options->operands[0], (Strings)options->roots, error);
    if (!report)
        return false;
    Proposal proposal = proposal_make(report);
    g_autoptr(GString) yaml = proposal.yaml;
    if (proposal.written + proposal.left == 0) {
        notice("every cell of the run did as expected, so there is nothing to propose");
        return true;
    }
    if (!options->out)
        fputs(yaml->str, stdout);
    else if (!ownership_write(options->out, NULL, yaml->str, yaml->len, error))
        return false;

    if (proposal.written)
        notice("proposed %u expectation%s. Review each, and save those that you agree with in "
               "DIR/expected/NAME.yaml, for use with --root DIR",
               proposal.written, text_plural(proposal.written));
    if (proposal.left)
        notice("no expectation was proposed for %u cell%s; the comments in the YAML say why",
               proposal.left, text_plural(proposal.left));
    return true;
}

const Command command_accept = {
    .name = "accept",
    .operands = "RUN",
    .least = 1,
    .most = 1,
    .summary =
        "Draft expectations, as YAML to review, for the cells of a run that did not do as expected",
    .options = "root out",
    .run = accept_run,
};
