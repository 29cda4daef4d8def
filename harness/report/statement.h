/* What one toolchain's results for a case tell a user, in words, and how each is known. */
#pragma once

#include "judge/verdict.h"

typedef enum {
    STATEMENT_WORKS,
    STATEMENT_BUILDS, /* and there was no device to try it on */
    STATEMENT_FAILS,
    STATEMENT_MAY_FAIL, /* it did not fail here, but it is invalid or expected to fail on a GPU */
    STATEMENT_UNTRIED,
    STATEMENT_KINDS,
} StatementKind;

typedef enum {
    SEEN_ON_GPU,
    SEEN_EMULATED,
    SEEN_ON_HOST,
    SEEN_IN_BUILD,
    SEEN_BY_OTHERS,
    SEEN_COUNT,
} WhereSeen;

/* A variant of the test in which the failure is gone. */
typedef struct {
    const char *condition;  /* "link is static" */
    Strings added, removed; /* the flags and variables in which its commands differ */
    StatementKind kind;     /* it works, or builds */
    WhereSeen seen;
} Workaround;

typedef struct {
    StatementKind kind;
    WhereSeen seen;
    const Cell *cell;      /* the first of the cells that it is about */
    const char *condition; /* "link is shared"; NULL if it holds for all cells that were tried */

    /* Each may be NULL. */
    const char *how;     /* "Fails to link" */
    const char *detail;  /* "signal SIGSEGV", or why it was not tried */
    const char *message; /* what a user's own program would print too, without its location */
    const char *symptom; /* what the user sees instead, if there is no such message */
    const Diagnostic *diagnostic; /* of the message */
    const char *cause, *advice;
    const char *unconfirmed; /* what was expected instead, and never seen on such a device */

    GPtrArray *workarounds; /* Workaround */
    GPtrArray *references;  /* strings */
} Statement;

/* JUDGEMENTS are those of one case and toolchain. Cells with the same result share a Statement. */
GPtrArray *statements_make(Arena *arena, const GPtrArray *judgements);

bool statement_is_pitfall(const Statement *statement);
