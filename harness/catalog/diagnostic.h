/* A named, known message. docs/expectations.md has the format. */
#pragma once

#include "base/fields.h"
#include "catalog/kinds.h"

typedef enum {
    MEANS_FAILURE = -1,
    MEANS_MACHINE_FAULT,    /* says nothing about the toolchain */
    MEANS_NO_OFFLOAD,       /* the compiler was installed without its offload parts */
    MEANS_UNSUPPORTED_ARCH, /* the compiler cannot target this architecture */
    MEANS_SYMPTOM,          /* a failure, but another line may name its cause */
    MEANS_CASCADE,          /* only says that something failed; verdicts ignore it */
} Meaning;

typedef struct {
    const char *id;
    Location at;
    const GRegex *pattern;
    const char *cause, *fix;
    const char *sample;    /* a real line that it matches. May be NULL */
    GPtrArray *references; /* Word */
    Stage stage;
    Meaning means;
    GPtrArray *variants; /* Diagnostic: a cause and fix of their own, for some of its lines */
} Diagnostic;

typedef struct {
    const Diagnostic *diagnostic;
    const Diagnostic *advice; /* whose cause and fix apply: a variant, or the diagnostic itself */
    const char *line;
    int signal; /* from the pattern's group called "signal", or 0 */
} DiagnosticMatch;

const Diagnostic *diagnostic_read(Arena *arena, const YamlNode *node, GError **error);

const Diagnostic *diagnostics_find(const GPtrArray *diagnostics, const char *id);

/* The first variant that matches TEXT, or else DIAGNOSTIC. */
const Diagnostic *diagnostic_advice(const Diagnostic *diagnostic, const char *text);

/* The DiagnosticMatch of each line and diagnostic, in the order of the lines of clean TEXT.
 * Fails if a pattern runs into its work limit: that is neither a match nor a miss. */
GPtrArray *diagnostics_match(Arena *arena, const GPtrArray *diagnostics, const char *text,
                             GError **error);

/* Those of DIAGNOSTICS that may match a line of TEXT, found in one pass each. */
GPtrArray *diagnostics_narrow(const GPtrArray *diagnostics, const char *text);
