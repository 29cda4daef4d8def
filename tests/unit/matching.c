/* Which expectation applies to a cell. judge.c has whether one is met. */
#include "judge/match.h"
#include "support.h"

#define WORKS "outcome: works"

static const Expectation *try_expectation(Arena *arena, const char *fields, guint root,
                                          GError **error)
{
    GHashTable *diagnostics = arena_table(arena);
    Diagnostic *boom = ARENA_NEW(arena, Diagnostic);
    boom->id = "boom";
    g_hash_table_insert(diagnostics, "boom", boom);
    const YamlNode *node = yaml_of(arena, arena_printf(arena, "{%s}", fields));
    return expectation_read(arena, node, root, diagnostics, error);
}

/* The position of the winner among ENTRIES, or -1. The last LATER come from a later root. */
static int winner_among(Strings entries, guint later, bool with_device, GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    Knowledge knowledge = {.expectations = arena_list(arena)};
    guint count = g_strv_length((GStrv)entries);
    for (guint i = 0; i < count; i++) {
        const Expectation *read = try_expectation(arena, entries[i], i + later >= count, NULL);
        g_assert_nonnull(read);
        list_add(knowledge.expectations, read);
    }
    ToolchainFacts facts = {
        .name = "gcc-14-nvptx",
        .family = "gcc",
        .version = "14.2.0",
        .arch = "sm_80",
        .device = &(DeviceReport){.kind = DEVICE_KIND_NVPTX, .devices = arena_list(arena)},
        .tools = json_own(arena, json_pack("{ss}", "ld", "2.40"))};
    Cell cell = {.id = "linking/library/gcc-14-nvptx",
                 .case_name = "linking/library",
                 .toolchain = &facts,
                 .axes = (const char *[]){"link", "opt", NULL},
                 .labels = (const char *[]){"shared", "-O2", NULL}};
    const Expectation *winner = NULL;
    guint position = 0;
    if (!match_expectation(&knowledge, &cell, with_device, &winner, error) || !winner)
        return -1;
    g_assert_true(g_ptr_array_find(knowledge.expectations, winner, &position));
    return (int)position;
}

#define WINNER(...) winner_among(LIST(__VA_ARGS__), 0, true, NULL)

