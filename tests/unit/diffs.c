/* How diff weighs a change between two runs, and between two toolchains. */
#include "report/change.h"
#include "support.h"

static Snapshot *empty_run(Arena *arena)
{
    Snapshot *run = ARENA_NEW(arena, Snapshot);
    *run = (Snapshot){.complete = true,
                      .cells = arena_list(arena),
                      .toolchains = arena_list(arena),
                      .inputs = json_own(arena, json_object())};
    return run;
}

/* TEXT is VERDICT[:STAGE[:DIAGNOSTIC[:OUTCOME]]]. In "fixed::host", it worked with no device. */
static void add_cell(Arena *arena, Snapshot *run, const char *name, const char *text)
{
    static const char *const none[] = {NULL};
    g_auto(GStrv) parts = g_strsplit(arena_printf(arena, "%s:::", text), ":", -1);
    SnapshotCell *cell = ARENA_NEW(arena, SnapshotCell);
    *cell = (SnapshotCell){
        .id = arena_printf(arena, "%s/t", name), .node = "n", .reason = text, .stage = STAGE_NONE};
    cell->verdict = strings_index(verdict_names, parts[0]);
    cell->emulated = cell->verdict == VERDICT_EMULATED;
    cell->on_host = cell->verdict == VERDICT_NO_DEVICE || g_str_equal(parts[2], "host");
    if (*parts[1]) {
        cell->stage = strings_index(stage_names, parts[1]);
        cell->diagnostic = *parts[2] ? arena_text(arena, parts[2]) : "boom";
    }
    SnapshotDetails *details = ARENA_NEW(arena, SnapshotDetails);
    *details =
        (SnapshotDetails){.cell = {.case_name = name, .axes = none, .labels = none},
                          .toolchain = "t",
                          .outcome = *parts[1] ? "failure" : "works",
                          .diagnostics = *parts[1] ? words_of(arena, cell->diagnostic) : none};
    if (*parts[3])
        details->outcome = arena_text(arena, parts[3]);
    cell->details = details;
    list_add(run->cells, cell);
}

/* Each of CHANGES is "OLD NEW", with "-" for a cell that a run lacks. */
static void assert_weighed(ChangeKind kind, bool is_complete, Strings changes)
{
    FOR_STRINGS (change, changes) {
        g_autoptr(Arena) arena = arena_new();
        Snapshot *runs[] = {empty_run(arena), empty_run(arena)};
        runs[1]->complete = is_complete;
        Strings cells = words_of(arena, change);
        for (int i = 0; i < 2; i++) {
            add_cell(arena, runs[i], "steady", "known:link");
            if (*cells[i] != '-')
                add_cell(arena, runs[i], "a", cells[i]);
        }
        Changes found = changes_between(arena, runs[0], runs[1], false);
        if (found.groups->len != 1 || found.counts[kind] != 1)
            g_error("%s is not one change of the kind %s", change, change_kind_names[kind]);
    }
}

UNIT_TEST(worse, "/diff/a-new-failure-is-worse")
{
    assert_weighed(CHANGE_WORSE, true,
                   LIST("pass fail:run", "pass known:run", "known:link changed:compile",
                        "emulated known:run", "emulated fail:run", "no-device fail:link"));
}

UNIT_TEST(less_seen, "/diff/seeing-less-is-worse")
{
    assert_weighed(CHANGE_WORSE, true,
                   LIST("pass no-device", "pass skip", "pass error", "pass fixed::host",
                        "pass emulated", "emulated no-device", "no-device skip", "fail:run skip",
                        "known:run no-device", "known:run emulated"));
}

UNIT_TEST(better, "/diff/a-cure-or-seeing-more-is-better")
{
    assert_weighed(CHANGE_BETTER, true,
                   LIST("fail:link no-device", "known:link fixed::host", "no-device pass",
                        "error known:link", "emulated pass", "no-device emulated",
                        "known:link emulated", "known:run fixed"));
}

UNIT_TEST(neither, "/diff/a-failure-that-moves-or-hides-is-neither")
{
    assert_weighed(CHANGE_OTHER, true,
                   LIST("fail:run no-device", "fail:run emulated", "fail:link known:link",
                        "fail:link fail:run", "fail:link fail:link:bang", "error skip"));
}

