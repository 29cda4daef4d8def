#include "probe/enter.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "base/list.h"
#include "probe/kept_ptx.h"

enum { CANNOT_START = 126, NOT_FOUND = 127 };

bool enter_toolchain(Arena *arena, const ToolchainRequest *request, Strings roots,
                     ActiveToolchain *entered, GError **error)
{
    if (!request->names || request->names[1])
        return fail(error, ENTER_NEEDS_TOOLCHAIN);
    activation_leave(arena);
    const Catalog *catalog = catalog_load(arena, roots, error);
    const GPtrArray *found =
        catalog ? provision_toolchains(arena, catalog, request, ".", error) : NULL;
    if (!found)
        return false;
    /* Always, so that a program needs no second build for the software device. */
    if (!kept_ptx_install(arena, found->pdata[0], error))
        return false;
    entered->installation = found->pdata[0];
    if (entered->installation->refusal)
        return fail(error, "%s", entered->installation->refusal);
    entered->activation =
        activation_make(arena, entered->installation, roots, request->archs, error);
    return entered->activation != NULL;
}

/* These outlast an exec, and probing the toolchain has changed them. */
static void restore_process(void)
{
    sigset_t none;
    sigemptyset(&none);
    signal(SIGPIPE, SIG_DFL);
    sigprocmask(SIG_SETMASK, &none, NULL);
    prctl(PR_SET_CHILD_SUBREAPER, 0);
}

int enter_command(const ActiveToolchain *entered, Strings command)
{
    g_autoptr(GPtrArray) argv = strings_new();
    strings_add_all(argv, command);
    g_auto(GStrv) environment = activation_wrap(entered->activation, entered->installation, argv);
    restore_process();
    /* execvpe would search our PATH, and not the command's. */
    char **own = environ;
    environ = environment;
    execvp(argv->pdata[0], (char **)argv->pdata);
    int cause = errno;
    environ = own;
    notice("cannot start %s: %s", (const char *)argv->pdata[0], g_strerror(cause));
    return cause == ENOENT ? NOT_FOUND : CANNOT_START;
}
