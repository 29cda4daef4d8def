/* A command line, kept in parts so that no code has to parse an argv to find one of them:
 *
 *   [container...] [launcher...] [shim glibc library_path] program arguments...
 */
#pragma once

#include "base/json.h"

/* Lists may be NULL, for none. */
typedef struct {
    const char *program;
    Strings arguments;
    Strings env;   /* the settings that the launcher, or else the program, starts with */
    bool is_built; /* the program is one that the case made */

    Strings launcher; /* the words before the program, such as "mpirun -n 2" */
    const char
        *library_path; /* the toolchain's runtimes, searched after LD_LIBRARY_PATH; or NULL */
    const char *shim, *glibc; /* start the program under a newer glibc; both NULL, or neither */

    Strings container; /* goes before all the rest */
    Strings host_env;  /* the settings that the container starts with */
    Strings unset;     /* the variables that the toolchain's modules remove */
} Invocation;

/* Adds the words and settings to start it with to the string lists ARGV and SETTINGS. */
void invocation_render(const Invocation *invocation, GPtrArray *argv, GPtrArray *settings);

/* Lays a case's OWN settings over SETTINGS. Its LD_LIBRARY_PATH goes in front of the one that is
 * there, which may hold the GPU's driver. */
void invocation_lay_over(GPtrArray *settings, Strings own);

/* The launcher, or else the program. */
const char *invocation_first_word(const Invocation *invocation);

/* The file that offcheck itself starts: the container, launcher, shim or program. */
const char *invocation_first_file(const Invocation *invocation);

/* All that the program's loader searches before its cache, as one path; or NULL. */
const char *invocation_search_path(Arena *arena, const Invocation *invocation);

/* Whether PATH, from a step's folder, names something in the run folder that a case can make. */
bool invocation_path_is_built(const char *path);

json_t *invocation_to_json(const Invocation *invocation);

/* Its program is NULL if OBJECT is damaged. */
Invocation invocation_from_json(Arena *arena, const json_t *object);
