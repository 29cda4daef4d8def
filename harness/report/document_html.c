/* Renders a Document as HTML. */
#include "base/list.h"
#include "report/document_model.h"

static const struct {
    const char *element;
    const char *around; /* the element that holds consecutive blocks of this kind */
} forms[BLOCK_END + 1] = {
    [BLOCK_TITLE] = {"h1", NULL},      [BLOCK_SECTION] = {"h2", NULL},
    [BLOCK_SUBSECTION] = {"h3", NULL}, [BLOCK_ENTRY] = {"h4", NULL},
    [BLOCK_PARAGRAPH] = {"p", NULL},   [BLOCK_ITEM] = {"li", "ul"},
    [BLOCK_ROW] = {"tr", "table"},     [BLOCK_CODE] = {"pre", NULL},
    [BLOCK_GROUP] = {"div", NULL},     [BLOCK_FOLD] = {"details", NULL},
};

static void write_spans(const Document *document, Markup *html, const GPtrArray *spans)
{
    FOR_EACH (const Span, span, spans) {
        if (span->address) {
            markup_open(html, "a");
            markup_attribute(html, "href", span->address);
        }
        if (span->kind == SPAN_TAG)
            markup_element(
                html, "span",
                arena_printf(document->arena, "tag tag-%s", document_slug(document, span->text)),
                span->text);
        else if (span->kind == SPAN_PLAIN)
            markup_text(html, span->text);
        else
            markup_element(html, span->kind == SPAN_CODE ? "code" : "strong", NULL, span->text);
        if (span->address)
            markup_close(html);
    }
}

static void write_cells(const Document *document, Markup *html, const Block *row, const Block *head)
{
    for (guint i = 0; i < row->passages->len; i++) {
        markup_open(html, row == head ? "th" : "td");
        if (i < head->passages->len && ((const Passage *)head->passages->pdata[i])->is_centred)
            markup_attribute(html, "style", "text-align: center");
        write_spans(document, html, ((const Passage *)row->passages->pdata[i])->spans);
        markup_close(html);
    }
}

/* FIRST is the first of the consecutive blocks of this kind. A group or a fold is left open. */
static void write_block(const Document *document, Markup *html, const Block *block,
                        const Block *first)
{
    const GPtrArray *spans = block_spans(block);
    markup_open(html, forms[block->kind].element);
    if (block->anchor)
        markup_attribute(html, "id", block->anchor);
    else if (block->kind == BLOCK_SECTION && spans->len > 0)
        markup_attribute(html, "id", document_slug(document, ((Span *)spans->pdata[0])->text));
    if (block->class)
        markup_attribute(html, "class", block->class);
    if (block->is_open)
        markup_attribute(html, "open", "");
    if (block->kind == BLOCK_GROUP)
        return;
    if (block->kind == BLOCK_FOLD)
        markup_open(html, "summary");
    if (block->kind == BLOCK_ROW)
        write_cells(document, html, block, first);
    else
        write_spans(document, html, spans);
    markup_close(html);
    markup_text(html, "\n");
}

void document_write_html(const Document *document, Markup *html)
{
    const Block *first = NULL;
    FOR_EACH (const Block, block, document->blocks) {
        if (!first || first->kind != block->kind) {
            if (first && forms[first->kind].around)
                markup_close(html);
            first = block;
            if (forms[block->kind].around)
                markup_open(html, forms[block->kind].around);
        }
        if (block->kind == BLOCK_END)
            markup_close(html);
        else
            write_block(document, html, block, first);
    }
    if (first && forms[first->kind].around)
        markup_close(html);
}
