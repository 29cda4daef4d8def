/* Captures a child's output in bounded memory. It keeps the start, the end, and those lines in
 * between that a caller asks for. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* This line is added when even the requested lines did not fit. */
#define CAPTURE_OVERFLOW "[offcheck dropped lines that bear on the verdict]"

/* The start of the line that marks where output was cut. */
#define CAPTURE_CUT "[offcheck cut "

typedef struct {
    /* Optional: adds to KEPT those of the lines being cut that must survive. */
    void (*rescue)(const char *lines, size_t length, GString *kept, const void *context);
    const void *context;
    const GRegex *awaited; /* optional: a line to look out for */
    size_t whole;          /* optional: nothing is cut from the first so many bytes */

    bool has_awaited;
    size_t unseen; /* bytes at the end that have not been searched for it */
    GString *bytes;
    GString *rescued;
    size_t head; /* where the cut is */
    guint64 cut; /* bytes cut so far */
    bool overflowed;
} Capture;

void capture_add(Capture *capture, const char *bytes, size_t length);

/* Ends the capture, and hands over what it kept. */
GString *capture_finish(Capture *capture);
