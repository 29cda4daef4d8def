#include "exec/scheduler.h"

#include <errno.h>
#include <poll.h>
#include <sched.h>
#include <stdio.h>
#include <unistd.h>

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/secrets.h"
#include "base/signals.h"
#include "exec/gpu_pools.h"
#include "exec/jit_cache.h"
#include "exec/step_queue.h"
#include "exec/tmpfiles.h"
#include "exec/worker.h"
#include "store/masking.h"

/* Beside a step that takes longer, the wait for the scheduler's answer does not show. */
#define QUICK_SECONDS 0.01

typedef struct {
    Worker worker;
    GpuLease lease;
    bool is_quick; /* its last step was */
} Job;

typedef struct {
    Arena *arena;
    Run *run;
    Journal *journal;
    const SchedulerOptions *options;
    StepQueue queue;
    GHashTable *first_tries; /* from a step that runs again alone, to its StepResult */
    Job *jobs;
    guint job_count;
    const GPtrArray *secrets; /* those that steps inherit */
    GpuPools gpus;
    const char *jit_cache;  /* may be NULL */
    GQueue awaiting_device; /* Step */
    guint running;
    bool stopping;
    GError *error; /* the first */
} Scheduler;

/* Returns whether the job had an offer that its worker had not yet taken. */
static bool take_back(Scheduler *scheduler, Job *job)
{
    Step *step = worker_withdraw(&job->worker);
    if (step)
        g_queue_push_head(&scheduler->queue.ready, step);
    return step;
}

static void stop(Scheduler *scheduler)
{
    for (guint i = 0; !scheduler->stopping && i < scheduler->job_count; i++) {
        take_back(scheduler, &scheduler->jobs[i]);
        worker_interrupt(&scheduler->jobs[i].worker);
    }
    scheduler->stopping = true;
}

/* Where the next error goes: only the first is kept. */
static GError **next_error(Scheduler *scheduler)
{
    return scheduler->error ? NULL : &scheduler->error;
}

/* Every later step would fail to write too, so the run stops, and can be resumed. */
static bool cannot_write(Ending ending)
{
    return ending.kind == END_UNOBSERVED && (ending.code == ENOSPC || ending.code == EDQUOT ||
                                             ending.code == EROFS || ending.code == EACCES);
}

static void record_end(Scheduler *scheduler, const Step *step)
{
    if (cannot_write(step->result.ending))
        fail_machine(
            next_error(scheduler),
            "cannot write in %s or TMPDIR: %s; once that is fixed, --resume continues the run",
            scheduler->run->folder, g_strerror(step->result.ending.code));
    if (!journal_write_end(scheduler->journal, step, next_error(scheduler)) ||
        step->result.ending.kind == END_INTERRUPTED || cannot_write(step->result.ending)) {
        stop(scheduler);
        return;
    }
    step_queue_settle(&scheduler->queue, step);
    /* Only here, so that a step which ran elsewhere, as in a bundle, is not shown as running now.
     */
    if (scheduler->options->progress)
        scheduler->options->progress(scheduler->queue.settled, scheduler->run->plan.steps->len,
                                     step);
}

static bool is_blocked(const Step *step)
{
    FOR_EACH (const Step, need, step->needs)
        if (!ending_is_success(need->result.ending))
            return true;
    return false;
}

/* Returns whether STEP was dealt with without being run. */
static bool dismiss(Scheduler *scheduler, Step *step)
{
    if (step_is_over(step) || is_blocked(step) ||
        (step->kind == STEP_RUN && scheduler->options->builds_only)) {
        step_queue_settle(&scheduler->queue, step);
        return true;
    }
    step->result.withheld = gpu_pools_withhold(&scheduler->gpus, step);
    /* A program that lacks only a device still goes to a worker, to be inspected. */
    if (step->result.withheld == WITHHELD_NOT || step->result.withheld == WITHHELD_NO_DEVICE)
        return false;
    record_end(scheduler, step);
    return true;
}

/* GPUs are the scarcer thing, so a step that waits for one goes before any build. */
static Step *take_for_device(Scheduler *scheduler, GpuLease *lease)
{
    for (GList *link = scheduler->awaiting_device.head; link; link = link->next) {
        Step *step = link->data;
        if (gpu_pools_take(&scheduler->gpus, step, lease)) {
            g_queue_delete_link(&scheduler->awaiting_device, link);
            return step;
        }
    }
    return NULL;
}

