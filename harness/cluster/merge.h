/* Makes one run of several: the shards of a selection, or runs on different nodes. */
#pragma once

#include "store/run.h"

/* What goes into a merge, once it is known to fit together. */
typedef struct {
    GPtrArray *runs;     /* Run, each shard once */
    GPtrArray *problems; /* strings: what is missing, doubled or unfinished */
    bool by_node;
} MergeParts;

/* Reads FOLDERS. One that holds no run is a problem, and not an error, as long as another does. */
bool merge_gather(Arena *arena, Strings folders, MergeParts *parts, GError **error);

/* Writes the merged journal, logs and copies into FOLDER. It is complete only with no problem. */
bool merge_write(Arena *arena, const MergeParts *parts, const char *folder, GError **error);
