/* libxml2's writer, with all text cleaned on the way in: the writer itself would let escapes and
 * bytes that are not UTF-8 through, and make a file that nothing can parse. */
#pragma once

#include <glib.h>

typedef struct Markup Markup;

/* Begins an XML document. */
Markup *markup_new(void);

/* Ends the document, frees MARKUP and returns the text. */
GString *markup_finish(Markup *markup);

void markup_open(Markup *markup, const char *element);
void markup_close(Markup *markup);
void markup_attribute(Markup *markup, const char *name, const char *value);
void markup_count(Markup *markup, const char *name, guint value);
void markup_text(Markup *markup, const char *text);
