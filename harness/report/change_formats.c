/* Changes for people, and as JSON. docs/reports.md has the formats. */
#include "report/change.h"

#include "base/list.h"
#include "base/text.h"
#include "judge/quotation.h"
#include "report/digest.h"

enum { UNCOMPARED_CASES_LISTED = 4 };

static const struct {
    const char *heading, *of_one, *of_several;
    Verdict colour;
} kinds[CHANGE_KINDS] = {
    [CHANGE_WORSE] = {"Worse", "worse", "worse", VERDICT_FAIL},
    [CHANGE_BETTER] = {"Better", "better", "better", VERDICT_PASS},
    [CHANGE_OTHER] = {"Changed, but neither worse nor better", "other", "other", VERDICT_KNOWN},
    [CHANGE_NEW] = {"Only in the new run", "new", "new", VERDICT_NO_DEVICE},
    [CHANGE_GONE] = {"Only in the old run", "gone", "gone", VERDICT_NO_DEVICE},
    [CHANGE_STOPS] = {"Stops working", "cell stops working", "cells stop working", VERDICT_FAIL},
    [CHANGE_STARTS] = {"Starts working", "starts working", "start working", VERDICT_PASS},
    [CHANGE_DIFFERS] = {"Fails differently", "fails differently", "fail differently",
                        VERDICT_KNOWN},
    [CHANGE_UNCOMPARED] = {"Not compared", "is not compared", "are not compared", VERDICT_SKIP},
    [CHANGE_SAME] = {NULL, "shows no change", "show no change", VERDICT_PASS},
};

static ChangeKind first_kind(const Changes *changes)
{
    return changes->of_toolchains ? CHANGE_STOPS : CHANGE_WORSE;
}

static ChangeKind last_kind(const Changes *changes)
{
    return changes->of_toolchains ? CHANGE_SAME : CHANGE_GONE;
}

const char *changes_summary(Arena *arena, const Changes *changes)
{
    g_autoptr(GString) text = g_string_new("");
    guint on_both = changes->agreeing + changes->disagreeing->len;
    if (on_both > 0)
        g_string_printf(text, "The software device and the GPU agree in %u of %u cell%s.\n",
                        changes->agreeing, on_both, text_plural(on_both));
    for (ChangeKind kind = first_kind(changes); kind <= last_kind(changes); kind++)
        g_string_append_printf(text, "%u %s%s", changes->counts[kind],
                               changes->counts[kind] == 1 ? kinds[kind].of_one
                                                          : kinds[kind].of_several,
                               kind < last_kind(changes) ? ", " : ".");
    return arena_text(arena, text->str);
}

static DeviceCounts count_devices(const ChangeSide *side)
{
    DeviceCounts counts = {0};
    FOR_EACH (const SnapshotCell, cell, side->cells)
        notes_count_cell(&counts, snapshot_toolchain_of(side->run, cell), cell->placement);
    return counts;
}

typedef struct {
    Arena *arena;
    Document *document;
    const Changes *changes;
    guint most;
    bool has_sections;
    const char *old_page, *new_page; /* the address of each run's index.html, or NULL */
} Layout;

/* Starts an item with NAME, linked to PAIR's cell: the new one if there is one, unless PREFER_OLD.
 */
static void write_item(const Layout *layout, const char *name, const CellPair *pair,
                       bool prefer_old)
{
    bool is_old = !pair->new || (prefer_old && pair->old);
    const Changes *changes = layout->changes;
    document_block(layout->document, BLOCK_ITEM, NULL);
    document_link(layout->document, SPAN_CODE, name,
                  snapshot_cell_address(layout->arena, is_old ? changes->from.run : changes->to.run,
                                        is_old ? layout->old_page : layout->new_page,
                                        is_old ? pair->old : pair->new));
}

static void write_case(const Layout *layout, const ChangeGroup *group, const ChangedCase *changed)
{
    guint count = changed->pairs->len;
    write_item(layout, changed->name, changed->pairs->pdata[0], group->kind == CHANGE_STARTS);
    document_printf(layout->document, ", %u cell%s%s%s.", count, text_plural(count),
                    changed->where ? ": " : "", changed->where ? changed->where : "");
    g_autofree char *remedies = g_strjoinv(", or ", (char **)changed->remedies);
    if (*remedies)
        document_printf(layout->document, " No failure with %s.", remedies);
}

