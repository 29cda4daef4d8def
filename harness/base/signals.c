#include "base/signals.h"

#include <errno.h>
#include <glib.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <unistd.h>

#define NAMED(signal) [signal] = #signal

static const char *const names[] = {
    NAMED(SIGHUP),  NAMED(SIGINT),  NAMED(SIGQUIT), NAMED(SIGILL),  NAMED(SIGTRAP), NAMED(SIGABRT),
    NAMED(SIGBUS),  NAMED(SIGFPE),  NAMED(SIGKILL), NAMED(SIGUSR1), NAMED(SIGSEGV), NAMED(SIGUSR2),
    NAMED(SIGPIPE), NAMED(SIGALRM), NAMED(SIGTERM), NAMED(SIGXCPU), NAMED(SIGXFSZ), NAMED(SIGSYS),
};

static int descriptor = -1;
static int interruption;
static sigset_t ignored;

static void find_ignored(void)
{
    struct sigaction action;
    sigemptyset(&ignored);
    for (int number = 1; number < NSIG; number++)
        if (sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN)
            sigaddset(&ignored, number);
}

/* nohup and a shell's background jobs ask for a signal to be ignored. */
static void add_unless_ignored(sigset_t *set, int number)
{
    if (!sigismember(&ignored, number))
        sigaddset(set, number);
}

int signals_fd(void)
{
    if (descriptor >= 0)
        return descriptor;
    signal(SIGCHLD, SIG_DFL);
    signal(SIGPIPE, SIG_IGN);
    find_ignored();

    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGCHLD);
    sigaddset(&set, SIGTERM);
    add_unless_ignored(&set, SIGINT);
    add_unless_ignored(&set, SIGHUP);
    add_unless_ignored(&set, SIGUSR1);
    add_unless_ignored(&set, SIGUSR2);
    sigprocmask(SIG_BLOCK, &set, NULL);
    descriptor = signalfd(-1, &set, SFD_NONBLOCK | SFD_CLOEXEC);
    if (descriptor < 0)
        g_error("signalfd: %s", g_strerror(errno));
    return descriptor;
}

void signals_restore(void)
{
    for (int number = 1; number < NSIG; number++)
        if (sigismember(&ignored, number) == 1)
            signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

int signals_interruption(void)
{
    struct signalfd_siginfo arrived;
    while (descriptor >= 0 && read(descriptor, &arrived, sizeof arrived) == sizeof arrived)
        if (arrived.ssi_signo != SIGCHLD && !interruption)
            interruption = (int)arrived.ssi_signo;
    return interruption;
}

bool signals_check(GError **error)
{
    return !signals_interruption() || fail(error, "interrupted");
}

const char *signals_name(int number)
{
    return number > 0 && number < (int)G_N_ELEMENTS(names) ? names[number] : NULL;
}

char *signals_describe(int number)
{
    return signals_name(number) ? g_strdup(signals_name(number)) : g_strdup_printf("%d", number);
}

int signals_number(const char *name)
{
    guint64 number = 0;
    if (g_ascii_string_to_unsigned(name, 10, 1, NSIG - 1, &number, NULL))
        return (int)number;
    for (int i = 0; i < (int)G_N_ELEMENTS(names); i++)
        if (names[i] &&
            (!g_ascii_strcasecmp(name, names[i]) || !g_ascii_strcasecmp(name, names[i] + 3)))
            return i;
    return 0;
}
