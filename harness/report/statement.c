#include "report/statement.h"

#include <string.h>

#include "base/list.h"
#include "base/secrets.h"
#include "base/text.h"
#include "report/digest.h"
#include "report/excerpt.h"
#include "report/grouping.h"
#include "report/subset.h"

enum { WORKAROUNDS_NAMED = 3, MESSAGE_WIDTH = 240 };

static const Finding *certain_prediction(const Judgement *judgement)
{
    for (guint i = 0; judgement->predicted && i < judgement->predicted->len; i++)
        if (((const Finding *)judgement->predicted->pdata[i])->certain)
            return judgement->predicted->pdata[i];
    return NULL;
}

static StatementKind kind_of(const Judgement *judgement)
{
    if (judgement->verdict == VERDICT_SKIP || judgement->verdict == VERDICT_ERROR)
        return STATEMENT_UNTRIED;
    if (outcome_is_failure(&judgement->outcome))
        return STATEMENT_FAILS;
    if (judgement->on_device || judgement->is_undefined || certain_prediction(judgement))
        return STATEMENT_MAY_FAIL;
    return judgement->outcome.kind == OUTCOME_WORKING && judgement->outcome.ran ? STATEMENT_WORKS
                                                                                : STATEMENT_BUILDS;
}

static Evidence evidence_on_device(const Judgement *judgement)
{
    return expectation_evidence_on(judgement->on_device, judgement->cell->toolchain->can_emulate);
}

static WhereSeen where_seen(const Judgement *judgement)
{
    const Outcome *outcome = &judgement->outcome;
    if (judgement->on_device)
        return evidence_on_device(judgement) == EVIDENCE_EMULATED ? SEEN_EMULATED : SEEN_BY_OTHERS;
    if (!outcome->ran || outcome->kind == OUTCOME_NO_DEVICE)
        return SEEN_IN_BUILD;
    if (!outcome->offloads ||
        !(placement_reached_device(outcome->placement) || outcome_is_failure(outcome)))
        return SEEN_ON_HOST;
    if (outcome_had_software_device(outcome))
        return SEEN_EMULATED;
    return facts_has_real_gpu(judgement->cell->toolchain) ? SEEN_ON_GPU : SEEN_ON_HOST;
}

/* A guide gets published, and this machine's folders mean nothing to its readers. */
static const char *without_folders(Arena *arena, const char *text)
{
    static GRegex *folders;
    if (!folders)
        folders = text_pattern("(?<![\\w.:/+-])(?:\\.\\.)?/(?:[^\\s/:'\"()]+/+)+", NULL);
    if (!text)
        return NULL;
    g_autofree char *bare = g_regex_replace_literal(folders, text, -1, 0, "", 0, NULL);
    return arena_own(arena, text_shorten(bare ? g_strstrip(bare) : "", MESSAGE_WIDTH), g_free);
}

/* LINE without what differs from one program to the next: its location, addresses, and the
 * name of the NODE. */
static const char *general_message(Arena *arena, const char *line, const char *node)
{
    static GRegex *location, *address;
    if (!location) {
        location = g_regex_new("^(?:\\S+:\\d+(?::\\d+)?|(?:\\S+: )?\\S+:\\([^)]*\\)|<built-in>): |"
                               "(?<=^ptxas )\\S+, line \\d+; ",
                               0, 0, NULL);
        address = g_regex_new("\\b0x[[:xdigit:]]{8,}", 0, 0, NULL);
    }
    g_autofree char *bare =
        g_regex_replace_literal(location, without_folders(arena, line), -1, 0, "", 0, NULL);
    g_autofree char *general = g_regex_replace_literal(address, bare, -1, 0, "ADDRESS", 0, NULL);
    g_autoptr(GString) text = g_string_new(general);
    g_string_replace(text, arena_printf(arena, "node %s ", node), "node NODE ", 0);
    return text->len ? arena_own(arena, text_one_line(text->str), g_free) : NULL;
}

static const char *symptom_of(Arena *arena, const Outcome *outcome)
{
    switch (outcome->kind) {
    case OUTCOME_WRONG_RESULT:
        return "The program gives a wrong result";
    case OUTCOME_HOST_FALLBACK:
        return "Kernels run on the CPU instead of the device";
    case OUTCOME_TIMEOUT:
        return "It hangs";
    case OUTCOME_SIGNAL:
        return arena_printf(arena, "It crashes with %s", outcome->summary);
    default:
        return "It fails with no message that offcheck knows";
    }
}

