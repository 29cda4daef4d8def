#include "diagnose/compare.h"

#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "base/text.h"

enum { RANKS_SHOWN = 8 };

static const FindingKind preloaded = {"launcher-preloads",
                                      "A preloaded library comes before all others, and can "
                                      "replace functions that the offload runtime "
                                      "calls.",
                                      "Find what sets LD_PRELOAD: the launcher's options, a "
                                      "wrapper around it, or a module. Then run without it."};

static const FindingKind swapped = {"launcher-swaps-library",
                                    "The ranks search other folders. Open MPI puts its own lib "
                                    "folder first in LD_LIBRARY_PATH when it "
                                    "has --prefix or is called by its absolute path.",
                                    "Call mpirun by its bare name or with --noprefix, pass "
                                    "LD_LIBRARY_PATH on (-x, -genv, --export), "
                                    "or link with -Wl,--disable-new-dtags,-rpath,FOLDER."};

static const FindingKind changed = {"launcher-changes-variable",
                                    "The runtime reads this variable. Open MPI passes a variable "
                                    "to other nodes only if it is told to.",
                                    "Pass the value that you want: mpirun -x NAME, mpiexec -genv "
                                    "NAME VALUE, or srun --export=ALL."};

static const FindingKind one_core = {
    "launcher-binds-one-core",
    "OpenMP sizes its team of host threads by the CPUs that the process may use.",
    "Use mpirun --bind-to none or --map-by slot:PE=N, or srun --cpus-per-task=N."};

static const FindingKind hidden = {
    "launcher-hides-gpus", "With no visible GPU, kernels fall back to the host, often silently.",
    "Ask for GPUs for the step (srun --gres=gpu:N or --gpus-per-task), and leave "
    "CUDA_VISIBLE_DEVICES and ROCR_VISIBLE_DEVICES to the batch system."};

static const FindingKind shared = {
    "ranks-share-a-gpu", "Nothing gives each rank a GPU of its own, so all take the same one.",
    "Set CUDA_VISIBLE_DEVICES, OMP_DEFAULT_DEVICE or ACC_DEVICE_NUM from the rank's number on its "
    "node, or use srun --gpus-per-task=1."};

static const FindingKind unreadable = {
    "program-unreadable", "The rank's node or working folder does not have the program.",
    "Put it on a shared file system, and name it by its absolute path."};

static const char *const visibility_variables[] = {"CUDA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES",
                                                   "HIP_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL",
                                                   NULL};
static const char *const choice_variables[] = {"OMP_DEFAULT_DEVICE", "ACC_DEVICE_NUM", NULL};

static const FindingKind harmless = {"difference", NULL, NULL};

typedef struct {
    Arena *arena;
    const ProcessView *direct, *rank;
    const GPtrArray *ranks;
    Findings findings, differences;
    GHashTable *ranks_with; /* Finding to the list of the ranks that have it */
} RankComparison;

static void note_rank(RankComparison *state, const Finding *finding)
{
    GPtrArray *ranks = g_hash_table_lookup(state->ranks_with, finding);
    if (!ranks) {
        ranks = arena_list(state->arena);
        g_hash_table_insert(state->ranks_with, (void *)finding, ranks);
    }
    if (!g_ptr_array_find(ranks, state->rank, NULL))
        list_add(ranks, state->rank);
}

/* Notes a difference; and a finding too, unless KIND is NULL. */
G_GNUC_PRINTF(3, 4)
static void differ(RankComparison *state, const FindingKind *kind, const char *format, ...)
{
    FORMATTED(text, format);
    note_rank(state, kind ? findings_add(&state->findings, kind, false, "%s", text)
                          : findings_add(&state->differences, &harmless, false, "%s", text));
}

static const char *value_in(const ProcessView *view, const char *name)
{
    return json_get_text(view->environment, name);
}

static const FindingKind *weigh_variable(const char *name, const char *value)
{
    if (g_strv_contains(visibility_variables, name))
        return value && text_matches("^(|-1|NoDevFiles)$", value) ? &hidden : NULL;
    if (g_str_equal(name, "LD_AUDIT"))
        return &preloaded;
    return g_str_has_prefix(name, "LD_") || g_strv_contains(choice_variables, name) ? NULL
                                                                                    : &changed;
}

static void compare_variable(RankComparison *state, const char *name)
{
    const char *before = value_in(state->direct, name);
    const char *after = value_in(state->rank, name);
    if (g_strcmp0(before, after) == 0)
        return;
    g_autofree char *old = before ? text_quote(before) : g_strdup("unset");
    g_autofree char *new = after ? text_quote(after) : g_strdup("unset");
    /* If the launcher drops a *_VISIBLE_DEVICES variable, ranks may use another job's GPUs. */
    bool is_lost = !after && !g_str_has_prefix(name, "LD_");
    differ(state, is_lost ? &changed : weigh_variable(name, after),
           "%s is %s without the launcher, and %s under the launcher", name, old, new);
}

static const json_t *library_called(const ProcessView *view, const char *name)
{
    const json_t *libraries = json_object_get(view->file, "libraries");
    for (size_t i = 0; i < json_array_size(libraries); i++)
        if (g_strcmp0(json_get_text(json_array_get(libraries, i), "name"), name) == 0)
            return json_array_get(libraries, i);
    return NULL;
}

static bool is_preloaded(const json_t *library)
{
    return json_is_true(json_object_get(library, "preloaded"));
}

