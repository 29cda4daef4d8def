/* The text of the user's source, where its files are still in place. */
#pragma once

#include "device/core/lines.h"

typedef struct {
    Place place;
    char text[600]; /* on one line, and empty if it cannot be read */
} Quotation;

/* The line at PLACE, in a kernel that the host's CODE has launched. */
Quotation quote_line(Place place, const void *code);

/* Whether the source is there, and shows a statement at PLACE that is not atomic, and is not a
 * directive or the head of a loop. */
bool is_plain_statement(Place place, const void *code);

/* Whether that is the TEXT of a directive, other than an atomic one, which stands for its
 * statement. */
bool is_directive_line(const char *text);

/* LLVM's lines are wrong for its calls of the runtime, but it passes each a LOCATION, as
 * ";FILE;FUNCTION;LINE;COLUMN;;". */
void note_location(const void *code, const char *location);

/* The whole directive whose call of the runtime returns to CODE. */
Quotation quote_directive(const void *code);

/* flang gives a launch the line of the statement before it, but the NAME of LLVM's kernel ends with
 * the directive's. */
void note_kernel_name(const void *code, const char *name);
