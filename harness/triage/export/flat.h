/* An export is easiest to read if it is flat: all its steps work in one folder. */
#pragma once

#include "triage/failing_cell.h"
#include "triage/tree.h"

/* Whether the steps can share one folder with SOURCES, and still behave the same. */
bool flat_is_safe(const FailingCell *subject, const GPtrArray *sources);
