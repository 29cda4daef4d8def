#include "cli/command.h"
#include "run/stored.h"
#include "store/folder.h"

static bool report(Arena *arena, const Options *options, int *status, GError **error)
{
    const Report *judged =
        stored_judge(arena, options->operands[0], (Strings)options->roots, error);
    if (!judged)
        return false;
    const char *folder =
        options->out ? folder_make(arena, options->out, error) : judged->run->folder;
    return folder && command_deliver(judged, folder, options, status, error);
}

const Command command_report = {
    .name = "report",
    .operands = "RUN",
    .least = 1,
    .most = 1,
    .summary = "Compare a finished run with the current expectations, and rewrite its reports",
    .options = "root out verbose",
    .makes_folder = true,
    .run = report,
};
