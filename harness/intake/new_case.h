/* Adds a case to a site's root, from the user's own build. */
#pragma once

#include "intake/watch.h"
#include "probe/enter.h"
#include "report/report.h"

typedef struct {
    const char *name;
    const char *root;    /* gets the case; it may be new */
    Strings given_roots; /* those of --root */
    Strings without;     /* flags and variables that the control leaves out. May be NULL */
    json_t *conventions; /* how the program shows a failure; may be empty */
    ToolchainRequest toolchain;
    guint jobs;

    /* Set by new_case_begin. */
    const char *folder;
    Strings env;                  /* the user's variables, with exec's if we run under it */
    const Activation *activation; /* of that exec, or NULL */
    Strings roots;                /* exec's, the given ones, and `root` if it holds anything yet */
    const Catalog *catalog;       /* once the case is written, it is in here too */
} NewCase;

/* Fails unless the name is valid and free. */
bool new_case_begin(Arena *arena, NewCase *new_case, GError **error);

/* Fills in REQUEST's catalogue, toolchain and variables, reads or watches its build, and writes the
 * case. */
const DraftedCase *new_case_watch(Arena *arena, NewCase *new_case, WatchRequest *request,
                                  GError **error);

/* Of the toolchains that fit LINE, one that has this very compiler, or else the first that is here.
 * NULL if none is. */
const Installation *new_case_find_toolchain(Arena *arena, const NewCase *new_case,
                                            const CommandLine *line);

/* Runs the written case into a new folder below its root, and sets FOLDER to that. */
const Report *new_case_run(Arena *arena, const NewCase *new_case, const Installation *installation,
                           const char **folder, GError **error);
