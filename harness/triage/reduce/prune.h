/* Takes whole files out of a case, along with all that names them. */
#pragma once

#include "triage/reduce/oracle.h"

/* Each success replaces the oracle's `editable` with the smaller case. */
void prune_files(Oracle *oracle);

/* Tries only those that are empty. */
void prune_empty_files(Oracle *oracle);
