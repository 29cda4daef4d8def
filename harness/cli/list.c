#include "base/list.h"
#include "base/text.h"
#include "cli/command.h"
#include "report/catalogue.h"
#include "report/console.h"

static gboolean as_markdown;

static void print_cells(const Axes *axes)
{
    for (guint combination = 0; axes->list->len && combination < axes->combinations;
         combination++) {
        if (axes_exclude(axes, combination))
            continue;
        const char *separator = "    ";
        FOR_EACH (const Axis, axis, axes->list) {
            console_print("%s%s=%s", separator, axis->name, axis_value(axis, combination)->label);
            separator = ",";
        }
        console_print("%s\n", combination == axes->control ? "  (control)" : "");
    }
}

static bool list(Arena *arena, const Options *options, int *status G_GNUC_UNUSED, GError **error)
{
    Strings roots = (Strings)options->roots;
    const Catalog *catalog =
        as_markdown ? catalog_load(arena, roots, error) : catalog_load_cases(arena, roots, error);
    const GPtrArray *cases = catalog ? catalog_select_cases(arena, catalog, (Strings)options->cases,
                                                            (Strings)options->tags, error)
                                     : NULL;
    if (!cases)
        return false;
    if (as_markdown) {
        g_autoptr(GString) page = catalogue_markdown(catalog, cases);
        console_print("%s", page->str);
        return true;
    }
    int width = 0;
    FOR_EACH (const Case, reproducer, cases)
        width = MAX(width, (int)g_utf8_strlen(reproducer->name, -1));
    FOR_EACH (const Case, reproducer, cases) {
        guint cells = axes_count_cells(&reproducer->axes);
        console_print("%-*s %3u cell%-1s  %s\n", width, reproducer->name, cells, text_plural(cells),
                      reproducer->title);
        if (options->cells)
            print_cells(&reproducer->axes);
    }
    return true;
}

const Command command_list = {
    .name = "list",
    .summary = "List the test cases",
    .options = "case tag root cells",
    .own_options =
        (const GOptionEntry[]){
            {"markdown", 0, 0, G_OPTION_ARG_NONE, &as_markdown,
             "Print a Markdown page that also shows which toolchains have each failure", NULL},
            {0}},
    .run = list,
};
