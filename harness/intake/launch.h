/* How a build's program was started, and the case's `run` that starts it in the same way. */
#pragma once

#include "intake/build.h"
#include "intake/layout.h"
#include "triage/editable.h"

typedef struct {
    const TracedCommand *command; /* the outermost launcher, or else the program; or a script */
    const char *folder;           /* in which the program started */
    bool is_script;               /* the command starts the program, and then checks its result */
    guint position;               /* of the program among its words */
    const Action *program;        /* its link */
    GPtrArray *opened; /* OpenedFile: by the program and its children. Empty if not watched */
} ProgramLaunch;

/* Looks among PROGRAMS for those that the build made. Returns the first that failed; or else,
 * unless ONLY_FAILED, the last. NULL if there is none. */
const ProgramLaunch *launch_find(Build *build, const GPtrArray *programs, bool only_failed);

/* The same for the PROGRAMS of --run. If the first start worked, and the script around it then
 * failed, that script is the launch. */
const ProgramLaunch *launch_find_checked(Build *build, const GPtrArray *programs);

/* The start of the first of the build's programs that COMMAND names. Any words before that are its
 * launcher. NULL if it names none. */
ProgramLaunch *launch_of_command(Build *build, const TracedCommand *command);

/* A command that is not run, from "[cd FOLDER &&] [NAME=VALUE]... WORD... [<FILE]". */
const TracedCommand *launch_parse(Arena *arena, const char *text, Strings env, GError **error);

/* The Action of each library or program that it opened or started. */
GPtrArray *launch_products(Build *build, const ProgramLaunch *launch, const GPtrArray *programs);

/* The locale of the messages of a command that has the variables ENV. */
const char *launch_locale(Strings env);

/* BASELINE is the environment that every command inherited. */
void launch_add_run(Build *build, CaseLayout *layout, const ProgramLaunch *launch, Strings baseline,
                    Section *run);

/* Adds to the tree FILES what that run needs beside the user's own files. */
void launch_add_files(Build *build, CaseLayout *layout, const ProgramLaunch *launch,
                      GPtrArray *files);
