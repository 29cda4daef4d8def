#include "catalog/lint.h"

#include "base/list.h"
#include "base/text.h"
#include "cli/command.h"
#include "report/console.h"

static bool lint(Arena *arena, const Options *options, int *status, GError **error)
{
    const Catalog *catalog = catalog_load(arena, (Strings)options->roots, error);
    if (!catalog)
        return false;
    g_autoptr(GPtrArray) findings = lint_catalog(catalog);
    FOR_EACH (const char, finding, findings)
        console_print("%s\n", finding);
    console_print("%u finding%s in %u cases, %u toolchains, %u diagnostics and %u expectations\n",
                  findings->len, text_plural(findings->len), catalog->cases->len,
                  catalog->toolchains->len, catalog->knowledge.diagnostics->len,
                  catalog->knowledge.expectations->len);
    *status = findings->len ? EXIT_SURPRISE : EXIT_FINE;
    return true;
}

const Command command_lint = {
    .name = "lint",
    .summary = "Check case, toolchain and expectation files for mistakes, without running anything",
    .options = "root",
    .run = lint,
};
