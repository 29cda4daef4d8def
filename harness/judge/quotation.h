/* Makes a program's output easier to read where a report quotes it. Judging never uses these. */
#pragma once

#include "base/arena.h"

/* TEXT with each line, or short block of lines, that repeats in a row written once and followed by
 * a line that gives the count. */
char *quotation_fold_repeats(const char *text);

/* TEXT with each path into the run's copy of the case CASE_NAME as the file's name within that
 * case: "../12/../../cases/a/b/main.c:7" becomes "main.c:7". NULL stays NULL. */
const char *quotation_shorten_paths(Arena *arena, const char *text, const char *case_name);
