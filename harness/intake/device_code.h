/* A case gets the toolchain's offload flags, which the project's own build may have lacked. The
 * case's kernels then reach a device, and say nothing about the project's. */
#pragma once

#include "intake/layout.h"

/* Whether no device image is in what ACTIONS linked, or in a shared library that LAYOUT took. */
bool device_code_is_absent(const CaseLayout *layout, const GPtrArray *actions);
