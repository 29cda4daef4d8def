/* Watches a command with strace, and lists the programs that it started. */
#pragma once

#include "base/process.h"

/* A file that was opened, changed, removed or given its name; or a folder that was made. */
typedef struct {
    const char *path;      /* absolute */
    bool by_absolute_name; /* or from a folder that the program itself named so */
    bool may_write;
    bool replaces; /* what was there is lost */
    bool is_new;   /* the call would have failed if anything was there */
    bool removes;
    bool is_denied;  /* the sandbox kept it from being written */
    double modified; /* as files_modified, once the command had ended */
} OpenedFile;

/* One execve. */
typedef struct TracedCommand {
    const struct TracedCommand
        *parent;         /* the program that started it, or that it replaced; or NULL */
    const char *program; /* absolute; a bare name only if it was not run */
    Strings argv, env;
    const char *folder;
    const char *input; /* the file that a shell made its standard input, or NULL */
    double started;    /* in seconds since 1970 */
    Ending ending;
    GPtrArray *opened; /* OpenedFile */
} TracedCommand;

typedef struct {
    GPtrArray *programs; /* TracedCommand, in the order in which they started */
    Ending ending;
    const char *output;
    bool was_hindered; /* the sandbox denied something */
} Trace;

typedef struct {
    Strings argv;
    Strings env;        /* whole: nothing else is inherited */
    const char *folder; /* NULL for the current one */
    double timeout;
    bool with_files;  /* fills `opened`, and slows down whatever opens many */
    const char *root; /* of the copy in which it runs, in the sandbox (intake/copy.h); or NULL */
} TraceOptions;

const Trace *trace_command(Arena *arena, const TraceOptions *options, GError **error);

/* Reads what strace wrote to PATH about a command that started in FOLDER. ROOT, which may be NULL,
 * is taken off the front of each path. */
GPtrArray *trace_read(Arena *arena, const char *path, const char *folder, const char *root);

/* Whether PATH is an output: its first entry in OPENED, a list of OpenedFile, replaces it. */
bool trace_is_result(const GPtrArray *opened, const char *path);

/* A command that was written down and not run. Its variables are ENV with SETTINGS laid over them;
 * either may be NULL. */
TracedCommand *traced_new(Arena *arena, Strings argv, Strings env, const GPtrArray *settings,
                          const char *folder);

/* The last part of its argv[0]. */
const char *traced_name(const TracedCommand *traced);

bool traced_descends_from(const TracedCommand *traced, const TracedCommand *ancestor);

bool traced_is_build_tool(const TracedCommand *traced);

/* Whether it failed, and so did each of its ancestors up to a build tool. A configure script, in
 * contrast, carries on after many failures. */
bool traced_stopped_the_build(const TracedCommand *traced);
