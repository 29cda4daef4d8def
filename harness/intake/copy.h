/* A temporary copy of the user's project, for each command that the user did not give.
 *
 * The copy of a path is that path below `root`. Whatever lies beside the copied folders, or is too
 * large to copy, is a link to the original. The sandbox makes those read-only. */
#pragma once

#include "intake/trace.h"

/* What becomes of objects, archives, libraries, programs and Fortran modules. The last two make a
 * build compile again, but unlike make's -B they leave generated sources and settings alone.
 * Outside the current folder, where others' libraries lie, products are never left out, but aged.
 */
typedef enum { PRODUCTS_KEPT, PRODUCTS_LEFT_OUT, PRODUCTS_AGED } ProductPolicy;

typedef struct {
    const char *root;
    const char *here, *alias; /* the current folder; and the same as $PWD spells it */
    GRegex *names;            /* finds the path of a copied folder in a text */
} ProjectCopy;

/* Copies the current folder and the absolute FOLDERS. The copy is removed with ARENA. */
const ProjectCopy *copy_make(Arena *arena, const GPtrArray *folders, ProductPolicy products,
                             GError **error);

/* Traces a command in COPY, in the sandbox. OPTIONS and the trace have the originals' paths. */
const Trace *copy_trace(Arena *arena, const ProjectCopy *copy, TraceOptions options,
                        GError **error);
