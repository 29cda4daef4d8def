/* The environment in which users build and run their own programs with a toolchain.
 *
 * It is a list of changes, so that it can be applied here, printed for a shell, and undone. Its
 * files are in a folder of the cache that is named after their content, and outlive offcheck. */
#pragma once

#include "probe/installation.h"

typedef enum { ENV_SET, ENV_UNSET, ENV_PREPEND, ENV_APPEND } EnvChangeKind;

typedef struct {
    EnvChangeKind kind;
    const char *name;
    const char *value; /* for a search path, one or more folders with colons between */
} EnvChange;

typedef struct {
    const char *folder;
    const char *toolchain;
    Strings roots, archs; /* with which it was found; the roots are absolute */
    bool emulates;
    GPtrArray *changes; /* EnvChange */
} Activation;

/* Writes the folder, unless it is there. */
const Activation *activation_make(Arena *arena, const Installation *installation, Strings roots,
                                  Strings archs, GError **error);

/* Wraps ARGV for the toolchain's container, if any, and returns the environment to start it with.
 */
GStrv activation_wrap(const Activation *activation, const Installation *installation,
                      GPtrArray *argv);

/* Takes every activation out of this process's environment, where its compilers would be mistaken
 * for a toolchain on PATH. Returns the innermost, or NULL if there was none. */
const Activation *activation_leave(Arena *arena);
