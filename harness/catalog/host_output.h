/* A program's reference output from a run on the host, which it must also print with offloading.
 * docs/triage.md has the format. An exported script repeats the comparison with the same patterns.
 */
#pragma once

#include "base/fields.h"
#include "base/json.h"
#include "catalog/runtime_trace.h"

#define HOST_OUTPUT_KEY "like_host"
#define HOST_OUTPUT_TOLERANCE "1e-5"

/* Stands for a word, or a whole line, that differed between two runs on the host. */
#define HOST_OUTPUT_VARIES "<varies>"

/* Lines that offcheck and the runtimes print to standard error. They may land in the middle of a
 * line of the program's buffered output.
 */
#define HOST_OUTPUT_NOISE "(?:offcheck(?:-device)?: |(?:  )?" RUNTIME_TRACE_START ").*\\n"
#define HOST_OUTPUT_REAL "[-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eEdD][-+]?\\d+)?"
#define HOST_OUTPUT_NUMBER "0x[0-9a-f]+|" HOST_OUTPUT_REAL

typedef struct {
    Strings lines;
    double relative, absolute; /* the tolerances */
    GPtrArray *ignored;        /* GRegex: lines that do not count */
} HostOutput;

/* TEXT is "RELATIVE" or "RELATIVE,ABSOLUTE". */
bool host_output_parse_tolerance(const char *text, HostOutput *host);

/* LINES and IGNORED may be NULL. The caller owns the result. */
json_t *host_output_json(Strings lines, const char *tolerance, Strings ignored);
json_t *host_output_read(Arena *arena, const YamlNode *node, GError **error);

/* NULL if WRITTEN is damaged. */
const HostOutput *host_output_from_json(Arena *arena, const json_t *written);

/* The lines to expect after two runs on the host printed FIRST and SECOND. */
Strings host_output_merge(Arena *arena, const HostOutput *host, const char *first,
                          const char *second, GError **error);

/* The first lines that differ. One is NULL if that output has ended, and both if none differ. */
typedef struct {
    const char *seen, *expected;
} Mismatch;

Mismatch host_output_compare(Arena *arena, const HostOutput *host, const char *output);

/* The mismatched line without its numbers, or NULL if there is none. */
const char *mismatch_label(Arena *arena, Mismatch mismatch);
