/* The search keeps no bounds of its own. Each round works them out again from all tries so far,
 * because a try can change what the earlier ones mean: an intermittent failure shows that earlier
 * successes had too few repeats, and a usable build can replace an endpoint whose control fails. */
#include "triage/bisect/bisect.h"

#include <stdio.h>

#include "base/list.h"
#include "base/signals.h"
#include "base/text.h"
#include "report/console.h"
#include "triage/failing_cell.h"
#include "triage/runner.h"

enum { DEFAULT_REPEATS = 5, MOST_REPEATS = 500 };

/* How likely it may be that a flaky candidate passes for a working one. */
#define MISS_CHANCE 0.001

typedef struct {
    const Installation *installation;
    const Symptom *symptom; /* NULL until it is tried */
    const Symptom *control; /* NULL unless it failed, and has one */
    guint repeats;
} CandidateResult;

typedef struct {
    Arena *arena;
    const Bisection *bisection;
    const GPtrArray *candidates;
    CandidateResult *tries;
    guint count, repeats;
    guint first, last; /* the ends that count */
} BisectState;

static const Candidate *candidate_at(const BisectState *search, guint position)
{
    return search->candidates->pdata[position];
}

static bool is_broken(const CandidateResult *try)
{
    return try->control && symptom_fails(try->control);
}

static bool is_tried(const BisectState *search, guint position)
{
    const CandidateResult *try = &search->tries[position];
    return try->symptom &&
           !(symptom_works(try->symptom) && try->symptom->ran && try->repeats < search->repeats);
}

static void adjust_repeats(BisectState *search, const Symptom *symptom)
{
    bool is_flaky = symptom_fails(symptom) && symptom->failed_repeats < symptom->repeats;
    /* Counts one repeat more than was seen, as a few repeats overestimate a rare failure. */
    double passing = 1 - (double)symptom->failed_repeats / (symptom->repeats + 1);
    guint needed = 0;
    for (double missed = 1; is_flaky && missed > MISS_CHANCE && needed < MOST_REPEATS; needed++)
        missed *= passing;
    if (needed > search->repeats + search->repeats / 2) {
        console_print("  The failure is intermittent, so a candidate now has to pass %u runs to "
                      "count as working.\n",
                      needed);
        search->repeats = needed;
    }
    /* A hang that comes every time is not worth waiting for again and again. */
    if (symptom->kind == OUTCOME_TIMEOUT && !is_flaky && !search->bisection->repeats &&
        search->repeats == DEFAULT_REPEATS)
        search->repeats = 1;
}

static const Symptom *try_cell(BisectState *search, guint position, bool is_control, GError **error)
{
    Arena *arena = search->arena;
    const Series *series = search->bisection->series;
    const Case *whole = series->cell.reproducer;
    const Case *narrowed =
        runner_narrow(arena, whole, is_control ? whole->axes.control : series->cell.combination,
                      series->axis, candidate_at(search, position)->value);
    const char *keep = search->bisection->keep && !is_control
                           ? arena_printf(arena, "%s/%u", search->bisection->keep, search->count)
                           : NULL;
    Runner runner = {.catalog = &series->catalog,
                     .installation = search->tries[position].installation,
                     .repeats = is_control ? 1 : search->repeats};
    const TrialResult *result = runner_try(arena, &runner, narrowed, keep, error);
    return result ? result->symptom : NULL;
}

static const Installation *find_installation(const BisectState *search, const Candidate *candidate,
                                             GError **error)
{
    const Bisection *bisection = search->bisection;
    Installation *found =
        series_install(search->arena, bisection->series, candidate, bisection->archs, error);
    return found && (!bisection->emulates || runner_emulate(search->arena, found, error)) ? found
                                                                                          : NULL;
}

