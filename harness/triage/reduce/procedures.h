/* Takes whole procedures out of a case, along with the statements that call or import them. */
#pragma once

#include "triage/reduce/oracle.h"

/* Each success replaces the oracle's `editable` with the smaller case. */
void procedures_shrink(Oracle *oracle);

/* EDITABLE has lost the files GONE. Takes out the uses of what only they defined. */
void procedures_forget(Arena *arena, EditableCase *editable, const GPtrArray *gone);
