#include <string.h>

#include "base/list.h"
#include "judge/quotation.h"
#include "report/document.h"
#include "report/excerpt.h"
#include "report/subset.h"
#include "unit.h"

static const char *const axes[] = {"link", "opt", NULL};

/* Cells 0 to 5: static, shared and dlopen, each at -O0 and -O2. */
static GPtrArray *six_cells(Arena *arena)
{
    static const char *const labels[][3] = {{"static", "-O0"}, {"static", "-O2"},
                                            {"shared", "-O0"}, {"shared", "-O2"},
                                            {"dlopen", "-O0"}, {"dlopen", "-O2"}};
    GPtrArray *cells = arena_list(arena);
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++) {
        Cell *cell = ARENA_NEW(arena, Cell);
        *cell = (Cell){.axes = axes, .labels = labels[i]};
        list_add(cells, cell);
    }
    return cells;
}

static GPtrArray *pick(Arena *arena, const GPtrArray *cells, const char *digits)
{
    GPtrArray *picked = arena_list(arena);
    for (const char *digit = digits; *digit; digit++)
        list_add(picked, cells->pdata[*digit - '0']);
    return picked;
}

UNIT_TEST(subsets, "/reports/subsets-and-remedies")
{
    static const struct {
        const char *failing, *working, *where, *remedies;
    } rows[] = {
        {"2345", "01", "link=shared|dlopen", "link=static"},
        {"2", "01345", "link=shared and opt=-O0", "opt=-O2 link=static link=dlopen"},
        {"0234", "15", "opt=-O0; or link=shared", "link=static,opt=-O2"},
        {"23", "014", "link=shared", "link=static"}, /* dlopen fails in another way at -O2 */
        {"012345", "", NULL, ""},
    };
    g_autoptr(Arena) arena = arena_new();
    const GPtrArray *cells = six_cells(arena);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        const GPtrArray *failing = pick(arena, cells, rows[i].failing);
        g_assert_cmpstr(subset_describe(arena, failing, cells), ==, rows[i].where);
        g_autoptr(GPtrArray) found = strings_new();
        FOR_EACH (const Remedy, remedy,
                  subset_remedies(arena, failing, pick(arena, cells, rows[i].working), cells))
            strings_add(found, remedy->setting);
        g_autofree char *joined = strings_join(found, " ");
        g_assert_cmpstr(joined, ==, rows[i].remedies);
    }
}

UNIT_TEST(leading_line, "/reports/an-excerpt-keeps-the-leading-line-among-many-errors")
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GString) output = g_string_new("");
    for (int line = 0; line < 1000; line++)
        g_string_append_printf(output, line == 700 ? "  boom\n" : "error: noise %d\n", line);
    DiagnosticMatch leading = {.diagnostic = &(Diagnostic){0}, .line = "boom"};
    GPtrArray *matches = arena_list(arena);
    list_add(matches, &leading);
    Excerpt excerpt = excerpt_make(arena, output->str, matches, &leading, 40);
    g_auto(GStrv) lines = g_strsplit(excerpt.text, "\n", -1);
    g_assert_true(excerpt.is_cut);
    g_assert_cmpuint(g_strv_length(lines), <, 50);
    guint marked = 0;
    for (guint i = 0; i < excerpt.marks->len; i++)
        marked += g_str_equal(lines[g_array_index(excerpt.marks, guint, i)], "  boom");
    g_assert_cmpuint(marked, ==, 1);
}

UNIT_TEST(markdown_text, "/reports/text-stays-text-in-markdown")
{
    static const struct {
        SpanKind kind;
        const char *text, *written;
    } rows[] = {
        {SPAN_PLAIN, "# a\n\n![b](c) <d>", "\\# a !\\[b\\](c) &lt;d&gt;"},
        {SPAN_PLAIN, "    1. a", "1\\. a"},
        {SPAN_PLAIN, "---", "\\---"},
        {SPAN_CODE, "a*b\n\n# c", "`a*b  # c`"},
        {SPAN_CODE, "a` <b>", "a\\` &lt;b&gt;"},
        {SPAN_STRONG, "a** \033[2Jb", "**a\\*\\* b**"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Arena) arena = arena_new();
        Document *document = document_new(arena, "T");
        document_block(document, BLOCK_PARAGRAPH, NULL);
        document_span(document, rows[i].kind, rows[i].text);
        g_autoptr(GString) text = document_render(document, DOCUMENT_MARKDOWN);
        g_assert_cmpstr(g_strchomp(strstr(text->str, "# T\n\n") + strlen("# T\n\n")), ==,
                        rows[i].written);
    }
}