static void describe_failure(Arena *arena, const Judgement *judgement, Statement *statement)
{
    static const char *const failures[] = {[STAGE_COMPILE] = "Fails to compile",
                                           [STAGE_LINK] = "Fails to link",
                                           [STAGE_LOAD] = "Fails to load",
                                           [STAGE_RUN] = "Fails at run time"};
    const Outcome *outcome = &judgement->outcome;
    bool is_named = judgement->line && outcome->kind == OUTCOME_FAILURE;
    statement->how = arena_printf(arena, "%s%s", failures[outcome->stage],
                                  judgement->verdict == VERDICT_FLAKY ? " in some repeats" : "");
    statement->detail = is_named ? NULL : without_folders(arena, outcome->summary);
    g_autofree char *unnamed = outcome->last_lines ? excerpt_error_line(outcome->last_lines) : NULL;
    const char *line = judgement->line ? judgement->line->line : unnamed;
    /* Only a test prints its own verdict; a user's program would fail in silence. */
    if (line && !strstr(line, WITNESS_MARK))
        statement->message = general_message(arena, line, judgement->cell->toolchain->node);
    statement->diagnostic = judgement->line ? judgement->line->diagnostic : NULL;
    statement->symptom = symptom_of(arena, outcome);
    statement->cause = judgement->cause;
    statement->advice = judgement->fix;
}

static void describe_risk(Arena *arena, const Judgement *judgement, Statement *statement)
{
    const Expectation *expected =
        judgement->on_device ? judgement->on_device : judgement->expectation;
    statement->symptom = "It did not fail here, but is likely to fail on a GPU";
    if (expected && expected->is_undefined) {
        statement->how =
            "Shows no failure here, but the program is invalid and may fail on any GPU";
        statement->cause = expected->cause ? expected->cause : expected->why;
        statement->advice = expected->fix;
        return;
    }
    if (!judgement->on_device) {
        const Finding *finding = certain_prediction(judgement);
        statement->how = "Builds, but its binary shows that it will fail on a GPU";
        statement->cause = without_folders(arena, finding->message);
        statement->advice = finding->fix;
        return;
    }
    const Diagnostic *diagnostic = expected->diagnostic;
    statement->how = evidence_on_device(judgement) == EVIDENCE_REPORTED
                         ? "Builds, but is expected to fail on a GPU"
                         : "Builds, but has failed on a device in other runs";
    statement->detail = arena_own(arena, expectation_describe(expected), g_free);
    statement->cause = expected->cause || !diagnostic ? expected->cause : diagnostic->cause;
    statement->advice = expected->fix || !diagnostic ? expected->fix : diagnostic->fix;
}

static Statement statement_of(Arena *arena, const Judgement *judgement)
{
    Statement statement = {
        .kind = kind_of(judgement), .seen = where_seen(judgement), .cell = judgement->cell};
    if (statement.kind == STATEMENT_FAILS)
        describe_failure(arena, judgement, &statement);
    else if (statement.kind == STATEMENT_MAY_FAIL)
        describe_risk(arena, judgement, &statement);
    else if (statement.kind == STATEMENT_UNTRIED)
        statement.detail = without_folders(arena, judgement->reason);
    if (judgement->verdict == VERDICT_UNCONFIRMED)
        statement.unconfirmed =
            arena_own(arena, expectation_describe(judgement->expectation), g_free);
    return statement;
}

static gboolean spell_out(const GMatchInfo *match, GString *text, void *unused G_GNUC_UNUSED)
{
    g_autofree char *joint = g_match_info_fetch(match, 1);
    g_autofree char *axis = g_strdelimit(g_match_info_fetch(match, 2), "_", ' ');
    g_string_append_printf(text, "%s%s: ", *joint == ';' ? "\" or \"" : *joint ? ", " : "", axis);
    return FALSE;
}

/* link=object|static and linker=lld becomes "link: object or static, linker: lld", with the quotes.
 * Axes and values are labels, and seldom make a sentence. */
static const char *in_words(Arena *arena, const char *axes)
{
    static GRegex *setting;
    if (!setting)
        setting = g_regex_new("(^|,| and |; or )(\\w+)=", 0, 0, NULL);
    if (!axes)
        return NULL;
    g_autofree char *spelled = g_regex_replace_eval(setting, axes, -1, 0, 0, spell_out, NULL, NULL);
    g_autoptr(GString) text = g_string_new(spelled);
    g_string_replace(text, "|", " or ", 0);
    return arena_printf(arena, "\"%s\"", text->str);
}

/* Words with a path are left out: they only say where this run kept its files. */
static void add_flags(GPtrArray *flags, const GPtrArray *steps)
{
    FOR_EACH (const Step, step, steps) {
        FOR_STRINGS (word, step->command.arguments)
            if (word[0] == '-' && !strchr(word, '/') && !strings_contain(flags, word))
                list_add(flags, word);
        FOR_STRINGS (setting, step->command.env)
            if (strchr(setting, '=') && !strchr(setting, '/') && !strings_contain(flags, setting))
                list_add(flags, setting);
    }
}