static Step *take_next(Scheduler *scheduler, GpuLease *lease)
{
    Step *step = take_for_device(scheduler, lease);
    while (!step && !scheduler->stopping && (step = g_queue_pop_head(&scheduler->queue.ready))) {
        if (dismiss(scheduler, step))
            step = NULL;
        else if (gpu_pools_are_needed(step) && !gpu_pools_take(&scheduler->gpus, step, lease))
            g_queue_push_tail(&scheduler->awaiting_device, g_steal_pointer(&step));
    }
    return step;
}

static void start_steps(Scheduler *scheduler)
{
    for (guint i = 0; i < scheduler->job_count && !scheduler->stopping; i++) {
        Job *job = &scheduler->jobs[i];
        if (job->worker.step)
            continue;
        job->lease = (GpuLease){0};
        Step *step = take_next(scheduler, &job->lease);
        /* No step waits for a busy worker while this one is idle. */
        for (guint other = 0; !step && other < scheduler->job_count; other++)
            if (take_back(scheduler, &scheduler->jobs[other]))
                step = take_next(scheduler, &job->lease);
        if (!step)
            return;
        bool has_worker =
            job->worker.pid ||
            worker_start(&job->worker, scheduler->run, scheduler->options->diagnostics,
                         scheduler->jit_cache, next_error(scheduler));
        if (!has_worker || !journal_write_start(scheduler->journal, step, next_error(scheduler))) {
            stop(scheduler);
            return;
        }
        worker_assign(&job->worker, step, job->lease.gpus);
        scheduler->running++;
    }
}

/* With quick steps, cores would stand idle while workers wait for the scheduler. A step that needs
 * a GPU is not offered, and none is offered that might delay one. A lone job keeps the exact order.
 */
static void offer_steps(Scheduler *scheduler)
{
    GQueue *ready = &scheduler->queue.ready;
    if (scheduler->job_count == 1 || !g_queue_is_empty(&scheduler->awaiting_device))
        return;
    for (Job *job = scheduler->jobs; job < scheduler->jobs + scheduler->job_count; job++) {
        while (job->is_quick && job->worker.step && !job->worker.offered &&
               !job->lease.gpus.first && !scheduler->stopping && ready->head &&
               !gpu_pools_are_needed(ready->head->data)) {
            Step *step = g_queue_pop_head(ready);
            if (!dismiss(scheduler, step))
                worker_offer(&job->worker, step);
        }
    }
}

/* A worker that was killed could not end its step, whose processes are now our children. */
static void sweep_after_worker(const Scheduler *scheduler)
{
    g_autofree pid_t *workers = g_new(pid_t, scheduler->job_count);
    for (guint i = 0; i < scheduler->job_count; i++)
        workers[i] = scheduler->jobs[i].worker.pid;
    process_kill_orphans(workers, scheduler->job_count);
}

/* Another step on the same GPU may have taken its memory or its time, or made it fault. */
static bool needs_retry(const Scheduler *scheduler, const Step *step, const GpuLease *lease)
{
    const SchedulerOptions *options = scheduler->options;
    EndKind end = step->result.ending.kind;
    return gpu_lease_was_shared(lease) &&
           (end == END_EXITED || end == END_SIGNALED || end == END_TIMED_OUT) &&
           (step->result.device_lost ||
            options->went_wrong(scheduler->run, step, options->context));
}

/* The journal gets no end for the first try, so a resumed run also starts the step again. */
static void queue_retry(Scheduler *scheduler, Step *step, const GpuLease *lease)
{
    g_autofree char *log = run_log_path(scheduler->run, step);
    step->result.is_first_try = true;
    g_autofree char *kept = run_log_path(scheduler->run, step);
    rename(log, kept);
    StepResult *first = ARENA_NEW(scheduler->arena, StepResult);
    *first = step->result;
    g_hash_table_insert(scheduler->first_tries, step, first);
    step->result = (StepResult){0};
    gpu_lease_release(lease, false);
    gpu_pools_book_retry(&scheduler->gpus, step, lease);
    g_queue_push_head(&scheduler->awaiting_device, step);
}

static void finish_step(Scheduler *scheduler, Job *job)
{
    Step *step = job->worker.step;
    Step *declined = worker_collect(&job->worker, scheduler->arena, job->lease.gpus);
    if (declined)
        g_queue_push_head(&scheduler->queue.ready, declined);
    job->is_quick = step->result.ending.seconds < QUICK_SECONDS;
    step->result.secrets_at =
        masking_locate(scheduler->arena, scheduler->run, step, scheduler->secrets);
    step->result.first_try = g_hash_table_lookup(scheduler->first_tries, step);
    scheduler->running -= !job->worker.step;
    if (job->worker.pid == 0)
        sweep_after_worker(scheduler);
    if (needs_retry(scheduler, step, &job->lease)) {
        queue_retry(scheduler, step, &job->lease);
        return;
    }
    gpu_lease_release(&job->lease, step->result.device_lost != NULL);
    /* Those that wait may now have no device left to wait for. */
    while (step->result.device_lost && !g_queue_is_empty(&scheduler->awaiting_device))
        g_queue_push_head(&scheduler->queue.ready, g_queue_pop_tail(&scheduler->awaiting_device));
    /* The worker would take the surviving process for one of its next step's. */
    if (step->result.ending.kind == END_UNKILLABLE)
        worker_stop(&job->worker);
    record_end(scheduler, step);
    if (job->worker.step &&
        !journal_write_start(scheduler->journal, job->worker.step, next_error(scheduler)))
        stop(scheduler);
}

