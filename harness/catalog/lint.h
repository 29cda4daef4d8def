/* Mistakes that leave a catalogue valid, but not doing what its author meant. */
#pragma once

#include "catalog/catalog.h"

/* One "file:line: message" for each. */
GPtrArray *lint_catalog(const Catalog *catalog);
