#include "report/pitfalls.h"

#include <string.h>

#include "base/list.h"
#include "report/grouping.h"

#define GAP "…"

/* A diagnostic such as "error: ..." matches messages that have nothing else in common. */
static const char *symptom_key(Arena *arena, const Statement *statement)
{
    const Diagnostic *diagnostic = statement->diagnostic;
    if (!statement->message)
        return statement->symptom;
    return diagnostic && diagnostic->means != MEANS_ERROR && !diagnostic->broad
               ? arena_printf(arena, "\n%s", diagnostic->id)
               : statement->message;
}

static bool all_have_word(const GPtrArray *statements, const char *word)
{
    FOR_EACH (const Statement, statement, statements) {
        g_auto(GStrv) words = g_strsplit(statement->message, " ", -1);
        if (!g_strv_contains((Strings)words, word))
            return false;
    }
    return true;
}

/* "unresolved symbol …". If the shared words alone would be hard to recognise, the first message
 * stands for them all. */
static const char *shared_words(Arena *arena, const GPtrArray *statements)
{
    const char *first = ((const Statement *)statements->pdata[0])->message;
    g_auto(GStrv) words = g_strsplit(first, " ", -1);
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    guint shared = 0, gaps = 0;
    bool in_gap = false;
    FOR_STRINGS (word, words) {
        bool is_shared = all_have_word(statements, word);
        if (is_shared || !in_gap)
            list_add(kept, is_shared ? word : GAP);
        shared += is_shared;
        gaps += !is_shared && !in_gap;
        in_gap = !is_shared;
    }
    bool is_clear = shared >= 4 ? gaps <= 2 : shared >= 2 && gaps == 1 && in_gap;
    return is_clear ? arena_own(arena, strings_join(kept, " "), g_free) : first;
}

/* NAME's letters and digits, with a number if an earlier anchor in TAKEN has the same. */
static const char *new_anchor(Arena *arena, GHashTable *taken, const char *name)
{
    g_autoptr(GString) stem = g_string_new("");
    for (const char *at = name; *at; at++)
        if (g_ascii_isalnum(*at))
            g_string_append_printf(stem, "%s%c", stem->len && !g_ascii_isalnum(at[-1]) ? "-" : "",
                                   g_ascii_tolower(*at));
    const char *anchor = arena_printf(arena, "%.70s", stem->str);
    for (guint number = 2; g_hash_table_contains(taken, anchor); number++)
        anchor = arena_printf(arena, "%.70s-%u", stem->str, number);
    g_hash_table_add(taken, (char *)anchor);
    return anchor;
}

static void add_pitfalls(Arena *arena, Pitfalls *all, Symptom *symptom, const GPtrArray *statements,
                         GHashTable *anchors)
{
    Grouping by_cause = grouping_new(arena);
    FOR_EACH (const Statement, statement, statements)
        grouping_add(&by_cause,
                     arena_printf(arena, "%s\n%s",
                                  statement->cause ? statement->cause : statement->cell->case_name,
                                  statement->advice ? statement->advice : ""),
                     statement);
    FOR_EACH (GPtrArray, own, by_cause.groups) {
        const Statement *first = own->pdata[0];
        Pitfall *pitfall = ARENA_NEW(arena, Pitfall);
        *pitfall = (Pitfall){new_anchor(arena, anchors, first->cell->case_name), own};
        list_add(symptom->pitfalls, pitfall);
        FOR_EACH (Statement, statement, own)
            g_hash_table_insert(all->pitfall_of, statement, pitfall);
    }
}

static Symptom *new_symptom(Arena *arena, const GPtrArray *statements, GHashTable *anchors)
{
    const Statement *first = statements->pdata[0];
    const char *heading = first->message ? shared_words(arena, statements) : first->symptom;
    Symptom *symptom = ARENA_NEW(arena, Symptom);
    *symptom = (Symptom){
        .kind = !first->message                ? SYMPTOM_SILENT
                : first->seen == SEEN_IN_BUILD ? SYMPTOM_OF_BUILD
                                               : SYMPTOM_OF_RUN,
        .heading = heading,
        .anchor = new_anchor(arena, anchors, arena_printf(arena, "see %s", heading)),
        .pitfalls = arena_list(arena),
    };
    return symptom;
}

static int by_kind_and_heading(const void *left, const void *right)
{
    const Symptom *first = *(const Symptom *const *)left;
    const Symptom *second = *(const Symptom *const *)right;
    return first->kind != second->kind ? (int)first->kind - (int)second->kind
                                       : g_ascii_strcasecmp(first->heading, second->heading);
}

Pitfalls pitfalls_group(Arena *arena, const GPtrArray *statements)
{
    Grouping by_symptom = grouping_new(arena);
    GHashTable *key_of_message = arena_table(arena); /* two diagnostics may match one message */
    FOR_EACH (const Statement, statement, statements) {
        if (!statement_is_pitfall(statement))
            continue;
        const char *seen = statement->message ? statement->message : statement->symptom;
        if (!g_hash_table_contains(key_of_message, seen))
            g_hash_table_insert(key_of_message, (char *)seen,
                                (char *)symptom_key(arena, statement));
        grouping_add(&by_symptom, g_hash_table_lookup(key_of_message, seen), statement);
    }
    Pitfalls all = {arena_list(arena), arena_own(arena, g_hash_table_new(NULL, NULL),
                                                 (GDestroyNotify)g_hash_table_unref)};
    GHashTable *anchors = arena_table(arena);
    FOR_EACH (const GPtrArray, own, by_symptom.groups) {
        Symptom *symptom = new_symptom(arena, own, anchors);
        add_pitfalls(arena, &all, symptom, own, anchors);
        list_add(all.symptoms, symptom);
    }
    g_ptr_array_sort(all.symptoms, by_kind_and_heading);
    return all;
}