static GPtrArray *flags_of(Arena *arena, const Cell *const *cells, guint count)
{
    GPtrArray *flags = arena_list(arena);
    for (guint i = 0; i < count; i++) {
        add_flags(flags, cells[i]->builds);
        add_flags(flags, cells[i]->runs);
    }
    return flags;
}

static Strings flags_only_in(Arena *arena, const GPtrArray *flags, const GPtrArray *others)
{
    g_autoptr(GPtrArray) only = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) secrets = secrets_inherited();
    secrets_find_in_command(secrets, arena_strings(arena, flags));
    FOR_EACH (const char, flag, flags)
        if (!strings_contain(others, flag))
            g_ptr_array_add(only, secrets_mask(secrets, flag));
    return arena_strings(arena, only);
}

static const Workaround *make_workaround(Arena *arena, const Remedy *remedy,
                                         const Judgement *working)
{
    const GPtrArray *before =
        flags_of(arena, (const Cell *const *)remedy->failing->pdata, remedy->failing->len);
    const GPtrArray *after = flags_of(arena, &remedy->working, 1);
    Workaround *workaround = ARENA_NEW(arena, Workaround);
    *workaround =
        (Workaround){in_words(arena, remedy->setting), flags_only_in(arena, after, before),
                     flags_only_in(arena, before, after), kind_of(working), where_seen(working)};
    return workaround;
}

typedef struct {
    GPtrArray *all, *tried; /* Cell */
    GHashTable *judgement_of;
} CaseCells;

/* A cell that was only built cannot show that a failure at run time is gone. */
static GPtrArray *find_workarounds(Arena *arena, const GPtrArray *failing, const CaseCells *own)
{
    const Judgement *failure = g_hash_table_lookup(own->judgement_of, failing->pdata[0]);
    g_autoptr(GPtrArray) working = g_ptr_array_new();
    FOR_EACH (const Cell, cell, own->tried) {
        const Judgement *judgement = g_hash_table_lookup(own->judgement_of, cell);
        if (kind_of(judgement) <= STATEMENT_BUILDS &&
            (judgement->outcome.ran || !failure->outcome.ran))
            list_add(working, cell);
    }
    GPtrArray *workarounds = arena_list(arena);
    FOR_EACH (const Remedy, remedy, subset_remedies(arena, failing, working, own->tried))
        if (workarounds->len < WORKAROUNDS_NAMED)
            list_add(workarounds,
                     make_workaround(arena, remedy,
                                     g_hash_table_lookup(own->judgement_of, remedy->working)));
    return workarounds;
}

/* Messages hold temporary file names, so cells are grouped by their diagnostic instead. */
static const char *key_of(Arena *arena, const Judgement *judgement)
{
    Statement statement = statement_of(arena, judgement);
    return arena_printf(arena, "%d %d %p %p %s %s %s", statement.kind, statement.seen,
                        judgement->line ? (const void *)judgement->line->diagnostic : NULL,
                        (const void *)statement.advice, statement.how ? statement.how : "",
                        statement.detail ? statement.detail : "",
                        statement.unconfirmed ? statement.unconfirmed : "");
}

GPtrArray *statements_make(Arena *arena, const GPtrArray *judgements)
{
    g_autoptr(GHashTable) judgement_of = g_hash_table_new(NULL, NULL);
    CaseCells own = {arena_list(arena), arena_list(arena), judgement_of};
    Grouping alike = grouping_new(arena);
    FOR_EACH (Judgement, judgement, judgements) {
        g_hash_table_insert(judgement_of, (void *)judgement->cell, judgement);
        grouping_add(&alike, key_of(arena, judgement), judgement->cell);
        list_add(own.all, judgement->cell);
        if (kind_of(judgement) != STATEMENT_UNTRIED)
            list_add(own.tried, judgement->cell);
    }
    GPtrArray *statements = arena_list(arena);
    FOR_EACH (const GPtrArray, cells, alike.groups) {
        Statement *statement = ARENA_NEW(arena, Statement);
        const Judgement *first = g_hash_table_lookup(judgement_of, cells->pdata[0]);
        *statement = statement_of(arena, first);
        statement->references = digest_references(arena, first);
        statement->condition = in_words(
            arena, subset_describe(arena, cells,
                                   statement->kind == STATEMENT_UNTRIED ? own.all : own.tried));
        statement->workarounds = statement->kind == STATEMENT_FAILS
                                     ? find_workarounds(arena, cells, &own)
                                     : arena_list(arena);
        list_add(statements, statement);
    }
    return statements;
}

bool statement_is_pitfall(const Statement *statement)
{
    return statement->kind == STATEMENT_FAILS || statement->kind == STATEMENT_MAY_FAIL;
}
