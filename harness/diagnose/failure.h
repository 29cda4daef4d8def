/* The lines of a log that have one cause and one fix. */
#pragma once

#include "catalog/knowledge.h"
#include "inspect/finding.h"

/* What launchers, CI systems and mail programs put in front of a line. */
#define LOG_PREFIX                                                                                 \
    "\\s+|>+|\xef\xbb\xbf"                                                                         \
    "|\\[[^\\]]{1,60}\\](?:<std\\w+>)?:?"    /* [1,0]<stderr>: */                                  \
    "|.{0,80}?\\d\\d:\\d\\d:\\d\\d\\S*"      /* up to a time */                                    \
    "|#?\\d[\\d.]*(?:[OE][ +]|[ >])"         /* a step's number */                                 \
    "|[\\w./-]+ +\\| |[\\w.-]*\\d[\\w.-]*: " /* a rank, node or job */

/* One message, however many ranks or source lines repeat it. */
typedef struct {
    const char *key;  /* what all of its repeats have in common */
    const char *text; /* of its first line */
    guint64 number, count;
    bool is_note; /* it only quotes source for the line before it */
} QuotedLine;

typedef struct {
    const Diagnostic *diagnostic, *advice;
    guint64 count;    /* of its lines, without notes */
    GPtrArray *lines; /* QuotedLine: the first few that differ. NULL until there is one */
} Failure;

void failure_add_line(Arena *arena, Failure *failure, guint64 number, const char *line,
                      bool is_note);

/* Hides SECRETS (base/secrets.h) in its lines, which a log may have named only elsewhere. */
void failure_mask(Arena *arena, Failure *failure, const GPtrArray *secrets);

/* Each of its lines as "line N: ...". Where there are several, each says how often it came. */
GPtrArray *failure_quote(Arena *arena, const Failure *failure);

/* With its references, and the catalogue's cases that fail in this way. */
Finding *failure_to_finding(Arena *arena, const Failure *failure, const Knowledge *knowledge);

/* Whether a line with this ADVICE is known only by its tool's general form of error. */
bool failure_is_vague(const Diagnostic *diagnostic, const Diagnostic *advice);