static void await_steps(Scheduler *scheduler, struct pollfd *watched)
{
    guint jobs = scheduler->job_count;
    for (guint i = 0; i < jobs; i++) {
        const Worker *worker = &scheduler->jobs[i].worker;
        watched[i] = (struct pollfd){worker->step ? worker->socket : -1, POLLIN, 0};
    }
    watched[jobs] = (struct pollfd){signals_fd(), POLLIN, 0};
    bool failed = poll(watched, jobs + 1, -1) < 0 && errno != EINTR;
    if (failed)
        fail_system(next_error(scheduler), "cannot wait for %u jobs", jobs);

    if (failed || (watched[jobs].revents && signals_interruption()))
        stop(scheduler);
    for (guint i = 0; i < jobs; i++)
        if ((failed || watched[i].revents) && scheduler->jobs[i].worker.step)
            finish_step(scheduler, &scheduler->jobs[i]);
}

/* Each job holds a socket open here, and the last worker inherits them all. */
static guint affordable_jobs(guint wanted)
{
    enum { SPARE_FILES = 24 }; /* for a worker's pipes, logs and walks through folders */
    g_autoptr(GPtrArray) open_files = files_list("/proc/self/fd", NULL);
    long limit = sysconf(_SC_OPEN_MAX);
    long room = MAX(limit - (open_files ? open_files->len : 0) - SPARE_FILES, 1);
    if (wanted <= room)
        return wanted;
    notice("using -j %ld, as only %ld files may be open at once (ulimit -n)", room, limit);
    return (guint)room;
}

static void run_jobs(Scheduler *scheduler)
{
    struct pollfd *watched =
        arena_alloc(scheduler->arena, (scheduler->job_count + 1) * sizeof *watched);
    gint64 started = g_get_real_time();
    signals_fd();
    process_adopt_orphans();
    scheduler->stopping = signals_interruption() != 0;
    for (start_steps(scheduler); scheduler->running > 0; start_steps(scheduler)) {
        offer_steps(scheduler);
        await_steps(scheduler, watched);
    }

    for (guint i = 0; i < scheduler->job_count; i++)
        worker_stop(&scheduler->jobs[i].worker);
    tmpfiles_remove_images(scheduler->run, started);
    if (scheduler->jit_cache)
        files_remove(scheduler->jit_cache);
    g_queue_clear(&scheduler->queue.ready);
    g_queue_clear(&scheduler->awaiting_device);
}

bool scheduler_run(Arena *arena, Run *run, Journal *journal, const SchedulerOptions *options,
                   GError **error)
{
    g_autofree char *logs = g_build_filename(run->folder, "logs", NULL);
    const char *jit_cache = NULL;
    if (!files_make_folder(logs, error) || !jit_cache_make(arena, &run->plan, &jit_cache, error))
        return false;
    guint total = run->plan.steps->len;
    guint jobs = affordable_jobs(options->jobs);
    g_autoptr(GPtrArray) secrets = secrets_inherited();
    g_autoptr(GHashTable) first_tries = g_hash_table_new(NULL, NULL);
    g_autoptr(Arena) queue_arena = arena_new();
    Scheduler scheduler = {
        .arena = arena,
        .run = run,
        .journal = journal,
        .options = options,
        .queue = step_queue_new(queue_arena, &run->plan),
        .first_tries = first_tries,
        .jobs = arena_alloc(arena, jobs * sizeof(Job)),
        .job_count = jobs,
        .secrets = secrets,
        .gpus = gpu_pools_new(arena, options->went_wrong ? gpu_pools_default_per_gpu() : 1),
        .jit_cache = jit_cache};
    run_jobs(&scheduler);
    if (options->progress)
        options->progress(total, total, NULL);

    if (scheduler.error)
        return fail_from(error, &scheduler.error);
    run->complete = scheduler.queue.settled == total && !options->builds_only;
    return !run->complete || journal_write_finish(journal, error);
}

guint scheduler_default_jobs(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (guint)CPU_COUNT(&allowed)
                                                               : g_get_num_processors();
}
