#include "judge/match.h"

#include <signal.h>
#include <string.h>

#include "base/list.h"
#include "base/signals.h"
#include "base/text.h"
#include "judge/crashes.h"

static bool selects_toolchain(const Expectation *expectation, const ToolchainFacts *toolchain)
{
    FOR_EACH (const ToolCondition, condition, expectation->tools) {
        const char *version = json_get_text(toolchain->tools, condition->written->name);
        if (condition->absent ? version != NULL
                              : !version || !version_in_range(version, &condition->version))
            return false;
    }
    return words_allow(expectation->families, toolchain->family) &&
           words_allow(expectation->devices, device_kind_names[toolchain->device->kind]) &&
           version_in_range(toolchain->version, &expectation->version) &&
           expectation_globs_allow(expectation->toolchain_globs, toolchain->name) &&
           expectation_globs_allow(expectation->arch_globs, toolchain->arch) &&
           condition_allows(expectation->reads_host_memory,
                            device_reads_host_memory(toolchain->device)) &&
           /* A run of journal format 1 or 2 does not say who packaged its compiler. */
           (!toolchain->packager || words_allow(expectation->packagers, toolchain->packager));
}

static bool selects_program(const Expectation *expectation, const Cell *cell)
{
    /* Most expectations are about another case, and differ from it within the first letters. */
    const char *glob = expectation->case_glob;
    for (const char *name = cell->case_name; *glob && *glob != '*' && *glob != '?'; glob++, name++)
        if (*glob != *name)
            return false;
    FOR_EACH (const Binding, axis, expectation->axes)
        if (!words_contain(axis->words, cell_label(cell, axis->name)))
            return false;
    return g_pattern_match_simple(expectation->case_glob, cell->case_name);
}

static bool selects(const Expectation *expectation, const Cell *cell, bool with_device)
{
    return selects_program(expectation, cell) && (with_device || !expectation->needs_device) &&
           selects_toolchain(expectation, cell->toolchain);
}

const Expectation *match_undefined(const Knowledge *knowledge, const Cell *cell)
{
    FOR_EACH (const Expectation, expectation, knowledge->expectations)
        if (expectation->is_undefined && selects_program(expectation, cell))
            return expectation;
    return NULL;
}

bool match_has_device(const Cell *cell)
{
    return cell->model != MODEL_NONE && cell->toolchain->device->state == DEVICE_STATE_READY;
}

static const Expectation *pin_of(const Expectation *expectation, const Cell *cell, bool with_device)
{
    if (expectation && device_is_software(cell->toolchain->device))
        FOR_EACH (const Expectation, pin, expectation->pinned)
            if (selects(pin, cell, with_device))
                return pin;
    return expectation;
}

bool match_expectation(const Knowledge *knowledge, const Cell *cell, bool with_device,
                       const Expectation **winner, GError **error)
{
    const Expectation *rival = NULL;
    *winner = NULL;
    FOR_EACH (const Expectation, expectation, knowledge->expectations) {
        if (cell->skip || !selects(expectation, cell, with_device))
            continue;
        int order = *winner ? expectation_compare(expectation, *winner) : 1;
        if (order >= 0)
            rival = order == 0 ? expectation : NULL;
        if (order > 0)
            *winner = expectation;
    }
    if (!rival)
        *winner = pin_of(*winner, cell, with_device);
    return !rival ||
           fail_at(error, rival->at,
                   "this expectation ties with %s:%d for %s; add a selector to one of them",
                   (*winner)->at.file, (*winner)->at.line, cell->id);
}

void match_mark_hangs(const Knowledge *knowledge, const Plan *plan)
{
    g_autoptr(GPtrArray) hangs = g_ptr_array_new();
    FOR_EACH (const Expectation, expectation, knowledge->expectations)
        if (expectation->then_hangs)
            list_add(hangs, expectation);
    FOR_EACH (const Cell, cell, plan->cells) {
        const Expectation *winner = NULL;
        bool with_device = match_has_device(cell);
        if (!match_expectation(&(Knowledge){.expectations = hangs}, cell, with_device, &winner,
                               NULL) ||
            winner)
            match_expectation(knowledge, cell, with_device, &winner, NULL);
        if (!winner || !winner->then_hangs || winner->stage < STAGE_LOAD)
            continue;
        FOR_EACH (Step, step, cell->runs)
            step->hangs_after = diagnostic_regex(winner->diagnostic);
    }
}

