#include "report/digest.h"

#include <string.h>

#include "base/list.h"
#include "base/signals.h"
#include "base/text.h"
#include "judge/quotation.h"

const Verdict digest_order[VERDICT_COUNT] = {
    VERDICT_ERROR, VERDICT_FAIL,        VERDICT_CHANGED, VERDICT_FIXED,
    VERDICT_FLAKY, VERDICT_UNCONFIRMED, VERDICT_PASS,    VERDICT_EMULATED,
    VERDICT_KNOWN, VERDICT_NO_DEVICE,   VERDICT_SKIP,
};

const char *const digest_meanings[VERDICT_COUNT] = {
    [VERDICT_PASS] = "It worked, as expected.",
    [VERDICT_EMULATED] =
        "It worked on the software device, which emulates a GPU. This is not a pass.",
    [VERDICT_KNOWN] = "It failed, and in the way that was expected: this is a known problem.",
    [VERDICT_NO_DEVICE] =
        "Nothing went wrong, but there was no device to run its kernels on. This is not a pass.",
    [VERDICT_SKIP] = "It was not tested, because the toolchain or the machine lacks something.",
    [VERDICT_FAIL] = "It was expected to work, and it failed.",
    [VERDICT_CHANGED] = "It was expected to fail, but it failed in another way.",
    [VERDICT_FIXED] = "It was expected to fail, and nothing went wrong.",
    [VERDICT_FLAKY] = "It was run more than once, and the results differed.",
    [VERDICT_UNCONFIRMED] =
        "It did not fail as expected, but that failure was never seen on this kind of device.",
    [VERDICT_ERROR] = "It has no result: the machine had a problem, or the run was stopped.",
};

static void add_detail(Arena *arena, GPtrArray *details, Detail detail)
{
    if (!detail.text || !*detail.text)
        return;
    Detail *copy = ARENA_NEW(arena, Detail);
    *copy = detail;
    list_add(details, copy);
}

static const char *describe_expectation(Arena *arena, const Expectation *expectation)
{
    if (!expectation)
        return NULL;
    g_autofree char *what = expectation_describe(expectation);
    g_autofree char *file = g_path_get_basename(expectation->at.file);
    return arena_printf(arena, "%s (%s; %s:%d)", what,
                        expectation->evidence == EVIDENCE_REPORTED
                            ? "reported, not observed"
                            : evidence_names[expectation->evidence],
                        file, expectation->at.line);
}

static const char *describe_blame(Arena *arena, const Judgement *judgement)
{
    const Expectation *expectation = judgement->expectation;
    bool is_met = judgement->verdict == VERDICT_KNOWN ||
                  (judgement->is_undefined && judgement->outcome.kind == OUTCOME_WORKING);
    if (!is_met || expectation->blame == BLAME_UNSAID)
        return NULL;
    return arena_printf(arena, "%s%s%s", blame_names[expectation->blame],
                        expectation->why ? ": " : "", expectation->why ? expectation->why : "");
}

static void add_references(GPtrArray *references, const GPtrArray *words)
{
    FOR_EACH (const Word, word, words)
        if (!strings_contain(references, word->text))
            list_add(references, word->text);
}

GPtrArray *digest_references(Arena *arena, const Judgement *judgement)
{
    GPtrArray *references = arena_list(arena);
    FOR_STRINGS (reference, judgement->cell->references)
        list_add(references, reference);
    if (judgement->expectation)
        add_references(references, judgement->expectation->references);
    if (judgement->line) {
        add_references(references, judgement->line->advice->references);
        add_references(references, judgement->line->diagnostic->references);
    }
    return references;
}

