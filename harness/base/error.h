/* Errors. Each gets its class where it arises and keeps it as it propagates. The class decides the
 * exit status (judge/status.h). Each fail function returns false, for `return fail(...)`. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define OFFCHECK_ERROR g_quark_from_static_string("offcheck")

typedef enum {
    ERROR_INPUT,   /* the command line or a file is wrong */
    ERROR_MACHINE, /* the machine failed */
    ERROR_LACKING, /* something is not installed here */
} ErrorCode;

typedef struct {
    const char *file;
    int line; /* from 1 */
} Location;

bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool fail_at(GError **error, Location at, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool fail_machine(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool fail_lacking(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A machine error that ends in the text of errno. */
bool fail_system(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* For code whose caller chooses the error's class. */
bool fail_as(GError **error, ErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Passes *CAUSE on as it is, and clears it. */
bool fail_from(GError **error, GError **cause);

/* ERROR may be NULL. */
bool error_is(const GError *error, ErrorCode code);

/* Prints "offcheck: ..." on standard error. */
void notice(const char *format, ...) G_GNUC_PRINTF(1, 2);
