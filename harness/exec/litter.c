#include "exec/litter.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Someone else's program may be between writing such a file and opening it again. */
enum { SETTLING_MICROSECONDS = 500000, CLOCK_TICK_MICROSECONDS = 20000 };

static const struct {
    const char *folder, *glob;
    const char *magic; /* what it begins with, where the name alone could be anyone's */
    bool names_its_owner;
} kinds[] = {
    {"/tmp", "tmpfile_??????", ELFMAG, false},        /* LLVM's host plugin: each image */
    {"/dev/shm", "__KMP_REGISTERED_LIB_*", "", true}, /* libomp, after a crash */
    {"/dev/shm", "vader_segment.*", "", false},       /* Open MPI 4, when it is killed */
    {"/dev/shm", "sm_segment.*", "", false},          /* Open MPI 5 */
    {"/dev/shm", "mpich_shm_*", "", false},
};

/* The kernel grants a write lease only on a file that nobody else has open or mapped. */
static bool is_abandoned(const char *path, const char *magic)
{
    char start[SELFMAG] = {0};
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (file < 0)
        return false;
    /* Whoever opens it during the lease has us signalled, and SIGURG does nothing. */
    bool abandoned = read(file, start, sizeof start) >= 0 &&
                     memcmp(start, magic, strlen(magic)) == 0 &&
                     fcntl(file, F_SETSIG, SIGURG) == 0 && fcntl(file, F_SETLEASE, F_WRLCK) == 0;
    close(file);
    return abandoned;
}

static bool owner_lives(const char *name)
{
    pid_t pid = (pid_t)strtol(name + strcspn(name, G_CSET_DIGITS), NULL, 10);
    return pid <= 0 || kill(pid, 0) == 0 || errno != ESRCH;
}

static void sweep_kind(size_t kind, gint64 since, gint64 until)
{
    g_autoptr(GDir) listing = g_dir_open(kinds[kind].folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(kinds[kind].folder, name, NULL);
        struct stat status;
        if (!g_pattern_match_simple(kinds[kind].glob, name) || lstat(path, &status) != 0 ||
            !S_ISREG(status.st_mode) || status.st_uid != geteuid())
            continue;
        gint64 made = status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000;
        if (made < since - CLOCK_TICK_MICROSECONDS || made > until ||
            (kinds[kind].names_its_owner && owner_lives(name)))
            continue;
        g_usleep((gulong)MAX(made + SETTLING_MICROSECONDS - g_get_real_time(), 0));
        if (is_abandoned(path, kinds[kind].magic))
            unlink(path);
    }
}

void litter_sweep(gint64 since)
{
    gint64 now = g_get_real_time();
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
        sweep_kind(kind, since, now);
}