static void add_predictions(Arena *arena, GPtrArray *details, const Judgement *judgement)
{
    bool is_wrong = judgement->mispredicted;
    const GPtrArray *problems = is_wrong ? judgement->mispredicted : judgement->predicted;
    for (guint i = 0; problems && i < problems->len; i++) {
        const Finding *finding = problems->pdata[i];
        const char *text = arena_printf(
            arena, "%s%s: %s", is_wrong ? "wrongly, since the cell worked on the device: " : "",
            finding->id, finding->message);
        add_detail(arena, details, (Detail){"predicted", text, false});
        add_detail(arena, details, (Detail){"fix", is_wrong ? NULL : finding->fix, false});
    }
}

/* They name the kernel, the item and the source, which the driver's error does not. */
static const char *other_device_lines(const Judgement *judgement)
{
    const char *lines = judgement->outcome.device_lines;
    const char *shown = judgement->line ? judgement->line->line : NULL;
    if (!lines || !shown || !g_str_has_prefix(lines, shown))
        return lines;
    return strchr(lines, '\n') ? strchr(lines, '\n') + 1 : NULL;
}

static const char *quote(Arena *arena, const Judgement *judgement, const char *text)
{
    return quotation_shorten_paths(arena, text, judgement->cell->case_name);
}

GPtrArray *digest_details(Arena *arena, const Judgement *judgement)
{
    const DiagnosticMatch *line = judgement->line;
    const Detail all[] = {
        {"line", quote(arena, judgement, line ? line->line : NULL), true},
        {"device", quote(arena, judgement, other_device_lines(judgement)), true},
        {"output", quote(arena, judgement, line ? NULL : judgement->outcome.last_lines), true},
        {"cause", judgement->cause, false},
        {"fix", judgement->fix, false},
        {"blame", describe_blame(arena, judgement), false},
        {"axis", judgement->separator, false},
        {"expected", describe_expectation(arena, judgement->expectation), false},
        {"on device", describe_expectation(arena, judgement->on_device), false},
    };
    GPtrArray *details = arena_list(arena);
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
        add_detail(arena, details, all[i]);
    add_predictions(arena, details, judgement);
    if (!outcome_is_failure(&judgement->outcome))
        return details;
    const GPtrArray *references = digest_references(arena, judgement);
    FOR_EACH (const char, reference, references)
        add_detail(arena, details, (Detail){"see", reference, false});
    return details;
}

/* A new one has no reason yet. */
static CellGroup *group_for(Arena *arena, GPtrArray *groups, GHashTable *by_key, const char *key)
{
    CellGroup *group = g_hash_table_lookup(by_key, key);
    if (!group) {
        group = ARENA_NEW(arena, CellGroup);
        group->judgements = arena_list(arena);
        g_hash_table_insert(by_key, (char *)key, group);
        list_add(groups, group);
    }
    return group;
}

GPtrArray *digest_groups(Arena *arena, const Report *report, Verdict verdict)
{
    GPtrArray *groups = arena_list(arena);
    GHashTable *by_key = arena_table(arena);
    FOR_EACH (const Judgement, judgement, report->judgements) {
        if (judgement->verdict != verdict)
            continue;
        /* Lines hold temporary names, so known failures go by their expectation instead. */
        bool is_known = verdict == VERDICT_KNOWN;
        const char *key =
            is_known ? arena_printf(arena, "%p %d %s", (const void *)judgement->expectation,
                                    judgement->outcome.emulated, judgement->cell->case_name)
                     : judgement->reason;
        CellGroup *group = group_for(arena, groups, by_key, key);
        if (!group->reason)
            group->reason = !is_known         ? judgement->reason
                            : judgement->line ? quote(arena, judgement, judgement->line->line)
                                              : judgement->outcome.summary;
        list_add(group->judgements, judgement);
    }
    return groups;
}

/* What a failure printed, with no path that names its case; or NULL. */
static const char *message_of(Arena *arena, const Judgement *judgement)
{
    const char *text = judgement->line ? judgement->line->line : judgement->outcome.last_lines;
    return text && *text ? quote(arena, judgement, text) : NULL;
}

