/* A user's build as a list of actions, each of which makes one file from others. */
#pragma once

#include "intake/cmdline.h"
#include "intake/trace.h"

typedef enum {
    ACTION_COMPILE, /* one source, of a language that a case knows */
    ACTION_LINK,    /* or any other use of a compiler's driver, such as on assembly */
    ACTION_ARCHIVE,
    ACTION_COPY,
    ACTION_SYMLINK,
} ActionKind;

typedef struct {
    ActionKind kind;
    guint position;
    const TracedCommand *command; /* NULL for a symbolic link */
    const char *output;           /* absolute, as is `source` */
    const char *source;           /* what is compiled, copied or pointed to */

    Strings words;        /* after the program's name, with response files written out */
    GPtrArray *arguments; /* Argument: the same, without the output and a compile's source */
    Language driver;
    bool uses_mpi; /* the driver is one of MPI's wrappers */
    bool only_compiles;
} Action;

typedef struct {
    Arena *arena;
    const Catalog *catalog;
    GPtrArray *actions;
    GHashTable *makers;           /* each output to its Actions, in order */
    GHashTable *drivers;          /* each program's name to its Language + 2, which is never 0 */
    const TracedCommand *wrapped; /* a compiler that one of MPI's wrappers started, or NULL */
    bool is_one_command;          /* so no command is passed over as a configure test */
} Build;

Build *build_new(Arena *arena, const Catalog *catalog);

/* Adds what COMMAND did, if it is a compiler, an archiver or a copy. Returns whether it is. */
bool build_add(Build *build, const TracedCommand *command);

/* Adds what COMMAND did as a compiler for the language DRIVER. Fails if an option lacks its value.
 */
bool build_add_compiler(Build *build, const TracedCommand *command, Language driver,
                        GError **error);

/* Adds all of PROGRAMS but those that a compiler started. */
void build_add_traced(Build *build, const GPtrArray *programs);

/* The last action that made PATH, or the file that PATH links to. If USER is not NULL, only the
 * actions before it count. */
const Action *build_maker(Build *build, const char *path, const Action *user);

/* The action whose failure stopped the build, or NULL. */
const Action *build_failed_action(const Build *build);

bool action_links_program(const Action *action);

/* The absolute path that WORD, one of ACTION's arguments, names. */
const char *action_path(Arena *arena, const Action *action, const char *word);
