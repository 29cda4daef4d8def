/* Not posix_spawn: before glibc 2.29 it cannot change the child's folder, and it makes over 70
 * calls to the kernel each time, which is a tenth of what a quick step costs. */
#include "base/spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/environment.h"
#include "base/files.h"
#include "base/signals.h"

#define PWD "PWD="

typedef struct {
    const ProcessOptions *options;
    const char *program;
    Strings environment;
    char *own_folder; /* the value of PWD in that environment, for the child to fill in */
    int output;
    int cause; /* why the child could not start the program */
} Start;

static bool redirect(int file, int to)
{
    return (file == to ? fcntl(to, F_SETFD, 0) : dup2(file, to)) >= 0;
}

/* The child has our memory while we wait for it, so it only calls the kernel. */
static int become_program(void *data)
{
    Start *start = data;
    const ProcessOptions *options = start->options;
    signals_restore();
    if (setsid() >= 0 && redirect(start->output, STDOUT_FILENO) &&
        redirect(start->output, STDERR_FILENO) &&
        redirect(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) &&
        (!options->folder || (chdir(options->folder) == 0 && getcwd(start->own_folder, PATH_MAX))))
        execve(start->program, (char **)options->argv, (char **)start->environment);
    start->cause = errno;
    return 1;
}

int spawn_program(const ProcessOptions *options, int output, pid_t *pid)
{
    const char *name = options->argv[0];
    g_autofree char *program =
        strchr(name, '/') ? g_strdup(name)
                          : files_find_program_from(options->folder, name,
                                                    environment_get(options->settings, "PATH"));
    if (!program)
        return ENOENT;
    g_autoptr(GPtrArray) environment = environment_view(options->settings);
    /* A program that trusts an inherited PWD would write in the folder where we were started. */
    char pwd[sizeof PWD + PATH_MAX] = PWD;
    if (options->folder)
        environment_apply(environment, pwd);
    g_ptr_array_add(environment, NULL);

    Start start = {options, program, (Strings)environment->pdata, pwd + strlen(PWD), output, 0};
    _Alignas(max_align_t) char stack[64 << 10];
    *pid = clone(become_program, stack + sizeof stack, CLONE_VM | CLONE_VFORK | SIGCHLD, &start);
    if (*pid < 0)
        return errno;
    if (start.cause)
        waitpid(*pid, NULL, 0);
    return start.cause;
}
