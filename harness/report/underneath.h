/* What changed beneath the cells: compiler, linker, driver, libraries, node and environment. */
#pragma once

#include "base/json.h"

/* OLD and NEW are the `toolchains` of two results.json. Returns one line for each difference. */
GPtrArray *underneath_compare(Arena *arena, const json_t *old, const json_t *new, bool by_node);
