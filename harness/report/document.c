#include "report/document_model.h"

#include <string.h>

#include "base/list.h"
#include "base/text.h"

static Block *latest_block(const Document *document)
{
    return document->blocks->pdata[document->blocks->len - 1];
}

static Passage *latest_passage(const Document *document)
{
    const GPtrArray *passages = latest_block(document)->passages;
    return passages->pdata[passages->len - 1];
}

Document *document_new(Arena *arena, const char *title)
{
    Document *document = ARENA_NEW(arena, Document);
    *document = (Document){arena, arena_text(arena, title ? title : ""), arena_list(arena)};
    if (title)
        document_block(document, BLOCK_TITLE, title);
    return document;
}

void document_block(Document *document, BlockKind kind, const char *text)
{
    Block *block = ARENA_NEW(document->arena, Block);
    *block = (Block){.kind = kind, .passages = arena_list(document->arena)};
    list_add(document->blocks, block);
    document_cell(document, text);
}

void document_cell(Document *document, const char *text)
{
    Passage *passage = ARENA_NEW(document->arena, Passage);
    passage->spans = arena_list(document->arena);
    list_add(latest_block(document)->passages, passage);
    if (text)
        document_span(document, SPAN_PLAIN, text);
}

void document_row(Document *document, Strings cells)
{
    document_block(document, BLOCK_ROW, cells[0]);
    FOR_STRINGS (cell, cells + 1)
        document_cell(document, cell);
}

void document_centre(Document *document)
{
    latest_passage(document)->is_centred = true;
}

static void add_span(Document *document, SpanKind kind, const char *text, const char *address)
{
    Span *span = ARENA_NEW(document->arena, Span);
    *span = (Span){kind, arena_text(document->arena, text), address};
    list_add(latest_passage(document)->spans, span);
}

void document_code(Document *document, const char *text)
{
    g_autofree char *clean = text_clean(text, strlen(text));
    if (g_str_has_suffix(clean, "\n"))
        clean[strlen(clean) - 1] = '\0';
    document_block(document, BLOCK_CODE, NULL);
    add_span(document, SPAN_PLAIN, clean, NULL);
}

void document_group(Document *document, const char *class)
{
    document_block(document, BLOCK_GROUP, NULL);
    document_class(document, class);
}

void document_fold(Document *document, const char *summary, bool is_open)
{
    document_block(document, BLOCK_FOLD, summary);
    latest_block(document)->is_open = is_open;
}

void document_end(Document *document)
{
    document_block(document, BLOCK_END, NULL);
}

/* ADDRESS without the characters that would end it in Markdown; NULL if it could run a script. */
static const char *safe_address(Arena *arena, const char *address)
{
    if (!address || !text_matches("\\A(https?://|[^:/?#]*([/?#]|\\z))", address))
        return NULL;
    return arena_own(arena, g_uri_escape_string(address, "%:/?#@!$&'*+,;=", TRUE), g_free);
}

void document_link(Document *document, SpanKind kind, const char *text, const char *address)
{
    g_autofree char *line = g_strdelimit(text_clean(text, strlen(text)), "\n\t", ' ');
    if (*line)
        add_span(document, kind, line, safe_address(document->arena, address));
}

void document_span(Document *document, SpanKind kind, const char *text)
{
    if (kind == SPAN_SECTION)
        document_link(document, SPAN_PLAIN, text, document_address(document, text));
    else
        document_link(document, kind, text, NULL);
}

void document_printf(Document *document, const char *format, ...)
{
    /* The format's backticks become a separator that no argument can hold. */
    g_autofree char *separator = g_uuid_string_random();
    g_autoptr(GString) marked = g_string_new(format);
    g_string_replace(marked, "`", separator, 0);
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(marked->str, arguments);
    va_end(arguments);
    g_auto(GStrv) parts = g_strsplit(text, separator, -1);
    for (size_t i = 0; parts[i]; i++)
        document_span(document, i % 2 ? SPAN_CODE : SPAN_PLAIN, parts[i]);
}

void document_fact(Document *document, const char *label, SpanKind kind, const char *text)
{
    if (!text)
        return;
    document_block(document, BLOCK_ITEM, NULL);
    document_span(document, SPAN_STRONG, label);
    document_span(document, SPAN_PLAIN, ": ");
    document_span(document, kind, text);
}

void document_tag(Document *document, const char *tag)
{
    document_span(document, SPAN_PLAIN, " ");
    document_span(document, SPAN_TAG, tag);
}

const char *document_slug(const Document *document, const char *heading)
{
    g_autofree char *clean = text_clean(heading, strlen(heading));
    g_autoptr(GString) slug = g_string_new("");
    for (const char *at = clean; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (g_unichar_isalnum(letter) || letter == ' ' || letter == '-' || letter == '_')
            g_string_append_unichar(slug, letter == ' ' ? '-' : g_unichar_tolower(letter));
    }
    return arena_text(document->arena, slug->str);
}

const char *document_anchor(Document *document, const char *name)
{
    return latest_block(document)->anchor = document_slug(document, name);
}

const char *document_address(const Document *document, const char *name)
{
    return arena_printf(document->arena, "#%s", document_slug(document, name));
}

void document_class(Document *document, const char *class)
{
    latest_block(document)->class = class ? arena_text(document->arena, class) : NULL;
}

GString *document_render(const Document *document, DocumentFormat format)
{
    if (format != DOCUMENT_HTML)
        return document_render_lines(document, format);
    Markup *html = page_begin(document->title);
    markup_open(html, "article");
    document_write_html(document, html);
    return markup_finish(html);
}
