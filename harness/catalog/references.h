/* Checks that every name in a catalogue's cases and toolchains refers to exactly one thing. */
#pragma once

#include "catalog/catalog.h"

/* Tries every cell of every case, so that no mistake waits for the run that reaches it. */
bool references_check(const Catalog *catalog, GError **error);
