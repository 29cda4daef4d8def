/* A cell of the catalogue, by its id alone. */
#pragma once

#include "catalog/catalog.h"

typedef struct {
    const Case *reproducer;
    guint combination;
    const Toolchain *toolchain; /* NULL if the name leaves it open */
} NamedCell;

/* NAME is an id, an id without its toolchain, or a glob that fits one cell of one case. */
bool cellname_find(const Catalog *catalog, const char *name, NamedCell *found, GError **error);

char *cellname_id(const NamedCell *cell);