static Document *sample_document(Arena *arena)
{
    Document *document = document_new(arena, "T");
    document_paragraph(document, "Add `%s` to %s!", "g", "`x`");
    document_link(document, SPAN_CODE, "here", document_address(document, "The Flags"));
    document_link(document, SPAN_PLAIN, "no", "javascript:x()");
    document_link(document, SPAN_PLAIN, "yes", "../a b/index.html#c:(d)");
    DOCUMENT_ROW(document, "flag", "n");
    document_centre(document);
    document_block(document, BLOCK_ROW, NULL);
    document_span(document, SPAN_CODE, "a|b");
    document_cell(document, "12");
    document_fold(document, "More", true);
    document_block(document, BLOCK_ITEM, "a_b");
    document_anchor(document, "The Flags");
    document_end(document);
    document_code(document, "```\n <b>\n");
    return document;
}

UNIT_TEST(every_block, "/reports/tables-code-and-links-in-each-format")
{
    g_autoptr(Arena) arena = arena_new();
    const Document *document = sample_document(arena);
    g_autoptr(GString) text = document_render(document, DOCUMENT_TEXT);
    g_assert_cmpstr(text->str, ==,
                    "T\n\nAdd g to `x`!herenoyes\n\nflag  n\na|b   12\n\nMore\n    a_b\n\n"
                    "    ```\n     <b>\n");
    g_autoptr(GString) markdown = document_render(document, DOCUMENT_UNMARKED_MARKDOWN);
    g_assert_cmpstr(markdown->str, ==,
                    "# T\n\nAdd `g` to \\`x\\`\\![`here`](#the-flags)no"
                    "[yes](../a%20b/index.html#c:%28d%29)\n\n"
                    "| flag | n |\n| --- | :-: |\n| a\\|b | 12 |\n\nMore\n\n"
                    "- <a id=\"the-flags\"></a>a\\_b\n\n````\n```\n <b>\n````\n");
    g_autoptr(GString) html = document_render(document, DOCUMENT_HTML);
    g_assert_cmpstr(strstr(html->str, "<article>"), ==,
                    "<article><h1>T</h1>\n<p>Add <code>g</code> to `x`!"
                    "<a href=\"#the-flags\"><code>here</code></a>no"
                    "<a href=\"../a%20b/index.html#c:%28d%29\">yes</a></p>\n"
                    "<table><tr><th>flag</th><th style=\"text-align: center\">n</th></tr>\n"
                    "<tr><td><code>a|b</code></td><td style=\"text-align: center\">12</td></tr>\n"
                    "</table><details open=\"\"><summary>More</summary>\n"
                    "<ul><li id=\"the-flags\">a_b</li>\n</ul></details>"
                    "<pre>```\n &lt;b&gt;</pre>\n</article></body></html>\n");
}

UNIT_TEST(repeats, "/reports/lines-that-repeat-in-a-row-are-counted")
{
    static const char *const rows[][2] = {
        {"", ""},
        {"a\nb\na\n", "a\nb\na\n"},
        {"a\na", "a\n[the line above was printed 2 times]"},
        {"x\na\na\na\na\ny\n", "x\na\n[the line above was printed 4 times]\ny\n"},
        {"\na\n\na\n\na\n", "\na\n[the 2 lines above were printed 3 times]\n"},
        {"a\na\nb\na\na\nb\na\n", "a\na\nb\n[the 3 lines above were printed 2 times]\na\n"},
        {"\n\n\noffcheck: device=1\noffcheck: device=1\n", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *folded = quotation_fold_repeats(rows[i][0]);
        g_assert_cmpstr(folded, ==, rows[i][1] ? rows[i][1] : rows[i][0]);
    }
}

UNIT_TEST(paths, "/reports/only-paths-into-the-case-are-shortened")
{
    static const char *const rows[][2] = {
        {"../../cases/c++/a/m.c:9:5: error", "m.c:9:5: error"},
        {"at ../17/../../cases/c++/a/m.c:1, '/r/steps/2/../../cases/c++/a/d/k.h'",
         "at m.c:1, 'd/k.h'"},
        {"../../cases/support/w.h:3", "support/w.h:3"},
        {"../../cases/c++/ab/m.c", NULL},
        {"/home/me/cases/c++/a/m.c", NULL},
        {"/my run/steps/2/../../cases/c++/a/m.c", NULL},
        {"-I ../../cases/c++/a/ x", NULL},
    };
    g_autoptr(Arena) arena = arena_new();
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        g_assert_cmpstr(quotation_shorten_paths(arena, rows[i][0], "c++/a"), ==,
                        rows[i][1] ? rows[i][1] : rows[i][0]);
}
