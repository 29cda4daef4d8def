#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/signals.h"
#include "base/spawn.h"
#include "base/text.h"

/* Open MPI takes over a second after SIGTERM to end its ranks and remove its files. */
#define TERM_SECONDS 2.0
#define KILL_SECONDS 10.0
#define SWEEP_SECONDS 0.01
#define TICK_SECONDS 0.1
#define HELPER_BYTES (32 << 20)
#define OUR_TURN_MICROSECONDS 200000

const char *const end_kind_names[] = {"pending",    "exited",      "signaled",
                                      "timed-out",  "not-started", "interrupted",
                                      "unkillable", "unobserved",  NULL};

typedef struct {
    pid_t pid;
    int output;
    Capture *capture;
    GArray *collected;
    bool ended;
    int status;
} Child;

/* The children that this process had before it became offcheck, as pid_t. */
static GArray *inherited;
static pid_t heir;

/* A clock that stands still while this job is suspended or frozen. No signal tells of that, but we
 * look at least once a tick while we wait, so a longer gap is time in which we could not run. */
static double now(void)
{
    static double awake;
    static gint64 last;
    gint64 present = g_get_monotonic_time();
    awake += MIN((double)(present - last) / G_USEC_PER_SEC, 2 * TICK_SECONDS);
    last = present;
    return awake;
}

/* Returns whether there may be more to read right now. */
static bool read_output(Child *child)
{
    char buffer[65536];
    ssize_t length = read(child->output, buffer, sizeof buffer);
    if (length > 0 && child->capture)
        capture_add(child->capture, buffer, (size_t)length);
    else if (length > 0)
        fwrite(buffer, 1, (size_t)length, stderr);
    return length > 0;
}

/* Returns its place in `inherited`, or -1. */
static int find_inherited(pid_t pid)
{
    for (guint i = 0; inherited && heir == getpid() && i < inherited->len; i++)
        if (g_array_index(inherited, pid_t, i) == pid)
            return (int)i;
    return -1;
}

/* Collects every child that has ended. Returns whether any is left. */
static bool reap(Child *child)
{
    int status = 0;
    pid_t pid = 0;
    while ((pid = waitpid(-1, &status, WNOHANG)) > 0) {
        if (child->collected && find_inherited(pid) < 0)
            g_array_append_val(child->collected, pid);
        if (pid == child->pid) {
            child->ended = true;
            child->status = status;
        } else if (find_inherited(pid) >= 0) {
            g_array_remove_index_fast(inherited, (guint)find_inherited(pid));
        }
    }
    return pid == 0;
}

/* Waits for output or a signal, but not past a tick or DEADLINE (0 for none). */
static void pump(Child *child, double deadline)
{
    struct pollfd watched[] = {{signals_fd(), POLLIN, 0}, {child->output, POLLIN, 0}};
    double present = now();
    double seconds = deadline > 0 ? CLAMP(deadline - present, 0, TICK_SECONDS) : TICK_SECONDS;
    poll(watched, G_N_ELEMENTS(watched), (int)(seconds * 1000) + 1);
    if (watched[1].revents)
        read_output(child);
    if (watched[0].revents) {
        signals_interruption();
        reap(child);
    }
}

static pid_t parent_of(const char *pid)
{
    g_autofree char *path = g_build_filename("/proc", pid, "stat", NULL);
    g_autofree char *stat = NULL;
    /* The name in "PID (NAME) STATE PARENT" may itself hold brackets. */
    const char *name_end = g_file_get_contents(path, &stat, NULL, NULL) ? strrchr(stat, ')') : NULL;
    return name_end ? (pid_t)strtol(name_end + strlen(") S "), NULL, 10) : 0;
}

static GArray *own_children(void)
{
    GArray *children = g_array_new(FALSE, FALSE, sizeof(pid_t));
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    for (const char *name; processes && (name = g_dir_read_name(processes));) {
        pid_t pid = (pid_t)strtol(name, NULL, 10);
        if (pid > 0 && parent_of(name) == getpid())
            g_array_append_val(children, pid);
    }
    return children;
}

void process_spare_inherited(void)
{
    siginfo_t unused;
    heir = getpid();
    if (waitid(P_ALL, 0, &unused, WEXITED | WNOHANG | WNOWAIT) == 0)
        inherited = own_children();
}

/* Returns the pid of the last one, or 0 if there was none. */
static pid_t kill_own_children(const pid_t *spared, size_t count)
{
    pid_t last = 0;
    g_autoptr(GArray) children = own_children();
    for (guint position = 0; position < children->len; position++) {
        pid_t pid = g_array_index(children, pid_t, position);
        bool is_spared = find_inherited(pid) >= 0;
        for (size_t i = 0; i < count; i++)
            is_spared |= spared[i] == pid;
        if (is_spared)
            continue;
        /* The pid of an unreaped child cannot be reused, and so neither can its process group id.
         */
        kill(-pid, SIGKILL);
        kill(pid, SIGKILL);
        last = pid;
    }
    return last;
}

