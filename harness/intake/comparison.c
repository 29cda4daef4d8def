#include "intake/comparison.h"

#include "base/text.h"
#include "catalog/witness.h"
#include "triage/wildcards.h"

/* A run has the C locale. In most others, GCC's quotation marks are curved. */
static char *with_plain_quotes(const char *output)
{
    g_autoptr(GRegex) curved = text_pattern("\\xe2\\x80[\\x98\\x99]", NULL);
    return g_regex_replace_literal(curved, output, -1, 0, "'", 0, NULL);
}

static bool shows(const char *output, const char *line)
{
    g_autofree char *text = wildcards_pattern(line);
    g_autoptr(GRegex) pattern = text_pattern(text, NULL);
    g_autofree char *plain = with_plain_quotes(output);
    return pattern &&
           (g_regex_match(pattern, output, 0, NULL) || g_regex_match(pattern, plain, 0, NULL));
}

static bool ended_well(const DraftedCase *watched, const Conventions *conventions)
{
    Ending ending = watched->ending;
    if (conventions && watched->ran && ending.kind == END_EXITED)
        ending.code = conventions_apply(conventions, watched->observed->output, ending.code).status;
    return ending_is_success(ending);
}

static bool prints_wrong_result(const DraftedCase *watched, const Conventions *conventions)
{
    const char *output = watched->observed->output;
    if (!conventions || !watched->ran)
        return witnesses_read(output, 0).wrong_result;
    g_autoptr(Arena) arena = arena_new();
    Signs signs = conventions_apply(conventions, output, watched->ending.code);
    Mismatch mismatch = conventions->like_host
                            ? host_output_compare(arena, conventions->like_host, output)
                            : (Mismatch){0};
    return witnesses_read(output, 0).wrong_result || signs.given[SIGN_FAIL] || signs.lacks_pass ||
           mismatch.seen || mismatch.expected;
}

/* A program may exit 0 and still be failed, for what it prints. */
bool comparison_is_same(const DraftedCase *watched, const Conventions *conventions,
                        const Symptom *seen)
{
    const char *output = watched->observed->output;
    Ending ending = watched->ending;
    if (!symptom_fails(seen))
        return symptom_works(seen) && ended_well(watched, conventions) &&
               !watched->ignored_checker && !prints_wrong_result(watched, conventions);
    if (seen->ran != watched->ran || seen->ending.kind != ending.kind)
        return false;
    if (ending.kind == END_TIMED_OUT)
        return !seen->message || shows(output, seen->message);
    if (seen->ending.code != ending.code ||
        (seen->kind == OUTCOME_WRONG_RESULT && ended_well(watched, conventions) &&
         !prints_wrong_result(watched, conventions)))
        return false;
    /* A missing input and a wrong result may both exit 1. */
    g_autofree char *last = text_last_lines(seen->output, 1);
    return shows(output, seen->message ? seen->message
                         : seen->line  ? seen->line
                                       : g_strstrip(last));
}

char *comparison_describe_project(const DraftedCase *watched, const Conventions *conventions)
{
    g_autofree char *how = ending_describe(watched->ending);
    if (watched->ignored_checker)
        return g_strdup_printf("runs %s, which fails, although the --run command exits 0; change "
                               "the command so that it exits with an error there",
                               watched->ignored_checker);
    if (ended_well(watched, conventions) && prints_wrong_result(watched, conventions))
        return g_strdup("builds, and its program prints a wrong result");
    if (ending_is_success(watched->ending))
        return g_strdup(watched->ran ? "builds, and its program exits 0" : "builds");
    return g_strdup_printf("fails %s (%s)", watched->ran ? "at run time" : "to build", how);
}
