/* The flags that a guide tells its readers to use. They come from commands that really ran. */
#pragma once

#include "judge/verdict.h"

typedef struct {
    const char *flags;    /* as a shell would need them, without files and folders */
    GPtrArray *compilers; /* strings: the names of the programs that were given just these */
} UsualFlags;

/* The commonest flags among the steps of KIND, in those JUDGEMENTS of MODEL that did not fail.
 * Its flags are NULL if there is no such step. */
UsualFlags usual_flags(Arena *arena, const GPtrArray *judgements, Model model, StepKind kind);
