/* Errors, and whose they are. Each function returns false, so that `return fail(...)` reads well.
 */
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

/* Prints "offcheck: ..." on standard error. */
void notice(const char *format, ...) G_GNUC_PRINTF(1, 2);
