/* Asks a toolchain's tools for their versions, and works out its variables. */
#pragma once

#include "probe/installation.h"

/* NULL if the tool is absent. SCOPE fills the toolchain's placeholders. */
const char *tool_version(Arena *arena, const Tool *tool, const Scope *scope,
                         Installation *installation);

/* Fills in the installation's tools, variables, and the reasons for those it lacks. */
void tools_probe(Arena *arena, const Scope *scope, Installation *installation);
