/* The top of an exported script. */
#pragma once

#include "triage/places.h"

/* Moves to a fresh copy of the sources, and sets the variables that PLACES has used so far. */
void prelude_append(const Places *places, GString *script);

/* "Debian bookworm's libomp5-14 1:14.0.6-12", and so on. */
const char *prelude_origin(const Places *places, const Runtime *runtime);

/* The text of STARTER_FILE. */
extern const char prelude_starter[];
