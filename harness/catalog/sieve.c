/* Each pattern needs some plain text. A table, indexed by a hash of four bytes, says at each
 * position which of those texts can begin there; nearly always none. A pattern with no such text is
 * tried on every line. */
#include "catalog/sieve.h"

#include <string.h>

#include "base/list.h"
#include "base/literals.h"

enum { HASH_BITS = 16 };

typedef struct Literal {
    const char *text;
    size_t length;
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
    memcpy(&word, text, SHORTEST_LITERAL);
    return (word * 2654435761U) >> (32 - HASH_BITS);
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
        FOR_EACH (const char, text, texts) {
            guint hash = hash_at(text);
            Literal *literal = ARENA_NEW(arena, Literal);
            *literal =
                (Literal){arena_text(arena, text), strlen(text), diagnostic, sieve->literals[hash]};
            sieve->literals[hash] = literal;
            sieve->is_used[hash] = true;
        }
    }
    return sieve;
}

/* The first place at which a literal begins, or NULL. Adds their diagnostics to CANDIDATES. */
static const char *find_literal(const Sieve *sieve, const char *at, const char *end,
                                GPtrArray *candidates)
{
    for (; end - at >= SHORTEST_LITERAL; at++) {
        guint hash = hash_at(at);
        if (G_LIKELY(!sieve->is_used[hash]))
            continue;
        bool found = false;
        for (const Literal *literal = sieve->literals[hash]; literal; literal = literal->next) {
            if (literal->length > (size_t)(end - at) ||
                memcmp(at, literal->text, literal->length) != 0)
                continue;
            found = true;
            if (!g_ptr_array_find(candidates, literal->diagnostic, NULL))
                list_add(candidates, literal->diagnostic);
        }
        if (found)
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
        const char *hit = candidates->len > 0 ? at : find_literal(sieve, at, end, candidates);
        if (!hit)
            return;
        const char *before = memrchr(at, '\n', (size_t)(hit - at));
        const char *after = memchr(hit, '\n', (size_t)(end - hit));
        const char *start = before ? before + 1 : at;
        const char *stop = after ? after : end;
        while ((hit = find_literal(sieve, hit, stop, candidates)))
            hit++;
        visit(start, (size_t)(stop - start), candidates, context);
        at = after ? after + 1 : end;
    }
}