/* TEXT is a part of a message, or the source of a pattern for one. */
static bool words_a_fault(const char *text, const Diagnostic *fault)
{
    g_autoptr(GString) line = g_string_new(text);
    g_string_replace(line, "\\b", "", 0);
    g_string_replace(line, "\\", "", 0);
    return g_regex_match(diagnostic_regex(fault), g_string_prepend(line, ": ")->str, 0, NULL);
}

/* A general diagnostic names a fault only by what narrows it, as in the drafts of `accept`. */
static bool may_fault(const Expectation *expectation, const Diagnostic *fault)
{
    FOR_EACH (const Word, word, expectation->mentions)
        if (words_a_fault(word->text, fault))
            return true;
    FOR_EACH (const GRegex, line, expectation->lines)
        if (words_a_fault(text_pattern_source(line), fault))
            return true;
    FOR_EACH (const Expectation, alternative, expectation->alternatives)
        if (may_fault(alternative, fault))
            return true;
    const char *sample = expectation->diagnostic ? expectation->diagnostic->sample : NULL;
    return sample && words_a_fault(sample, fault);
}

void match_mark_faults(const Knowledge *knowledge, const Plan *plan)
{
    const Diagnostic *fault = NULL;
    FOR_EACH (const Diagnostic, diagnostic, knowledge->diagnostics)
        fault = g_str_equal(diagnostic->id, KERNEL_FAULT) ? diagnostic : fault;
    FOR_EACH (const Cell, cell, plan->cells) {
        const Expectation *winner = NULL;
        match_expectation(knowledge, cell, true, &winner, NULL);
        FOR_EACH (Step, step, cell->runs)
            step->is_left_out = fault && winner && may_fault(winner, fault);
    }
}

/* As in "f$_omp_fn$0" and "f.part.1". A full stop that ends a sentence is not. */
static bool goes_on(const char *rest)
{
    return text_is_word_character(*rest) || *rest == '$' ||
           (*rest == '.' && text_is_word_character(rest[1]));
}

static bool holds(const char *line, const char *text, bool is_whole)
{
    for (const char *at = line; *at && (at = strstr(at, text)); at++) {
        bool is_inside =
            at > line && text_is_word_character(*text) &&
            (text_is_word_character(at[-1]) || (is_whole && (at[-1] == '$' || at[-1] == '.')));
        if (!is_inside && !(is_whole && goes_on(at + strlen(text))))
            return true;
    }
    return false;
}

/* Its diagnostics' lines, and then the program's own. The list is the caller's. */
static GPtrArray *all_lines(const Outcome *outcome)
{
    GPtrArray *lines = g_ptr_array_new();
    g_ptr_array_extend(lines, (GPtrArray *)outcome->matches, NULL, NULL);
    g_ptr_array_extend(lines, (GPtrArray *)outcome->own_lines, NULL, NULL);
    return lines;
}

static bool holds_any(const char *line, const GPtrArray *words, bool is_whole)
{
    FOR_EACH (const Word, word, words)
        if (holds(line, word->text, is_whole))
            return true;
    return words->len == 0;
}

static bool is_expected_line(const Expectation *expectation, const DiagnosticMatch *match)
{
    const Diagnostic *expected = expectation ? expectation->diagnostic : NULL;
    return expected &&
           (match->diagnostic == expected ||
            (expected->covers &&
             g_regex_match(diagnostic_regex(expected), match->line, 0, NULL))) &&
           holds_any(match->line, expectation->mentions, false) &&
           holds_any(match->line, expectation->symbols, true);
}

/* The first that also holds WORD, unless that is NULL. */
static const DiagnosticMatch *find_expected_line(const Expectation *expectation,
                                                 const Outcome *outcome, const char *word,
                                                 bool is_whole)
{
    g_autoptr(GPtrArray) lines = all_lines(outcome);
    FOR_EACH (const DiagnosticMatch, match, lines)
        if (is_expected_line(expectation, match) && (!word || holds(match->line, word, is_whole)))
            return match;
    return NULL;
}

static bool fits_a_pattern(const Expectation *expectation, const DiagnosticMatch *match)
{
    FOR_EACH (const GRegex, pattern, expectation->lines)
        if (g_regex_match(pattern, match->line, 0, NULL))
            return true;
    return false;
}

