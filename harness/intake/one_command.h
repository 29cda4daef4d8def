/* A build of one compiler command, which is read and not run. */
#pragma once

#include "intake/build.h"

/* Adds the compiles and the link of the command WORDS to BUILD. ENV has the user's variables.
 * SETTINGS gets each NAME=VALUE that stands in front of the compiler. */
bool one_command_read(Build *build, Strings words, Strings env, GPtrArray *settings,
                      GError **error);
