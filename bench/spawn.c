/* spawn COUNT JOBS: starts /bin/true COUNT times, JOBS at a time. No harness can do less. */
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static int spawn_in_turn(long count)
{
    char *argv[] = {"/bin/true", NULL};
    for (long i = 0; i < count; i++) {
        pid_t pid = 0;
        if (posix_spawn(&pid, argv[0], NULL, NULL, argv, environ) != 0)
            return 1;
        waitpid(pid, NULL, 0);
    }
    return 0;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    long jobs = strtol(argv[2], NULL, 10);
    for (long job = 0; job < jobs; job++)
        if (fork() == 0)
            return spawn_in_turn(strtol(argv[1], NULL, 10) / jobs);
    int failed = 0;
    for (int status = 0; wait(&status) > 0;)
        failed |= status != 0;
    return failed;
}