/* An outcome's lines, compared with an expectation, which may be NULL. */
typedef struct {
    const Expectation *expectation;
    GPtrArray *lines;      /* DiagnosticMatch */
    GHashTable *accounted; /* the texts of those that it accounts for */
} LineMatching;

static void line_matching_clear(LineMatching *account)
{
    g_ptr_array_unref(account->lines);
    g_hash_table_unref(account->accounted);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LineMatching, line_matching_clear)

/* A runtime writes its name and its message apart, so another process's line may come between.
 * That half is told by what came, or by NEXT being the expected message without the name. NEXT may
 * be NULL. */
static bool is_torn_off(const Expectation *expectation, const DiagnosticMatch *match,
                        const DiagnosticMatch *next)
{
    const char *colon = strstr(match->line, ": ");
    if (!expectation->diagnostic || match->diagnostic->means != MEANS_ERROR || !colon)
        return false;
    if (text_matches("^: (?:-{20}|={20}|offcheck[:-])", colon))
        return true;
    g_autofree char *name = g_strndup(match->line, colon + 1 - match->line);
    const char *sample = expectation->diagnostic->sample;
    return next && is_expected_line(expectation, next) && !strstr(next->line, name) && sample &&
           g_str_has_prefix(sample, name);
}

/* By text, since a line that several diagnostics match is still one message. A `line` that is
 * about the diagnostic's own message narrows it, as `symbol` does. */
static LineMatching account_for(const Expectation *expectation, const Outcome *outcome)
{
    LineMatching account = {expectation, all_lines(outcome),
                            g_hash_table_new(g_str_hash, g_str_equal)};
    bool is_narrowed = false;
    FOR_EACH (const DiagnosticMatch, match, account.lines)
        is_narrowed |= is_expected_line(expectation, match) && fits_a_pattern(expectation, match);
    FOR_EACH (const DiagnosticMatch, match, account.lines)
        if (expectation && ((is_expected_line(expectation, match) && !is_narrowed) ||
                            fits_a_pattern(expectation, match) ||
                            g_ptr_array_find(expectation->also, match->diagnostic, NULL)))
            g_hash_table_add(account.accounted, (char *)match->line);
    for (guint i = 0; expectation && i < account.lines->len; i++) {
        const DiagnosticMatch *match = account.lines->pdata[i];
        if (is_torn_off(expectation, match,
                        i + 1 < account.lines->len ? account.lines->pdata[i + 1] : NULL))
            g_hash_table_add(account.accounted, (char *)match->line);
    }
    return account;
}

static bool is_accounted_for(const LineMatching *account, const DiagnosticMatch *match)
{
    return g_hash_table_contains(account->accounted, match->line);
}

/* A program may say why it exits or aborts, but it cannot foresee these. */
static bool comes_unannounced(const Expectation *expectation)
{
    return expectation->expected == EXPECT_HOST_FALLBACK ||
           (expectation->expected == EXPECT_SIGNAL && expectation->signal != SIGABRT);
}

static bool expects_finding(const Expectation *expectation)
{
    return expectation->diagnostic && expectation->diagnostic->means == MEANS_FINDING;
}

static bool names_a_cause(const Expectation *expectation, const DiagnosticMatch *match)
{
    const Diagnostic *diagnostic = match->diagnostic;
    /* A report of a signal is held against the signals that are expected. */
    if (diagnostic->fatal && crashes_signal_in(match))
        return false;
    if (!expectation)
        return diagnostic->means != MEANS_SYMPTOM && diagnostic->means != MEANS_ERROR;
    /* A finding is the cause of whatever failure is expected, and no second one. */
    if (diagnostic->means == MEANS_FINDING)
        return false;
    /* Once the device has stopped a program, the runtime says so in its own words. */
    if (expects_finding(expectation) && expectation->diagnostic->fatal &&
        diagnostic_is_of_runtime(diagnostic))
        return false;
    /* This line is only the launcher's report of the expected signal. */
    if (expectation->expected == EXPECT_SIGNAL && diagnostic_weight(diagnostic) == WEIGHT_AFTERMATH)
        return false;
    /* If no message is expected, even a runtime error of unknown cause is a change. */
    if (!expectation->diagnostic && diagnostic_is_of_runtime(diagnostic))
        return true;
    /* One crash is reported on several lines. */
    if (expectation->diagnostic && expectation->diagnostic->means == MEANS_CRASH &&
        (diagnostic->means == MEANS_CRASH || diagnostic->means == MEANS_ERROR))
        return false;
    /* Where no message is expected, an error may be how the expected failure shows. */
    if (diagnostic->means == MEANS_ERROR)
        return expectation->diagnostic || expectation->lines->len > 0 ||
               (diagnostic_is_programs_own(diagnostic) && comes_unannounced(expectation));
    return diagnostic == expectation->diagnostic || diagnostic->fatal ||
           diagnostic->means != MEANS_SYMPTOM;
}

