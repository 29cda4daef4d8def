/* Headings, paragraphs, lists, tables and code blocks, written once and rendered as text, Markdown
 * or HTML. A document is a row of blocks, and a block is a row of spans. No text that is put in is
 * ever read as markup. */
#pragma once

#include "report/page.h"

typedef enum {
    DOCUMENT_TEXT,
    DOCUMENT_MARKDOWN,          /* begins with DOCUMENT_MARKDOWN_LINE */
    DOCUMENT_UNMARKED_MARKDOWN, /* the same without that line */
    DOCUMENT_TRACKER_MARKDOWN,  /* unmarked, with few escapes: Bugzilla shows it as plain text */
    DOCUMENT_HTML,
} DocumentFormat;

typedef enum {
    BLOCK_TITLE,
    BLOCK_SECTION,
    BLOCK_SUBSECTION,
    BLOCK_ENTRY, /* the lowest heading */
    BLOCK_PARAGRAPH,
    BLOCK_ITEM, /* consecutive items form a list */
    BLOCK_ROW,  /* consecutive rows form a table, and the first is its head */

    /* Only the functions below start these. */
    BLOCK_CODE,
    BLOCK_GROUP,
    BLOCK_FOLD,
    BLOCK_END,
} BlockKind;

typedef enum {
    SPAN_PLAIN,
    SPAN_STRONG,
    SPAN_CODE,
    SPAN_TAG,     /* a short label, set apart */
    SPAN_SECTION, /* a link to the section with this heading */
} SpanKind;

/* Globs for the start of a file that was rendered from a document, as base/ownership.h takes them.
 */
#define DOCUMENT_MARKDOWN_LINE "<!-- Written by offcheck. -->\n"
#define DOCUMENT_MARKDOWN_MARK(title) "<!-- Written by offcheck*-->\n\n# " title "*"
#define DOCUMENT_HTML_MARK(title) "*" PAGE_MARK "*<title>" title "*"

typedef struct Document Document;

/* Everything, the texts' copies too, lives in ARENA. TITLE is NULL for a part of a larger page. */
Document *document_new(Arena *arena, const char *title);

/* Starts a block. TEXT, which may be NULL, is its first span. */
void document_block(Document *document, BlockKind kind, const char *text);

/* A code block. TEXT keeps its lines and its spaces. */
void document_code(Document *document, const char *text);

/* An item "LABEL: TEXT", with the label strong. Nothing if TEXT is NULL. */
void document_fact(Document *document, const char *label, SpanKind kind, const char *text);

/* A BLOCK_ROW with one cell for each of CELLS. */
void document_row(Document *document, Strings cells);
#define DOCUMENT_ROW(document, ...) document_row(document, (const char *[]){__VA_ARGS__, NULL})

/* Starts the next cell of the latest row. TEXT, which may be NULL, is its first span. */
void document_cell(Document *document, const char *text);

/* Centres the latest cell of a table's head, and its column. */
void document_centre(Document *document);

/* Each encloses the blocks up to the matching document_end. In HTML, a group is a <div>, and a fold
 * is a <details> whose summary is SUMMARY and any spans that follow. In the other formats a group
 * leaves no trace, and a fold's summary is a paragraph. CLASS may be NULL. */
void document_group(Document *document, const char *class);
void document_fold(Document *document, const char *summary, bool is_open);
void document_end(Document *document);

/* Each adds to the latest block or cell. */
void document_span(Document *document, SpanKind kind, const char *text);

/* What stands between backticks in FORMAT itself becomes a SPAN_CODE. */
void document_printf(Document *document, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Each starts a block, and then does as document_printf. */
#define document_paragraph(document, ...)                                                          \
    (document_block(document, BLOCK_PARAGRAPH, NULL), document_printf(document, __VA_ARGS__))
#define document_item(document, ...)                                                               \
    (document_block(document, BLOCK_ITEM, NULL), document_printf(document, __VA_ARGS__))

/* Adds a space, and TAG as a SPAN_TAG. */
void document_tag(Document *document, const char *tag);

/* A span that links to ADDRESS: "#anchor", a relative address, or one of http or https. With NULL
 * or any other address, it is an ordinary span. Plain text shows no addresses. */
void document_link(Document *document, SpanKind kind, const char *text, const char *address);

/* Makes the latest block the target of links to "#" and the name that is returned: NAME as GitHub
 * would spell it for a heading. A BLOCK_SECTION has its first span as an anchor already. */
const char *document_anchor(Document *document, const char *name);

/* "#anchor", for a link to a block that has or will have document_anchor with NAME. */
const char *document_address(const Document *document, const char *name);

/* Sets the latest block's class, for a style sheet or document_render_styled. */
void document_class(Document *document, const char *class);

GString *document_render(const Document *document, DocumentFormat format);

/* As DOCUMENT_TEXT. A block for whose class STYLE_OF returns a terminal's style, such as "1;31", is
 * written in that style. */
GString *document_render_styled(const Document *document,
                                const char *(*style_of)(const char *class));

/* Writes the blocks into a page that the caller lays out. */
void document_write_html(const Document *document, Markup *html);
