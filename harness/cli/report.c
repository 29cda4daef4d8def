#include "base/files.h"
#include "cli/command.h"
#include "store/folder.h"

static int report(Arena *arena, const Options *options, GError **error)
{
    const Report *judged =
        command_judge_stored(arena, options->operands[0], (Strings)options->roots, error);
    if (!judged)
        return EXIT_USAGE;
    if (!options->out)
        return command_deliver(judged, judged->run->folder, error);
    if (!folder_check_free(options->out, error) || !files_make_folder(options->out, error))
        return EXIT_USAGE;
    return command_deliver(judged, options->out, error);
}

const Command command_report = {
    .name = "report",
    .operands = "RUN",
    .least = 1,
    .most = 1,
    .summary = "Judge a stored run again, by today's expectations",
    .options = "root out",
    .run = report,
};
