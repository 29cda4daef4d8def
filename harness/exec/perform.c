#include "exec/perform.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/environment.h"
#include "base/files.h"
#include "base/list.h"
#include "base/signals.h"
#include "base/text.h"
#include "base/walk.h"
#include "catalog/witness.h"
#include "exec/jit_cache.h"
#include "exec/launches.h"
#include "exec/predict.h"
#include "exec/rescue.h"
#include "exec/tmpfiles.h"

GPtrArray *perform_added_env(const Step *step, ShownGpus gpus)
{
    GPtrArray *settings = strings_new();
    const ToolchainFacts *toolchain = step->offloads_with;
    if (!toolchain)
        return settings;
    if (toolchain->device->state == DEVICE_STATE_ABSENT)
        strings_add_all(settings, toolchain->no_device_env);

    /* A case that sets the variable itself is testing it, so its value stays. */
    const char *variable = device_visibility_variable(toolchain->device->kind);
    if (!gpus.first || !gpus.first->selector ||
        g_strcmp0(environment_get(step->env, variable), toolchain->device->visible) != 0)
        return settings;
    g_autofree char *selectors =
        g_strjoin(",", gpus.first->selector, gpus.second ? gpus.second->selector : NULL, NULL);
    environment_set(settings, variable, selectors);
    return settings;
}

/* A case's cells mostly follow each other, so its folder is listed once for them. */
static bool copy_seed(WorkerState *state, const char *seed, const char *folder)
{
    if (!state->seed_entries || !g_str_equal(state->seed, seed)) {
        g_autofree char *from = g_build_filename(state->run->folder, "cases", seed, NULL);
        g_clear_pointer(&state->seed_arena, arena_free);
        state->seed = seed;
        state->seed_arena = arena_new();
        state->seed_entries = walk_folder(state->seed_arena, from, NULL);
    }
    return state->seed_entries &&
           files_copy_entries(state->seed_entries, folder, "case.yaml", NULL);
}

static bool is_empty(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    return listing && !g_dir_read_name(listing);
}

/* Few steps leave files, and listing the folder costs far less than making it anew. */
static bool clear_temporary(const char *temporary)
{
    if (is_empty(temporary))
        return true;
    files_remove(temporary);
    return files_make_folder(temporary, NULL);
}

/* Whether a program has left its folder with nothing in it, and with its parent's permissions. */
static bool is_as_new(const char *folder)
{
    g_autofree char *parent = g_path_get_dirname(folder);
    struct stat own;
    struct stat parents;
    return lstat(folder, &own) == 0 && stat(parent, &parents) == 0 &&
           own.st_mode == parents.st_mode && is_empty(folder);
}

/* An empty folder does not stay, so that cells/ stays small. To remove one may wait for the disk,
 * so the worker renames it for a later step if it can. A step on a GPU may be tried again. */
static void release_folder(WorkerState *state, const Step *step, ShownGpus gpus, const char *folder)
{
    enum { MOST_SPARES = 16 };
    const GPtrArray *runs = step->cell->runs;
    if (state->spares.length < MOST_SPARES && !gpus.first && step == runs->pdata[runs->len - 1] &&
        is_as_new(folder))
        g_queue_push_head(&state->spares, g_strdup(folder));
    else
        rmdir(folder);
}

static bool make_folder(WorkerState *state, const char *folder)
{
    const char *spare = g_queue_peek_head(&state->spares);
    if (!spare || files_exist(folder) || rename(spare, folder) != 0)
        return mkdir(folder, 0777) == 0;
    g_free(g_queue_pop_head(&state->spares));
    return true;
}

static bool prepare(WorkerState *state, const Step *step, const char *folder, const char *temporary)
{
    if (!clear_temporary(temporary))
        return false;
    if (!make_folder(state, folder)) {
        /* What an earlier, unfinished try left there must not count as this one's work. */
        if (g_str_has_prefix(step->folder, "steps/"))
            files_remove(folder);
        if (!files_is_folder(folder) && !files_make_folder(folder, NULL))
            return false;
    }
    return !step->seed || copy_seed(state, step->seed, folder);
}

static bool write_log(const Run *run, const Step *step, const GString *output)
{
    g_autofree char *path = run_log_path(run, step);
    FILE *file = fopen(path, "we");
    if (!file)
        return false;
    bool written = fwrite(output->str, 1, output->len, file) == output->len;
    return fclose(file) == 0 && written;
}

