/* Renders a Document as plain text or as Markdown. */
#include <string.h>

#include "base/list.h"
#include "base/text.h"
#include "report/document_model.h"

typedef struct {
    Arena *arena;
    DocumentFormat format;
    GString *out;
    const char *(*style_of)(const char *class); /* may be NULL */
} Writer;

static const char *const markdown_prefixes[BLOCK_END] = {
    [BLOCK_TITLE] = "# ",    [BLOCK_SECTION] = "## ", [BLOCK_SUBSECTION] = "### ",
    [BLOCK_ENTRY] = "#### ", [BLOCK_ITEM] = "- ",
};

/* TEXT on one line and with no space at its ends, with nothing that would start markup. */
static char *escape(const Writer *writer, const char *text)
{
    if (writer->format != DOCUMENT_TRACKER_MARKDOWN)
        return text_for_markdown(text);
    g_autofree char *line = text_one_line(text);
    g_autoptr(GRegex) markup = text_pattern("[\\\\`*<\\[$]|(?<!\\w)[_@]|(?<=_)_", NULL);
    return g_regex_replace(markup, line, -1, 0, "\\\\\\0", 0, NULL);
}

/* At least LEAST backticks, and more than any run of them in TEXT. */
static const char *fence_for(const Writer *writer, const char *text, size_t least)
{
    for (const char *at = text; (at = strchr(at, '`')); at += strspn(at, "`"))
        least = MAX(least, strspn(at, "`") + 1);
    return arena_own(writer->arena, g_strnfill(least, '`'), g_free);
}

static const char *markdown_span(const Writer *writer, const Span *span, bool in_table)
{
    Arena *arena = writer->arena;
    const char *text = span->text;
    /* Renderers disagree on what a code span may hold, so some are escaped as prose is. */
    if (span->kind == SPAN_CODE &&
        (writer->format == DOCUMENT_TRACKER_MARKDOWN || !strpbrk(text, in_table ? "`<|" : "`<"))) {
        const char *fence = fence_for(writer, text, 1);
        const char *pad = fence[1] ? " " : "";
        return arena_printf(arena, "%s%s%s%s%s", fence, pad, text, pad, fence);
    }
    g_autofree char *escaped = escape(writer, text);
    if (span->kind == SPAN_STRONG || span->kind == SPAN_TAG)
        return arena_printf(arena, span->kind == SPAN_TAG ? "*\\[%s\\]*" : "**%s**", escaped);
    return arena_printf(arena, "%s%s%s", text[0] == ' ' ? " " : "", escaped,
                        *escaped && g_str_has_suffix(text, " ") ? " " : "");
}

static GString *render_spans(const Writer *writer, const GPtrArray *spans, bool in_table)
{
    GString *line = g_string_new("");
    FOR_EACH (const Span, span, spans) {
        if (writer->format == DOCUMENT_TEXT) {
            g_string_append_printf(line, span->kind == SPAN_TAG ? "[%s]" : "%s", span->text);
        } else if (span->address) {
            /* After an exclamation mark, a link would be an image. */
            if (g_str_has_suffix(line->str, "!"))
                g_string_insert_c(line, (gssize)line->len - 1, '\\');
            g_string_append_printf(line, "[%s](%s)", markdown_span(writer, span, in_table),
                                   span->address);
        } else {
            g_string_append(line, markdown_span(writer, span, in_table));
        }
    }
    return line;
}

/* At the start of a block, "- ", "+ ", "---" and "1. " would begin a list or a rule. The others
 * are still unescaped only in DOCUMENT_TRACKER_MARKDOWN. */
static void escape_block_marker(GString *line)
{
    g_string_erase(line, 0, (gssize)strspn(line->str, " "));
    size_t digits = strspn(line->str, G_CSET_DIGITS);
    if (line->str[digits] && strchr(digits ? ".)" : "-+#>~", line->str[digits]))
        g_string_insert_c(line, (gssize)digits, '\\');
}

static void write_line(const Writer *writer, const Block *block)
{
    g_autoptr(GString) line = render_spans(writer, block_spans(block), false);
    if (writer->format == DOCUMENT_TEXT) {
        const char *style =
            writer->style_of && block->class ? writer->style_of(block->class) : NULL;
        g_string_append(writer->out, block->kind == BLOCK_ITEM ? "    " : "");
        if (style)
            g_string_append_printf(writer->out, "\033[%sm%s\033[0m\n", style, line->str);
        else
            g_string_append_printf(writer->out, "%s\n", line->str);
        g_autofree char *rule = g_strnfill((gsize)g_utf8_strlen(line->str, -1), '-');
        if (block->kind == BLOCK_SECTION)
            g_string_append_printf(writer->out, "%s\n", rule);
        return;
    }
    escape_block_marker(line);
    const char *prefix = markdown_prefixes[block->kind];
    g_string_append(writer->out, prefix ? prefix : "");
    if (block->anchor)
        g_string_append_printf(writer->out, "<a id=\"%s\"></a>", block->anchor);
    g_string_append_printf(writer->out, "%s\n", line->str);
}

