/* Runs one child to its end, and leaves none of its descendants behind.
 *
 * The caller becomes a subreaper, so whatever the child orphans, daemonises or moves to another
 * session falls to the caller, who kills it. That only works if the caller has no other children:
 * for parallel work, each job gets a process of its own (exec/worker.h). */
#pragma once

#include <sys/types.h>

#include "base/arena.h"
#include "base/capture.h"

/* How long a child may keep running after it has printed the capture's `awaited` line. */
#define PROCESS_HANG_SECONDS 2.0

typedef enum {
    END_PENDING,     /* has not ended */
    END_EXITED,      /* `code` is the status */
    END_SIGNALED,    /* `code` is the signal */
    END_TIMED_OUT,   /* ended by the harness */
    END_NOT_STARTED, /* `code` is the errno */
    END_INTERRUPTED, /* the harness was told to stop */
    END_UNKILLABLE,  /* a process outlived SIGKILL */
    END_UNOBSERVED,  /* the harness could not prepare or record it; `code` is the errno */
} EndKind;

extern const char *const end_kind_names[];

typedef struct {
    EndKind kind;
    int code;
    double seconds;
} Ending;

typedef struct {
    Strings argv;       /* argv[0] is looked up in the child's PATH */
    Strings settings;   /* laid over the inherited environment */
    const char *folder; /* NULL for the current one */
    double timeout;     /* seconds, not counting those spent suspended; 0 for none */
    Capture *capture;   /* for standard output and error together; NULL passes both to our stderr */
    bool is_cleanup;    /* it must run even though the harness was told to stop */
    GArray *collected;  /* optional: gets the pid_t of the child, and of each orphan of its */
} ProcessOptions;

/* Call this first. A shell that starts us with `> >(tee log)` makes tee our child, and it must not
 * be killed as an orphan. */
void process_spare_inherited(void);

Ending process_run(const ProcessOptions *options);

/* Runs a short helper, and sets OUTPUT to what it printed, as clean text. Up to 32 MiB, nothing is
 * cut. */
Ending process_output(ProcessOptions options, char **output);

/* For a caller that does have other children. The first makes it a subreaper. The second kills and
 * reaps all its descendants, except the COUNT processes in SPARED. */
void process_adopt_orphans(void);
void process_kill_orphans(const pid_t *spared, size_t count);

bool ending_is_success(Ending ending);

/* "exit status 1", "signal SIGSEGV", and so on. */
char *ending_describe(Ending ending);
