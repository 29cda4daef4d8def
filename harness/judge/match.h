/* Which expectation applies to a cell, and whether a finding meets it. */
#pragma once

#include "catalog/knowledge.h"
#include "judge/finding.h"

/* Whether the cell's programs run on a device on its node. */
bool match_has_device(const Cell *cell);

/* Sets WINNER to the expectation that applies WITH_DEVICE or without, or to NULL. A tie fails. */
bool match_expectation(const Knowledge *knowledge, const Cell *cell, bool with_device,
                       const Expectation **winner, GError **error);

bool match_is_met(const Expectation *expectation, const Finding *finding);

/* The line that best stands for a failure: the expected one, else the first cause. May be NULL. */
const DiagnosticMatch *match_leading_line(const Expectation *expectation, const Finding *finding);
