/* docs/catalogue.md: every case, and which failure shows on which toolchain. */
#pragma once

#include "catalog/catalog.h"

GString *catalogue_markdown(const Catalog *catalog, const GPtrArray *cases);
