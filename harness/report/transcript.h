/* A step as a person would read it, or type it. */
#pragma once

#include "plan/plan.h"

/* "link, step 12: exit status 1 after 0.25 s". */
char *transcript_title(const Step *step);

/* A shell command that repeats the step when it is run from the run's folder. */
char *transcript_command(const Step *step);
