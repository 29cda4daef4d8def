/* An unpacked compiler's sysroot hides the headers and libraries that are installed on the machine.
 * These flags search them after the compiler's own. For any other compiler nothing is added. */
#pragma once

#include "probe/installation.h"

void sysroot_add_system_headers(const Installation *installation, Language language,
                                GPtrArray *flags);

/* They go last on a link line. */
void sysroot_add_system_libraries(const Installation *installation, GPtrArray *flags);

/* Adds them to WORDS if NAME is the toolchain variable that gives them to cases. */
void sysroot_extend_variable(const Installation *installation, const char *name, GPtrArray *words);
