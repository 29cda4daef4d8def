/* Finishing a bundle on its node. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/environment.h"
#include "base/files.h"
#include "base/list.h"
#include "cluster/bundle.h"
#include "store/folder.h"
#include "store/replay.h"

/* NVIDIA's machine code runs on later GPUs of its own generation, and PTX on all later ones. */
static bool runs_on(const ToolchainFacts *facts, const Device *device)
{
    if (!facts->arch || !device->arch || g_str_equal(facts->arch, device->arch))
        return true;
    if (device_kind_of_arch(facts->arch) != DEVICE_NVPTX)
        return false;
    char *suffix = NULL;
    long built = strtol(facts->arch + strlen("sm_"), &suffix, 10);
    long found = strtol(device->arch + strlen("sm_"), NULL, 10);
    return found == built ||
           (found > built && !*suffix && (facts->runs_on_newer || found / 10 == built / 10));
}

/* Why the programs cannot run on this node's GPUs, or NULL. That is no fault of the toolchain. */
static const char *misfit(Arena *arena, const ToolchainFacts *facts)
{
    const char *other = NULL;
    FOR_EACH (const Device, device, facts->device->devices) {
        if (device->state == DEVICE_READY && runs_on(facts, device))
            return NULL;
        other = device->state == DEVICE_READY ? device->arch : other;
    }
    return other
               ? arena_printf(
                     arena, "the bundle was built for %s; this node needs one made with --arch %s",
                     facts->arch, other)
               : NULL;
}

/* A case's own path goes in front of the inherited one, which may hold the driver. */
static void add_inherited_path(Arena *arena, Step *step)
{
    const char *inherited = g_getenv("LD_LIBRARY_PATH");
    if (environment_get(step->env, "LD_LIBRARY_PATH") == inherited)
        return;
    g_autoptr(GPtrArray) settings = strings_new();
    strings_add_all(settings, step->env);
    environment_extend_path(settings, "LD_LIBRARY_PATH", NULL, inherited);
    step->env = arena_strings(arena, settings);
}

Run *bundle_arrive(Arena *arena, const char *payload, GError **error)
{
    Run *run = replay_run(arena, arena_printf(arena, "%s/built", payload), error);
    if (!run)
        return NULL;
    run->started = folder_now(arena);
    FOR_EACH (ToolchainFacts, facts, run->plan.toolchains) {
        facts->built_on = facts->node;
        facts_observe_node(arena, facts, facts->device->kind);
    }
    FOR_EACH (Cell, cell, run->plan.cells) {
        const char *objection = misfit(arena, cell->toolchain);
        if (objection && cell->model != MODEL_NONE && !cell_is_finished(cell))
            cell_give_up(cell, objection);
        FOR_EACH (Step, step, cell->runs)
            add_inherited_path(arena, step);
    }
    return run;
}

bool bundle_fill(const Run *run, const char *payload, GError **error)
{
    static const char *const parts[] = {"cases", "toolchains", "roots", "steps",
                                        "cells", "logs",       NULL};
    g_autofree char *built = g_build_filename(payload, "built", NULL);
    FOR_STRINGS (part, parts)
        if (!files_copy_if_there(built, run->folder, part, error))
            return false;
    return true;
}

bool bundle_link(const Run *run, const char *payload, GError **error)
{
    g_autofree char *link = g_build_filename(run->folder, BUNDLE_LINK, NULL);
    unlink(link);
    return !payload || symlink(payload, link) == 0 || fail_system(error, "cannot make %s", link);
}