UNIT_TEST(lacking, "/diff/a-cell-that-an-incomplete-run-lacks-is-worse")
{
    assert_weighed(CHANGE_NEW, true, LIST("- pass", "- fail:run"));
    assert_weighed(CHANGE_GONE, true, LIST("pass -"));
    assert_weighed(CHANGE_WORSE, false, LIST("pass -"));
    assert_weighed(CHANGE_GONE, false, LIST("skip -"));
}

static ChangeSide side_of(Arena *arena, const char *state, const char *cell)
{
    Snapshot *run = empty_run(arena);
    DeviceReport *device = ARENA_NEW(arena, DeviceReport);
    *device = (DeviceReport){.kind = DEVICE_KIND_NVPTX,
                             .state = strings_index(device_state_names, state)};
    ToolchainFacts *facts = ARENA_NEW(arena, ToolchainFacts);
    *facts = (ToolchainFacts){.name = "t", .node = "n", .device = device};
    list_add(run->toolchains, facts);
    add_cell(arena, run, "steady", "known:link");
    if (*cell != '-')
        add_cell(arena, run, "a", cell);
    ChangeSide side;
    g_assert_true(change_find_toolchain(arena, "t", run, run, &side, NULL));
    return side;
}

/* Each of UPGRADES is the state of the old toolchain's device and its cell, and then the new one's.
 */
static void assert_upgrades(ChangeKind kind, Strings upgrades)
{
    FOR_STRINGS (text, upgrades) {
        g_autoptr(Arena) arena = arena_new();
        Strings words = words_of(arena, text);
        Changes found;
        g_assert_true(changes_between_toolchains(arena, side_of(arena, words[0], words[1]),
                                                 side_of(arena, words[2], words[3]), &found, NULL));
        if (found.counts[kind] != 1U + (kind == CHANGE_SAME))
            g_error("%s: %s", text, changes_summary(arena, &found));
    }
}

UNIT_TEST(stops, "/upgrade/what-stops-working")
{
    assert_upgrades(CHANGE_STOPS,
                    LIST("ready pass ready known:run", "absent no-device absent known:link",
                         "absent no-device absent known:load",
                         "ready known:run absent known:compile", "ready emulated ready flaky:run"));
}

UNIT_TEST(starts, "/upgrade/what-starts-working")
{
    assert_upgrades(CHANGE_STARTS,
                    LIST("absent known:link absent no-device", "absent known:load absent no-device",
                         "ready known:run ready fixed", "ready known:link ready emulated"));
}

UNIT_TEST(differs, "/upgrade/failures-are-compared-whatever-was-expected")
{
    assert_upgrades(CHANGE_DIFFERS, LIST("ready known:link ready known:link:bang",
                                         "ready known:compile ready known:run"));
    assert_upgrades(CHANGE_SAME,
                    LIST("ready known:link ready fail:link", "ready fixed ready pass"));
}

UNIT_TEST(difference, "/upgrade/says-how-a-failure-differs")
{
    static const char *const rows[][2] = {
        {"known:load:bang", "bang at load, instead of boom at load"},
        {"known:load:boom:timeout", "boom at load, which now ends in timeout instead of failure"},
        {"known:load:boom:signal", "boom at load, which now ends in signal instead of failure"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Arena) arena = arena_new();
        Changes found;
        g_assert_true(changes_between_toolchains(arena, side_of(arena, "ready", "known:load"),
                                                 side_of(arena, "ready", rows[i][0]), &found,
                                                 NULL));
        g_assert_cmpstr(((const ChangeGroup *)found.groups->pdata[0])->what, ==, rows[i][1]);
    }
}

UNIT_TEST(uncompared, "/upgrade/what-one-side-could-not-show-is-not-compared")
{
    assert_upgrades(CHANGE_UNCOMPARED,
                    LIST("ready known:run absent no-device", "absent no-device ready known:run",
                         "ready known:run ready emulated", "ready pass ready skip",
                         "ready pass ready error:link", "ready pass ready -"));
}