UNIT_TEST(selectors, "/matching/each-selector-selects-and-passes-over")
{
    static const char *const rows[][2] = {
        {"family: [llvm, gcc]", "family: llvm"},
        {"device: nvptx", "device: host"},
        {"version: '>=14 <15'", "version: '<14'"},
        {"toolchain: gcc-*", "toolchain: gcc-14"},
        {"arch: sm_*", "arch: gfx*"},
        {"tools: {ld: present}", "tools: {lld: present}"},
        {"tools: {lld: absent}", "tools: {ld: absent}"},
        {"tools: {ld: '>=2.39'}", "tools: {ld: '<2.39'}"},
        {"axes: {link: [static, shared]}", "axes: {link: static}"},
        {"axes: {link: shared, opt: -O2}", "axes: {link: shared, opt: -O0}"},
        {"family: gcc, device: nvptx", "family: gcc, device: amdgcn"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *selects = g_strconcat("case: '*', " WORKS ", ", rows[i][0], NULL);
        g_autofree char *passes = g_strconcat("case: '*', " WORKS ", ", rows[i][1], NULL);
        if (WINNER(selects) != 0 || WINNER(passes) != -1)
            FAIL_ROW("%s, against %s", rows[i][0], rows[i][1]);
    }
}

UNIT_TEST(case_globs, "/matching/a-glob-must-match-the-whole-name")
{
    g_assert_cmpint(WINNER("case: linking/library, " WORKS), ==, 0);
    g_assert_cmpint(WINNER("case: l?nking/*, " WORKS), ==, 0);
    g_assert_cmpint(WINNER("case: linking/lib, " WORKS), ==, -1);
    g_assert_cmpint(WINNER("case: linking/library-two, " WORKS), ==, -1);
    g_assert_cmpint(WINNER("case: '*/other', " WORKS), ==, -1);
}

UNIT_TEST(precedence, "/matching/a-later-root-then-more-selectors-then-a-longer-glob")
{
    const char *broad = "case: '*', " WORKS;
    const char *longer = "case: linking/*, " WORKS;
    const char *selective = "case: '*', family: gcc, " WORKS;
    g_assert_cmpint(WINNER(broad, longer), ==, 1);
    g_assert_cmpint(WINNER(longer, broad), ==, 0);
    g_assert_cmpint(WINNER(longer, selective, broad), ==, 1);
    g_assert_cmpint(winner_among(LIST(selective, broad), 1, true, NULL), ==, 1);
}

UNIT_TEST(ties, "/matching/a-tie-is-an-error-unless-a-third-wins")
{
    const char *one = "case: '*', family: gcc, " WORKS;
    const char *other = "case: '*', device: nvptx, " WORKS;
    const char *both = "case: '*', family: gcc, device: nvptx, " WORKS;
    GError *error = NULL;
    g_assert_cmpint(winner_among(LIST(one, other), 0, true, &error), ==, -1);
    assert_refused(&error, "ties with");
    g_assert_cmpint(WINNER(one, other, both), ==, 2);
    g_assert_cmpint(WINNER(both, one, other), ==, 0);
}

UNIT_TEST(needs_device, "/matching/what-takes-a-device-applies-only-with-one")
{
    FOR_STRINGS (entry, LIST("case: '*', stage: run, status: 1, needs_device: true",
                             "case: '*', stage: run, status: 1, after: host-fallback",
                             "case: '*', stage: run, outcome: host-fallback")) {
        g_assert_cmpint(winner_among(LIST(entry), 0, true, NULL), ==, 0);
        g_assert_cmpint(winner_among(LIST(entry), 0, false, NULL), ==, -1);
    }
    g_assert_cmpint(winner_among(LIST("case: '*', stage: run, status: 1"), 0, false, NULL), ==, 0);
}

UNIT_TEST(mistakes, "/expectation/mistakes")
{
    static const char *const rows[][2] = {
        {"stage: run", "exactly one of"},
        {"stage: run, status: 1, signal: SEGV", "exactly one of"},
        {"stage: run, status: 0", "other than 0"},
        {"stage: run, signal: SIGSEGFAULT", "unknown signal"},
        {"stage: run, status: 1, mentions: x",
         "'mentions' can be used only together with 'diagnostic'"},
        {"stage: run, status: 1, then: hang",
         "'then: hang' can be used only together with 'diagnostic'"},
        {"stage: run, status: 1, then: [SIGSEGV, SIGBUS]", "and one signal"},
        {"stage: run, diagnostic: boom, also: [bom]", "did you mean 'boom'?"},
        {"diagnostic: boom", "needs the key 'stage'"},
        {"stage: run, " WORKS, "takes no 'stage'"},
        {"tools: {ld: new}, " WORKS, "ld must be present, absent or"},
    };
    g_autoptr(Arena) arena = arena_new();
    GError *error = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        const char *fields = arena_printf(arena, "case: a, %s", rows[i][0]);
        g_assert_null(try_expectation(arena, fields, 0, &error));
        assert_refused(&error, rows[i][1]);
    }
}

UNIT_TEST(described, "/expectation/described")
{
    static const char *const rows[][2] = {
        {WORKS, "works"},
        {"stage: link, diagnostic: boom, symbol: erf", "boom (erf) at link"},
        {"stage: load, diagnostic: boom, then: hang", "boom at load, then a hang"},
        {"stage: run, signal: SEGV", "signal SIGSEGV at run"},
        {"stage: run, status: -667, line: ^STOP", "exit status -667 at run with the line /^STOP/"},
        {"stage: run, outcome: timeout", "timeout at run"},
    };
    g_autoptr(Arena) arena = arena_new();
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        const char *fields = arena_printf(arena, "case: a, %s", rows[i][0]);
        const Expectation *expectation = try_expectation(arena, fields, 0, NULL);
        g_assert_cmpstr(kept(arena, expectation_describe(expectation)), ==, rows[i][1]);
    }
}
