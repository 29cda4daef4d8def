#include "cluster/slurm.h"

#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/ownership.h"
#include "base/signals.h"
#include "base/text.h"
#include "cluster/controller.h"
#include "store/journal.h"

#define SCRIPT_START "#!/bin/sh\npart=${1:-$SLURM_ARRAY_TASK_ID}\nexec "

enum {
    FIRST_PAUSE = 2, /* seconds between calls of squeue; doubles each time */
    LONGEST_PAUSE = 60,
    SILENCES_ALLOWED = 30, /* calls in a row that may fail */
    CANCEL_SECONDS = 10,
    QUEUE_WIDTH = 200,
};

typedef struct {
    const SlurmRequest *request;
    Strings parts;
    Controller controller;
} SlurmJobs;

bool slurm_owns(const char *folder)
{
    g_autofree char *script = g_build_filename(folder, "slurm", "job.sh", NULL);
    return ownership_has_mark(script, SCRIPT_START "*");
}

Strings slurm_part_folders(Arena *arena, const SlurmRequest *request)
{
    g_autoptr(GPtrArray) folders = g_ptr_array_new();
    FOR_STRINGS (node, request->nodes)
        list_add(folders, arena_printf(arena, "%s/parts/%s", request->folder, node));
    for (guint index = 1; !request->nodes && index <= request->shards; index++)
        list_add(folders, arena_printf(arena, "%s/parts/%u", request->folder, index));
    return arena_strings(arena, folders);
}

/* With exec, a time limit's signal reaches the harness. With --resume, a requeued job goes on. */
static bool write_script(const SlurmJobs *batch, GError **error)
{
    const SlurmRequest *request = batch->request;
    g_autofree char *self = text_quote(files_self());
    g_autofree char *arguments = text_command(request->run_arguments);
    g_autofree char *folder = text_quote(request->folder);
    g_autofree char *shard = g_strdup_printf(" --shard \"$part\"/%u", request->shards);
    g_autofree char *script =
        g_strdup_printf(SCRIPT_START "%s run %s --resume --out %s/parts/\"$part\"%s\n", self,
                        arguments, folder, request->nodes ? "" : shard);
    g_autofree char *path = g_build_filename(batch->controller.folder, "job.sh", NULL);
    return ownership_renew(path, g_string_new(script), error);
}

/* Ours come last, so that they win over the site's. NODE is NULL for the array. */
static bool submit(SlurmJobs *batch, const char *node, GError **error)
{
    g_autofree char *placement = node ? g_strconcat("--nodelist=", node, NULL)
                                      : g_strdup_printf("--array=1-%u", batch->request->shards);
    /* Slurm expands % in the whole path, also where it adds the folder itself. */
    g_auto(GStrv) pieces = g_strsplit(batch->controller.folder, "%", -1);
    g_autofree char *folder = g_strjoinv("%%", pieces);
    g_autofree char *output =
        g_strconcat("--output=", folder, node ? "/%N-%j.out" : "/%a-%A.out", NULL);
    g_autoptr(GPtrArray) options = strings_new();
    strings_add_all(options, batch->request->sbatch_options);
    strings_add_all(options, (const char *[]){"--nodes=1", placement, output, NULL});
    g_autofree char *id = controller_submit(&batch->controller, strings_view(options),
                                            (const char *[]){"job.sh", node, NULL}, error);
    if (id)
        notice("submitted job %s (%s)", id, placement + strlen("--"));
    return id != NULL;
}

static guint count_reported(const SlurmJobs *batch)
{
    guint reported = 0;
    FOR_STRINGS (part, batch->parts) {
        g_autofree char *results = g_build_filename(part, "results.json", NULL);
        reported += files_exist(results);
    }
    return reported;
}

/* Looks at the parts' folders once a second, which costs the controller nothing. Returns whether
 * there is still something to wait for. */