/* Returns false on an error. A candidate that only lacks a compiler counts as untestable. */
static bool install(BisectState *search, guint position, GError **error)
{
    const Series *series = search->bisection->series;
    const Candidate *candidate = candidate_at(search, position);
    CandidateResult *try = &search->tries[position];
    for (guint i = 0; series->axis && i < search->candidates->len && !try->installation; i++)
        try->installation = search->tries[i].installation;
    g_autoptr(GError) cause = NULL;
    if (!try->installation)
        try->installation = find_installation(search, candidate, &cause);
    if (signals_interruption())
        return fail(error, "interrupted");
    if (cause && (series->axis || !error_is(cause, ERROR_LACKING)))
        return fail_from(error, &cause);
    if (cause || candidate->lacking) {
        Symptom *absent = ARENA_NEW(search->arena, Symptom);
        *absent = (Symptom){
            .kind = OUTCOME_SKIPPED,
            .summary = arena_text(search->arena, cause ? cause->message : candidate->lacking)};
        try->symptom = absent;
    }
    return true;
}

static const char *describe(const BisectState *search, guint position)
{
    const CandidateResult *try = &search->tries[position];
    bool tells = symptom_works(try->symptom) || symptom_fails(try->symptom);
    bool has_version = try->installation && !search->bisection->series->axis;
    const char *version =
        has_version ? arena_printf(search->arena, " (%s)", try->installation->facts.version) : "";
    bool emulated =
        try->symptom->had_device && try->installation && try->installation->facts.emulates;
    return arena_printf(search->arena, "%s%s%s %s%s%s", candidate_at(search, position)->name,
                        version, emulated ? ", emulated," : "",
                        tells ? "" : "gives no usable result: ", try->symptom->summary,
                        is_broken(try) ? "; its control fails too" : "");
}

static bool observe(BisectState *search, guint position, GError **error)
{
    const Series *series = search->bisection->series;
    CandidateResult *try = &search->tries[position];
    if (is_tried(search, position))
        return true;
    search->count++;
    *try = (CandidateResult){.installation = try->installation, .repeats = search->repeats};
    if (!install(search, position, error) ||
        (!try->symptom && !(try->symptom = try_cell(search, position, false, error))))
        return false;
    bool has_control =
        !series->axis && series->cell.combination != series->cell.reproducer->axes.control;
    if (symptom_fails(try->symptom) && has_control &&
        !(try->control = try_cell(search, position, true, error)))
        return false;
    console_print("try %u: %s\n", search->count, describe(search, position));
    adjust_repeats(search, try->symptom);
    fflush(stdout);
    return true;
}

/* The same diagnostic in other words still counts, unless the whole build is broken. */
static bool fails_like(const CandidateResult *try, const Symptom *failure, bool failure_is_broken)
{
    return symptom_is_same(failure, try->symptom) ||
           (symptom_is_like(failure, try->symptom) && (!is_broken(try) || failure_is_broken));
}

static bool behaves_like(const BisectState *search, guint position, guint end)
{
    const CandidateResult *try = &search->tries[position];
    const CandidateResult *model = &search->tries[end];
    const CandidateResult *other =
        &search->tries[end == search->first ? search->last : search->first];
    if (!is_tried(search, position))
        return false;
    return symptom_works(model->symptom) ? symptom_clears(try->symptom, other->symptom)
                                         : fails_like(try, model->symptom, is_broken(model));
}

static bool can_be_end(const BisectState *search, guint position)
{
    const CandidateResult *try = &search->tries[position];
    const Symptom *like = search->bisection->like;
    return symptom_clears(try->symptom, like) ||
           (like ? fails_like(try, like, false) : symptom_fails(try->symptom));
}

static bool refuse_ends(const BisectState *search, const char *why, GError **error)
{
    return fail(error, "%s, so there is no change to find:\n  %s\n  %s", why,
                describe(search, search->first), describe(search, search->last));
}

