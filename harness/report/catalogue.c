#include "report/catalogue.h"

#include "base/list.h"
#include "catalog/coverage.h"
#include "report/digest.h"
#include "report/document.h"

static const struct {
    const char *mark, *meaning;
} showings[] = {
    [SHOWS_OBSERVED] = {"●", "The failure was observed. Many failures need no GPU to appear."},
    [SHOWS_EMULATED] = {"◐", "The failure was seen on offcheck's software device, not on a GPU."},
    [SHOWS_REPORTED] = {"○", "The failure needs a GPU, and is known only from others' reports."},
    [SHOWS_NOT] = {"·", "The same cells do not fail in this way."},
    [SHOWS_NOT_APPLICABLE] = {"", "The toolchain cannot run these cells."},
};

static void write_cases(Document *document, const GPtrArray *cases)
{
    document_block(document, BLOCK_SECTION, "Cases");
    DOCUMENT_ROW(document, "case", "what goes wrong", "axes", "cells");
    FOR_EACH (const Case, reproducer, cases) {
        DOCUMENT_ROW(document, reproducer->name, reproducer->title, "");
        FOR_EACH (const Axis, axis, reproducer->axes.list)
            document_printf(document, "%s`%s`", axis == reproducer->axes.list->pdata[0] ? "" : ", ",
                            axis->name);
        document_cell(document, NULL);
        document_printf(document, "%u", axes_count_cells(&reproducer->axes));
    }
}

/* Returns whether one of them differs between versions. */
static bool write_failures(Document *document, const Case *reproducer, const GPtrArray *rows,
                           guint columns)
{
    bool differs = false;
    FOR_EACH (const CoverageRow, row, rows) {
        g_autofree char *what = expectation_describe(row->expectation);
        Blame blame = row->expectation->blame;
        DOCUMENT_ROW(document, row == rows->pdata[0] ? reproducer->name : "", "");
        document_span(document, row->differs ? SPAN_STRONG : SPAN_PLAIN, what);
        document_cell(document, blame == BLAME_UNSAID ? "" : blame_names[blame]);
        for (guint i = 0; i < columns; i++)
            document_cell(document, showings[row->showings[i]].mark);
        differs |= row->differs;
    }
    return differs;
}

static void write_coverage(Arena *arena, Document *document, const Catalog *catalog,
                           const GPtrArray *cases)
{
    document_block(document, BLOCK_SECTION, "Which failure shows where");
    document_paragraph(document,
                       "This table is made from the expectations, for a node that has the "
                       "device and every tool.");
    for (size_t i = G_N_ELEMENTS(showings); i > 0; i--)
        document_fact(document, *showings[i - 1].mark ? showings[i - 1].mark : "blank", SPAN_PLAIN,
                      showings[i - 1].meaning);
    const GPtrArray *toolchains = coverage_toolchains(arena, catalog);
    DOCUMENT_ROW(document, "case", "failure", "blame");
    FOR_EACH (const Toolchain, toolchain, toolchains) {
        document_cell(document, toolchain->name);
        document_centre(document);
    }
    guint differing = 0;
    FOR_EACH (const Case, reproducer, cases)
        differing +=
            write_failures(document, reproducer,
                           coverage_rows(arena, catalog, reproducer, toolchains), toolchains->len);
    document_paragraph(document,
                       "A failure in bold differs between two versions of one compiler. That "
                       "happens in %u cases.",
                       differing);
}

GString *catalogue_markdown(const Catalog *catalog, const GPtrArray *cases)
{
    g_autoptr(Arena) arena = arena_new();
    guint cells = 0;
    FOR_EACH (const Case, reproducer, cases)
        cells += axes_count_cells(&reproducer->axes);
    Document *document = document_new(arena, "The catalogue");
    document_paragraph(document,
                       "%u cases with %u cells, %u diagnostics and %u expectations. `offcheck list "
                       "--markdown` writes this page.",
                       cases->len, cells, catalog->knowledge.diagnostics->len,
                       catalog->knowledge.expectations->len);
    document_paragraph(document,
                       "A case is a small test program, and its axes are the things that it "
                       "varies, such as the linker. " DIGEST_CELL_MEANING " A diagnostic is an "
                       "error message that offcheck recognises, and an expectation says which "
                       "cells are known to fail, and how.");
    write_cases(document, cases);
    write_coverage(arena, document, catalog, cases);
    return document_render(document, DOCUMENT_UNMARKED_MARKDOWN);
}
