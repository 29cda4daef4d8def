#include "report/page.h"

#include "base/files.h"

#define EMBED(name, files)                                                                         \
    __asm__(".pushsection .rodata\n.global " #name "\n" #name ":\n" files ".byte 0\n.popsection")
#define WEB(file) ".incbin \"harness/report/web/" file "\"\n"

EMBED(page_style, WEB("style.css"));
EMBED(page_matrix_body, WEB("matrix.html"));
EMBED(page_matrix_script, WEB("run.js") WEB("search.js") WEB("overview.js") WEB("matrix.js")
                              WEB("pane.js") WEB("navigation.js"));

const char *const page_glyphs[VERDICT_COUNT] = {
    [VERDICT_PASS] = "✓",     [VERDICT_KNOWN] = "K",       [VERDICT_NO_DEVICE] = "○",
    [VERDICT_SKIP] = "·",     [VERDICT_FAIL] = "✗",        [VERDICT_CHANGED] = "Δ",
    [VERDICT_FIXED] = "↑",    [VERDICT_FLAKY] = "~",       [VERDICT_ERROR] = "!",
    [VERDICT_EMULATED] = "e", [VERDICT_UNCONFIRMED] = "?",
};

Markup *page_begin(const char *title)
{
    Markup *html = markup_new(MARKUP_HTML);
    markup_open(html, "html");
    markup_attribute(html, "lang", "en");
    markup_open(html, "head");
    markup_trusted(html,
                   "<meta charset=\"utf-8\">" PAGE_MARK
                   "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">");
    markup_open(html, "title");
    markup_bare_text(html, title);
    markup_close(html);
    markup_open(html, "style");
    markup_trusted(html, page_style);
    markup_close(html);
    markup_close(html);
    markup_open(html, "body");
    return html;
}

const char *page_time(Arena *arena, const char *started)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(started, NULL);
    if (!time)
        return started;
    g_autoptr(GDateTime) utc = g_date_time_to_utc(time);
    return arena_own(arena, g_date_time_format(utc, "%F %T UTC"), g_free);
}

static GStrv split_path(const char *path)
{
    g_autofree char *resolved = files_resolve(path);
    g_autofree char *absolute = g_canonicalize_filename(resolved ? resolved : path, NULL);
    return g_strsplit(absolute + 1, "/", -1);
}

char *page_way_to(const char *from, const char *to)
{
    g_auto(GStrv) start = split_path(from);
    g_auto(GStrv) end = split_path(to);
    size_t common = 0;
    while (start[common] && g_strcmp0(start[common], end[common]) == 0)
        common++;
    GString *way = g_string_new("");
    for (size_t i = common; start[i]; i++)
        g_string_append(way, "../");
    for (size_t i = common; end[i]; i++)
        g_string_append_c(g_string_append_uri_escaped(way, end[i], NULL, FALSE), '/');
    return g_string_free(way, FALSE);
}
