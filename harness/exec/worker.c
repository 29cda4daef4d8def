#include "exec/worker.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "exec/launches.h"
#include "exec/perform.h"

#define FIXED_PART offsetof(StepReply, predictions)

/* A worker is a fork that has the plan, so a request only points into it. */
typedef struct {
    const Step *step; /* NULL to stop */
    ShownGpus gpus;
    bool withheld;
} StepRequest;

/* In memory that both sides share. The step is for the one that closes the offer. */
typedef struct Offer {
    atomic_bool is_open;
    StepRequest request;
} Offer;

static StepRequest request_for(const Step *step, ShownGpus gpus)
{
    return (StepRequest){step, gpus, step->result.withheld != WITHHELD_NOT};
}

G_GNUC_NORETURN static void serve(int socket, Offer *offer, WorkerState *state, pid_t harness)
{
    /* Out of the harness's group, so that the worker survives a kill of that group, and can end its
     * step. */
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});

    StepRequest request = {0};
    bool goes_on = false;
    while (getppid() == harness &&
           (goes_on || recv(socket, &request, sizeof request, 0) == sizeof request) &&
           request.step) {
        StepReply reply = perform_step(state, request.step, request.gpus, request.withheld);
        /* Any other ending may make the scheduler stop this worker, or the run. */
        goes_on = reply.goes_on =
            reply.ending.kind == END_EXITED && atomic_exchange(&offer->is_open, false);
        if (goes_on)
            request = offer->request;
        send(socket, &reply, FIXED_PART + strlen(reply.predictions), MSG_NOSIGNAL);
    }
    files_remove(state->scratch);
    for (const GList *spare = state->spares.head; spare; spare = spare->next)
        rmdir(spare->data);
    if (state->jit_cache && getppid() != harness)
        files_remove(state->jit_cache);
    _exit(0);
}

bool worker_start(Worker *worker, const Run *run, const GPtrArray *diagnostics,
                  const char *jit_cache, GError **error)
{
    g_autofree char *scratch = files_make_temporary(error);
    if (!scratch)
        return false;
    int ends[2] = {-1, -1};
    pid_t harness = getpid();
    Offer *offer =
        mmap(NULL, sizeof *offer, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    bool is_connected =
        offer != MAP_FAILED && socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0;
    pid_t pid = is_connected ? fork() : -1;
    if (pid == 0) {
        close(ends[0]);
        serve(ends[1], offer,
              &(WorkerState){run, prefilter_new(arena_new(), diagnostics), scratch,
                             .jit_cache = jit_cache},
              harness);
    }
    if (pid < 0) {
        fail_system(error, "cannot start a worker");
        files_remove(scratch);
        munmap(offer, sizeof *offer);
        close(ends[0]);
    } else {
        *worker = (Worker){pid, ends[0], g_steal_pointer(&scratch), .offer = offer};
    }
    close(ends[1]);
    return pid > 0;
}

void worker_assign(Worker *worker, Step *step, ShownGpus gpus)
{
    worker->step = step;
    StepRequest request = request_for(step, gpus);
    /* If the worker has died, collecting will show it. */
    send(worker->socket, &request, sizeof request, MSG_NOSIGNAL);
}

void worker_offer(Worker *worker, Step *step)
{
    worker->offered = step;
    worker->offer->request = request_for(step, (ShownGpus){0});
    atomic_store(&worker->offer->is_open, true);
}

Step *worker_withdraw(Worker *worker)
{
    return worker->offered && atomic_exchange(&worker->offer->is_open, false)
               ? g_steal_pointer(&worker->offered)
               : NULL;
}

static void store_reply(Arena *arena, Step *step, ShownGpus gpus, const StepReply *reply)
{
    g_autoptr(GPtrArray) added = perform_added_env(step, gpus);
    if (reply->kernels.source == LAUNCHES_TRACED)
        launches_add_trace_env(step, added);
    g_autoptr(json_t) predictions =
        *reply->predictions ? json_loads(reply->predictions, 0, NULL) : NULL;
    step->result = (StepResult){
        .withheld = step->result.withheld,
        .predictions = predictions ? findings_from_json(arena, predictions) : NULL,
        .ending = reply->ending,
        .output_bytes = reply->output_bytes,
        .kernels = reply->kernels,
        .added_env = added->len ? arena_strings(arena, added) : NULL,
        .device_lost = *reply->device_lost ? arena_text(arena, reply->device_lost) : NULL,
    };
}

Step *worker_collect(Worker *worker, Arena *arena, ShownGpus gpus)
{
    Step *step = g_steal_pointer(&worker->step);
    Step *offered = g_steal_pointer(&worker->offered);
    StepReply reply = {0};
    if (recv(worker->socket, &reply, sizeof reply, 0) < (ssize_t)FIXED_PART) {
        reply = (StepReply){.ending = {.kind = END_UNOBSERVED, .code = ECHILD}};
        worker_stop(worker);
    } else {
        atomic_store(&worker->offer->is_open, false);
    }
    store_reply(arena, step, gpus, &reply);
    if (reply.goes_on)
        worker->step = g_steal_pointer(&offered);
    return offered;
}

void worker_interrupt(const Worker *worker)
{
    if (worker->step)
        kill(worker->pid, SIGTERM);
}

void worker_stop(Worker *worker)
{
    if (worker->pid == 0)
        return;
    send(worker->socket, &(StepRequest){0}, sizeof(StepRequest), MSG_NOSIGNAL);
    close(worker->socket);
    waitpid(worker->pid, NULL, 0);
    /* One that was killed has not removed it. */
    files_remove(worker->scratch);
    g_free(worker->scratch);
    munmap(worker->offer, sizeof *worker->offer);
    *worker = (Worker){0};
}
