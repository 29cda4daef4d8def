/* The secrets in a run's logs, which stay byte for byte.
 *
 * A step may print a secret with no name beside it, and whoever reads the run later has
 * another environment. So the journal says where each one first stands in the step's log. */
#pragma once

#include "store/run.h"

/* For StepResult.secrets_at: where the log of STEP, which has just ended, holds one of INHERITED
 * (base/secrets.h). NULL if nowhere. */
json_t *masking_locate(Arena *arena, const Run *run, const Step *step, const GPtrArray *inherited);

/* Adds to SECRETS those of STEP's arguments and environment. */
void masking_add_command(const Step *step, GPtrArray *secrets);

/* A new list of the secrets that STEP may print: this process's, its own, and those of its case's
 * files and of the steps that built its input. */
GPtrArray *masking_secrets_of_step(const Run *run, const Step *step);

/* The same for all the steps of CELL and of its control. */
GPtrArray *masking_secrets(const Run *run, const Cell *cell);
