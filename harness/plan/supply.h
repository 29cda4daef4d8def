/* What an installation gives to a cell, and what it lacks for one. */
#pragma once

#include "catalog/shape.h"
#include "probe/installation.h"

/* From a step's folder to the run's. */
#define RUN_FOLDER "../.."
#define SUPPORT_FOLDER RUN_FOLDER "/cases/support"

typedef struct {
    const Catalog *catalog;
    Installation *installation;
    const Shape *shape;
    const char *cell_folder; /* from the run folder */
} Supply;

/* The placeholders that are neither axes nor artifacts. One that is not here is ERROR_LACKING. */
Scope supply_scope(Supply *supply);

/* Fails with ERROR_LACKING, naming the first thing that the cell needs and cannot have. */
bool supply_check(Supply *supply, GError **error);
