#include "triage/cellname.h"

#include "base/list.h"
#include "base/text.h"

typedef struct {
    const char *wanted;
    GPtrArray *ids; /* all, for a suggestion */
    NamedCell exact, first;
    NamedCell other; /* another cell that the glob fits */
} CellLookup;

char *cellname_id(const NamedCell *cell)
{
    GString *id = g_string_new(cell->reproducer->name);
    if (cell->toolchain)
        g_string_append_printf(id, "/%s", cell->toolchain->name);
    char separator = '/';
    FOR_EACH (const Axis, axis, cell->reproducer->axes.list) {
        g_string_append_printf(id, "%c%s=%s", separator, axis->name,
                               axis_value(axis, cell->combination)->label);
        separator = ',';
    }
    return g_string_free(id, FALSE);
}

static void consider(CellLookup *lookup, NamedCell cell)
{
    char *id = cellname_id(&cell);
    g_ptr_array_add(lookup->ids, id);
    if (g_str_equal(id, lookup->wanted))
        lookup->exact = cell;
    if (!g_pattern_match_simple(lookup->wanted, id))
        return;
    if (!lookup->first.reproducer)
        lookup->first = cell;
    else if (lookup->first.reproducer == cell.reproducer &&
             lookup->first.combination == cell.combination)
        lookup->first.toolchain = NULL;
    else
        lookup->other = cell;
}

bool cellname_find(const Catalog *catalog, const char *name, NamedCell *found, GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
    CellLookup lookup = {.wanted = name, .ids = ids};
    FOR_EACH (const Case, reproducer, catalog->cases) {
        for (guint combination = 0; combination < reproducer->axes.combinations; combination++) {
            if (axes_exclude(&reproducer->axes, combination))
                continue;
            consider(&lookup, (NamedCell){reproducer, combination, NULL});
            FOR_EACH (const Toolchain, toolchain, catalog->toolchains)
                consider(&lookup, (NamedCell){reproducer, combination, toolchain});
        }
    }
    *found = lookup.exact.reproducer ? lookup.exact : lookup.first;
    if (!found->reproducer) {
        g_autofree char *hint = text_suggest(name, ids);
        return fail(
            error, "there is no cell '%s'%s", name,
            *hint
                ? hint
                : "; 'offcheck list --cells' lists the cells. For one of your own, add --root DIR");
    }
    if (lookup.exact.reproducer || !lookup.other.reproducer)
        return true;
    g_autofree char *first = cellname_id(&lookup.first);
    g_autofree char *other = cellname_id(&lookup.other);
    return fail(error, "'%s' matches several cells, such as %s and %s; name one", name, first,
                other);
}
