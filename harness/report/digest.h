/* The facts and phrases that the terminal, summary.md, junit.xml and the pages share. */
#pragma once

#include "report/report.h"

/* One labelled line, or block of lines, about a cell. */
typedef struct {
    const char *label;
    const char *text;
    bool verbatim; /* a program's own output */
} Detail;

/* A cell's Details: its diagnostic line, cause, fix, separator, and so on. */
GPtrArray *digest_details(Arena *arena, const Judgement *judgement);

/* The references of the diagnostic, the expectation and the case, each once. */
GPtrArray *digest_references(Arena *arena, const Judgement *judgement);

/* Cells that have one verdict for the same reason. */
typedef struct {
    const char *reason;
    GPtrArray *judgements;
} CellGroup;

/* The CellGroups of VERDICT, in order of first appearance. A known failure's reason is its line. */
GPtrArray *digest_groups(Arena *arena, const Report *report, Verdict verdict);

/* The CellGroups of surprises, each verdict's together. Cells of one toolchain share a group if
 * they have the same reason, and are of one case or printed the same message. */
GPtrArray *digest_surprises(Arena *arena, const Report *report, bool worst_first);

/* The CellGroups of cells with one prediction: the no-device ones, or those where it proved WRONG.
 */
GPtrArray *digest_predictions(Arena *arena, const Report *report, bool wrong);

#define HEADING_SURPRISES "Surprises"
#define HEADING_ERRORS "Machine errors"
#define HEADING_KNOWN "Known failures"
#define HEADING_SKIPPED "Skipped"
#define HEADING_UNCONFIRMED "Unconfirmed expectations"
#define HEADING_PREDICTED "Predicted from the binaries, not observed"
#define HEADING_MISPREDICTED "Predictions that a device proved wrong"

/* One case, with the count of each verdict under each of the report's columns. */
typedef struct {
    const char *case_name;
    guint (*counts)[VERDICT_COUNT];
} MatrixRow;

GPtrArray *digest_matrix(Arena *arena, const Report *report);

/* The same with a row for each family, and MOST rows at most: the last then stands for the rest. */
GPtrArray *digest_matrix_of_families(Arena *arena, const Report *report, guint most);

/* Verdicts in the order in which reports list them: what needs attention first. */
extern const Verdict digest_order[VERDICT_COUNT];

/* What each verdict means, as a sentence whose subject is the cell. */
extern const char *const digest_meanings[VERDICT_COUNT];

#define DIGEST_CELL_MEANING "A cell is one variant of one test case, built with one toolchain."

/* "1 fail, 3 known". */
const char *digest_counts(Arena *arena, const guint counts[VERDICT_COUNT]);

/* The cell's id, with "@node" if the run has it on several. */
const char *digest_cell_name(Arena *arena, const Report *report, const Cell *cell);

/* The Judgements of the cell with that name, or else of those that match it as a glob. */
GPtrArray *digest_find_cells(Arena *arena, const Report *report, const char *wanted,
                             GError **error);

/* "gcc 14.2.0, sm_80, ptxas 13.0.88, ...". */
const char *digest_versions(Arena *arena, const ToolchainFacts *toolchain);

/* "nvptx-unresolved-symbol at link", for a cell that failed. */
const char *digest_failure(Arena *arena, const Judgement *judgement);

/* The verdict, and " (emulated)" where the verdict does not say that itself. */
const char *digest_state(Arena *arena, Verdict verdict, bool emulated);

/* A surprise, or an error. */
bool digest_needs_attention(Verdict verdict);

/* "No surprise.", or how many cells need attention. */
const char *digest_headline(Arena *arena, const Report *report);
