/* Merges Fortran modules, since their opening and closing lines are most of what is left of an
 * application. */
#pragma once

#include "triage/reduce/oracle.h"

/* Moves each module that has a file to itself into one that it uses, and leaves that file empty.
 * Each success replaces the oracle's `editable` with the smaller case. */
void modules_merge(Oracle *oracle);