static void add_surprise(Arena *arena, GPtrArray *groups, GHashTable *by_key,
                         const Judgement *judgement)
{
    const char *result = arena_printf(arena, "%d %s %s", judgement->verdict,
                                      judgement->cell->toolchain->name, judgement->reason);
    const char *of_case = arena_printf(arena, "%s\ncase %s", result, judgement->cell->case_name);
    CellGroup *group = g_hash_table_lookup(by_key, of_case);
    const char *message = group ? NULL : message_of(arena, judgement);
    if (!group) {
        group =
            group_for(arena, groups, by_key,
                      message ? arena_printf(arena, "%s\nmessage %s", result, message) : of_case);
        group->reason = judgement->reason;
        g_hash_table_insert(by_key, (char *)of_case, group);
    }
    list_add(group->judgements, judgement);
}

GPtrArray *digest_surprises(Arena *arena, const Report *report, bool worst_first)
{
    static const Verdict order[] = {VERDICT_FIXED, VERDICT_FLAKY, VERDICT_CHANGED, VERDICT_FAIL};
    GPtrArray *groups = arena_list(arena);
    GHashTable *by_key = arena_table(arena);
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        FOR_EACH (const Judgement, judgement, report->judgements)
            if (judgement->verdict == order[worst_first ? G_N_ELEMENTS(order) - 1 - i : i])
                add_surprise(arena, groups, by_key, judgement);
    }
    return groups;
}

GPtrArray *digest_predictions(Arena *arena, const Report *report, bool wrong)
{
    GPtrArray *groups = arena_list(arena);
    GHashTable *by_key = arena_table(arena);
    FOR_EACH (const Judgement, judgement, report->judgements) {
        const GPtrArray *problems = wrong ? judgement->mispredicted : judgement->predicted;
        for (guint i = 0; problems && i < problems->len; i++) {
            const Finding *finding = problems->pdata[i];
            CellGroup *group =
                group_for(arena, groups, by_key,
                          arena_printf(arena, "%s %s", finding->id, judgement->cell->case_name));
            if (!group->reason)
                group->reason = arena_printf(arena, "%s: %s", finding->id, finding->message);
            if (group->judgements->len == 0 ||
                group->judgements->pdata[group->judgements->len - 1] != judgement)
                list_add(group->judgements, judgement);
        }
    }
    return groups;
}

static GPtrArray *count_rows(Arena *arena, const Report *report, bool by_family, guint most)
{
    GPtrArray *rows = arena_list(arena);
    GHashTable *by_name = arena_table(arena);
    FOR_EACH (const Judgement, judgement, report->judgements) {
        const char *name = judgement->cell->case_name;
        if (by_family && strchr(name, '/'))
            name = arena_printf(arena, "%.*s/*", (int)strcspn(name, "/"), name);
        MatrixRow *row = g_hash_table_lookup(by_name, name);
        if (!row && rows->len == most) {
            row = rows->pdata[most - 1];
            row->case_name = "all others";
        } else if (!row) {
            row = ARENA_NEW(arena, MatrixRow);
            *row =
                (MatrixRow){name, arena_alloc(arena, report->columns->len * sizeof *row->counts)};
            g_hash_table_insert(by_name, (char *)name, row);
            list_add(rows, row);
        }
        row->counts[report_column_of(report, judgement->cell)][judgement->verdict]++;
    }
    return rows;
}

GPtrArray *digest_matrix(Arena *arena, const Report *report)
{
    return count_rows(arena, report, false, G_MAXUINT);
}

GPtrArray *digest_matrix_of_families(Arena *arena, const Report *report, guint most)
{
    return count_rows(arena, report, true, most);
}

const char *digest_counts(Arena *arena, const guint counts[VERDICT_COUNT])
{
    g_autoptr(GString) text = g_string_new("");
    for (int i = 0; i < VERDICT_COUNT; i++) {
        Verdict verdict = digest_order[i];
        if (counts[verdict])
            g_string_append_printf(text, "%s%u %s", text->len ? ", " : "", counts[verdict],
                                   verdict_names[verdict]);
    }
    return arena_text(arena, text->str);
}

