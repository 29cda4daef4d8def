/* Standard output for people: colour on a terminal, plain when piped or under NO_COLOR. */
#pragma once

#include "report/digest.h"
#include "report/document.h"

/* Prints with no control character from the arguments getting through. */
void console_print(const char *format, ...) G_GNUC_PRINTF(1, 2);

void console_json(const json_t *document);

/* A block whose class is a verdict's name has that verdict's colour. */
void console_document(const Document *document);

void console_heading(const char *text);
void console_verdict(Verdict verdict, const char *text);

/* A cell's verdict, name and reason, then its details. */
void console_judgement(Arena *arena, const Report *report, const Judgement *judgement);

/* Columns on the terminal; a generous width when piped. */
guint console_width(void);

/* The line on standard error that shows how far a run is. */
void console_progress(guint settled, guint total, const Step *latest);
