/* `offcheck toolchains --detect`. */
#pragma once

#include "cli/command.h"

int detect_run(Arena *arena, const Catalog *catalog, const Options *options, GError **error);
