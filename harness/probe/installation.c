#include "probe/installation.h"

#include "base/environment.h"
#include "base/list.h"
#include "probe/arch.h"
#include "probe/cache.h"
#include "probe/resolve.h"
#include "probe/trial.h"

static size_t list_candidates(Arena *arena, const Toolchain *toolchain, const ExecEnv *exec_env,
                              Candidate *candidates)
{
    size_t count = 0;
    candidates[count++] = (Candidate){.compilers = toolchain->compilers, .exec_env = exec_env};
    if (toolchain->other_names->len > 0)
        candidates[count++] = (Candidate){
            .compilers = toolchain->other_names, .exec_env = exec_env, .side_by_side = true};
    if (toolchain->packages && cache_has(toolchain->packages))
        candidates[count++] =
            (Candidate){.compilers = toolchain->compilers,
                        .exec_env = exec_env,
                        .root = arena_own(arena, cache_folder(toolchain->packages), g_free)};
    return count;
}

static bool check_environment(const Toolchain *toolchain, const ExecEnv *exec_env, GError **error)
{
    FOR_EACH (const Binding, needed, toolchain->needs_env) {
        const char *glob = ((const Word *)needed->words->pdata[0])->text;
        const char *value = environment_get(exec_env->env, needed->name);
        if (!value || !*value || !g_pattern_match_simple(glob, value))
            return fail_lacking(error, "%s is not set to %s", needed->name, glob);
    }
    return true;
}

static Installation *resolve_and_try(Arena *arena, const Catalog *catalog,
                                     const Toolchain *toolchain, Candidate *candidate,
                                     Strings archs, GError **error)
{
    Installation *found = resolve_candidate(arena, catalog, toolchain, candidate, archs, error);
    return found && trial_run(arena, catalog->knowledge.diagnostics, found, error) ? found : NULL;
}

/* A tool that only checks the build may be the one that lacks the architecture. */
static Installation *try_bypass(Arena *arena, const Catalog *catalog, Candidate *candidate,
                                Strings archs, Installation *refused)
{
    FOR_EACH (const Tool, tool, refused->tools) {
        if (tool->bypass->len == 0)
            continue;
        candidate->bypassed = tool;
        Installation *found =
            resolve_and_try(arena, catalog, refused->toolchain, candidate, archs, NULL);
        if (found && !found->refusal && !found->trial_failure)
            return found;
    }
    candidate->bypassed = NULL;
    return refused;
}

/* The trial may show a driver that the probe missed, or an architecture that the compiler lacks.
 * Either changes the flags, so all is then resolved again. */
static Installation *try_candidate(Arena *arena, const Catalog *catalog, const Toolchain *toolchain,
                                   Candidate *candidate, Strings archs, GError **error)
{
    Installation *found = resolve_and_try(arena, catalog, toolchain, candidate, archs, error);
    if (found && found->own_driver) {
        candidate->driver = found->own_driver;
        found = resolve_and_try(arena, catalog, toolchain, candidate, archs, error);
    }
    if (found && found->refusal && found->trial_failure)
        found = try_bypass(arena, catalog, candidate, archs, found);
    const char *const older[] = {found ? arch_fallback(found) : NULL, NULL};
    if (!*older)
        return found;
    Installation *second = resolve_and_try(arena, catalog, toolchain, candidate, older, error);
    if (second && second->refusal)
        return found;
    if (second)
        second->facts.refused_arch = found->facts.arch;
    return second;
}

Installation *installation_find(Arena *arena, const Catalog *catalog, const Toolchain *toolchain,
                                Strings archs, GError **error)
{
    const ExecEnv *exec_env = exec_env_enter(arena, toolchain, error);
    if (!exec_env || !check_environment(toolchain, exec_env, error))
        return NULL;
    Candidate candidates[3];
    size_t count = list_candidates(arena, toolchain, exec_env, candidates);
    const char *reason = NULL;
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GError) cause = NULL;
        Installation *found =
            try_candidate(arena, catalog, toolchain, &candidates[i], archs, &cause);
        if (found)
            return found;
        if (!error_is(cause, ERROR_LACKING)) {
            fail_from(error, &cause);
            return NULL;
        }
        /* That plain "gcc" is another version is no useful reason, unless the file says where to
         * look. */
        if (!candidates[i].side_by_side || candidates[i].resolved ||
            (candidates[i].exists && toolchain_is_placed(toolchain)))
            reason = arena_text(arena, cause->message);
    }
    if (toolchain->packages && !cache_has(toolchain->packages))
        fail_lacking(error, "%s; run 'offcheck setup %s'", reason, toolchain->name);
    else
        fail_lacking(error, "%s", reason);
    return NULL;
}

Installation *installation_find_unasked(Arena *arena, const Catalog *catalog,
                                        const Toolchain *toolchain, Strings archs,
                                        const Installation **seen, GError **error)
{
    *seen = NULL;
    FOR_EACH (const Word, program, toolchain->only_with) {
        g_autofree char *path = g_find_program_in_path(program->text);
        if (!path && !toolchain_is_placed(toolchain)) {
            fail_lacking(error,
                         "%s is not on PATH, so this toolchain is used only if you name it with "
                         "--toolchain %s",
                         program->text, toolchain->name);
            return NULL;
        }
    }
    Installation *found = installation_find(arena, catalog, toolchain, archs, error);
    if (!found || !toolchain->untried || !found->trial_failure)
        return found;
    /* The untried toolchain file may be at fault, which must not fail a run that did not name it.
     */
    *seen = found;
    fail_lacking(error,
                 "%s cannot build a trivial offload program, so this toolchain is used only if you "
                 "name it with --toolchain %s (%s)",
                 found->facts.compiler, toolchain->name, found->trial_failure);
    return NULL;
}

void run_setting_apply(const RunSetting *setting, GPtrArray *argv, guint position,
                       GPtrArray *settings)
{
    if (!setting->glibc) {
        environment_extend_path(settings, "LD_LIBRARY_PATH", NULL, setting->library_path);
        return;
    }
    /* These libraries need the newer glibc, so a launcher must never see them. */

    g_autoptr(GPtrArray) plain = strings_new();
    strings_add_all(plain, strings_view(argv));
    g_ptr_array_set_size(argv, (gint)position);
    strings_add_all(argv,
                    (const char *[]){setting->shim, setting->glibc, setting->library_path, NULL});
    strings_add_all(argv, strings_view(plain) + position);
}

char *installation_explain_tool(const Installation *installation, const char *tool)
{
    const Tool *known = toolchain_tool(installation->toolchain, tool);
    return known && known->get ? g_strdup_printf("needs %s: %s", tool, known->get)
                               : g_strdup_printf("needs %s", tool);
}
