/* Writes XML or HTML with libxml2. All text is cleaned first, because libxml2 would let terminal
 * escapes and invalid UTF-8 through, and nothing could then parse the file. */
#pragma once

#include <glib.h>

typedef struct Markup Markup;

typedef enum { MARKUP_XML, MARKUP_HTML } MarkupKind;

Markup *markup_new(MarkupKind kind);

/* Ends the document, frees MARKUP and returns the text. */
GString *markup_finish(Markup *markup);

void markup_open(Markup *markup, const char *element);
void markup_close(Markup *markup);
void markup_attribute(Markup *markup, const char *name, const char *value);
void markup_count(Markup *markup, const char *name, guint value);

/* In HTML, each flag such as -fuse-ld=lld gets an element, so that no line breaks at its hyphens.
 */
void markup_text(Markup *markup, const char *text);

/* The same without those elements, for a page's title. */
void markup_bare_text(Markup *markup, const char *text);

/* An element that holds just TEXT. CLASS may be NULL. */
void markup_element(Markup *markup, const char *element, const char *class, const char *text);

/* A link whose text is TEXT. The caller must make sure that ADDRESS is safe to follow. */
void markup_link(Markup *markup, const char *address, const char *text);

/* Writes TEXT without escaping it. Only for the project's own markup, styles and scripts. */
void markup_trusted(Markup *markup, const char *text);
