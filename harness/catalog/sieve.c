/* Each pattern needs some plain text. A table, indexed by a hash of four bytes, says which of those
 * texts can lie at a position; nearly always none. Each text is in it by three of its positions, so
 * only every third needs a look. A pattern with no such text is tried on every line. */
#include "catalog/sieve.h"

#include <string.h>

#include "base/list.h"
#include "base/literals.h"

enum { HASH_BITS = 16, HASHED = sizeof(guint32), STRIDE = SHORTEST_LITERAL - HASHED + 1 };

typedef struct Literal {
    const char *text;
    size_t length, offset; /* of the bytes that were hashed */
    const Diagnostic *diagnostic;
    const struct Literal *next; /* of the same hash */
} Literal;

struct Sieve {
    GPtrArray *everywhere;        /* Diagnostic */
    bool is_used[1 << HASH_BITS]; /* small enough to stay in the processor's cache */
    const Literal *literals[1 << HASH_BITS];
};

static inline guint hash_at(const char *text)
{
    guint32 word = 0;
    memcpy(&word, text, HASHED);
    return (word * 2654435761U) >> (32 - HASH_BITS);
}

static void add_literal(Arena *arena, Sieve *sieve, const char *text, const Diagnostic *diagnostic)
{
    for (size_t offset = 0; offset < STRIDE; offset++) {
        guint hash = hash_at(text + offset);
        Literal *literal = ARENA_NEW(arena, Literal);
        *literal = (Literal){text, strlen(text), offset, diagnostic, sieve->literals[hash]};
        sieve->literals[hash] = literal;
        sieve->is_used[hash] = true;
    }
}

Sieve *sieve_new(Arena *arena, const GPtrArray *diagnostics)
{
    Sieve *sieve = ARENA_NEW(arena, Sieve);
    sieve->everywhere = arena_list(arena);
    FOR_EACH (const Diagnostic, diagnostic, diagnostics) {
        g_autoptr(GPtrArray) texts = literals_required(g_regex_get_pattern(diagnostic->pattern));
        if (!texts) {
            list_add(sieve->everywhere, diagnostic);
            continue;
        }
        FOR_EACH (const char, text, texts)
            add_literal(arena, sieve, arena_text(arena, text), diagnostic);
    }
    return sieve;
}

static bool add_candidates(const Literal *literal, const char *at, const char *start,
                           const char *end, GPtrArray *candidates)
{
    bool found = false;
    for (; literal; literal = literal->next) {
        if (literal->offset > (size_t)(at - start) ||
            literal->length - literal->offset > (size_t)(end - at) ||
            memcmp(at - literal->offset, literal->text, literal->length) != 0)
            continue;
        found = true;
        if (!g_ptr_array_find(candidates, literal->diagnostic, NULL))
            list_add(candidates, literal->diagnostic);
    }
    return found;
}

/* Adds the diagnostics of the literals from START on to CANDIDATES. With FIRST_ONLY it stops at the
 * first, and returns a place inside it. */
static const char *find_literals(const Sieve *sieve, const char *start, const char *end,
                                 bool first_only, GPtrArray *candidates)
{
    for (const char *at = start; end - at >= HASHED; at += STRIDE) {
        guint hash = hash_at(at);
        if (G_UNLIKELY(sieve->is_used[hash]) &&
            add_candidates(sieve->literals[hash], at, start, end, candidates) && first_only)
            return at;
    }
    return NULL;
}

void sieve_scan(const Sieve *sieve, const char *text, size_t length, SieveVisit visit,
                void *context)
{
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    const char *end = text + length;
    for (const char *at = text; at < end;) {
        g_ptr_array_set_size(candidates, 0);
        g_ptr_array_extend(candidates, sieve->everywhere, NULL, NULL);
        const char *hit =
            candidates->len > 0 ? at : find_literals(sieve, at, end, true, candidates);
        if (!hit)
            return;
        const char *before = memrchr(at, '\n', (size_t)(hit - at));
        const char *after = memchr(hit, '\n', (size_t)(end - hit));
        const char *start = before ? before + 1 : at;
        const char *stop = after ? after : end;
        find_literals(sieve, start, stop, false, candidates);
        visit(start, (size_t)(stop - start), candidates, context);
        at = after ? after + 1 : end;
    }
}