static void write_cause(const Layout *layout, const ChangeGroup *group)
{
    Document *document = layout->document;
    const SnapshotDetails *details = group->failure->details;
    const char *line =
        quotation_shorten_paths(layout->arena, details->line, details->cell.case_name);
    if (group->kind == CHANGE_STARTS) {
        document_fact(document, "message before", SPAN_CODE, line);
        document_fact(document, "workaround until now", SPAN_PLAIN, details->fix);
        return;
    }
    document_fact(document, "message", SPAN_CODE, line);
    /* A known failure's reason is about its expectation, and not about what happened. */
    bool is_told = line || group->failure->verdict == VERDICT_KNOWN;
    document_fact(document, "result", SPAN_PLAIN, is_told ? NULL : group->failure->reason);
    document_fact(document, "cause", SPAN_PLAIN, details->cause);
    document_fact(document, "workaround", SPAN_PLAIN, details->fix);
}

/* Runs list their cells, and toolchains their cases. */
static void write_group(const Layout *layout, const ChangeGroup *group)
{
    Document *document = layout->document;
    guint cells = group->pairs->len;
    document_block(document, BLOCK_SUBSECTION, NULL);
    document_class(document, verdict_names[kinds[group->kind].colour]);
    if (layout->has_sections)
        document_printf(document, "%s (%u cell%s)", group->what, cells, text_plural(cells));
    else
        document_printf(document, "%u %s  %s", cells, change_kind_names[group->kind], group->what);
    if (group->emulated)
        document_tag(document, "emulated");

    guint count = group->cases->len ? group->cases->len : cells;
    guint most = group->kind == CHANGE_UNCOMPARED ? UNCOMPARED_CASES_LISTED : layout->most;
    for (guint i = 0; i < MIN(count, most); i++) {
        if (group->cases->len)
            write_case(layout, group, group->cases->pdata[i]);
        else
            write_item(layout, group->names->pdata[i], group->pairs->pdata[i], false);
    }
    if (count > most)
        document_block(document, BLOCK_ITEM,
                       arena_printf(layout->arena, "and %u more", count - most));
    if (group->failure)
        write_cause(layout, group);
}

static void write_list(const Layout *layout, const char *heading, SpanKind kind,
                       const GPtrArray *items)
{
    if (items->len > 0)
        document_block(layout->document, layout->has_sections ? BLOCK_SECTION : BLOCK_SUBSECTION,
                       heading);
    FOR_EACH (const char, item, items) {
        document_block(layout->document, BLOCK_ITEM, NULL);
        document_span(layout->document, kind, item);
    }
}

static void write_changes(const Layout *layout)
{
    ChangeKind previous = CHANGE_KINDS;
    FOR_EACH (const ChangeGroup, group, layout->changes->groups) {
        if (layout->has_sections && group->kind != previous)
            document_block(layout->document, BLOCK_SECTION, kinds[group->kind].heading);
        previous = group->kind;
        write_group(layout, group);
    }
    write_list(layout, "Cells in which the software device and the GPU disagree", SPAN_CODE,
               layout->changes->disagreeing);
    write_list(layout, "Environment changes", SPAN_PLAIN, layout->changes->environment);
}

Document *changes_outline(Arena *arena, const Changes *changes, guint most)
{
    Layout layout = {arena, document_new(arena, NULL), changes, .most = most};
    write_changes(&layout);
    return layout.document;
}

static void write_side(const Layout *layout, const ChangeSide *side, const char *page)
{
    Document *document = layout->document;
    document_block(document, BLOCK_ITEM, NULL);
    document_link(document, SPAN_STRONG, side->name, page);
    document_printf(document, ": ");
    if (layout->changes->of_toolchains) {
        const ToolchainFacts *facts = snapshot_toolchain_of(side->run, side->cells->pdata[0]);
        document_printf(document, "%s, in the %srun of %s. ",
                        facts ? digest_versions(layout->arena, facts) : "version unknown",
                        side->run->complete ? "" : "incomplete ", side->run->started);
    }
    document_printf(document, "%s", notes_devices(layout->arena, count_devices(side)));
}