GPtrArray *match_other_causes(const Expectation *expectation, const Outcome *outcome)
{
    g_auto(LineMatching) account = account_for(expectation, outcome);
    GPtrArray *causes = g_ptr_array_new();
    FOR_EACH (const DiagnosticMatch, match, account.lines)
        if (names_a_cause(expectation, match) && !is_accounted_for(&account, match) &&
            !g_ptr_array_find(causes, match->diagnostic, NULL))
            list_add(causes, match->diagnostic);
    return causes;
}

const DiagnosticMatch *match_other_cause(const Expectation *expectation, const Outcome *outcome)
{
    g_auto(LineMatching) account = account_for(expectation, outcome);
    FOR_EACH (const DiagnosticMatch, match, account.lines)
        if (names_a_cause(expectation, match) && !is_accounted_for(&account, match))
            return match;
    return NULL;
}

/* A runtime may well abort after its message, and one crash of a tool may show as any signal. */
static bool accounts_for_signal(const LineMatching *account, int signal)
{
    const Expectation *expectation = account->expectation;
    if (signal == expectation->signal || signal == expectation->then_signal ||
        expectation->status == crashes_status_for(signal) ||
        (expectation->diagnostic && expectation->diagnostic->means == MEANS_CRASH))
        return true;
    FOR_EACH (const DiagnosticMatch, match, account->lines)
        if (crashes_signal_in(match) == signal &&
            (is_accounted_for(account, match) || (!match->diagnostic->fatal && !match->signal)))
            return true;
    return false;
}

int match_other_signal(const Expectation *expectation, const Outcome *outcome)
{
    g_auto(LineMatching) account = account_for(expectation, outcome);
    int signal = crashes_signal_of(outcome);
    if (signal && !accounts_for_signal(&account, signal))
        return signal;
    FOR_EACH (const DiagnosticMatch, match, account.lines)
        if (match->diagnostic->fatal && (signal = crashes_signal_in(match)) &&
            !is_accounted_for(&account, match) && !accounts_for_signal(&account, signal))
            return signal;
    return 0;
}

bool match_other_wrong_result(const Expectation *expectation, const Outcome *outcome)
{
    return outcome->says_wrong && expectation->expected != EXPECT_WRONG_RESULT &&
           !expectation->then_wrong && !expects_finding(expectation);
}

char *match_describe_excess(const Expectation *expectation, const Outcome *outcome)
{
    const DiagnosticMatch *other = match_other_cause(expectation, outcome);
    if (other && other->diagnostic == expectation->diagnostic)
        return g_strdup_printf("the line \"%s\"", other->line);
    if (other)
        return g_strdup(other->diagnostic->id);
    int signal = match_other_signal(expectation, outcome);
    if (signal)
        return signals_describe(signal);
    return match_other_wrong_result(expectation, outcome) && outcome->kind != OUTCOME_WRONG_RESULT
               ? g_strdup("a wrong result")
               : NULL;
}

const char *match_machine_fault(const Expectation *expectation, const Outcome *outcome)
{
    if (!outcome->machine_fault)
        return NULL;
    if (outcome_is_outside_signal(outcome->signal) &&
        (!expectation || expectation->signal != outcome->signal))
        return outcome->machine_fault;
    g_auto(LineMatching) account = account_for(expectation, outcome);
    FOR_EACH (const DiagnosticMatch, match, outcome->matches)
        if (match->diagnostic->means == MEANS_MACHINE_FAULT && !is_accounted_for(&account, match))
            return match->line;
    return NULL;
}

static bool shows_line(const Expectation *expectation, const Outcome *outcome)
{
    FOR_EACH (const Word, word, expectation->mentions)
        if (!find_expected_line(expectation, outcome, word->text, false))
            return false;
    FOR_EACH (const Word, word, expectation->symbols)
        if (!find_expected_line(expectation, outcome, word->text, true))
            return false;
    return (outcome->kind == OUTCOME_TIMEOUT) == expectation->then_hangs &&
           find_expected_line(expectation, outcome, NULL, false);
}

