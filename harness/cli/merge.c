#include "cluster/merge.h"

#include "cli/command.h"
#include "run/stored.h"
#include "store/folder.h"

static bool merge(Arena *arena, const Options *options, int *status, GError **error)
{
    MergeParts parts;
    if (!merge_gather(arena, (Strings)options->operands, ERROR_INPUT, &parts, error))
        return false;
    const char *folder = folder_make(arena, options->out, error);
    if (!folder || !merge_write(arena, &parts, folder, error))
        return false;
    const Report *report = stored_judge(arena, folder, (Strings)options->roots, error);
    return report && command_deliver(report, folder, options, status, error);
}

const Command command_merge = {
    .name = "merge",
    .operands = "--out DIR RUN...",
    .least = 1,
    .most = G_MAXUINT,
    .summary = "Combine the shards of a run, or runs from several nodes, into one run",
    .options = "out root verbose",
    .needs_out = "usage: offcheck merge --out DIR RUN...",
    .makes_folder = true,
    .run = merge,
};
