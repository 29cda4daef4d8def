#include "catalog/witness.h"

#include <string.h>

#include "base/text.h"

Witnesses witnesses_read(const char *output, guint kernels)
{
    /* Not anchored: launchers put prefixes on lines, and Fortran a blank. */
    static GRegex *line;
    if (!line)
        line = text_pattern(WITNESS_MARK "device=([01])\\b(?: rank=(\\d+))?", NULL);

    Witnesses witnesses = {.wrong_result = strstr(output, WITNESS_MARK "wrong result") != NULL};
    g_autoptr(GHashTable) by_rank = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(line, output, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *device = g_match_info_fetch(match, 1);
        g_autofree char *named = g_match_info_fetch(match, 2);
        const char *rank = named ? named : "";
        (*(*device == '1' ? &witnesses.on_device : &witnesses.on_host))++;

        if (!g_hash_table_contains(by_rank, rank))
            g_hash_table_insert(by_rank, g_strdup(rank), g_new0(guint, 1));
        guint count = ++*(guint *)g_hash_table_lookup(by_rank, rank);
        if (kernels > 0 && (*rank ? count == kernels : count % kernels == 0))
            witnesses.full_ranks++;
    }
    return witnesses;
}