static bool shows_failure(const Expectation *expectation, const Outcome *outcome)
{
    switch (expectation->expected) {
    case EXPECT_DIAGNOSTIC:
        return shows_line(expectation, outcome);
    case EXPECT_SIGNAL:
        return outcome->signal == expectation->signal;
    case EXPECT_STATUS:
        return outcome->status == expectation->status;
    case EXPECT_TIMEOUT:
        return outcome->kind == OUTCOME_TIMEOUT && !outcome->cut_short;
    case EXPECT_WRONG_RESULT:
        return outcome->kind == OUTCOME_WRONG_RESULT;
    case EXPECT_HOST_FALLBACK:
        return outcome->kind == OUTCOME_HOST_FALLBACK;
    default:
        return false;
    }
}

static bool shows_form(const Expectation *expectation, const Outcome *outcome)
{
    if (!expectation || expectation->stage != outcome->stage || !outcome_is_failure(outcome))
        return false;
    /* An expected crash or wrong result must not hide a fallback that came before it. */
    if (outcome->kind != OUTCOME_HOST_FALLBACK && outcome->fell_back != expectation->after_fallback)
        return false;
    if ((expectation->after_kernel && !outcome->saw_kernel) ||
        (expectation->is_silent && !outcome->is_silent))
        return false;
    FOR_EACH (const GRegex, line, expectation->lines)
        if (!outcome->output || !g_regex_match(line, outcome->output, 0, NULL))
            return false;
    return shows_failure(expectation, outcome) && !match_other_cause(expectation, outcome) &&
           !match_other_signal(expectation, outcome) &&
           !match_other_wrong_result(expectation, outcome) &&
           !match_machine_fault(expectation, outcome);
}

/* A finding that stops the program comes before any failure of its run. Any other stands for a
 * wrong result, which a race, for one, need not give. */
bool match_is_forestalled(const Expectation *form, const Outcome *outcome)
{
    const DiagnosticMatch *finding = outcome_finding(outcome);
    if (!finding || form->stage != outcome->stage || outcome->fell_back != form->after_fallback ||
        form->expected == EXPECT_WORKS || form->expected == EXPECT_HOST_FALLBACK ||
        expects_finding(form) || shows_form(form, outcome))
        return false;
    return finding->diagnostic->fatal ||
           (form->expected == EXPECT_WRONG_RESULT && outcome->kind == OUTCOME_FAILURE &&
            !match_other_cause(form, outcome) && !match_other_signal(form, outcome));
}

static const Expectation *first_form(const Expectation *expectation, const Outcome *outcome,
                                     bool (*fits)(const Expectation *, const Outcome *))
{
    if (!expectation || fits(expectation, outcome))
        return expectation;
    FOR_EACH (const Expectation, alternative, expectation->alternatives)
        if (fits(alternative, outcome))
            return alternative;
    return NULL;
}

const Expectation *match_met_form(const Expectation *expectation, const Outcome *outcome)
{
    const Expectation *shown = first_form(expectation, outcome, shows_form);
    return shown ? shown : first_form(expectation, outcome, match_is_forestalled);
}

bool match_is_met(const Expectation *expectation, const Outcome *outcome)
{
    return match_met_form(expectation, outcome) != NULL;
}

const DiagnosticMatch *match_leading_line(const Expectation *expectation, const Outcome *outcome)
{
    const DiagnosticMatch *expected =
        expectation ? find_expected_line(expectation, outcome, expectation_words(expectation),
                                         expectation->symbols->len > 0)
                    : NULL;
    bool is_finding = expected && expected->diagnostic->means == MEANS_FINDING;
    if (expected && !match_other_cause(expectation, outcome))
        return is_finding || !outcome_finding(outcome) ? expected : outcome_finding(outcome);
    FOR_EACH (const DiagnosticMatch, match, outcome->matches)
        if (match->diagnostic->means == MEANS_MACHINE_FAULT)
            return match;
    if (expected)
        return match_other_cause(expectation, outcome);
    const DiagnosticMatch *heaviest = NULL;
    FOR_EACH (const DiagnosticMatch, match, outcome->matches)
        if (!heaviest ||
            diagnostic_weight(match->diagnostic) > diagnostic_weight(heaviest->diagnostic))
            heaviest = match;
    return heaviest;
}
