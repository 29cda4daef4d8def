/* Landlock binds the thread that asks for it, and that thread's children, for good. So the command
 * is started from a thread of its own, while the caller waits. */
#include "intake/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "base/files.h"
#include "base/list.h"
#include "base/signals.h"

#define SHARED_MEMORY "/dev/shm"

/* The kernel's numbers, as the headers of older systems lack them. */
enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446, ASK_VERSION = 1, BENEATH = 1 };
enum {
    MAY_WRITE = 1 << 1,
    MAY_MAKE_AND_REMOVE = 0x1ff << 4,
    MAY_MOVE = 1 << 13,     /* from version 2 */
    MAY_TRUNCATE = 1 << 14, /* from version 3 */
};

typedef struct __attribute__((packed)) {
    guint64 allowed;
    gint32 folder;
} LandlockRule;

typedef struct {
    ProcessOptions options;
    Strings writable;
    char **output;
    Ending ending;
} SandboxedCall;

static long landlock_version(void)
{
    return syscall(CREATE_RULESET, NULL, 0, ASK_VERSION);
}

bool sandbox_is_available(void)
{
    return landlock_version() > 0;
}

/* A rule that cannot be added only leaves the sandbox tighter. */
static void allow(int ruleset, const char *path, guint64 allowed)
{
    LandlockRule rule = {allowed, open(path, O_PATH | O_CLOEXEC)};
    if (rule.folder < 0)
        return;
    syscall(ADD_RULE, ruleset, BENEATH, &rule, 0);
    close(rule.folder);
}

/* MPI and libomp need shared memory, but some people keep their projects there. */
static void allow_devices(int ruleset, guint64 all)
{
    g_autoptr(GPtrArray) names = files_list("/dev", NULL);
    g_autofree char *here = files_resolve(".");
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename("/dev", names->pdata[i], NULL);
        if (!g_str_equal(path, SHARED_MEMORY) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            allow(ruleset, path, MAY_WRITE);
    }
    allow(ruleset, "/proc", all & (MAY_WRITE | MAY_TRUNCATE));
    if (here && !files_below(SHARED_MEMORY, here))
        allow(ruleset, SHARED_MEMORY, all);
}

/* Returns an errno. */
static int restrict_thread(Strings writable)
{
    long version = landlock_version();
    guint64 all = MAY_WRITE | MAY_MAKE_AND_REMOVE | (version >= 2 ? MAY_MOVE : 0) |
                  (version >= 3 ? MAY_TRUNCATE : 0);
    int ruleset = (int)syscall(CREATE_RULESET, &all, sizeof all, 0);
    if (ruleset < 0)
        return errno;
    FOR_STRINGS (folder, writable)
        allow(ruleset, folder, all);
    allow_devices(ruleset, all);
    bool is_set =
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && syscall(RESTRICT_SELF, ruleset, 0) == 0;
    int cause = is_set ? 0 : errno;
    close(ruleset);
    return cause;
}

static void *call_sandboxed(void *data)
{
    SandboxedCall *call = data;
    int cause = restrict_thread(call->writable);
    if (cause) {
        call->ending = (Ending){.kind = END_UNOBSERVED, .code = cause};
        *call->output = g_strdup(g_strerror(cause));
    } else {
        call->ending = process_output(call->options, call->output);
    }
    return NULL;
}

Ending sandbox_output(ProcessOptions options, Strings writable, char **output)
{
    SandboxedCall call = {options, writable, output, {0}};
    /* Both threads must have the signals blocked that process_run reads. */
    signals_fd();
    g_thread_join(g_thread_new("sandboxed", call_sandboxed, &call));
    return call.ending;
}
