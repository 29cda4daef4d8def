#include "cli/command.h"

#include "base/files.h"
#include "base/list.h"
#include "report/console.h"
#include "report/terminal.h"
#include "run/shard.h"

ToolchainRequest command_toolchain_request(const Options *options)
{
    return (ToolchainRequest){.names = (Strings)options->toolchains,
                              .archs = (Strings)options->archs,
                              .emulate = options->emulate,
                              .set_up = options->setup,
                              .yes = options->yes};
}

RunRequest command_run_request(const Options *options)
{
    RunRequest request = {.toolchains = command_toolchain_request(options),
                          .cases = (Strings)options->cases,
                          .tags = (Strings)options->tags,
                          .roots = (Strings)options->roots,
                          .out = options->out,
                          .jobs = (guint)options->jobs,
                          .repeats = (guint)options->repeats,
                          .require_device = options->require_device,
                          .no_skip = options->no_skip,
                          .no_faults = options->no_faults,
                          .keep = options->keep,
                          .resume = options->resume};
    /* options_parse has checked it. */
    if (options->shard)
        shard_parse(options->shard, &request.shard, NULL);
    return request;
}

bool command_enter(Arena *arena, const Options *options, ActiveToolchain *entered, GError **error)
{
    ToolchainRequest request = command_toolchain_request(options);
    return enter_toolchain(arena, &request, (Strings)options->roots, entered, error);
}

/* PATH from the working folder, if it lies below that. */
static char *shorten_path(const char *path, const char *prefix)
{
    g_autofree char *here = files_resolve(".");
    const char *below = here && !g_str_equal(here, "/") ? files_below(here, path) : NULL;
    return below && *below && *below != '-' ? g_strconcat(prefix, below, NULL) : g_strdup(path);
}

/* As it can be pasted into the shell that started this one. */
static GPtrArray *show_command(const Run *run, const Options *options)
{
    g_autofree char *on_path = files_find_program("offcheck", g_getenv("PATH"));
    g_autofree char *resolved = on_path ? files_resolve(on_path) : NULL;
    GPtrArray *words = strings_new();
    g_autofree char *self = shorten_path(files_self(), "./");
    g_autofree char *folder = shorten_path(run->folder, "");
    strings_add(words, g_strcmp0(resolved, files_self()) == 0 ? "offcheck" : self);
    strings_add(words, "show");
    FOR_STRINGS (root, options->roots) {
        g_autofree char *absolute = files_resolve(root);
        if (absolute && !g_strv_contains(run->roots, absolute))
            strings_add_all(words, (const char *[]){"--root", root, NULL});
    }
    strings_add(words, folder);
    return words;
}

/* The files are written first, so that a broken pipe on stdout cannot lose them. */
bool command_deliver(const Report *report, const char *folder, const Options *options, int *status,
                     GError **error)
{
    bool written = report_write(report, folder, error);
    g_autoptr(GPtrArray) show = show_command(report->run, options);
    terminal_print_report(report, &(TerminalOptions){options->verbose, strings_view(show)});
    if (written)
        console_print("Reports are in %s\n", folder);
    *status = (int)report->status.status;
    return written;
}

bool command_deliver_run(const Report *report, const Options *options, int *status, GError **error)
{
    if (report)
        command_deliver(report, report->run->folder, options, status, *error ? NULL : error);
    return !*error;
}