static bool pause_for(const SlurmJobs *batch, guint seconds, bool until_interrupted)
{
    guint total = g_strv_length((char **)batch->parts);
    for (guint waited = 0; waited < seconds; waited++) {
        if (count_reported(batch) == total || (until_interrupted && signals_interruption()))
            return false;
        poll(&(struct pollfd){until_interrupted ? signals_fd() : -1, POLLIN, 0}, 1, 1000);
    }
    return true;
}

static bool follow(const SlurmJobs *batch, GError **error)
{
    g_autofree char *shown = NULL;
    guint silences = 0;
    for (guint pause = FIRST_PAUSE; pause_for(batch, pause, true);
         pause = MIN(2 * pause, LONGEST_PAUSE)) {
        g_autofree char *jobs =
            controller_list(&batch->controller, ++silences == SILENCES_ALLOWED ? error : NULL);
        if (!jobs && silences == SILENCES_ALLOWED)
            return false;
        if (!jobs)
            continue;
        if (!*jobs)
            break;
        silences = 0;
        g_autofree char *brief = text_shorten(g_strdelimit(jobs, "\n", ','), QUEUE_WIDTH);
        if (g_strcmp0(jobs, shown) != 0)
            notice("waiting for %s", brief);
        g_free(shown);
        shown = g_steal_pointer(&jobs);
    }
    return true;
}

/* Waits a little, as the jobs' harnesses report what they saw when they are told to stop. */
static void cancel(const SlurmJobs *batch)
{
    g_autoptr(GError) cause = NULL;
    if (!controller_cancel(&batch->controller, &cause)) {
        g_autofree char *command = controller_cancel_command(&batch->controller);
        notice("could not cancel the jobs, so they may still be queued or running; try '%s' (%s)",
               command, cause->message);
        return;
    }
    notice("cancelled the jobs");
    for (guint waited = 0; waited < CANCEL_SECONDS && pause_for(batch, FIRST_PAUSE, false);
         waited += FIRST_PAUSE) {
        g_autofree char *jobs = controller_list(&batch->controller, NULL);
        if (!jobs || !*jobs)
            return;
    }
}

/* Jobs outlive a submitter that was killed. */
static bool check_no_jobs(const SlurmJobs *batch, GError **error)
{
    g_autofree char *jobs = controller_list(&batch->controller, error);
    g_autofree char *command = controller_cancel_command(&batch->controller);
    return jobs && (!*jobs || fail(error,
                                   "Slurm jobs from an earlier attempt are still queued or running "
                                   "for %s. Wait for them, or cancel them with '%s'",
                                   batch->request->folder, command));
}

/* An earlier try's reports would look like this one's. Each part writes them anew. */
static bool clear_reports(Arena *arena, const SlurmJobs *batch, GError **error)
{
    FOR_STRINGS (part, batch->parts)
        if (!journal_owns(part) &&
            !ownership_check_file(arena_printf(arena, "%s/results.json", part), NULL, error))
            return false;
    FOR_STRINGS (part, batch->parts)
        unlink(arena_printf(arena, "%s/results.json", part));
    return true;
}

bool slurm_run(const SlurmRequest *request, GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, request->folder, -1);
    const char *work = arena_printf(arena, "%s/slurm", request->folder);
    SlurmJobs batch = {request, slurm_part_folders(arena, request),
                       controller_open(arena, work, arena_printf(arena, "offcheck-%.12s", digest))};
    bool is_new = !slurm_owns(request->folder);
    if (is_new ? !ownership_make_folder(work, error)
               : !check_no_jobs(&batch, error) || !clear_reports(arena, &batch, error))
        return false;
    if (!write_script(&batch, error) ||
        !submit(&batch, request->nodes ? request->nodes[0] : NULL, error)) {
        if (is_new)
            files_remove(work);
        return false;
    }

    bool going = true;
    FOR_STRINGS (node, request->nodes ? request->nodes + 1 : NULL)
        going = going && (signals_interruption() || submit(&batch, node, error));
    going = going && follow(&batch, error);
    if (!going || signals_interruption())
        cancel(&batch);
    return going;
}
