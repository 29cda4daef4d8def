/* `explain` with the shipped diagnostics, on the logs in tests/fixtures/logs. */
#include "diagnose/explain.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/list.h"
#include "support.h"

static GPtrArray *shipped_roots(Arena *arena)
{
    GPtrArray *roots = arena_list(arena);
    list_add(roots, g_getenv("top"));
    return roots;
}

static Knowledge shipped(Arena *arena)
{
    Knowledge knowledge;
    g_assert_true(knowledge_load_for_logs(arena, shipped_roots(arena), &knowledge, NULL));
    return knowledge;
}

static char *fixture(Arena *arena, const char *name)
{
    char *text = NULL;
    const char *path = arena_printf(arena, "%s/tests/fixtures/logs/%s", g_getenv("top"), name);
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return arena_own(arena, text, g_free);
}

static Explanation explain_text(Arena *arena, const Knowledge *knowledge, const char *text)
{
    int file = memfd_create("log", 0);
    g_assert_cmpint(pwrite(file, text, strlen(text), 0), ==, strlen(text));
    g_autoptr(GError) error = NULL;
    Explanation explanation;
    explain_log(arena, knowledge, file, "log", &explanation, &error);
    g_assert_no_error(error);
    close(file);
    return explanation;
}

static char *ids_of(const Explanation *explanation)
{
    g_autoptr(GPtrArray) ids = strings_new();
    FOR_EACH (const Finding, finding, explanation->findings)
        strings_add(ids, finding->id);
    return strings_join(ids, " ");
}

/* ENTRY is "IDS | TEXT", and then a log. */
static void check_entry(const Knowledge *knowledge, const char *entry)
{
    g_autoptr(Arena) arena = arena_new();
    g_auto(GStrv) parts = g_regex_split_simple("^(.*) \\| (.*)\n", entry, 0, 0);
    Explanation explanation = explain_text(arena, knowledge, parts[3]);
    g_autofree char *ids = ids_of(&explanation);
    const Finding *first = *ids ? explanation.findings->pdata[0] : NULL;
    const char *advice = first ? arena_printf(arena, "%s %s", first->cause, first->fix) : "";
    if (g_str_equal(ids, parts[1]) && strstr(advice, parts[2]))
        return;
    g_printerr("@ %sgives '%s': %s\n", entry, ids, advice);
    g_test_fail();
}

UNIT_TEST(failing_logs, "/explain/failing-logs")
{
    g_autoptr(Arena) arena = arena_new();
    Knowledge knowledge = shipped(arena);
    const char *text = fixture(arena, "failing.txt");
    g_auto(GStrv) entries = g_strsplit(text, "\n@ ", -1);
    /* A mistyped heading would make its log a part of the entry before it. */
    g_auto(GStrv) headed = g_regex_split_simple("^@", text, G_REGEX_MULTILINE, 0);
    g_assert_cmpuint(g_strv_length(entries), ==, g_strv_length(headed));
    g_assert_nonnull(entries[1]);
    FOR_STRINGS (entry, entries + 1)
        check_entry(&knowledge, arena_printf(arena, "%s\n", entry));
}

UNIT_TEST(healthy_log, "/explain/healthy-log")
{
    g_autoptr(Arena) arena = arena_new();
    Knowledge knowledge = shipped(arena);
    Explanation explanation = explain_text(arena, &knowledge, fixture(arena, "healthy.txt"));
    g_autofree char *ids = ids_of(&explanation);
    g_assert_cmpstr(ids, ==, "");
    g_assert_cmpuint(explanation.unexplained->len, ==, 0);
}

static bool has_finding(const Explanation *explanation, const char *id)
{
    FOR_EACH (const Finding, finding, explanation->findings)
        if (g_str_equal(finding->id, id))
            return true;
    return false;
}

/* A wider pattern must not take the line of a narrower one. */
UNIT_TEST(samples, "/explain/each-sample-gives-its-own-diagnostic")
{
    g_autoptr(Arena) arena = arena_new();
    Knowledge knowledge = shipped(arena);
    g_autoptr(GPtrArray) unsampled = strings_new();
    FOR_EACH (const Diagnostic, diagnostic, knowledge.diagnostics) {
        if (!diagnostic->sample)
            strings_add(unsampled, diagnostic->id);
        if (!diagnostic->sample || diagnostic->means == MEANS_WARNING)
            continue;
        Explanation explanation = explain_text(
            arena, &knowledge, arena_printf(arena, "[1,0]<stderr>:%s", diagnostic->sample));
        /* One that covers the lines of narrower ones is meant to yield to them. */
        if (has_finding(&explanation, diagnostic->id) ||
            (diagnostic->covers && explanation.findings->len == 1 &&
             explanation.unexplained->len == 0))
            continue;
        g_autofree char *ids = ids_of(&explanation);
        g_printerr("the sample of %s gives '%s'\n", diagnostic->id, ids);
        g_test_fail();
    }
    /* Every other diagnostic has a sample, and so was tried. */
    strings_sort(unsampled);
    g_autofree char *names = strings_join(unsampled, " ");
    g_assert_cmpstr(names, ==,
                    "cuda-device-unavailable gomp-driver-refuses-ptx phi-cannot-load "
                    "phi-not-available phi-undefined-symbol");
}

/* The output of two ranks. Bit N of TURNS says whose write is the Nth. NULL if they do not fit. */
static const char *interleave(Arena *arena, const Strings ranks[2], guint turns)
{
    Strings next[] = {ranks[0], ranks[1]};
    const char *text = "";
    for (; *next[0] || *next[1]; turns >>= 1) {
        if (!*next[turns & 1])
            return NULL;
        text = arena_printf(arena, "%s%s", text, *next[turns & 1]++);
    }
    return turns ? NULL : text;
}

static bool is_matched(Arena *arena, const Knowledge *knowledge, const Diagnostic *diagnostic,
                       const char *text)
{
    const GPtrArray *matches = diagnostics_match(arena, knowledge->diagnostics, text, NULL);
    FOR_EACH (const DiagnosticMatch, match, matches)
        if (match->diagnostic == diagnostic)
            return true;
    return false;
}

/* libgomp writes a message in three pieces, and a launcher passes each on as it comes. */
UNIT_TEST(interleaved, "/diagnostics/another-rank-does-not-hide-a-message-of-libgomp")
{
    g_autoptr(Arena) arena = arena_new();
    Knowledge knowledge;
    g_assert_true(knowledge_load(arena, shipped_roots(arena), &knowledge, NULL));
    guint tried = 0;
    FOR_EACH (const Diagnostic, diagnostic, knowledge.diagnostics) {
        if (!diagnostic->sample || !g_str_has_prefix(diagnostic->sample, "libgomp: "))
            continue;
        Strings failing = LIST("\nlibgomp: ", diagnostic->sample + strlen("libgomp: "), "\n");
        Strings others[] = {failing, LIST("offcheck: device=1 rank=1/2\n"), LIST("step 7\n")};
        for (size_t other = 0; other < G_N_ELEMENTS(others); other++)
            for (guint turns = 0; turns < 1 << 6; turns++) {
                const char *text = interleave(arena, (Strings[]){failing, others[other]}, turns);
                tried += text != NULL;
                if (!text || is_matched(arena, &knowledge, diagnostic, text))
                    continue;
                g_printerr("%s is not found in:%s", diagnostic->id, text);
                g_test_fail();
            }
    }
    /* Each message has 20 orders beside itself, and 4 beside each other line. */
    g_assert_cmpuint(tried, >, 0);
    g_assert_cmpuint(tried % 28, ==, 0);
}