Document *changes_document(Arena *arena, const Changes *changes, guint most, const char *folder)
{
    const ChangeSide *from = &changes->from;
    const ChangeSide *to = &changes->to;
    const char *title =
        changes->of_toolchains
            ? arena_printf(arena, "From %s to %s, on %.10s", from->name, to->name, to->run->started)
            : arena_printf(arena, "From %s to %s", from->run->started, to->run->started);
    Layout layout = {arena,
                     document_new(arena, title),
                     changes,
                     most,
                     true,
                     folder ? snapshot_page_address(arena, from->run, folder) : NULL,
                     folder ? snapshot_page_address(arena, to->run, folder) : NULL};
    write_side(&layout, from, layout.old_page);
    write_side(&layout, to, layout.new_page);
    g_auto(GStrv) summary = g_strsplit(changes_summary(arena, changes), "\n", -1);
    FOR_STRINGS (line, summary)
        document_block(layout.document, BLOCK_PARAGRAPH, line);
    write_changes(&layout);
    return layout.document;
}

static json_t *case_json(const ChangedCase *changed)
{
    json_t *cells = json_array();
    FOR_EACH (const CellPair, pair, changed->pairs)
        json_array_append_new(cells, json_pack("{so so}", "from",
                                               json_text(pair->old ? pair->old->id : NULL), "to",
                                               json_text(pair->new ? pair->new->id : NULL)));
    return json_pack("{so so so so}", "case", json_text(changed->name), "where",
                     json_text(changed->where), "no_failure_with", json_texts(changed->remedies),
                     "cells", cells);
}

static json_t *group_json(Arena *arena, const Changes *changes, const ChangeGroup *group)
{
    json_t *object = json_pack("{ss so}", "kind", change_kind_names[group->kind], "what",
                               json_text(group->what));
    if (!changes->of_toolchains) {
        json_object_set_new(object, "cells", json_texts(arena_strings(arena, group->names)));
        return object;
    }
    const SnapshotCell *failure = group->failure;
    json_object_set_new(object, "emulated", json_boolean(group->emulated));
    json_set_text(object, "stage", failure ? stage_names[failure->stage] : NULL);
    json_set_text(object, "diagnostic", failure ? failure->diagnostic : NULL);
    json_set_text(object, "line", failure ? failure->details->line : NULL);
    json_set_text(object, "cause", failure ? failure->details->cause : NULL);
    json_set_text(object, "workaround", failure ? failure->details->fix : NULL);
    json_t *cases = json_array();
    FOR_EACH (const ChangedCase, changed, group->cases)
        json_array_append_new(cases, case_json(changed));
    json_object_set_new(object, "cases", cases);
    return object;
}

static json_t *devices_json(const ChangeSide *side)
{
    DeviceCounts counts = count_devices(side);
    return json_pack("{si si si}", "gpu", counts.on_gpu, "emulated", counts.emulated, "host_plugin",
                     counts.on_host_plugin);
}

json_t *changes_json(const Changes *changes)
{
    g_autoptr(Arena) arena = arena_new();
    json_t *devices = json_pack("{so so}", "from", devices_json(&changes->from), "to",
                                devices_json(&changes->to));
    json_t *groups = json_array();
    FOR_EACH (const ChangeGroup, group, changes->groups)
        json_array_append_new(groups, group_json(arena, changes, group));
    if (!changes->of_toolchains)
        return json_pack("{so so so s{si so}}", "devices", devices, "changes", groups, "underneath",
                         json_texts(arena_strings(arena, changes->environment)),
                         "emulated_against_gpu", "agreeing", changes->agreeing, "disagreeing",
                         json_texts(arena_strings(arena, changes->disagreeing)));
    json_t *counts = json_object();
    for (ChangeKind kind = first_kind(changes); kind <= last_kind(changes); kind++)
        json_object_set_new(counts, change_kind_names[kind], json_integer(changes->counts[kind]));
    return json_pack("{so so so so so}", "from", json_text(changes->from.name), "to",
                     json_text(changes->to.name), "devices", devices, "counts", counts, "changes",
                     groups);
}
