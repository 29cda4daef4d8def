#include "report/markup.h"

#include <libxml/xmlwriter.h>
#include <string.h>

#include "base/text.h"

struct Markup {
    xmlTextWriterPtr writer;
    GString *text;
    MarkupKind kind;
};

static int append(void *text, const char *bytes, int length)
{
    g_string_append_len(text, bytes, length);
    return length;
}

Markup *markup_new(MarkupKind kind)
{
    Markup *markup = g_new(Markup, 1);
    markup->kind = kind;
    markup->text = g_string_new(kind == MARKUP_HTML ? "<!DOCTYPE html>\n" : "");
    markup->writer = xmlNewTextWriter(xmlOutputBufferCreateIO(append, NULL, markup->text, NULL));
    if (kind == MARKUP_XML) {
        xmlTextWriterSetIndent(markup->writer, 1);
        xmlTextWriterStartDocument(markup->writer, NULL, "UTF-8", NULL);
    }
    return markup;
}

GString *markup_finish(Markup *markup)
{
    xmlTextWriterEndDocument(markup->writer);
    xmlFreeTextWriter(markup->writer);
    GString *text = markup->text;
    g_free(markup);
    return text;
}

void markup_open(Markup *markup, const char *element)
{
    xmlTextWriterStartElement(markup->writer, BAD_CAST element);
}

void markup_close(Markup *markup)
{
    /* To a browser, <div/> only opens. */
    if (markup->kind == MARKUP_HTML)
        xmlTextWriterFullEndElement(markup->writer);
    else
        xmlTextWriterEndElement(markup->writer);
}

void markup_attribute(Markup *markup, const char *name, const char *value)
{
    g_autofree char *clean = text_clean(value, strlen(value));
    xmlTextWriterWriteAttribute(markup->writer, BAD_CAST name, BAD_CAST clean);
}

void markup_count(Markup *markup, const char *name, guint value)
{
    xmlTextWriterWriteFormatAttribute(markup->writer, BAD_CAST name, "%u", value);
}

void markup_bare_text(Markup *markup, const char *text)
{
    g_autofree char *clean = text_clean(text, strlen(text));
    xmlTextWriterWriteString(markup->writer, BAD_CAST clean);
}

void markup_text(Markup *markup, const char *text)
{
    static GRegex *flag;
    if (markup->kind != MARKUP_HTML || !strchr(text, '-')) {
        markup_bare_text(markup, text);
        return;
    }
    if (!flag)
        flag = g_regex_new("((?<![^\\s('\"`])--?[A-Za-z]\\S*)", 0, 0, NULL);
    g_autofree char *clean = text_clean(text, strlen(text));
    g_auto(GStrv) pieces = g_regex_split(flag, clean, 0);
    for (size_t i = 0; pieces[i]; i++) {
        bool is_flag = i % 2;
        if (is_flag)
            markup_trusted(markup, "<span class=\"flag\">");
        markup_bare_text(markup, pieces[i]);
        if (is_flag)
            markup_trusted(markup, "</span>");
    }
}

void markup_element(Markup *markup, const char *element, const char *class, const char *text)
{
    markup_open(markup, element);
    if (class)
        markup_attribute(markup, "class", class);
    markup_text(markup, text);
    markup_close(markup);
}

void markup_link(Markup *markup, const char *address, const char *text)
{
    markup_open(markup, "a");
    markup_attribute(markup, "href", address);
    markup_text(markup, text);
    markup_close(markup);
}

void markup_trusted(Markup *markup, const char *text)
{
    xmlTextWriterWriteRaw(markup->writer, BAD_CAST text);
}
