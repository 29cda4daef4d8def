/* A step as a person would read it, or type it. */
#pragma once

#include "store/run.h"

/* "link, step 12: exit status 1 after 0.25 s". */
char *transcript_title(const Step *step);

/* A shell command that repeats the step when it is run from the run's folder. Where a setting ends
 * in the value that INHERITED (which may be NULL) has for it, that part is written as $NAME. */
char *transcript_command(const Step *step, const json_t *inherited);

/* What STEP of CELL printed, with its secrets masked, its repeats folded, and the case's files
 * named briefly in the software device's lines. NULL if its log is lost. */
char *transcript_output(const Run *run, const Cell *cell, const Step *step);

/* Only its arguments, with their secrets masked. */
char *transcript_words(const Step *step);
