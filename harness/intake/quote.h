/* The part of a build's or a program's output that `new` shows. */
#pragma once

#include "catalog/catalog.h"

/* The first errors in OUTPUT with the lines around them, and its end. Secrets are masked. */
const char *quote_output(Arena *arena, const Catalog *catalog, const char *output);
