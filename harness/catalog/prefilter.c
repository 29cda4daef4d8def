/* Each pattern requires some literal text. A table, indexed by a hash of four bytes, says which of
 * those texts can lie at a position; nearly always none. Each text is in it by three of its
 * positions, so only every third needs a look. A pattern with no such text is tried on every line.
 */
#include "catalog/prefilter.h"

#include <string.h>

#include "base/list.h"
#include "base/literals.h"

enum { HASH_BITS = 16, HASHED = sizeof(guint32), STRIDE = SHORTEST_LITERAL - HASHED + 1 };

typedef struct Literal {
    const char *text;
    size_t length, offset;      /* of the bytes that were hashed */
    guint diagnostic;           /* its place in the prefilter's list */
    const struct Literal *next; /* of the same hash */
} Literal;

typedef struct {
    GArray *everywhere; /* places in the prefilter's list; NULL until the table is filled */
    bool is_used[1 << HASH_BITS]; /* small enough to stay in the processor's cache */
    const Literal *literals[1 << HASH_BITS];
} Table;

struct Prefilter {
    Arena *arena;
    GPtrArray *diagnostics; /* the most precise first */
    Table *table;
};

static inline guint hash_at(const char *text)
{
    guint32 word = 0;
    memcpy(&word, text, HASHED);
    return (word * 2654435761U) >> (32 - HASH_BITS);
}

static void add_literal(const Prefilter *prefilter, const char *text, guint diagnostic)
{
    Table *table = prefilter->table;
    Literal *literal = arena_alloc(prefilter->arena, STRIDE * sizeof *literal);
    for (size_t offset = 0; offset < STRIDE; offset++, literal++) {
        guint hash = hash_at(text + offset);
        *literal = (Literal){text, strlen(text), offset, diagnostic, table->literals[hash]};
        table->literals[hash] = literal;
        table->is_used[hash] = true;
    }
}

static void fill_table(const Prefilter *prefilter)
{
    GArray *everywhere = g_array_new(FALSE, FALSE, sizeof(guint));
    prefilter->table->everywhere =
        arena_own(prefilter->arena, everywhere, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < prefilter->diagnostics->len; i++) {
        const Diagnostic *diagnostic = prefilter->diagnostics->pdata[i];
        g_autoptr(GPtrArray) texts = literals_required(diagnostic->expression);
        if (!texts) {
            g_array_append_val(everywhere, i);
            continue;
        }
        FOR_EACH (const char, text, texts)
            add_literal(prefilter, arena_text(prefilter->arena, text), i);
    }
}

static int by_precision(const void *left, const void *right)
{
    return diagnostic_precision(*(const Diagnostic *const *)right) -
           diagnostic_precision(*(const Diagnostic *const *)left);
}

Prefilter *prefilter_new(Arena *arena, const GPtrArray *diagnostics)
{
    Prefilter *prefilter = ARENA_NEW(arena, Prefilter);
    *prefilter = (Prefilter){arena, arena_list(arena), ARENA_NEW(arena, Table)};
    g_ptr_array_extend(prefilter->diagnostics, (GPtrArray *)diagnostics, NULL, NULL);
    g_ptr_array_sort(prefilter->diagnostics, by_precision);
    return prefilter;
}

static void add_in_order(GArray *places, guint place)
{
    guint at = 0;
    while (at < places->len && g_array_index(places, guint, at) < place)
        at++;
    if (at == places->len || g_array_index(places, guint, at) != place)
        g_array_insert_val(places, at, place);
}

static bool add_candidates(const Literal *literal, const char *at, const char *start,
                           const char *end, GArray *places)
{
    bool found = false;
    for (; literal; literal = literal->next) {
        if (literal->offset > (size_t)(at - start) ||
            literal->length - literal->offset > (size_t)(end - at) ||
            memcmp(at - literal->offset, literal->text, literal->length) != 0)
            continue;
        found = true;
        add_in_order(places, literal->diagnostic);
    }
    return found;
}

/* Adds the diagnostics of the literals from START on to PLACES. With FIRST_ONLY it stops at the
 * first, and returns a place inside it. */
static const char *find_literals(const Table *table, const char *start, const char *end,
                                 bool first_only, GArray *places)
{
    for (const char *at = start; end - at >= HASHED; at += STRIDE) {
        guint hash = hash_at(at);
        if (G_UNLIKELY(table->is_used[hash]) &&
            add_candidates(table->literals[hash], at, start, end, places) && first_only)
            return at;
    }
    return NULL;
}

void prefilter_scan(const Prefilter *prefilter, const char *text, size_t length,
                    PrefilterVisit visit, void *context)
{
    const Table *table = prefilter->table;
    if (!table->everywhere)
        fill_table(prefilter);
    g_assert(table->everywhere);
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    const char *end = text + length;
    for (const char *at = text; at < end;) {
        g_array_set_size(places, 0);
        g_array_append_vals(places, table->everywhere->data, table->everywhere->len);
        const char *hit = places->len > 0 ? at : find_literals(table, at, end, true, places);
        if (!hit)
            return;
        const char *before = memrchr(at, '\n', (size_t)(hit - at));
        const char *after = memchr(hit, '\n', (size_t)(end - hit));
        const char *start = before ? before + 1 : at;
        const char *stop = after ? after : end;
        find_literals(table, start, stop, false, places);
        g_ptr_array_set_size(candidates, 0);
        for (guint i = 0; i < places->len; i++)
            list_add(candidates, prefilter->diagnostics->pdata[g_array_index(places, guint, i)]);
        visit(start, (size_t)(stop - start), candidates, context);
        at = after ? after + 1 : end;
    }
}
