/* What differs between two runs: in their cells, and underneath. */
#pragma once

#include "report/snapshot.h"

typedef enum {
    CHANGE_WORSE,
    CHANGE_BETTER,
    CHANGE_OTHER, /* neither, as far as was observed */
    CHANGE_NEW,
    CHANGE_GONE,
    CHANGE_KINDS,
} ChangeKind;

extern const char *const change_kind_names[];

/* Cells that changed in one way for one cause. */
typedef struct {
    ChangeKind kind;
    const char *what; /* "pass -> fail: nvptx-unresolved-symbol at link" */
    GPtrArray *names; /* each cell's id, with "@node" where the runs go by node */
} ChangeGroup;

typedef struct {
    GPtrArray *groups; /* ChangeGroup, by kind */
    guint counts[CHANGE_KINDS];
    GPtrArray *underneath; /* strings: "gcc-14-nvptx: ld 2.40 -> 2.44" */
} Changes;

/* Cells are matched by id, and by node too if BY_NODE. */
Changes changes_between(Arena *arena, const Snapshot *old, const Snapshot *new, bool by_node);

const char *change_cell_name(Arena *arena, const SnapshotCell *cell, bool by_node);
