/* Where a toolchain's commands run: on this machine as it is, with environment modules loaded, or
 * inside a container. */
#pragma once

#include "catalog/toolchain.h"

typedef struct {
    Arena *arena;
    Strings env;       /* what every step starts from. A variable that is to be unset is blank */
    Strings unset;     /* the names of those */
    Strings container; /* goes before every command; NULL on this machine */
    Strings host_env;  /* the modules' part of `env`, under which the container starts */
    GHashTable *answers;
} Place;

/* Loads the toolchain's modules and tries its container. With neither, it starts nothing.
 * Fails with ERROR_LACKING if one does not work here. */
const Place *place_enter(Arena *arena, const Toolchain *toolchain, GError **error);

/* Turns a command that is meant for the place into one to start here. Both are string lists. */
void place_wrap(const Place *place, GPtrArray *argv, GPtrArray *settings);

/* SETTINGS as they apply to a program on this machine, such as the probe of its devices. */
Strings place_host_settings(const Place *place, Strings settings);

/* Runs a short helper there, in FOLDER if given. Sets OUTPUT and returns whether it succeeded. */
bool place_output(const Place *place, Strings argv, Strings settings, const char *folder,
                  double timeout, char **output);

/* These answer as files_find_program, files_resolve and files_is_folder would there. */
const char *place_find_program(const Place *place, const char *name, const char *search_path);
const char *place_resolve(const Place *place, const char *path);
bool place_has_folder(const Place *place, const char *path);

/* Fails unless commands can work in FOLDER, or in the nearest above it that exists. */
bool place_check_folder(const Place *place, const char *folder, GError **error);
