/* The inside of a Document, for the files that render one. */
#pragma once

#include "report/document.h"

typedef struct {
    SpanKind kind;
    const char *text;    /* clean; on one line, except in a BLOCK_CODE */
    const char *address; /* NULL unless it is a link */
} Span;

/* The text of a block, or of one cell of a row. */
typedef struct {
    GPtrArray *spans;
    bool is_centred;
} Passage;

typedef struct {
    BlockKind kind;
    GPtrArray *passages;        /* a row's cells; any other block has one */
    const char *anchor, *class; /* may be NULL */
    bool is_open;               /* of a fold */
} Block;

struct Document {
    Arena *arena;
    const char *title;
    GPtrArray *blocks;
};

/* The spans of a block that is not a row. */
static inline GPtrArray *block_spans(const Block *block)
{
    return ((const Passage *)block->passages->pdata[0])->spans;
}

/* The name that GitHub and GitLab give the anchor of HEADING. */
const char *document_slug(const Document *document, const char *heading);

/* Any format but DOCUMENT_HTML. */
GString *document_render_lines(const Document *document, DocumentFormat format);
