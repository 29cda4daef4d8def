#include "cluster/bundle.h"

#include "base/text.h"
#include "cli/mistakes.h"
#include "report/console.h"

static bool make_bundle(Arena *arena, const Options *options, int *status G_GNUC_UNUSED,
                        GError **error)
{
    RunRequest request = command_run_request(options);
    BundleSummary made;
    if (!bundle_make(arena, &request, &made, error))
        return false;
    console_print("Bundled %u cell%s%s%s.\n", made.cells, text_plural(made.cells),
                  made.arch ? " for " : "", made.arch ? made.arch : "");
    if (made.skipped)
        console_print("%u of them will be skipped, because a bundle cannot run them as they would "
                      "run here.\n",
                      made.skipped);
    console_print("To run them, copy the folder to the GPU node and start: %s/run.sh --out RUN\n",
                  options->out);
    return true;
}

static void check(const Options *options, GError **mistakes)
{
    if (!options->out || !options->toolchains || options->toolchains[1])
        mistakes_add(mistakes,
                     "usage: offcheck bundle --toolchain NAME --out DIR, with one toolchain");
}

const Command command_bundle = {
    .name = "bundle",
    .summary = "Build the cells here, and pack them into a folder that runs on a GPU node with no "
               "compiler",
    .options = "toolchain case tag root out jobs arch repeat setup yes",
    .makes_folder = true,
    .check = check,
    .run = make_bundle,
};

static bool finish_bundle(Arena *arena, const Options *options, int *status, GError **error)
{
    RunRequest request = command_run_request(options);
    const Report *report = NULL;
    bundle_finish(arena, &request, &report, error);
    return command_deliver_run(report, options, status, error);
}

/* What a bundle's run.sh starts, once it has unpacked. */
const Command command_finish_bundle = {
    .name = "finish-bundle",
    .typed_as = "run.sh",
    .options = "out jobs emulate verbose require-device no-skip no-faults keep resume",
    .needs_out = "name a folder for the results: run.sh --out RUN",
    .run = finish_bundle,
};
