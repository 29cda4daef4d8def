/* Reads a build or run log as a stream, and names the failures in it. */
#pragma once

#include "catalog/knowledge.h"
#include "inspect/finding.h"

typedef struct {
    GPtrArray *findings;     /* Finding, in the order of their first lines */
    GPtrArray *unexplained;  /* "line N: ...": signs of failure, if no line tells more */
    bool has_failure;        /* and not only hints */
    bool shows_wrong_answer; /* the program calls its result wrong, and no tool gives a cause */
} Explanation;

/* NAME stands for FILE in errors. */
bool explain_log(Arena *arena, const Knowledge *knowledge, int file, const char *name,
                 Explanation *explanation, GError **error);
