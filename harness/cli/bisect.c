#include "triage/bisect/bisect.h"
#include "base/signals.h"
#include "cli/mistakes.h"
#include "store/folder.h"

/* What `git bisect run` makes of an exit status. It would take our usual 2 for "bad". */
enum { GIT_OLD = 0, GIT_NEW = 1, GIT_SKIP = 125, GIT_ABORT = 128 };

static char *axis, *like;
static gboolean for_git, seeks_fix;

static const GOptionEntry own_options[] = {
    {"axis", 0, 0, G_OPTION_ARG_FILENAME, &axis,
     "Bisect over the values of this axis of the case, instead of toolchains. List them after CELL "
     "(default: all)",
     "NAME"},
    {"like", 0, 0, G_OPTION_ARG_FILENAME, &like,
     "Look only for the failure that CELL had in this run, and skip candidates that fail in "
     "another way",
     "RUN"},
    {"git", 0, 0, G_OPTION_ARG_NONE, &for_git,
     "For 'git bisect run': test one build, and exit 0 if the cell works, 1 if it fails, or 125 to "
     "skip the build",
     NULL},
    {"fix", 0, 0, G_OPTION_ARG_NONE, &seeks_fix,
     "With --git: look for the commit that fixed the cell, by swapping exit statuses 0 and 1",
     NULL},
    {0},
};

static bool check_count(const Series *series, GError **error)
{
    if (for_git)
        return series->candidates->len == 1 ||
               fail(error, "with --git, name exactly one toolchain or install prefix");
    return series->candidates->len >= 2 ||
           fail(error, "name at least two %s after CELL, the oldest first",
                axis ? "values" : "toolchains or install prefixes");
}

static bool prepare(Arena *arena, const Options *options, Bisection *bisection, GError **error)
{
    BisectRequest request = {.cell = options->operands[0],
                             .axis = axis,
                             .candidates =
                                 options->operands[1] ? (Strings)options->operands + 1 : NULL,
                             .like = like,
                             .roots = (Strings)options->roots};
    *bisection = (Bisection){.archs = (Strings)options->archs,
                             .emulates = options->emulate,
                             .repeats = (guint)options->repeats};
    return bisect_prepare(arena, &request, bisection, error) &&
           check_count(bisection->series, error) &&
           (!options->out || (bisection->keep = folder_make(arena, options->out, error)));
}

static int answer_git(Arena *arena, const Options *options)
{
    g_autoptr(GError) cause = NULL;
    Bisection bisection;
    Answer answer = ANSWER_CANNOT_TELL;
    if (!prepare(arena, options, &bisection, &cause) ||
        !bisect_ask(arena, &bisection, &answer, &cause)) {
        if (!signals_interruption())
            notice("%s", cause->message);
        return GIT_ABORT;
    }
    if (answer == ANSWER_CANNOT_TELL)
        return GIT_SKIP;
    return (answer == ANSWER_FAILS) == !seeks_fix ? GIT_NEW : GIT_OLD;
}

static void check(const Options *options G_GNUC_UNUSED, GError **mistakes)
{
    if (seeks_fix && !for_git)
        mistakes_add(mistakes, "--fix needs --git. Without --git, bisect sees from the two "
                               "endpoints whether to look for a fix");
}

static bool bisect(Arena *arena, const Options *options, int *status, GError **error)
{
    if (for_git) {
        *status = answer_git(arena, options);
        return true;
    }
    Bisection bisection;
    return prepare(arena, options, &bisection, error) && bisect_search(arena, &bisection, error);
}

const Command command_bisect = {
    .name = "bisect",
    .operands = "CELL TOOLCHAIN...",
    .least = 1,
    .most = G_MAXUINT,
    .summary =
        "Find the first compiler version or nightly build in which a cell breaks, or is fixed",
    .options = "root out arch repeat emulate",
    .own_options = own_options,
    .makes_folder = true,
    .check = check,
    .run = bisect,
};