static void write_code(const Writer *writer, const Block *block)
{
    const char *text = ((const Span *)block_spans(block)->pdata[0])->text;
    if (writer->format != DOCUMENT_TEXT) {
        const char *fence = fence_for(writer, text, 3);
        g_string_append_printf(writer->out, "%s\n%s\n%s\n", fence, text, fence);
        return;
    }
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    FOR_STRINGS (line, lines)
        g_string_append_printf(writer->out, "%s%s\n", *line ? "    " : "", line);
}

static void write_markdown_row(const Writer *writer, const Block *row, bool is_head)
{
    FOR_EACH (const Passage, passage, row->passages) {
        g_autoptr(GString) cell = render_spans(writer, passage->spans, true);
        g_string_append_printf(writer->out, "| %s ", cell->str);
    }
    g_string_append(writer->out, "|\n");
    if (!is_head)
        return;
    FOR_EACH (const Passage, passage, row->passages)
        g_string_append(writer->out, passage->is_centred ? "| :-: " : "| --- ");
    g_string_append(writer->out, "|\n");
}

static void write_text_table(const Writer *writer, const Block *const *rows, guint count)
{
    guint columns = rows[0]->passages->len;
    long *widths = arena_alloc(writer->arena, columns * sizeof *widths);
    /* The first pass only measures. */
    for (guint pass = 0; pass < 2; pass++) {
        for (guint row = 0; row < count; row++) {
            g_autoptr(GString) line = g_string_new("");
            for (guint i = 0; i < MIN(columns, rows[row]->passages->len); i++) {
                const Passage *passage = rows[row]->passages->pdata[i];
                g_autoptr(GString) cell = render_spans(writer, passage->spans, true);
                long width = g_utf8_strlen(cell->str, -1);
                widths[i] = MAX(widths[i], width);
                g_string_append_printf(line, "%s%*s  ", cell->str, (int)(widths[i] - width), "");
            }
            if (pass == 1)
                g_string_append_printf(writer->out, "%s\n", g_strchomp(line->str));
        }
    }
}

/* BLOCKS are consecutive, and of one kind: a whole list or table, or else a single block. */
static void write_blocks(const Writer *writer, const Block *const *blocks, guint count)
{
    BlockKind kind = blocks[0]->kind;
    bool is_text = writer->format == DOCUMENT_TEXT;
    if (kind == BLOCK_GROUP || kind == BLOCK_END)
        return;
    if (writer->out->len > 0 && !(is_text && kind == BLOCK_ITEM))
        g_string_append_c(writer->out, '\n');
    if (kind == BLOCK_ROW && is_text) {
        write_text_table(writer, blocks, count);
        return;
    }
    for (guint i = 0; i < count; i++) {
        if (kind == BLOCK_ROW)
            write_markdown_row(writer, blocks[i], i == 0);
        else
            (kind == BLOCK_CODE ? write_code : write_line)(writer, blocks[i]);
    }
}

static GString *render(const Document *document, DocumentFormat format,
                       const char *(*style_of)(const char *class))
{
    g_autoptr(Arena) arena = arena_new();
    Writer writer = {arena, format,
                     g_string_new(format == DOCUMENT_MARKDOWN ? DOCUMENT_MARKDOWN_LINE : ""),
                     style_of};
    const Block *const *blocks = (const Block *const *)document->blocks->pdata;
    for (guint first = 0, end = 1; first < document->blocks->len; first = end++) {
        BlockKind kind = blocks[first]->kind;
        while ((kind == BLOCK_ITEM || kind == BLOCK_ROW) && end < document->blocks->len &&
               blocks[end]->kind == kind)
            end++;
        write_blocks(&writer, blocks + first, end - first);
    }
    return writer.out;
}

GString *document_render_lines(const Document *document, DocumentFormat format)
{
    return render(document, format, NULL);
}

GString *document_render_styled(const Document *document,
                                const char *(*style_of)(const char *class))
{
    return render(document, DOCUMENT_TEXT, style_of);
}