static void compare_library(RankComparison *state, const char *name)
{
    const json_t *before = library_called(state->direct, name);
    const json_t *after = library_called(state->rank, name);
    const char *old = json_get_text(before, "path");
    const char *new = json_get_text(after, "path");
    if (is_preloaded(after) && !is_preloaded(before))
        differ(state, &preloaded, "the launcher preloads %s", name);
    else if (is_preloaded(before) && !is_preloaded(after))
        differ(state, &changed, "%s is preloaded without the launcher, but not under it", name);
    else if (before && after && g_strcmp0(old, new) != 0)
        differ(state,
               !new || json_get_text(before, "runtime") || json_get_text(after, "runtime")
                   ? &swapped
                   : NULL,
               "%s is %s without the launcher, and %s under the launcher", name,
               old ? old : "not found", new ? new : "not found");
}

static void compare_side(RankComparison *state, const ProcessView *side)
{
    const json_t *libraries = json_object_get(side->file, "libraries");
    for (size_t i = 0; i < json_array_size(libraries); i++)
        compare_library(state, json_get_text(json_array_get(libraries, i), "name"));
    FOR_JSON_TEXTS (name, value, side->environment)
        if (value)
            compare_variable(state, name);
}

/* The ranks on this one's node; with SAME_GPU, only those that would take the GPU that it takes. */
static guint count_neighbours(const RankComparison *state, bool same_gpu)
{
    const ProcessView *rank = state->rank;
    guint count = 0;
    FOR_EACH (const ProcessView, other, state->ranks) {
        bool counts = g_str_equal(other->node, rank->node);
        FOR_STRINGS (name, same_gpu ? choice_variables : NULL)
            counts = counts && g_strcmp0(value_in(other, name), value_in(rank, name)) == 0;
        count +=
            counts && (!same_gpu || (other->gpus && g_strcmp0(*other->gpus, *rank->gpus) == 0));
    }
    return count;
}

static void compare_cpus(RankComparison *state)
{
    const ProcessView *direct = state->direct;
    const ProcessView *rank = state->rank;
    if (g_str_equal(direct->cpus, rank->cpus))
        return;
    const char *setting = value_in(rank, "OMP_NUM_THREADS");
    long threads = setting ? strtol(setting, NULL, 10) : 0;
    bool is_cramped = threads > 0
                          ? threads > rank->cpu_count
                          : rank->cpu_count * count_neighbours(state, false) < direct->cpu_count;
    if (rank->core_count == 1 && is_cramped && rank->has_threads)
        differ(
            state, &one_core,
            "the launcher binds the program to one core; without the launcher it may use CPUs %s",
            direct->cpus);
    differ(state, NULL,
           "the program may use CPUs %s without the launcher, and %s under the launcher",
           direct->cpus, rank->cpus);
}

static void compare_gpus(RankComparison *state)
{
    const ProcessView *rank = state->rank;
    if (!state->direct->gpus || !rank->gpus)
        return;
    guint before = g_strv_length((char **)state->direct->gpus);
    guint after = g_strv_length((char **)rank->gpus);
    if (before != after)
        differ(state, after ? NULL : &hidden,
               "the program sees %u GPU%s without the launcher, and %u under the launcher", before,
               text_plural(before), after);
    bool are_more = after > 1 ? !rank->chooses_device : before > 1;
    guint sharing = after && are_more ? count_neighbours(state, true) : 0;
    if (sharing > 1 && sharing == count_neighbours(state, false))
        differ(state, &shared, "all %u ranks on %s would use %s, although there are %u GPUs",
               sharing, rank->node, *rank->gpus, MAX(before, after));
}

static void adopt_problems(RankComparison *state)
{
    FOR_EACH (const Finding, found, state->rank->findings)
        note_rank(state, findings_add(&state->findings,
                                      &(FindingKind){found->id, found->cause, found->fix},
                                      found->certain, "%s", found->message));
}

/* "directly, and under the launcher", "under the launcher, in rank 0, 2". */
static const char *describe_ranks(const RankComparison *state, const Finding *finding)
{
    const GPtrArray *views = g_hash_table_lookup(state->ranks_with, finding);
    g_autoptr(GPtrArray) numbers = strings_new();
    FOR_EACH (const ProcessView, view, views)
        if (view != state->direct)
            g_ptr_array_add(numbers, g_strdup_printf("%" G_GINT64_FORMAT, MAX(view->rank, 0)));
    if (numbers->len == 0)
        return "only directly";
    const char *ranks = numbers->len == state->ranks->len
                            ? "every rank"
                            : arena_printf(state->arena, "rank %s",
                                           findings_name_some(state->arena, numbers, RANKS_SHOWN));
    return arena_printf(state->arena, "%s in %s",
                        numbers->len < views->len ? "directly, and" : "under the launcher,", ranks);
}

Comparison compare_views(Arena *arena, const ProcessView *direct, const GPtrArray *ranks)
{
    g_autoptr(GHashTable) ranks_with = g_hash_table_new(NULL, NULL);
    RankComparison state = {
        arena, direct, NULL, ranks, findings_new(arena), findings_new(arena), ranks_with};
    FOR_EACH (const ProcessView, rank, ranks) {
        state.rank = rank;
        if (rank->trouble)
            differ(&state, &unreadable, "on %s: %s", rank->node, rank->trouble);
        compare_side(&state, rank);
        compare_side(&state, direct);
        compare_cpus(&state);
        compare_gpus(&state);
    }
    for (guint i = 0; i <= ranks->len; i++) {
        state.rank = i < ranks->len ? ranks->pdata[i] : direct;
        adopt_problems(&state);
    }

    Comparison comparison = {state.findings.list, arena_list(arena)};
    FOR_EACH (Finding, finding, comparison.findings)
        finding->more = json_own(arena, json_pack("{ss}", "seen", describe_ranks(&state, finding)));
    FOR_EACH (const Finding, difference, state.differences.list)
        list_add(comparison.differences,
                 arena_printf(arena, "%s%s", difference->message,
                              strchr(describe_ranks(&state, difference), ',')));
    return comparison;
}
