/* Keeps a command that the user did not ask for from changing any file but ours, with Landlock. */
#pragma once

#include "base/process.h"

/* Whether this kernel can do that: Linux 5.13 and later, unless it is turned off. */
bool sandbox_is_available(void);

/* As process_output, but the child and its descendants can write only below the folders WRITABLE,
 * and to devices. If the sandbox cannot be set, nothing starts and the ending is END_UNOBSERVED. */
Ending sandbox_output(ProcessOptions options, Strings writable, char **output);
