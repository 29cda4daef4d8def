/* Expectations that would make a run's surprises known, as YAML for a person to review. */
#pragma once

#include "report/report.h"

typedef struct {
    GString *yaml;
    guint written; /* expectations */
    guint left;    /* surprises that none can describe, which are there as comments */
} Proposal;

Proposal proposal_make(const Report *report);
