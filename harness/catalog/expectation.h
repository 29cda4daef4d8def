/* An expectation says that certain cells fail at a certain stage in a certain way.
 * docs/expectations.md has the format. */
#pragma once

#include "base/version.h"
#include "catalog/diagnostic.h"

typedef enum {
    EXPECT_WORKS,
    EXPECT_WRONG_RESULT,
    EXPECT_HOST_FALLBACK,
    EXPECT_TIMEOUT,
    EXPECT_UNDEFINED, /* the program is invalid; its alternatives are all that may then happen */
    EXPECT_DIAGNOSTIC,
    EXPECT_SIGNAL,
    EXPECT_STATUS,
} Expected;

/* The values of `outcome`: the first five of Expected. */
extern const char *const expected_names[];

typedef enum { EVIDENCE_OBSERVED, EVIDENCE_REPORTED, EVIDENCE_EMULATED } Evidence;
extern const char *const evidence_names[];

typedef enum { BLAME_UNSAID = -1, BLAME_COMPILER, BLAME_LIMIT, BLAME_USER } Blame;
extern const char *const blame_names[];

/* The diagnostic for a kernel's fault, in any vendor's words. */
#define KERNEL_FAULT "kernel-fault"

/* A selector on a fact that is true or false. */
typedef enum { EITHER_WAY = -1, ONLY_IF_FALSE, ONLY_IF_TRUE } Condition;

typedef struct {
    const Binding *written; /* the tool's name, and "present", "absent" or a range */
    bool absent;
    VersionRange version;
} ToolCondition;

typedef struct Expectation {
    Location at;
    guint root; /* the position of its root; a later one wins */

    /* Selectors. Lists of Word hold alternatives, and an empty one selects everything. */
    const char *case_glob;
    GPtrArray *families, *devices, *toolchain_globs, *arch_globs, *packagers;
    VersionRange version;
    GPtrArray *axes;  /* Binding */
    GPtrArray *tools; /* ToolCondition */
    bool needs_device;
    Condition reads_host_memory;

    Expected expected;
    Stage stage;
    const Diagnostic *diagnostic;
    GPtrArray *mentions; /* Word: texts with which a word of one of the diagnostic's lines begins */
    GPtrArray *symbols;  /* Word: whole symbols on those lines */
    GPtrArray *lines;    /* GRegex: each must match in the output, whatever else is expected */
    bool then_hangs;     /* the step does not end after the diagnostic's line */
    bool then_wrong;     /* the program also calls its result wrong */
    int then_signal;     /* a process also dies of this; or 0 */
    bool after_fallback; /* the failure comes after a kernel ran on the host */
    bool after_kernel;   /* it comes after a witness or a launch */
    bool is_silent;      /* the step prints nothing but witnesses */
    int signal;
    int status;
    GPtrArray *also; /* Diagnostic: other causes that may show beside the expected one */

    /* Expectation: each is this one, with another failure in the place of its own. */
    GPtrArray *alternatives; /* those that meet it too */
    GPtrArray *pinned;       /* on the software device, the first that selects a cell replaces it */
    bool is_undefined;       /* it is `outcome: undefined`, or stands in for one that is */

    Evidence evidence;
    Blame blame;
    const char *why;         /* the reason for the blame. May be NULL */
    const char *cause, *fix; /* more specific than the diagnostic's. May be NULL */
    GPtrArray *references;   /* Word */
    const char *searched;    /* the search words with which no reference was found. May be NULL */
} Expectation;

/* DIAGNOSTICS leads from each id to its Diagnostic. */
Expectation *expectation_read(Arena *arena, const YamlNode *node, guint root,
                              GHashTable *diagnostics, GError **error);

/* Above 0 if LEFT wins where both match, below if RIGHT does, and 0 for a tie. */
int expectation_compare(const Expectation *left, const Expectation *right);

/* Whether TEXT matches one of GLOBS, or GLOBS is empty. TEXT may be NULL. */
bool expectation_globs_allow(const GPtrArray *globs, const char *text);

bool condition_allows(Condition condition, bool fact);

/* Its evidence for one toolchain: "emulated" counts as "reported" where --emulate is not supported.
 */
Evidence expectation_evidence_on(const Expectation *expectation, bool can_emulate);

/* Whether a cell that works meets it. */
bool expectation_allows_success(const Expectation *expectation);

/* Its first `symbol`, else the first that it `mentions`, else NULL. */
const char *expectation_words(const Expectation *expectation);

/* "nvptx-unresolved-symbol at link", and so on. */
char *expectation_describe(const Expectation *expectation);
