#include "judge/status.h"

#include "base/list.h"
#include "base/text.h"

/* A cell counts even if it then failed. */
static bool used_gpu(const Run *run, const ToolchainFacts *toolchain, const GPtrArray *judgements)
{
    FOR_EACH (const Judgement, judgement, judgements)
        if (placement_reached_device(judgement->outcome.placement) &&
            facts_has_real_gpu(judgement->cell->toolchain) &&
            run_same_column(run, judgement->cell->toolchain, toolchain))
            return true;
    return false;
}

static bool has_gpu_toolchain(const Run *run)
{
    FOR_EACH (const ToolchainFacts, toolchain, run->plan.toolchains)
        if (device_kind_is_gpu(toolchain->device->kind))
            return true;
    return false;
}

/* Why the run falls short of what it was asked to prove, or NULL. */
static const char *shortfall(Arena *arena, const Run *run, const GPtrArray *judgements,
                             const guint *counts)
{
    if (run->problems && run->problems[0]) {
        g_autofree char *problems = g_strjoinv("; ", (char **)run->problems);
        return arena_printf(arena, "the run is incomplete: %s", problems);
    }
    if (!run->complete)
        return "the run is incomplete";
    if (counts[VERDICT_ERROR])
        return arena_printf(arena, "a problem with the machine left %u cell%s without a result",
                            counts[VERDICT_ERROR], text_plural(counts[VERDICT_ERROR]));
    if (run->no_skip && counts[VERDICT_SKIP])
        return arena_printf(arena, "--no-skip was given, but %u cell%s skipped",
                            counts[VERDICT_SKIP], counts[VERDICT_SKIP] == 1 ? " was" : "s were");
    if (!run->require_device)
        return NULL;
    if (counts[VERDICT_NO_DEVICE])
        return arena_printf(arena, "--require-device was given, but %u cell%s had no device",
                            counts[VERDICT_NO_DEVICE], text_plural(counts[VERDICT_NO_DEVICE]));
    if (counts[VERDICT_EMULATED])
        return arena_printf(
            arena, "--require-device was given, but %u cell%s had only the software device",
            counts[VERDICT_EMULATED], text_plural(counts[VERDICT_EMULATED]));
    /* The rest is asked of the merged run. */
    if (run->shard.count)
        return NULL;
    FOR_EACH (const ToolchainFacts, toolchain, run->plan.toolchains)
        if (device_kind_is_gpu(toolchain->device->kind) && !used_gpu(run, toolchain, judgements))
            return arena_printf(
                arena, "--require-device was given, but no cell of %s was seen to run on a GPU",
                toolchain->name);
    if (!has_gpu_toolchain(run))
        return "--require-device was given, but no cell was seen to run on a GPU; the host plugin "
               "is not a GPU";
    return NULL;
}

RunStatus status_of_run(Arena *arena, const Run *run, const GPtrArray *judgements)
{
    RunStatus result = {.status = EXIT_FINE};
    FOR_EACH (const Judgement, judgement, judgements) {
        result.counts[judgement->verdict]++;
        if (verdict_is_surprise(judgement->verdict))
            result.status = EXIT_SURPRISE;
    }
    /* What holds for a whole selection need not hold for each shard of it. */
    if (run->complete && !run->shard.count && result.counts[VERDICT_SKIP] == judgements->len) {
        result.status = EXIT_USAGE;
        result.why = "every selected cell was skipped, so nothing was tested";
    } else if ((result.why = shortfall(arena, run, judgements, result.counts))) {
        result.status = EXIT_MACHINE;
    }
    return result;
}

ExitStatus status_of_error(const GError *error)
{
    return error_is(error, ERROR_MACHINE) ? EXIT_MACHINE : EXIT_USAGE;
}
