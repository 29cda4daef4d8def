/* What a launcher changes for a program. */
#pragma once

#include "diagnose/process_view.h"

typedef struct {
    GPtrArray *findings;    /* Finding: the differences that matter, then inspect's of both sides */
    GPtrArray *differences; /* strings: all of them, each with the ranks that have it */
} Comparison;

/* RANKS are ProcessViews. */
Comparison compare_views(Arena *arena, const ProcessView *direct, const GPtrArray *ranks);
