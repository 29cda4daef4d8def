#include "cluster/submit.h"

#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/list.h"
#include "cluster/merge.h"
#include "run/stored.h"
#include "store/folder.h"
#include "store/journal.h"
#include "store/replay.h"

enum { DEFAULT_SHARDS = 4 };

static void add_each(GPtrArray *words, const char *option, Strings values)
{
    FOR_STRINGS (value, values)
        strings_add_all(words, (const char *[]){option, value, NULL});
}

static Strings job_arguments(Arena *arena, const RunRequest *request, const Catalog *catalog)
{
    g_autoptr(GPtrArray) words = strings_new();
    add_each(words, "--root", arena_strings(arena, catalog->roots) + 1);
    add_each(words, "--toolchain", request->toolchains.names);
    add_each(words, "--case", request->cases);
    add_each(words, "--tag", request->tags);
    add_each(words, "--arch", request->toolchains.archs);
    /* The jobs run with --resume, which starts no new run without a selection. */
    if (!request->toolchains.names && !request->cases && !request->tags)
        strings_add(words, "--case=*");
    if (request->jobs)
        strings_add(words, arena_printf(arena, "--jobs=%u", request->jobs));
    if (request->repeats)
        strings_add(words, arena_printf(arena, "--repeat=%u", request->repeats));
    if (request->require_device)
        strings_add(words, "--require-device");
    if (request->toolchains.emulate)
        strings_add(words, "--emulate");
    if (request->keep)
        strings_add(words, "--keep");
    if (request->no_faults)
        strings_add(words, "--no-faults");
    if (request->no_skip)
        strings_add(words, "--no-skip");
    return arena_strings(arena, words);
}

/* A part that an earlier try left, or NULL. */
static const Run *earlier_part(Arena *arena, const RunRequest *request)
{
    g_autoptr(GPtrArray) names = files_list(arena_printf(arena, "%s/parts", request->out), NULL);
    const Run *part = NULL;
    for (guint i = 0; names && !part && i < names->len; i++)
        part = replay_run(
            arena, arena_printf(arena, "%s/parts/%s", request->out, (const char *)names->pdata[i]),
            NULL);
    return part;
}

/* Refuses early what the jobs' own --resume would refuse, as far as this node can tell. */
static bool check_resumable(Arena *arena, const RunRequest *request, const Selection *selection,
                            const SlurmRequest *slurm, const Run *part, GError **error)
{
    g_autoptr(GPtrArray) names = strings_new();
    strings_add_all(names, request->toolchains.names);
    FOR_EACH (const ToolchainFacts, facts, part->plan.toolchains)
        if (!request->toolchains.names)
            strings_add(names, facts->name);
    const GPtrArray *toolchains =
        catalog_select_toolchains(arena, selection->catalog, strings_view(names), error);
    if (!toolchains)
        return false;
    Run today = {.inputs = json_own(arena, folder_inputs(selection, toolchains))};
    const char *input = run_is_of_earlier_format(part) ? NULL : run_differing_input(part, &today);
    if (part->shard.count != (slurm->nodes ? 0 : slurm->shards))
        input = "choice of --shards or --nodes";
    return !input || fail(error, "cannot resume %s: the %s has changed since the run began",
                          request->out, input);
}

/* A job that never started, or refused to, may still have an earlier try's journal. */
static void note_silent_jobs(Arena *arena, const SlurmRequest *slurm, GPtrArray *problems)
{
    FOR_STRINGS (part, slurm_part_folders(arena, slurm))
        if (!files_exist(arena_printf(arena, "%s/results.json", part)))
            list_add(problems,
                     arena_printf(
                         arena,
                         "the job for part %s did not start, or ended before it wrote its results",
                         strrchr(part, '/') + 1));
}

static const Report *merge_parts(Arena *arena, const SlurmRequest *slurm, GError **error)
{
    /* An earlier attempt's merged journal was made from these same parts, so it may go. */
    if (journal_owns(slurm->folder))
        unlink(arena_printf(arena, "%s/" JOURNAL_FILE, slurm->folder));

    g_autoptr(GPtrArray) started = g_ptr_array_new();
    FOR_STRINGS (part, slurm_part_folders(arena, slurm))
        if (files_is_folder(part))
            list_add(started, part);
    if (started->len == 0) {
        fail_machine(error, "none of the Slurm jobs started its part of the run");
        return NULL;
    }
    MergeParts parts;
    if (!merge_gather(arena, arena_strings(arena, started), ERROR_MACHINE, &parts, error))
        return NULL;
    parts.by_node |= slurm->nodes != NULL;
    note_silent_jobs(arena, slurm, parts.problems);
    return merge_write(arena, &parts, slurm->folder, error)
               ? stored_judge(arena, slurm->folder, NULL, error)
               : NULL;
}

bool submit_run(Arena *arena, const RunRequest *given, SlurmRequest *slurm, const Report **report,
                GError **error)
{
    g_autofree char *sbatch = g_find_program_in_path("sbatch");
    if (!sbatch)
        return fail(error, "--slurm needs sbatch on PATH");
    bool resumed = given->resume && slurm_owns(given->out);
    const Run *part = resumed ? earlier_part(arena, given) : NULL;
    RunRequest request = part ? request_recall(arena, part, given) : *given;
    if (!slurm->shards)
        slurm->shards = part && part->shard.count ? part->shard.count : DEFAULT_SHARDS;

    Selection selection;
    if ((!part && !request_check_new(&request, error)) ||
        !request_select_cases(arena, &request, &selection, error) ||
        !catalog_select_toolchains(arena, selection.catalog, request.toolchains.names, error) ||
        (part && !check_resumable(arena, &request, &selection, slurm, part, error)))
        return false;
    /* Set-up happens here, where there is a network. The jobs find out whether a toolchain runs. */
    if (request.toolchains.set_up && request.toolchains.names)
        provision_toolchains(arena, selection.catalog, &request.toolchains, request.out, NULL);

    slurm->run_arguments = job_arguments(arena, &request, selection.catalog);
    slurm->folder =
        resumed ? files_absolute(arena, NULL, request.out) : folder_make(arena, request.out, error);
    if (!slurm->folder || !slurm_run(slurm, error))
        return false;
    *report = merge_parts(arena, slurm, error);
    if (!*report || !(*report)->run->complete)
        notice("the jobs' own output is in %s/slurm", slurm->folder);
    return *report != NULL;
}
