#include <stdio.h>

#include "base/list.h"
#include "cli/command.h"
#include "report/console.h"
#include "report/terminal.h"

enum { CELLS_LISTED = 20 };

static void print_json(const Changes *changes)
{
    g_autoptr(Arena) arena = arena_new();
    json_t *groups = json_array();
    FOR_EACH (const ChangeGroup, group, changes->groups)
        json_array_append_new(groups,
                              json_pack("{ss so so}", "kind", change_kind_names[group->kind],
                                        "what", json_text(group->what), "cells",
                                        json_texts(arena_strings(arena, group->names))));
    g_autoptr(json_t) document = json_pack("{so so}", "changes", groups, "underneath",
                                           json_texts(arena_strings(arena, changes->underneath)));
    g_autofree char *text = json_pretty(document);
    fputs(text, stdout);
}

static void print_text(const Changes *changes)
{
    terminal_print_changes(changes, CELLS_LISTED);
    for (int kind = 0; kind < CHANGE_KINDS; kind++)
        console_print("%s%u %s", kind ? ", " : "", changes->counts[kind], change_kind_names[kind]);
    console_print("\n");
}

static int diff(Arena *arena, const Options *options, GError **error)
{
    const Snapshot *old = snapshot_load(arena, options->operands[0], error);
    const Snapshot *new = old ? snapshot_load(arena, options->operands[1], error) : NULL;
    if (!new)
        return EXIT_USAGE;
    if (!old->complete || !new->complete)
        notice("%s is incomplete", new->complete ? old->path : new->path);
    Changes changes = changes_between(arena, old, new, old->by_node || new->by_node);
    (options->json ? print_json : print_text)(&changes);
    return changes.counts[CHANGE_WORSE] ? EXIT_SURPRISE : EXIT_FINE;
}

const Command command_diff = {
    .name = "diff",
    .operands = "OLD NEW",
    .least = 2,
    .most = 2,
    .summary = "Say what got worse or better between two runs, and what changed underneath",
    .options = "json",
    .run = diff,
};