void process_adopt_orphans(void)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void process_kill_orphans(const pid_t *spared, size_t count)
{
    double deadline = now() + KILL_SECONDS;
    for (pid_t pid; now() < deadline && (pid = kill_own_children(spared, count));)
        if (waitpid(pid, NULL, WNOHANG) == 0)
            g_usleep((gulong)(SWEEP_SECONDS * G_USEC_PER_SEC));
}

/* Killing our children reparents theirs to us, so this repeats. Returns false if one survives. */
static bool sweep(Child *child)
{
    double deadline = now() + KILL_SECONDS;
    while (reap(child)) {
        if (now() > deadline)
            return false;
        if (!kill_own_children(NULL, 0) && inherited && heir == getpid())
            break;
        pump(child, now() + SWEEP_SECONDS);
    }
    while (read_output(child) && now() < deadline)
        continue;
    return true;
}

static void ask_to_end(Child *child)
{
    kill(-child->pid, SIGTERM);
    kill(-child->pid, SIGCONT);
    for (double deadline = now() + TERM_SECONDS; !child->ended && now() < deadline;)
        pump(child, deadline);
}

static bool must_stop(const ProcessOptions *options)
{
    return signals_interruption() && !options->is_cleanup;
}

static Ending supervise(Child *child, const ProcessOptions *options)
{
    double timeout = options->timeout;
    double deadline = timeout > 0 ? now() + timeout : 0;
    while (!child->ended && !must_stop(options) && (deadline <= 0 || now() < deadline)) {
        /* signals_interruption() may have consumed the child's SIGCHLD. */
        reap(child);
        if (!child->ended)
            pump(child, deadline);
        if (child->capture && child->capture->has_awaited)
            deadline = MIN(deadline > 0 ? deadline : G_MAXDOUBLE, now() + PROCESS_HANG_SECONDS);
    }
    if (!child->ended)
        reap(child);
    bool by_itself = child->ended;
    if (!by_itself)
        ask_to_end(child);
    if (!sweep(child))
        return (Ending){.kind = END_UNKILLABLE};

    /* A batch system signals a job's processes one by one, so ours may come just after the child's.
     */
    if (by_itself && WIFSIGNALED(child->status) && WTERMSIG(child->status) == SIGTERM)
        g_usleep(OUR_TURN_MICROSECONDS);
    if (must_stop(options) && !(by_itself && child->status == 0))
        return (Ending){.kind = END_INTERRUPTED};
    if (!by_itself)
        return (Ending){.kind = END_TIMED_OUT};
    if (WIFSIGNALED(child->status))
        return (Ending){.kind = END_SIGNALED, .code = WTERMSIG(child->status)};
    return (Ending){.kind = END_EXITED, .code = WEXITSTATUS(child->status)};
}

Ending process_run(const ProcessOptions *options)
{
    signals_fd();
    if (must_stop(options))
        return (Ending){.kind = END_INTERRUPTED};
    int ends[2];
    if (prctl(PR_SET_CHILD_SUBREAPER, 1) != 0 || pipe2(ends, O_CLOEXEC) != 0)
        return (Ending){.kind = END_UNOBSERVED, .code = errno};
    fcntl(ends[0], F_SETFL, O_NONBLOCK);

    double started = now();
    Child child = {.output = ends[0], .capture = options->capture, .collected = options->collected};
    int cause = spawn_program(options, ends[1], &child.pid);
    Ending ending =
        cause ? (Ending){.kind = END_NOT_STARTED, .code = cause} : supervise(&child, options);
    /* Only now, so that the child's end wakes us once, and not for the pipe as well. */
    close(ends[1]);
    close(ends[0]);
    ending.seconds = now() - started;
    return ending;
}

Ending process_output(ProcessOptions options, char **output)
{
    Capture capture = {.whole = HELPER_BYTES};
    options.capture = &capture;
    Ending ending = process_run(&options);
    g_autoptr(GString) bytes = capture_finish(&capture);
    *output = text_clean(bytes->str, bytes->len);
    return ending;
}

bool ending_is_success(Ending ending)
{
    return ending.kind == END_EXITED && ending.code == 0;
}

char *ending_describe(Ending ending)
{
    switch (ending.kind) {
    case END_EXITED:
        return g_strdup_printf("exit status %d", ending.code);
    case END_SIGNALED:
        return signals_name(ending.code) ? g_strconcat("signal ", signals_name(ending.code), NULL)
                                         : g_strdup_printf("signal %d", ending.code);
    case END_TIMED_OUT:
        return g_strdup("time limit exceeded");
    case END_NOT_STARTED:
        return g_strconcat("could not start: ", g_strerror(ending.code), NULL);
    case END_INTERRUPTED:
        return g_strdup("interrupted");
    case END_UNKILLABLE:
        return g_strdup("left a process that SIGKILL does not end");
    case END_UNOBSERVED:
        return g_strconcat("could not be observed: ", g_strerror(ending.code), NULL);
    default:
        return g_strdup("not run");
    }
}
