#include "exec/worker.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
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

G_GNUC_NORETURN static void serve(int socket, WorkerState *state, pid_t harness)
{
    /* Out of the harness's group, so that the worker survives a kill of that group, and can end its
     * step. */
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});

    StepRequest request;
    while (getppid() == harness && recv(socket, &request, sizeof request, 0) == sizeof request &&
           request.step) {
        StepReply reply = perform_step(state, request.step, request.gpus, request.withheld);
        send(socket, &reply, FIXED_PART + strlen(reply.predictions), MSG_NOSIGNAL);
    }
    files_remove(state->scratch);
    if (state->spare)
        rmdir(state->spare);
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
    pid_t pid = socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0 ? fork() : -1;
    if (pid == 0) {
        close(ends[0]);
        serve(
            ends[1],
            &(WorkerState){run, prefilter_new(arena_new(), diagnostics), scratch, jit_cache, NULL},
            harness);
    }
    if (pid < 0) {
        fail_system(error, "cannot start a worker");
        files_remove(scratch);
        close(ends[0]);
    }
    close(ends[1]);
    *worker = (Worker){.pid = MAX(pid, 0),
                       .socket = ends[0],
                       .scratch = pid > 0 ? g_steal_pointer(&scratch) : NULL};
    return pid > 0;
}

void worker_assign(Worker *worker, Step *step, ShownGpus gpus)
{
    worker->step = step;
    /* If the worker has died, collecting will show it. */
    send(worker->socket, &(StepRequest){step, gpus, step->result.withheld != WITHHELD_NOT},
         sizeof(StepRequest), MSG_NOSIGNAL);
}

void worker_collect(Worker *worker, Arena *arena, ShownGpus gpus)
{
    Step *step = g_steal_pointer(&worker->step);
    StepReply reply = {0};
    if (recv(worker->socket, &reply, sizeof reply, 0) < (ssize_t)FIXED_PART) {
        reply = (StepReply){.ending = {.kind = END_UNOBSERVED, .code = ECHILD}};
        worker_stop(worker);
    }
    g_autoptr(GPtrArray) added = perform_added_env(step, gpus);
    if (reply.kernels.source == LAUNCHES_TRACED)
        launches_add_trace_env(step, added);
    g_autoptr(json_t) predictions =
        *reply.predictions ? json_loads(reply.predictions, 0, NULL) : NULL;
    step->result = (StepResult){
        .withheld = step->result.withheld,
        .predictions = predictions ? findings_from_json(arena, predictions) : NULL,
        .ending = reply.ending,
        .output_bytes = reply.output_bytes,
        .kernels = reply.kernels,
        .added_env = added->len ? arena_strings(arena, added) : NULL,
        .device_lost = *reply.device_lost ? arena_text(arena, reply.device_lost) : NULL,
    };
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
    *worker = (Worker){0};
}
