/* A diagnostic: a message that offcheck recognises in a tool's output, with its cause and fix.
 * docs/expectations.md has the format. */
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
    MEANS_CRASH,            /* a compiler, assembler or linker crashed */
    MEANS_ERROR,            /* a tool's general form of error; the precise cause is unknown */
    MEANS_WARNING,          /* a healthy program may print it too */
    MEANS_UNSUPPORTED,      /* the software device refused something */
    MEANS_HEALTHY,          /* no error, whatever else matches the line */
    MEANS_CONTEXT,          /* shows which compiler, device or language a log is about */
    MEANS_SHORTAGE,         /* a failure beside it may be for lack of memory or of a free GPU */
    MEANS_FINDING,          /* the software device's checks have found a mistake for certain */
    MEANS_HINT,             /* they suspect one; it bears on no verdict */
    MEANS_NOTE,             /* quotes source for the line before it, whatever else matches */
    MEANS_OWNER, /* names the package behind a symbol, library or folder, for the rules with
                    `name_after` */
} DiagnosticKind;

/* Marks the start or end of a configure script's feature test, whose errors are not failures. */
typedef enum {
    PROBE_UNTOUCHED = -1,
    PROBE_BEGINS,
    PROBE_ENDS,
    PROBE_WAS_FATAL, /* the configuration stopped on the last one */
} ProbeMark;

/* What prints the message. */
typedef enum {
    SOURCE_UNKNOWN = -1,
    SOURCE_COMPILER,
    SOURCE_LINKER,
    SOURCE_LOADER,
    SOURCE_RUNTIME,  /* an offload or OpenMP runtime, or a GPU's driver */
    SOURCE_LAUNCHER, /* or the MPI library */
    SOURCE_BUILD,
    SOURCE_PROGRAM, /* or its language's runtime, a sanitizer, a debugger or the shell */
} DiagnosticSource;

typedef struct Prefilter Prefilter;

typedef struct {
    const char *id;
    Location at;
    Arena *arena;
    const char *expression; /* NULL in a variant that goes by its context alone */
    const GRegex *pattern;  /* NULL until diagnostic_regex is asked for it */
    const GRegex *native;   /* a JIT-compiled copy, once it has been tried often */
    guint tries;
    const char *cause, *fix;
    const char *otherwise;  /* a second cause, with its fix. May be NULL */
    const char *name_after; /* a pattern of what precedes a name to look up. May be NULL */
    const char *sample;     /* a real line that it matches. May be NULL */
    GPtrArray *references;  /* Word */
    Stage stage;
    DiagnosticKind means;
    DiagnosticSource source;
    ProbeMark probe;
    GPtrArray *context;  /* Word: the contexts that a variant takes, all of them */
    GPtrArray *unless;   /* Word: contexts in which `explain` passes the line over */
    const char *group;   /* of contexts that exclude each other, or NULL */
    guint within;        /* how many lines away a context may show, or 0 for the usual reach */
    bool heading;        /* the message itself is on the next line */
    bool broad;          /* it yields to a narrower diagnostic on the same line */
    bool covers;         /* as an expectation, it also takes its lines from other diagnostics */
    bool fatal;          /* a process died, whatever the step's exit status says */
    bool aborts;         /* what prints it then calls abort */
    GPtrArray *variants; /* Diagnostic: a cause and fix of their own, for some of its lines */
    const Prefilter *prefilter; /* of all that were loaded with it. May be NULL */
} Diagnostic;

typedef struct {
    const Diagnostic *diagnostic;
    const Diagnostic *advice; /* whose cause and fix apply: a variant, or the diagnostic itself */
    const char *line;
    int signal; /* from the pattern's group called "signal", or 0 */
} DiagnosticMatch;

Diagnostic *diagnostic_read(Arena *arena, const YamlNode *node, GError **error);

/* The same, but each pattern is compiled when it is first used; most never are. One that is not
 * valid then matches nothing, so this is for files that `lint` has passed. */
Diagnostic *diagnostic_read_trusted(Arena *arena, const YamlNode *node, GError **error);

/* Adds a last variant to GENERAL, which gives OWNER's cause and fix for lines with one of its
 * names. */
void diagnostic_add_owner(Diagnostic *general, const Diagnostic *owner);

const Diagnostic *diagnostics_find(const GPtrArray *diagnostics, const char *id);

const GRegex *diagnostic_regex(const Diagnostic *diagnostic);

/* Whether its pattern matches TEXT, whose LENGTH may be -1. ERROR tells of the match limit. */
bool diagnostic_matches(const Diagnostic *diagnostic, const char *text, gssize length,
                        GError **error);

/* Of the diagnostics that match one line, only those with the highest of these count. */
int diagnostic_precision(const Diagnostic *diagnostic);

bool diagnostic_bears_on_verdicts(const Diagnostic *diagnostic);

/* Whether it is a program's own report of a failure. Such a line is recorded, but does not decide
 * the kind of outcome: a program that prints "error: ..." and exits 1 may still have a wrong
 * result. */
bool diagnostic_is_programs_own(const Diagnostic *diagnostic);

/* Whether an offload runtime or a launcher prints it. */
bool diagnostic_is_of_runtime(const Diagnostic *diagnostic);

/* How much a line tells of why something failed: a root cause most, a warning least. */
typedef enum {
    WEIGHT_WARNING,
    WEIGHT_CASCADE,
    WEIGHT_AFTERMATH, /* a symptom that a launcher, build system or shell reports */
    WEIGHT_SYMPTOM,
    WEIGHT_ERROR,
    WEIGHT_CRASH,
    WEIGHT_CAUSE,
    WEIGHT_FINDING,
} DiagnosticWeight;

DiagnosticWeight diagnostic_weight(const Diagnostic *diagnostic);

/* Whether VARIANT is for a line with TEXT, its context aside. */
bool diagnostic_variant_fits(const Diagnostic *variant, const char *text);

/* The first variant that matches TEXT and takes no context, or else DIAGNOSTIC. */
const Diagnostic *diagnostic_advice(const Diagnostic *diagnostic, const char *text);

/* The DiagnosticMatch of each line and diagnostic, in the order of the lines of clean TEXT.
 * DIAGNOSTICS is Knowledge's list, or any list of what diagnostic_read gave.
 * Fails if a pattern runs into its work limit: that is neither a match nor a miss. */
GPtrArray *diagnostics_match(Arena *arena, const GPtrArray *diagnostics, const char *text,
                             GError **error);

/* Those of DIAGNOSTICS that match somewhere in TEXT, or that reach the match limit. */
GPtrArray *diagnostics_narrow(const GPtrArray *diagnostics, const char *text);
