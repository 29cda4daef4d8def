#include "report/guide.h"

#include "base/list.h"
#include "base/ownership.h"
#include "base/text.h"
#include "catalog/topics.h"
#include "cli/mistakes.h"
#include "report/console.h"
#include "run/stored.h"

static const struct {
    DocumentFormat format;
    const char *extension, *mark;
} forms[] = {
    {DOCUMENT_HTML, "html", DOCUMENT_HTML_MARK(GUIDE_TITLE)},
    {DOCUMENT_MARKDOWN, "md", DOCUMENT_MARKDOWN_MARK(GUIDE_TITLE)},
};

static bool is_named(const Column *column, const char *name)
{
    return g_str_equal(name, column->name) ||
           g_str_equal(name, ((const ToolchainFacts *)column->toolchains->pdata[0])->name);
}

static GPtrArray *choose_columns(Arena *arena, const Report *report, Strings names, GError **error)
{
    GPtrArray *chosen = names ? arena_list(arena) : report->columns;
    g_autoptr(GError) mistakes = NULL;
    FOR_STRINGS (name, names) {
        g_autoptr(GPtrArray) others = g_ptr_array_new();
        FOR_EACH (const Column, column, report->columns) {
            if (!is_named(column, name))
                list_add(others, column->name);
            else if (!g_ptr_array_find(chosen, column, NULL))
                list_add(chosen, column);
        }
        g_autofree char *hint = text_suggest(name, others);
        if (others->len == report->columns->len)
            mistakes_add(&mistakes, "this run has no toolchain '%s'%s", name, hint);
    }
    return mistakes_none(&mistakes, error) ? chosen : NULL;
}

static const char *path_of(Arena *arena, const char *folder, const Column *column, size_t form)
{
    g_autofree char *name = g_strdelimit(g_strdup(column->name), "/", '_');
    return arena_printf(arena, "%s/guide-%s.%s", folder, name, forms[form].extension);
}

static bool write_guide(const Document *document, const char *folder, const Column *column,
                        GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    for (size_t form = 0; form < G_N_ELEMENTS(forms); form++) {
        const char *path = path_of(arena, folder, column, form);
        g_autoptr(GString) text = document_render(document, forms[form].format);
        if (!ownership_write(path, forms[form].mark, text->str, text->len, error))
            return false;
        console_print("%s\n", path);
    }
    return true;
}

static const GPtrArray *load_topics(Arena *arena, const Run *run, Strings more_roots,
                                    GError **error)
{
    const GPtrArray *roots = catalog_roots(arena, stored_site_roots(arena, run, more_roots), error);
    return roots ? topics_load(arena, roots, error) : NULL;
}

static bool guide(Arena *arena, const Options *options, int *status G_GNUC_UNUSED, GError **error)
{
    Strings roots = (Strings)options->roots;
    const Report *report = stored_judge(arena, options->operands[0], roots, error);
    const GPtrArray *topics = report ? load_topics(arena, report->run, roots, error) : NULL;
    const GPtrArray *columns =
        topics ? choose_columns(arena, report, (Strings)options->toolchains, error) : NULL;
    if (!columns)
        return false;
    const char *folder = options->out ? options->out : options->operands[0];
    FOR_EACH (const Column, column, columns)
        for (size_t form = 0; form < G_N_ELEMENTS(forms); form++)
            if (!ownership_check_file(path_of(arena, folder, column, form), forms[form].mark,
                                      error))
                return false;
    FOR_EACH (const Column, column, columns)
        if (!write_guide(guide_document(arena, report, column, topics), folder, column, error))
            return false;
    return true;
}

const Command command_guide = {
    .name = "guide",
    .operands = "RUN",
    .least = 1,
    .most = 1,
    .summary =
        "Write a guide for users: the flags for each toolchain, its pitfalls, and their fixes",
    .options = "toolchain root out",
    .run = guide,
};
