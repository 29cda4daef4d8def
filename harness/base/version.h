/* Ranges of dotted versions, such as ">=12 <15" or "14.2". */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A bound counts only as many parts as it has: 14.2.0 is within "14" and "<=14", not ">14". */
typedef struct {
    const char *text; /* as written; NULL for the range that holds everything */
    guint64 lowest, highest;
} VersionRange;

/* False if TEXT is no range, or one that holds no version. RANGE borrows TEXT. */
bool version_range_parse(const char *text, VersionRange *range);

/* VERSION may be NULL or carry a suffix. One that is unknown is in no written range. */
bool version_in_range(const char *version, const VersionRange *range);

bool version_ranges_overlap(const VersionRange *left, const VersionRange *right);

/* Whether both versions are known and LEFT is the later. */
bool version_is_newer(const char *left, const char *right);
