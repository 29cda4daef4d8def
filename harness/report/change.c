#include "report/change.h"

#include "base/list.h"

const char *const change_kind_names[] = {"worse",  "better",  "other",      "new",  "gone", "stops",
                                         "starts", "differs", "uncompared", "same", NULL};

bool change_is_observed(const SnapshotCell *cell)
{
    return cell && cell->verdict != VERDICT_SKIP && cell->verdict != VERDICT_ERROR;
}

Changes changes_none(Arena *arena)
{
    return (Changes){.pairs = arena_list(arena),
                     .groups = arena_list(arena),
                     .environment = arena_list(arena),
                     .disagreeing = arena_list(arena)};
}

static void pair_cells(Arena *arena, Changes *changes, const ChangeRule *rule)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (int is_new = 0; is_new < 2; is_new++) {
        const ChangeSide *side = is_new ? &changes->to : &changes->from;
        FOR_EACH (const SnapshotCell, cell, side->cells) {
            const char *name = rule->name(arena, cell, side->by_node);
            CellPair *pair = g_hash_table_lookup(by_name, name);
            if (!pair || (is_new ? pair->new : pair->old)) {
                pair = ARENA_NEW(arena, CellPair);
                pair->name = name;
                g_hash_table_insert(by_name, (char *)name, pair);
                list_add(changes->pairs, pair);
            }
            *(is_new ? &pair->new : &pair->old) = cell;
        }
    }
}

/* One diagnostic may have another cause and fix in each case that expects it. */
static const char *key_of(Arena *arena, const ChangeGroup *group)
{
    const SnapshotDetails *details = group->failure ? group->failure->details : NULL;
    return arena_printf(arena, "%d %d %s\n%s\n%s", group->kind, group->emulated, group->what,
                        details && details->cause ? details->cause : "",
                        details && details->fix ? details->fix : "");
}

static int by_kind_and_size(const void *left, const void *right)
{
    const ChangeGroup *first = *(const ChangeGroup *const *)left;
    const ChangeGroup *second = *(const ChangeGroup *const *)right;
    return first->kind != second->kind ? (int)first->kind - (int)second->kind
                                       : (int)second->pairs->len - (int)first->pairs->len;
}

Changes changes_find(Arena *arena, ChangeSide from, ChangeSide to, const ChangeRule *rule)
{
    g_autoptr(Arena) scratch = arena_new();
    GHashTable *by_key = arena_table(scratch);
    Changes changes = changes_none(arena);
    changes.from = from;
    changes.to = to;
    pair_cells(arena, &changes, rule);
    FOR_EACH (const CellPair, pair, changes.pairs) {
        ChangeGroup found = rule->classify(arena, &changes, pair);
        changes.counts[found.kind]++;
        if (found.kind == CHANGE_SAME)
            continue;
        const char *key = key_of(scratch, &found);
        ChangeGroup *group = g_hash_table_lookup(by_key, key);
        if (!group) {
            group = ARENA_NEW(arena, ChangeGroup);
            *group = found;
            group->pairs = arena_list(arena);
            group->names = arena_list(arena);
            group->cells = arena_list(arena);
            group->cases = arena_list(arena);
            g_hash_table_insert(by_key, (char *)key, group);
            list_add(changes.groups, group);
        }
        list_add(group->pairs, pair);
        list_add(group->names, pair->name);
        list_add(group->cells, pair->new ? pair->new : pair->old);
    }
    g_ptr_array_sort(changes.groups, by_kind_and_size);
    return changes;
}
