/* What differs between two sets of cells: those of two runs, or those of two toolchains. The cells
 * are paired, each pair is classified, and pairs that changed for the same cause form a group.
 * change_runs.c and change_toolchains.c hold the two rules of classification. */
#pragma once

#include "report/document.h"
#include "report/snapshot.h"

typedef enum {
    /* Between two runs, by verdict. */
    CHANGE_WORSE,
    CHANGE_BETTER,
    CHANGE_OTHER, /* neither, as far as was observed */
    CHANGE_NEW,
    CHANGE_GONE,
    /* Between two toolchains, by what happened, whatever was expected. */
    CHANGE_STOPS,
    CHANGE_STARTS,
    CHANGE_DIFFERS,
    CHANGE_UNCOMPARED, /* one side was not observed as far as the other */
    CHANGE_SAME,       /* in either comparison; forms no group */
    CHANGE_KINDS,
} ChangeKind;

extern const char *const change_kind_names[];

/* A whole run, or one toolchain of a run. */
typedef struct {
    const char *name; /* as the user gave it: a path, NAME or NAME@NODE */
    const Snapshot *run;
    GPtrArray *cells; /* SnapshotCell */
    bool by_node;     /* cells are paired node by node */
} ChangeSide;

typedef struct {
    const char *name;              /* what the two were paired by */
    const SnapshotCell *old, *new; /* one is NULL for a cell that only the other side has */
} CellPair;

/* The cells of one case within a group. */
typedef struct {
    const char *name;
    GPtrArray *pairs;  /* CellPair */
    const char *where; /* their axis values; NULL if they are all that were compared */
    Strings remedies;  /* axis values with which the new toolchain does not fail */
} ChangedCase;

/* Cells that changed in one way for one cause. */
typedef struct {
    ChangeKind kind;
    const char *what; /* "pass -> fail: nvptx-unresolved-symbol at link" */
    GPtrArray *pairs; /* CellPair */
    GPtrArray *names; /* each pair's name: between runs, the cell's id, perhaps with "@node" */
    GPtrArray *cells; /* each pair's SnapshotCell: the new one, if there is one */

    /* Between runs. */
    bool is_urgent;  /* worse, or now a surprise or an error */
    bool is_lacking; /* the new run does not have these cells */

    /* Between toolchains. */
    const SnapshotCell *failure; /* the first that shows the cause; NULL if they are not compared */
    bool emulated;               /* the change was seen only on the software device */
    GPtrArray *cases;            /* ChangedCase */
} ChangeGroup;

typedef struct {
    ChangeSide from, to;
    bool of_toolchains;
    GPtrArray *pairs;           /* CellPair, changed or not */
    GPtrArray *groups;          /* ChangeGroup, by kind, and the largest first */
    guint counts[CHANGE_KINDS]; /* of cells */

    /* Between runs. */
    guint compared;         /* cells that both runs have, and that at least one of them observed */
    GPtrArray *environment; /* strings: "gcc-14-nvptx: ld 2.40 -> 2.44" */
    guint agreeing;         /* of the cells that were emulated in one and had a GPU in the other */
    GPtrArray *disagreeing; /* the names of the rest of those */
} Changes;

/* change.c: pairing and grouping. */

typedef struct {
    /* Cells for which this gives the same name are paired. */
    const char *(*name)(Arena *arena, const SnapshotCell *cell, bool by_node);
    /* The group that PAIR belongs in, without its lists. */
    ChangeGroup (*classify)(Arena *arena, const Changes *changes, const CellPair *pair);
} ChangeRule;

Changes changes_none(Arena *arena);
Changes changes_find(Arena *arena, ChangeSide from, ChangeSide to, const ChangeRule *rule);

/* False for NULL, a skip and an error. */
bool change_is_observed(const SnapshotCell *cell);

/* change_runs.c. */

/* Cells are matched by id, and by node too if BY_NODE. */
Changes changes_between(Arena *arena, const Snapshot *old, const Snapshot *new, bool by_node);

/* Whether the cell's verdict, or the way in which it fails, has changed. */
bool change_differ(const SnapshotCell *old, const SnapshotCell *new);

const char *change_cell_name(Arena *arena, const SnapshotCell *cell, bool by_node);

/* change_toolchains.c. The snapshots must have their details. */

/* Finds the toolchain NAME in RUN, or else in OTHER. */
bool change_find_toolchain(Arena *arena, const char *name, const Snapshot *run,
                           const Snapshot *other, ChangeSide *side, GError **error);

/* Fails if no cell can be compared, which must not look like an upgrade that breaks nothing. */
bool changes_between_toolchains(Arena *arena, ChangeSide from, ChangeSide to, Changes *changes,
                                GError **error);

/* change_formats.c. */

/* The counts by kind, after a line on the emulated cells that a GPU ran, if there are any. */
const char *changes_summary(Arena *arena, const Changes *changes);

/* Only the groups and the environment, with up to MOST cells under each cause. */
Document *changes_outline(Arena *arena, const Changes *changes, guint most);

/* The whole report. Unless FOLDER is NULL, cells link from there to their runs' index.html. */
Document *changes_document(Arena *arena, const Changes *changes, guint most, const char *folder);

json_t *changes_json(const Changes *changes);
