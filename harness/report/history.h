/* Many nights, each held against the one before. */
#pragma once

#include "report/change.h"

typedef struct {
    const Snapshot *snapshot;
    Changes changes; /* no groups for the first night */
} Night;

typedef struct {
    GPtrArray *nights; /* Night, the oldest first */
    bool by_node;
} History;

/* PATHS may come in any order. */
bool history_load(Arena *arena, Strings paths, History *history, GError **error);

GString *history_html(const History *history);