/* One wedged GPU must be one error, and not a failure in every later cell. */
static void check_device(const WorkerState *state, const Step *step, const Device *device,
                         StepReply *reply)
{
    const DeviceReport *before = step->offloads_with->device;
    g_autoptr(GPtrArray) settings = strings_new();
    facts_add_set_aside(step->offloads_with, settings);
    jit_cache_add_setting(state->jit_cache, before->kind, settings);
    strings_add_all(settings, step->offloads_with->probe_env);
    if (device->selector)
        environment_set(settings, device_visibility_variable(before->kind), device->selector);

    g_autoptr(Arena) arena = arena_new();
    const DeviceReport *now = device_probe(arena, before->kind, strings_view(settings), true);
    g_autofree char *health = device_report_describe(now);
    if (signals_interruption())
        reply->ending.kind = END_INTERRUPTED;
    else if (now->state != DEVICE_STATE_READY)
        g_strlcpy(reply->device_lost, health, sizeof reply->device_lost);
}

/* A runtime that finds its GPU gone may also fall back to the host, and exit 0. */
static bool went_well(const StepReply *reply, const char *output)
{
    const KernelRecord *kernels = &reply->kernels;
    return ending_is_success(reply->ending) && witnesses_read(output, 0).on_host == 0 &&
           (kernels->source == LAUNCHES_UNWATCHED || kernels->launches > 0);
}

/* Cells of several toolchains may share a step that does not offload. */
static void add_set_aside(const Run *run, const Step *step, GPtrArray *settings)
{
    FOR_EACH (const ToolchainFacts, toolchain, run->plan.toolchains)
        if (!step->offloads_with || step->offloads_with == toolchain)
            facts_add_set_aside(toolchain, settings);
}

/* WATCHING goes inside the toolchain's container too, which may clear the environment. */
static void add_command(const Step *step, const GPtrArray *watching, GPtrArray *argv,
                        GPtrArray *settings)
{
    g_autoptr(GPtrArray) env = strings_new();
    strings_add_all(env, step->command.env);
    strings_add_all(env, strings_view(watching));
    Invocation command = step->command;
    command.env = strings_view(env);
    g_autoptr(GPtrArray) rendered = strings_new();
    invocation_render(&command, argv, rendered);
    strings_add_all(settings, strings_view(rendered));
}

static void run_step(const WorkerState *state, const Step *step, ShownGpus gpus,
                     ProcessOptions options, StepReply *reply)
{
    g_autoptr(GRegex) launch =
        reply->kernels.source == LAUNCHES_TRACED ? launches_trace_pattern(step) : NULL;
    Capture capture = {.rescue = rescue_evidence,
                       .context = &(EvidencePatterns){state->prefilter, step->conventions, launch},
                       .awaited = step->hangs_after};
    g_autoptr(GArray) pids = g_array_new(FALSE, FALSE, sizeof(pid_t));
    options.capture = &capture;
    options.collected = pids;
    gint64 started = g_get_real_time();
    reply->ending = process_run(&options);
    tmpfiles_remove_registrations(pids, started);
    g_autoptr(GString) output = capture_finish(&capture);
    if (output->len > 0 && !write_log(state->run, step, output))
        reply->ending = (Ending){.kind = END_UNOBSERVED, .code = errno};
    else
        reply->output_bytes = output->len;
    if (step->kind != STEP_RUN)
        return;

    g_autofree char *text = text_clean(output->str, output->len);
    launches_end(state->run, step, options.folder, text, &reply->kernels);
    if (!gpus.first || went_well(reply, text))
        return;
    check_device(state, step, gpus.first, reply);
    if (gpus.second)
        check_device(state, step, gpus.second, reply);
}

StepReply perform_step(WorkerState *state, const Step *step, ShownGpus gpus, bool withheld)
{
    g_autofree char *folder = g_build_filename(state->run->folder, step->folder, NULL);
    g_autofree char *temporary = g_build_filename(state->scratch, "tmp", NULL);
    if (!prepare(state, step, folder, temporary))
        return (StepReply){.ending = {.kind = END_UNOBSERVED, .code = errno}};
    StepReply reply = {0};
    g_assert(step->offloads_with || !gpus.first);
    if (step->offloads_with)
        predict_step(step, folder, reply.predictions, sizeof reply.predictions);
    if (withheld)
        return reply;

    g_autoptr(GPtrArray) watching = strings_new();
    if (step->kind == STEP_RUN)
        reply.kernels = launches_begin(state->run, step, folder, watching);
    g_autoptr(GPtrArray) added = perform_added_env(step, gpus);
    g_autoptr(GPtrArray) argv = strings_new();
    g_autoptr(GPtrArray) settings = strings_new();
    add_set_aside(state->run, step, settings);
    environment_set(settings, "TMPDIR", temporary);
    if (gpus.first)
        jit_cache_add_setting(state->jit_cache, step->offloads_with->device->kind, settings);
    add_command(step, watching, argv, settings);
    strings_add_all(settings, strings_view(added));
    run_step(state, step, gpus,
             (ProcessOptions){.argv = strings_view(argv),
                              .settings = strings_view(settings),
                              .folder = folder,
                              .timeout = step->timeout},
             &reply);
    if (step->kind == STEP_RUN)
        release_folder(state, step, gpus, folder);
    return reply;
}
