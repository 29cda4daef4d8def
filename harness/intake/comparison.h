/* Compares the first run of a new case with what was seen of the user's own build. */
#pragma once

#include "intake/watch.h"
#include "triage/symptom.h"

bool comparison_is_same(const DraftedCase *watched, const Conventions *conventions,
                        const Symptom *seen);

/* "fails to build (exit status 1)", and so on. */
char *comparison_describe_project(const DraftedCase *watched, const Conventions *conventions);