const char *digest_cell_name(Arena *arena, const Report *report, const Cell *cell)
{
    return report->run->by_node ? arena_printf(arena, "%s@%s", cell->id, cell->toolchain->node)
                                : cell->id;
}

/* `mpi` and `mpicc` stand for any MPI. They add nothing if they agree with the one that is named.
 */
static bool repeats_mpi(const ToolchainFacts *toolchain, const char *tool, const char *version)
{
    if (!g_str_equal(tool, "mpi") && !g_str_equal(tool, "mpicc"))
        return false;
    g_autofree char *start = g_strconcat(version, ".", NULL);
    FOR_JSON_TEXTS (other, its_version, toolchain->tools)
        if (its_version && strstr(other, "mpi") && !g_str_equal(other, tool) &&
            !g_str_equal(other, "mpicc") &&
            (g_str_equal(its_version, version) || g_str_has_prefix(its_version, start)))
            return true;
    return false;
}

const char *digest_versions(Arena *arena, const ToolchainFacts *toolchain)
{
    g_autoptr(GString) text = g_string_new("");
    g_string_printf(text, "%s %s", toolchain->family, toolchain->version);
    if (toolchain->untried)
        g_string_append(text, " (its toolchain file has never been tested)");
    if (toolchain->arch)
        g_string_append_printf(text, " for %s", toolchain->arch);
    FOR_JSON_TEXTS (tool, version, toolchain->tools)
        if (version && !g_str_equal(tool, "compiler") && !repeats_mpi(toolchain, tool, version))
            g_string_append_printf(text, ", %s %s", tool, version);
    return arena_text(arena, text->str);
}

const char *digest_failure(Arena *arena, const Judgement *judgement)
{
    const Outcome *outcome = &judgement->outcome;
    const char *what = judgement->line   ? judgement->line->diagnostic->id
                       : outcome->signal ? signals_name(outcome->signal)
                                         : outcome_kind_names[outcome->kind];
    return arena_printf(arena, "%s at %s", what, stage_names[outcome->stage]);
}

const char *digest_state(Arena *arena, Verdict verdict, bool emulated)
{
    return emulated && verdict != VERDICT_EMULATED
               ? arena_printf(arena, "%s (emulated)", verdict_names[verdict])
               : verdict_names[verdict];
}

bool digest_needs_attention(Verdict verdict)
{
    return verdict_is_surprise(verdict) || verdict == VERDICT_ERROR;
}

const char *digest_headline(Arena *arena, const Report *report)
{
    guint count = 0;
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        count += digest_needs_attention(verdict) ? report->status.counts[verdict] : 0;
    guint unconfirmed = report->status.counts[VERDICT_UNCONFIRMED];
    if (count == 0 && report->status.why)
        return "No surprise, but the run still did not succeed.";
    if (count == 0 && unconfirmed > 0)
        return "No surprise, but not every expectation was confirmed.";
    if (count == 0)
        return "No surprise.";
    return arena_printf(arena, "%u cell%s attention.", count, count == 1 ? " needs" : "s need");
}

GPtrArray *digest_find_cells(Arena *arena, const Report *report, const char *wanted, GError **error)
{
    GPtrArray *exact = arena_list(arena);
    GPtrArray *matching = arena_list(arena);
    GPtrArray *names = arena_list(arena);
    FOR_EACH (const Judgement, judgement, report->judgements) {
        const char *name = digest_cell_name(arena, report, judgement->cell);
        if (g_str_equal(wanted, name) || g_str_equal(wanted, judgement->cell->id))
            list_add(exact, judgement);
        else if (g_pattern_match_simple(wanted, name))
            list_add(matching, judgement);
        list_add(names, name);
    }
    if (exact->len > 0 || matching->len > 0)
        return exact->len > 0 ? exact : matching;
    g_autofree char *hint = text_suggest(wanted, names);
    fail(error, "this run has no cell '%s'%s", wanted, hint);
    return NULL;
}
