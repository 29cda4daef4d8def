#include "catalog/witness.h"

#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "base/list.h"
#include "base/text.h"

enum { DEVICE = 1, RANK, RANKS, KERNEL };

typedef struct {
    const char *kernel; /* empty if it names none */
    long rank;          /* -1 if it names none */
} Witness;

typedef struct {
    Arena *arena;
    GHashTable *counts;
    guint kernels;
} WitnessCounts;

static guint count(const WitnessCounts *tally, const char *key)
{
    guint *counter = g_hash_table_lookup(tally->counts, key);
    if (!counter) {
        counter = ARENA_NEW(tally->arena, guint);
        g_hash_table_insert(tally->counts, (char *)key, counter);
    }
    return ++*counter;
}

/* Returns whether this witness is the last that some rank needs. A named kernel counts once for
 * each rank; where no rank is named, its Nth witness is taken to be the Nth rank's. */
static bool completes_a_rank(const WitnessCounts *tally, const Witness *witness)
{
    const char *kernel = witness->kernel;
    bool is_ranked = witness->rank >= 0;
    guint repeat =
        *kernel ? count(tally, arena_printf(tally->arena, "kernel %ld %s", witness->rank, kernel))
                : 1;
    if (tally->kernels == 0 || (is_ranked && repeat > 1))
        return false;
    guint seen = count(tally, arena_printf(tally->arena, "rank %ld %u", witness->rank, repeat));
    return is_ranked || *kernel ? seen == tally->kernels : seen % tally->kernels == 0;
}

/* Where some witnesses name their rank, one that does not is counted for no rank. */
static guint count_full_ranks(const WitnessCounts *tally, const GPtrArray *all, guint ranks)
{
    bool has_ranked = false;
    FOR_EACH (const Witness, witness, all)
        has_ranked |= witness->rank >= 0 && ranks > 1;
    guint full = 0;
    FOR_EACH (const Witness, witness, all)
        if (witness->rank < (long)ranks && (witness->rank >= 0 || !has_ranked))
            full += completes_a_rank(tally, witness);
    return full;
}

static char *group(Arena *arena, const GMatchInfo *match, int number)
{
    char *text = arena_own(arena, g_match_info_fetch(match, number), g_free);
    return text ? text : arena_alloc(arena, 1);
}

Witnesses witnesses_count(const char *output, guint kernels, guint ranks)
{
    /* Not anchored: launchers put prefixes on lines, and ranks' lines run into each other. */
    static GRegex *pattern;
    if (!pattern)
        pattern = text_pattern(WITNESS_MARK "device=(0(?!\\d)|1(?:\\b|(?=" WITNESS_MARK ")))"
                                            "(?: rank=(\\d+)(?:/(\\d{1,6}))?)?"
                                            "(?: kernel=(.*?)(?=" WITNESS_MARK "|$))?",
                               NULL);

    g_autoptr(Arena) arena = arena_new();
    GPtrArray *all = arena_list(arena);
    Witnesses witnesses = {.ranks = ranks,
                           .wrong_result = strstr(output, WITNESS_MARK "wrong result") != NULL};
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pattern, output, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        (*(*group(arena, match, DEVICE) == '1' ? &witnesses.on_device : &witnesses.on_host))++;
        witnesses.ranks =
            MAX(witnesses.ranks, (guint)strtoul(group(arena, match, RANKS), NULL, 10));
        const char *rank = group(arena, match, RANK);
        Witness *witness = ARENA_NEW(arena, Witness);
        *witness =
            (Witness){g_strchomp(group(arena, match, KERNEL)), *rank ? strtol(rank, NULL, 10) : -1};
        list_add(all, witness);
    }
    witnesses.full_ranks = count_full_ranks(&(WitnessCounts){arena, arena_table(arena), kernels},
                                            all, witnesses.ranks);
    return witnesses;
}

Witnesses witnesses_read(const char *output, guint kernels)
{
    return witnesses_count(output, kernels, 1);
}
