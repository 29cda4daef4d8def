#include "triage/export/flat.h"

#include <string.h>

#include "base/list.h"
#include "plan/needs.h"

/* The file that a step with a folder of its own makes there. */
static const char *product_of(const Step *step)
{
    if (!g_str_has_prefix(step->folder, "steps/"))
        return NULL;
    const char *last = NULL;
    FOR_STRINGS (word, step->command.arguments)
        last = g_str_has_prefix(word, RUN_FOLDER) ? last : word;
    return last;
}

/* Two shared libraries in one folder could find each other, where in the run they did not. */
static bool cell_can_be_flat(const Cell *cell, const GPtrArray *sources)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH (const TreeFile, file, sources)
        g_ptr_array_add(names, g_strndup(file->path, strcspn(file->path, "/")));
    guint libraries = 0;
    FOR_EACH (const Step, step, cell->builds) {
        const char *product = product_of(step);
        if (!product)
            continue;
        libraries += g_str_has_suffix(product, ".so");
        if (libraries > 1 || strings_contain(names, product))
            return false;
        g_ptr_array_add(names, g_strdup(product));
    }
    return true;
}

bool flat_is_safe(const FailingCell *subject, const GPtrArray *sources)
{
    FOR_EACH (const TreeFile, file, sources)
        if (strstr(file->bytes, RUN_FOLDER "/"))
            return false;
    return cell_can_be_flat(subject->judgement->cell, sources) &&
           (!subject->control || cell_can_be_flat(subject->control->cell, sources));
}