static bool settle_ends(BisectState *search, GError **error)
{
    while (search->first < search->last &&
           !(is_tried(search, search->first) && is_tried(search, search->last) &&
             can_be_end(search, search->first) && can_be_end(search, search->last))) {
        if (!observe(search, search->first, error) || !observe(search, search->last, error))
            return false;
        search->first += !can_be_end(search, search->first);
        search->last -= !can_be_end(search, search->last);
    }
    if (search->first >= search->last)
        return fail(error,
                    "bisect needs at least two candidates that give a usable result for this %s",
                    search->bisection->like ? "failure" : "cell");
    const Symptom *first = search->tries[search->first].symptom;
    const Symptom *last = search->tries[search->last].symptom;
    if (symptom_works(first) && symptom_works(last))
        return refuse_ends(search, "the cell works at both endpoints", error);
    if (symptom_fails(first) && behaves_like(search, search->last, search->first))
        return refuse_ends(search, "the cell fails in the same way at both endpoints", error);
    return (behaves_like(search, search->first, search->first) &&
            behaves_like(search, search->last, search->last)) ||
           refuse_ends(
               search,
               "one endpoint fails at run time, but the other was only built or had no device",
               error);
}

/* The last that behaves as the first end does, and the first that behaves as the last. */
static void find_bounds(const BisectState *search, guint *before, guint *after)
{
    for (*after = search->first + 1; !behaves_like(search, *after, search->last);)
        ++*after;
    for (*before = *after - 1; !behaves_like(search, *before, search->first);)
        --*before;
}

/* The middle of the longest untried stretch, which also finds the edges of a broken one quickly. */
static bool choose_next(const BisectState *search, guint before, guint after, guint *next)
{
    guint longest = 0;
    for (guint position = before + 1, length = 0; position < after; position++) {
        length = is_tried(search, position) ? 0 : length + 1;
        if (length > longest) {
            longest = length;
            *next = position - length / 2;
        }
    }
    return longest > 0;
}

/* If an endpoint's control also fails, that build says nothing about the cell, so the endpoint
 * moves inward. */
static void replace_broken_end(BisectState *search, guint position)
{
    const CandidateResult *try = &search->tries[position];
    guint *end = is_broken(&search->tries[search->last]) ? &search->last : &search->first;
    if (search->bisection->like || !is_broken(&search->tries[*end]) || is_broken(try) ||
        !can_be_end(search, position) || behaves_like(search, position, search->first) ||
        behaves_like(search, position, search->last))
        return;
    console_print(
        "  The control also fails with %s, so this candidate replaces it as an endpoint.\n",
        candidate_at(search, *end)->name);
    *end = position;
}

static void conclude(const BisectState *search, guint before, guint after)
{
    bool worked = symptom_works(search->tries[before].symptom);
    bool works = symptom_works(search->tries[after].symptom);
    const char *change = worked ? "breaks" : works ? "is fixed" : "changes";
    const char *name = candidate_at(search, after)->name;
    if (after == before + 1)
        console_print("\nIt %s in %s.\n", change, name);
    else
        console_print("\nIt %s somewhere after %s, up to and including %s. The candidates in "
                      "between could not be tested.\n",
                      change, candidate_at(search, before)->name, name);
    console_print("  last %s: %s\n",
                  worked  ? "good"
                  : works ? "bad"
                          : "old",
                  describe(search, before));
    for (guint position = before + 1; position < after; position++)
        console_print("  skipped: %s\n", describe(search, position));
    console_print("  first %s: %s\n",
                  works    ? "good"
                  : worked ? "bad"
                           : "new",
                  describe(search, after));
}

static BisectState begin(Arena *arena, const Bisection *bisection)
{
    const GPtrArray *candidates = bisection->series->candidates;
    BisectState search = {.arena = arena,
                          .bisection = bisection,
                          .candidates = candidates,
                          .tries = arena_alloc(arena, candidates->len * sizeof(CandidateResult)),
                          .repeats = bisection->repeats ? bisection->repeats : DEFAULT_REPEATS,
                          .last = candidates->len - 1};
    if (bisection->like)
        adjust_repeats(&search, bisection->like);
    return search;
}

