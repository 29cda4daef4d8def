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

static void remove_below(const Run *run, const char *parent, GHashTable *spared)
{
    g_autofree char *top = g_build_filename(run->folder, parent, NULL);
    g_autoptr(GPtrArray) names = files_list(top, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *folder = g_build_filename(parent, names->pdata[i], NULL);
        g_autofree char *path = g_build_filename(run->folder, folder, NULL);
        if (!g_hash_table_contains(spared, folder))
            files_remove(path);
    }
    rmdir(top);
}

void products_remove(const Report *report)
{
    g_autoptr(GHashTable) spared = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Judgement, judgement, report->judgements) {
        if (!verdict_is_surprise(judgement->verdict) && judgement->verdict != VERDICT_ERROR)
            continue;
        spare(spared, judgement->cell);
        if (judgement->cell->control)
            spare(spared, judgement->cell->control);
    }
    remove_below(report->run, "steps", spared);
    remove_below(report->run, "cells", spared);
}
