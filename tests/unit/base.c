/* The parts whose edge cases are awkward to reach from the command line. */
#include <string.h>

#include "base/capture.h"
#include "base/list.h"
#include "base/literals.h"
#include "base/placeholder.h"
#include "base/text.h"
#include "base/version.h"
#include "catalog/witness.h"
#include "unit.h"

UNIT_TEST(test_version_ranges, "/version/ranges")
{
    static const struct {
        const char *range, *version;
        bool holds;
    } rows[] = {
        {">=12 <15", "12.0.0", true},   {">=12 <15", "14.99.1", true},
        {">=12 <15", "15.0.0", false},  {">=12 <15", "11.4", false},
        {"14", "14.2.0", true},         {"14", "1.4", false},
        {"14.2", "14.20", false},       {"<=14", "14.2.0", true},
        {">14", "14.2.0", false},       {">14", "15", true},
        {">= 9, < 10", "9.5.0", true},  {"==19.1.7", "19.1.7git", true},
        {">=1", "unknown", false},      {"<99", NULL, false},
        {">=2024.1", "2025.0.4", true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        VersionRange range;
        g_assert_true(version_range_parse(rows[i].range, &range));
        g_assert_cmpint(version_in_range(rows[i].version, &range), ==, rows[i].holds);
    }
}

UNIT_TEST(test_bad_version_ranges, "/version/bad-ranges")
{
    static const char *const texts[] = {"",   "new",  ">=",   ">=15 <12", "12-14",
                                        "<0", "=>12", "12.x", NULL};
    VersionRange range;
    FOR_STRINGS (text, texts)
        g_assert_false(version_range_parse(text, &range));
}

UNIT_TEST(test_overlap, "/version/overlaps")
{
    static const struct {
        const char *left, *right;
        bool overlap;
    } rows[] = {{"<=14", ">=14.2", true}, {"<14", ">=14", false}, {"14", "14.2", true},
                {"14", "15", false},      {">14", "14.9", false}, {">=12 <15", "13", true}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        VersionRange left;
        VersionRange right;
        g_assert_true(version_range_parse(rows[i].left, &left));
        g_assert_true(version_range_parse(rows[i].right, &right));
        g_assert_cmpint(version_ranges_overlap(&left, &right), ==, rows[i].overlap);
        g_assert_cmpint(version_ranges_overlap(&right, &left), ==, rows[i].overlap);
        g_assert_true(version_ranges_overlap(&left, &(VersionRange){0}));
    }
}

UNIT_TEST(test_newer, "/version/newer")
{
    g_assert_true(version_is_newer("14.10", "14.9.1"));
    g_assert_true(version_is_newer("19.1.7git", "19.1"));
    g_assert_false(version_is_newer("9.5", "10"));
    g_assert_false(version_is_newer("14.0", "14"));
    g_assert_false(version_is_newer("14", "unknown"));
    g_assert_false(version_is_newer(NULL, "1"));
}

static void assert_cleans_to(const char *bytes, size_t length, const char *wanted)
{
    g_autofree char *clean = text_clean(bytes, length);
    g_assert_cmpstr(clean, ==, wanted);
}

#define ASSERT_CLEANS_TO(literal, wanted) assert_cleans_to(literal, sizeof(literal) - 1, wanted)

UNIT_TEST(test_clean_text, "/text/clean")
{
    ASSERT_CLEANS_TO("\033[01;31m\033[Kerror:\033[m\033[K x", "error: x");
    ASSERT_CLEANS_TO("[\033]8;;https://example.org\a-Wall\033]8;;\033\\]", "[-Wall]");
    ASSERT_CLEANS_TO("a\r\nb\rc\r\r\n", "a\nb\nc\n");
    ASSERT_CLEANS_TO("a\0b\xff", "a\uFFFDb\uFFFD");
    ASSERT_CLEANS_TO("\xef\xbf\xbe\x01\tÅ\033", "\tÅ");
    ASSERT_CLEANS_TO("\033[12", "");
}

UNIT_TEST(test_pattern_crosses_utf8, "/text/pattern-crosses-utf8")
{
    g_autoptr(GRegex) pattern = text_pattern("a.*b", NULL);
    g_assert_true(g_regex_match(pattern, "aÅb", 0, NULL));
}

static bool look_up(void *context G_GNUC_UNUSED, const char *name, Location at, GPtrArray *out,
                    GError **error)
{
    if (g_str_equal(name, "two"))
        strings_add_all(out, (const char *[]){"a b", "$one", NULL});
    else if (g_str_equal(name, "one"))
        strings_add(out, "1");
    return out->len > 0 || g_str_equal(name, "none") || fail_at(error, at, "unknown");
}

UNIT_TEST(test_placeholders, "/placeholder/forms")
{
    static const char *const rows[][2] = {
        {"$two", "a b|$one"}, {"$none", ""},     {"x${one}y$none", "x1y"},
        {"$one.c", "1.c"},    {"$$one", "$one"}, {"$ORIGIN/${ORIGIN}$", "$ORIGIN/${ORIGIN}$"},
        {"-I$two", NULL},     {"${one", NULL},   {"$other", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GPtrArray) out = strings_new();
        bool valid = placeholder_expand(&(Word){rows[i][0], {"file", 1}}, &(Scope){look_up, NULL},
                                        out, NULL);
        g_autofree char *joined = valid ? strings_join(out, "|") : NULL;
        g_assert_cmpstr(joined, ==, rows[i][1]);
    }
}

static void keep_needles(const char *lines, size_t length, GString *kept,
                         const void *context G_GNUC_UNUSED)
{
    for (size_t at = 0; at + strlen("needle\n") <= length; at++)
        if (lines[at] == 'n' && memcmp(lines + at, "needle\n", strlen("needle\n")) == 0)
            g_string_append(kept, "needle\n");
}

/* However the reads fall, each needle is kept exactly once. */
UNIT_TEST(test_capture_keeps_what_matters, "/capture/keeps-what-matters")
{
    g_autoptr(GString) output = g_string_new("first\n");
    for (int i = 1; i <= 200000; i++)
        g_string_append(output, i % 100 ? "hay, hay\n" : "needle\n");
    g_string_append(output, "last");

    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Capture capture = {.rescue = keep_needles};
    for (size_t at = 0, piece = 0; at < output->len; at += piece) {
        piece = (size_t)g_rand_int_range(random, 1, 65536);
        piece = MIN(piece, output->len - at);
        capture_add(&capture, output->str + at, piece);
    }
    g_autoptr(GString) kept = capture_finish(&capture);
    g_auto(GStrv) between = g_regex_split_simple("needle", kept->str, G_REGEX_RAW, 0);
    g_assert_cmpuint(g_strv_length(between) - 1, ==, 2000);
    /* 128 KiB of head, up to twice that of tail, the needles, and two lines that mark the cut. */
    g_assert_cmpuint(kept->len, <, 3 * ((gsize)128 << 10) + 2000 * strlen("needle\n") + 200);
    g_assert_true(g_str_has_prefix(kept->str, "first\n") && g_str_has_suffix(kept->str, "last"));
}

UNIT_TEST(test_capture_bounds_what_it_rescues, "/capture/bounds-what-it-rescues")
{
    g_autoptr(GString) output = g_string_new("");
    while (output->len < 2 << 20)
        g_string_append(output, "needle\n");
    Capture capture = {.rescue = keep_needles};
    capture_add(&capture, output->str, output->len);
    g_autoptr(GString) kept = capture_finish(&capture);
    g_assert_cmpuint(kept->len, <, 513 << 10);
    g_assert_nonnull(strstr(kept->str, "\nneedle\n" CAPTURE_OVERFLOW "\n"));
}

UNIT_TEST(test_witnesses_by_rank, "/witness/by-rank")
{
    static const struct {
        const char *output;
        guint kernels, ranks, full_ranks;
    } rows[] = {
        {"offcheck: device=1\n", 1, 1, 1},
        {"offcheck: device=1\n offcheck: device=1\n[1,0]<stdout>:offcheck: device=1", 2, 1, 1},
        {"offcheck: device=1 rank=0\noffcheck: device=1 rank=0\n", 1, 2, 1},
        {"offcheck: device=1 rank=0\noffcheck: device=1 rank=1\n", 2, 2, 0},
        {"offcheck: device=1 rank=1 kernel=a\noffcheck: device=0 rank=10\n", 1, 11, 2},
        {"offcheck: device=1 rank=1 kernel=a\noffcheck: device=0 rank=10\n", 1, 2, 1},
        {"offcheck: device=1 kernel=a\noffcheck: device=1 kernel=a\noffcheck: device=1 kernel=b\n",
         2, 1, 1},
        {"offcheck: device=10\noffcheck: device=-1\noffcheck: device=\n", 1, 1, 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        g_assert_cmpuint(witnesses_count(rows[i].output, rows[i].kernels, rows[i].ranks).full_ranks,
                         ==, rows[i].full_ranks);
}

static int compare_prefix(const int *version, const int *bound, int parts)
{
    for (int i = 0; i < parts; i++)
        if (version[i] != bound[i])
            return version[i] - bound[i];
    return 0;
}

/* Two random bounds, against a plain comparison of as many parts as each has. */
UNIT_TEST(test_random_version_ranges, "/version/random-ranges")
{
    static const char *const operators[] = {"<", "<=", "", ">=", ">"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 20000; round++) {
        int numbers[9];
        for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
            numbers[i] = g_rand_int_range(random, 0, 3) * 5;
        g_autoptr(GString) text = g_string_new("");
        bool holds = true;
        for (const int *bound = numbers + 3; bound < numbers + 9; bound += 3) {
            int parts = g_rand_int_range(random, 1, 4);
            int chosen = g_rand_int_range(random, 0, 5);
            g_string_append_printf(text, "%s%s", text->len ? " " : "", operators[chosen]);
            for (int i = 0; i < parts; i++)
                g_string_append_printf(text, "%s%d", i ? "." : "", bound[i]);
            int order = compare_prefix(numbers, bound, parts);
            holds &= (const bool[]){order<0, order <= 0, order == 0, order >= 0, order> 0}[chosen];
        }
        g_autofree char *version = g_strdup_printf("%d.%d.%d", numbers[0], numbers[1], numbers[2]);
        VersionRange range;
        if ((version_range_parse(text->str, &range) && version_in_range(version, &range)) != holds)
            g_error("%s in '%s'", version, text->str);
    }
}

UNIT_TEST(test_required_literals, "/literals/required")
{
    static const char *const rows[][2] = {
        {"^unresolved symbol \\S+", "unresolved symbol "},
        {"libomp\\.so|(a|b)+ errors?", "libomp.so| error"},
        {"[]|)]+ plainly{2} x", " plainl"},
        {"([)]longer text)?the tail", "the tail"},
        {"long enough|no", NULL},
        {"long enough[x[:]|no[:]", NULL},
        {"[[:alpha:]|]long enough", "long enough"},
        {"(?i)any case", NULL},
        {"\\x41BCDEF", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GPtrArray) literals = literals_required(rows[i][0]);
        g_autofree char *joined = literals ? strings_join(literals, "|") : NULL;
        g_assert_cmpstr(joined, ==, rows[i][1]);
    }
}
