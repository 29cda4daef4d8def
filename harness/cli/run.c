#include "base/list.h"
#include "base/text.h"
#include "cli/mistakes.h"
#include "cluster/submit.h"
#include "run/lifecycle.h"

static bool read_sbatch_options(Arena *arena, const Options *options, SlurmRequest *request,
                                GError **error)
{
    g_autoptr(GPtrArray) words = strings_new();
    FOR_STRINGS (text, options->sbatch) {
        g_auto(GStrv) split = NULL;
        if (*text && !g_shell_parse_argv(text, NULL, &split, NULL))
            return fail(error, "--sbatch %s: cannot split this into words", text);
        strings_add_all(words, (Strings)split);
    }
    request->sbatch_options = arena_strings(arena, words);
    return true;
}

/* Each name is checked, as it also names a folder. */
static bool read_nodes(Arena *arena, const char *list, SlurmRequest *request, GError **error)
{
    g_auto(GStrv) names = g_strsplit_set(list, ", \n", -1);
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    FOR_STRINGS (name, names) {
        if (*name && !text_matches("^\\w[\\w.-]*$", name))
            return fail(
                error,
                "--nodes: '%s' is not a node name; 'scontrol show hostnames' expands a range",
                name);
        if (*name && !strings_contain(nodes, name))
            list_add(nodes, name);
    }
    request->nodes = arena_strings(arena, nodes);
    return nodes->len > 0 || fail(error, "--nodes needs at least one node name");
}

static void check(const Options *options, GError **mistakes)
{
    if (options->resume && !options->out)
        mistakes_add(mistakes, "--resume needs the run's folder: add --out DIR");
    if (!options->slurm && (options->shards || options->nodes || options->sbatch))
        mistakes_add(mistakes, "--shards, --nodes and --sbatch can only be used with --slurm");
    if (options->slurm && options->shard)
        mistakes_add(mistakes, "--shard cannot be used with --slurm, which splits the run itself; "
                               "use --shards N to say into how many jobs");
    if (options->nodes && options->shards)
        mistakes_add(
            mistakes,
            "--shards cannot be used with --nodes, because each of those nodes runs everything");
}

static bool run_as_jobs(Arena *arena, const Options *options, const Report **report, GError **error)
{
    RunRequest request = command_run_request(options);
    SlurmRequest slurm = {.shards = (guint)options->shards};
    return read_sbatch_options(arena, options, &slurm, error) &&
           (!options->nodes || read_nodes(arena, options->nodes, &slurm, error)) &&
           submit_run(arena, &request, &slurm, report, error);
}

static bool run(Arena *arena, const Options *options, int *status, GError **error)
{
    RunRequest request = command_run_request(options);
    const Report *report = NULL;
    if (options->slurm)
        run_as_jobs(arena, options, &report, error);
    else
        lifecycle_run(arena, &request, &report, error);
    return command_deliver_run(report, options, status, error);
}

const Command command_run = {
    .name = "run",
    .summary = "Build and run the test cases, and compare each result with what is expected",
    .options = "toolchain case tag root out jobs arch repeat emulate verbose require-device "
               "no-skip no-faults keep setup yes shard resume slurm shards nodes sbatch",
    .makes_folder = true,
    .check = check,
    .run = run,
};
