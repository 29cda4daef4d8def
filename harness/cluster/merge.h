/* Makes one run of several: the shards of a selection, or runs on different nodes. */
#pragma once

#include "base/error.h"
#include "store/run.h"

/* What goes into a merge, once it is known to fit together. */
typedef struct {
    GPtrArray *runs;     /* Run, each shard once */
    GPtrArray *problems; /* strings: what is missing, doubled or unfinished */
    bool by_node;
} MergeParts;

/* Reads FOLDERS. A folder with no run goes into `problems`, as long as another one has a run.
 * If they do not fit together, the error is of class FAULT: the user's if they named the folders,
 * and the machine's if its jobs wrote them. */
bool merge_gather(Arena *arena, Strings folders, ErrorCode fault, MergeParts *parts,
                  GError **error);

/* Writes the merged journal, logs and copies into FOLDER. It is complete only with no problem. */
bool merge_write(Arena *arena, const MergeParts *parts, const char *folder, GError **error);
