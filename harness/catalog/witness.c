#include "catalog/witness.h"

#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "base/text.h"

enum { DEVICE = 1, RANK, RANKS, KERNEL };

typedef struct {
    Arena *arena;
    GHashTable *counts;
    guint kernels;
} Tally;

static guint count(const Tally *tally, const char *key)
{
    guint *counter = g_hash_table_lookup(tally->counts, key);
    if (!counter) {
        counter = ARENA_NEW(tally->arena, guint);
        g_hash_table_insert(tally->counts, (char *)key, counter);
    }
    return ++*counter;
}

/* Returns whether this line is the last that some rank needs. A named kernel counts once for each
 * rank; where no rank is named, its Nth line is taken to be the Nth rank's. */
static bool completes_a_rank(const Tally *tally, const char *rank, const char *kernel)
{
    guint repeat =
        *kernel ? count(tally, arena_printf(tally->arena, "kernel %s %s", rank, kernel)) : 1;
    if (tally->kernels == 0 || (*rank && repeat > 1))
        return false;
    guint seen = count(tally, arena_printf(tally->arena, "rank %s %u", rank, repeat));
    return *rank || *kernel ? seen == tally->kernels : seen % tally->kernels == 0;
}

static const char *group(Arena *arena, const GMatchInfo *match, int number)
{
    const char *text = arena_own(arena, g_match_info_fetch(match, number), g_free);
    return text ? text : "";
}

Witnesses witnesses_read(const char *output, guint kernels)
{
    /* Not anchored: launchers put prefixes on lines, and Fortran a blank. */
    static GRegex *line;
    if (!line)
        line = text_pattern(WITNESS_MARK
                            "device=([01])\\b(?: rank=(\\d+)(?:/(\\d{1,6}))?)?(?: kernel=(.+))?",
                            NULL);

    g_autoptr(Arena) arena = arena_new();
    Tally tally = {arena, arena_table(arena), kernels};
    Witnesses witnesses = {.wrong_result = strstr(output, WITNESS_MARK "wrong result") != NULL};
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(line, output, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        guint ranks = (guint)strtoul(group(arena, match, RANKS), NULL, 10);
        (*(*group(arena, match, DEVICE) == '1' ? &witnesses.on_device : &witnesses.on_host))++;
        witnesses.ranks = MAX(witnesses.ranks, ranks);
        witnesses.full_ranks +=
            completes_a_rank(&tally, group(arena, match, RANK), group(arena, match, KERNEL));
    }
    return witnesses;
}