bool bisect_prepare(Arena *arena, const BisectRequest *request, Bisection *bisection,
                    GError **error)
{
    const char *cell = request->cell;
    Strings roots = request->roots;
    if (request->like) {
        const FailingCell *subject = failing_cell_open(arena, request->like, cell, roots, error);
        if (!subject)
            return false;
        cell = subject->judgement->cell->id;
        roots = arena_strings(arena, subject->catalog->roots) + 1;
        bisection->emulates |= subject->judgement->cell->toolchain->emulates;
        bisection->like = subject->symptom;
    }
    const Catalog *catalog = catalog_load(arena, roots, error);
    bisection->series =
        catalog ? series_new(arena, catalog, cell, request->axis, request->candidates, error)
                : NULL;
    return bisection->series != NULL;
}

/* Finds one change between the search's ends. */
static bool halve(BisectState *search, GError **error)
{
    while (settle_ends(search, error)) {
        guint before = 0;
        guint after = 0;
        guint next = 0;
        find_bounds(search, &before, &after);
        if (!choose_next(search, before, after, &next)) {
            conclude(search, before, after);
            return true;
        }
        if (!observe(search, next, error))
            return false;
        replace_broken_end(search, next);
    }
    return false;
}

/* Whether the try at POSITION has a change on each side, before the ends. */
static bool is_unlike_ends(const BisectState *search, guint position)
{
    const CandidateResult *try = &search->tries[position];
    for (int i = 0; i < 2; i++) {
        const CandidateResult *end = &search->tries[i ? search->last : search->first];
        if (symptom_fails(try->symptom)
                ? fails_like(end, try->symptom, false)
                : !symptom_clears(try->symptom, end->symptom) || !symptom_fails(end->symptom))
            return false;
    }
    return can_be_end(search, position) && !is_broken(try);
}

/* The cell is where the user saw the failure, which a middle version alone may have. Sets OWN to
 * its position if it is unlike both ends, and otherwise to 0. */
static bool try_own(BisectState *search, guint *own, GError **error)
{
    guint position = search->first + 1;
    while (position < search->last &&
           !series_is_own(search->bisection->series, candidate_at(search, position)))
        position++;
    *own = 0;
    if (position >= search->last)
        return true;
    if (!observe(search, search->first, error) || !observe(search, search->last, error) ||
        !observe(search, position, error))
        return false;
    if (can_be_end(search, search->first) && can_be_end(search, search->last) &&
        is_unlike_ends(search, position))
        *own = position;
    return true;
}

bool bisect_search(Arena *arena, const Bisection *bisection, GError **error)
{
    BisectState search = begin(arena, bisection);
    guint own = 0;
    if (!try_own(&search, &own, error))
        return false;
    if (own > 0) {
        search.last = own;
        if (!halve(&search, error))
            return false;
        search.first = own;
        search.last = search.candidates->len - 1;
    }
    if (!halve(&search, error))
        return false;
    console_print("That took %u tries, for %u candidates.\n", search.count, search.candidates->len);
    return true;
}

bool bisect_ask(Arena *arena, const Bisection *bisection, Answer *answer, GError **error)
{
    BisectState search = begin(arena, bisection);
    if (!observe(&search, 0, error))
        return false;
    const CandidateResult *try = &search.tries[0];
    const Symptom *like = bisection->like;
    bool only_built = try->symptom->kind == OUTCOME_NO_DEVICE && !try->symptom->ran;
    if (like ? symptom_clears(try->symptom, like) : symptom_works(try->symptom) && !only_built)
        *answer = ANSWER_WORKS;
    else if (like ? fails_like(try, like, false) : symptom_fails(try->symptom) && !is_broken(try))
        *answer = ANSWER_FAILS;
    else
        *answer = ANSWER_CANNOT_TELL;
    return true;
}
