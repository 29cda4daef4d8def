/* What inspect says of a run step's program, under that step's own library path. */
#pragma once

#include "plan/plan.h"

/* Writes a JSON array of as many findings as fit into TEXT, or nothing. FOLDER is the step's. */
void predict_step(const Step *step, const char *folder, char *text, size_t size);
