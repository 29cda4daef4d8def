/* Changes to the inherited environment, called settings. A setting is "NAME=VALUE", or "NAME" to
 * unset it; the last one wins. */
#pragma once

#include <stdbool.h>

#include "base/arena.h"

/* This process's environment with SETTINGS applied. */
GStrv environment_with(Strings settings);

/* The same, as a list that copies no text and has no NULL at its end; and one more change to it. */
GPtrArray *environment_view(Strings settings);
void environment_apply(GPtrArray *view, const char *setting);

/* NAME's value once SETTINGS are applied, or NULL. */
const char *environment_get(Strings settings, const char *name);

/* Sets NAME in the string list SETTINGS, replacing an earlier setting. VALUE may be NULL. */
void environment_set(GPtrArray *settings, const char *name, const char *value);
void environment_set_all(GPtrArray *settings, Strings more);

/* Follows each relative folder in our PATH with the one that it means here, so that a program in
 * another folder finds what we do. */
void environment_anchor_path(void);

/* Sets the search path NAME to BEFORE, its present value, then AFTER. Either may be NULL or "". */
void environment_extend_path(GPtrArray *settings, const char *name, const char *before,
                             const char *after);
