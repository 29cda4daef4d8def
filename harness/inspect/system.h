/* The libraries that this machine's loader finds with no search path. */
#pragma once

#include <glib.h>

/* Each soname in the loader's cache, to its path. It is read once, and is empty where ldconfig
 * fails. */
GHashTable *system_libraries(void);
