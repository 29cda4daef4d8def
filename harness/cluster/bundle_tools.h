/* Puts this machine's own programs into a bundle: the harness, launchers and the unpacker. */
#pragma once

#include "cluster/bundle.h"
#include "cluster/libraries.h"

bool bundle_tools_add_harness(Arena *arena, const Bundle *bundle, Libraries *libraries,
                              GError **error);
bool bundle_tools_add_launcher(Arena *arena, const Bundle *bundle, const Tool *tool,
                               Libraries *libraries, GError **error);
