/* Drafts a case from what was found out about a build and its program. */
#pragma once

#include "intake/launch.h"
#include "intake/watch.h"

typedef struct {
    Arena *arena;
    const WatchRequest *request;
    Build *build;
    const char *rebuilt; /* the root of the copy whose build that is, or NULL for the user's own */
    GPtrArray *targets;  /* Action */
    const ProgramLaunch *launch; /* NULL if the case is only built */
    GPtrArray *gaps;             /* notes for the user, from before there is a layout */
    GPtrArray *settings;         /* NAME=VALUE, for each step of the build */
    DraftedCase *result;
} ObservedBuild;

/* Fills in the result's case, layout and compiler. */
bool draft_case(const ObservedBuild *found, GError **error);
