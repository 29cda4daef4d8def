/* What environment modules do to the environment. */
#pragma once

#include "base/arena.h"

/* Loads NAMES in a shell of their own. Adds each change to the string list SETTINGS; a variable
 * that they remove is blank there, and named in UNSET. Fails with ERROR_LACKING. */
bool modules_load(Strings names, GPtrArray *settings, GPtrArray *unset, GError **error);
