#include "report/products.h"

#include <unistd.h>

#include "base/files.h"
#include "base/list.h"

static void spare(GHashTable *spared, const Cell *cell)
{
    FOR_EACH (const Step, step, cell->builds)
        g_hash_table_add(spared, (char *)step->folder);
    FOR_EACH (const Step, step, cell->runs)
        g_hash_table_add(spared, (char *)step->folder);
}

void products_remove(const Report *report)
{
    g_autoptr(GHashTable) spared = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Judgement, judgement, report->judgements) {
        if (!verdict_is_surprise(judgement->verdict) && judgement->verdict != VERDICT_ERROR &&
            judgement->verdict != VERDICT_UNCONFIRMED)
            continue;
        spare(spared, judgement->cell);
        if (judgement->cell->control)
            spare(spared, judgement->cell->control);
    }
    /* Only what the plan names: someone may keep files of their own beside them. */
    g_autoptr(GHashTable) planned = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Step, step, report->run->plan.steps)
        g_hash_table_add(planned, (char *)step->folder);
    FOR_STRINGS (parent, ((const char *[]){"steps", "cells", NULL})) {
        g_autofree char *path = g_build_filename(report->run->folder, parent, NULL);
        g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
        for (const char *name; listing && (name = g_dir_read_name(listing));) {
            g_autofree char *folder = g_build_filename(parent, name, NULL);
            g_autofree char *whole = g_build_filename(path, name, NULL);
            if (g_hash_table_contains(planned, folder) && !g_hash_table_contains(spared, folder))
                files_remove(whole);
        }
        rmdir(path);
    }
}
