#include "probe/provision.h"

#include <stdio.h>

#include "base/files.h"
#include "base/list.h"
#include "base/prompt.h"
#include "base/signals.h"
#include "probe/cache.h"
#include "probe/emulation.h"

static bool user_agrees(void)
{
    if (!prompt_is_possible())
        return true;
    g_autofree char *answer = prompt_ask("Go ahead? [Y/n] ");
    return answer && (!*answer || g_ascii_tolower(*answer) == 'y');
}

static void announce(const GPtrArray *wanted)
{
    g_autofree char *top = cache_top();
    notice("these packages will be downloaded and unpacked into %s, without changing the system:",
           top);
    FOR_EACH (const Packages, packages, wanted) {
        fprintf(stderr, "  %s, from %s%s:", packages->label,
                packages->debian ? "Debian " : "conda-forge",
                packages->debian ? packages->debian : "");
        FOR_EACH (const Word, name, packages->names)
            fprintf(stderr, " %s", name->text);
        fputs(packages->is_root ? ", and what they depend on (up to 1.5 GB)\n" : "\n", stderr);
    }
}

bool provision_install(const GPtrArray *wanted, bool yes, GError **error)
{
    if (wanted->len == 0)
        return true;
    announce(wanted);
    if (!yes && !user_agrees())
        return fail(error, "nothing was set up");

    /* One that fails does not keep the others from being tried, unless they lack the same. */
    g_autoptr(GError) first = NULL;
    bool lacks_debian = false;
    FOR_EACH (const Packages, packages, wanted) {
        if (cache_has(packages) || signals_interruption() || (packages->debian && lacks_debian))
            continue;
        notice("setting up %s", packages->label);
        g_autoptr(GError) cause = NULL;
        if (cache_install(packages, &cause))
            continue;
        lacks_debian = lacks_debian || (packages->debian && error_is(cause, ERROR_LACKING));
        if (!first)
            first = g_steal_pointer(&cause);
    }
    return !first || fail_from(error, &first);
}

void provision_want(GPtrArray *wanted, const Packages *packages)
{
    if (packages && !cache_has(packages) && !cache_lacks_means(packages) &&
        !g_ptr_array_find(wanted, packages, NULL))
        list_add(wanted, packages);
}

typedef struct {
    Installation *found;
    const char *reason; /* why it was not */
} ToolchainLookup;

Installation *provision_find(Arena *arena, const Catalog *catalog, const Toolchain *toolchain,
                             const ToolchainRequest *request, const Installation **seen,
                             GError **error)
{
    Strings archs = request->archs;
    return request->names
               ? installation_find(arena, catalog, toolchain, archs, error)
               : installation_find_unasked(arena, catalog, toolchain, archs, seen, error);
}

static bool look_up_all(Arena *arena, const Catalog *catalog, const GPtrArray *toolchains,
                        const ToolchainRequest *request, ToolchainLookup *lookups, GError **error)
{
    for (guint i = 0; i < toolchains->len; i++) {
        g_autoptr(GError) cause = NULL;
        const Installation *seen = NULL;
        lookups[i].found =
            provision_find(arena, catalog, toolchains->pdata[i], request, &seen, &cause);
        if (seen)
            notice("the untried toolchain %s is left out: %s", seen->facts.name, cause->message);
        if (!signals_check(error))
            return false;
        if (cause && !error_is(cause, ERROR_LACKING))
            return fail_from(error, &cause);
        lookups[i].reason = cause ? arena_text(arena, cause->message) : NULL;
    }
    return true;
}

/* A failure is not yet an error: without a runtime, only some cells are skipped. */
static bool set_up(const Catalog *catalog, const GPtrArray *toolchains,
                   const ToolchainLookup *lookups, bool yes)
{
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    for (guint i = 0; i < toolchains->len; i++) {
        const Toolchain *toolchain = toolchains->pdata[i];
        provision_want(wanted, lookups[i].found ? NULL : toolchain->packages);
        FOR_EACH (const Word, runtime, toolchain->runtimes)
            provision_want(wanted, catalog_runtime(catalog, runtime->text)->packages);
    }
    g_autoptr(GError) cause = NULL;
    if (!provision_install(wanted, yes, &cause))
        notice("%s", cause->message);
    return wanted->len > 0;
}

static bool explain_absence(const Toolchain *toolchain, const char *reason, GError **error)
{
    return fail(error, "toolchain %s cannot run: %s", toolchain->name, reason);
}

/* After a failed set-up, the usual advice to run `setup` would be useless. */
static const char *why_absent(const Toolchain *toolchain, const ToolchainLookup *lookup,
                              bool after_set_up)
{
    const Packages *packages = toolchain->packages;
    bool failed = after_set_up && packages && !cache_has(packages);
    return failed ? "it was not set up, for the reason above" : lookup->reason;
}

static bool has_kind(const GPtrArray *toolchains, DeviceKind kind)
{
    FOR_EACH (const Toolchain, toolchain, toolchains)
        if (toolchain->device == kind)
            return true;
    return false;
}

static bool check_usable(const Installation *found, const char *out, GError **error)
{
    g_autofree char *shipped = files_shipped_root();
    g_autofree char *reports = g_build_filename(shipped, "reports", NULL);
    g_autoptr(GError) cause = NULL;
    if (!exec_env_check_folder(found->exec_env, out ? out : reports, &cause))
        return explain_absence(found->toolchain, cause->message, error);
    if (found->facts.untried)
        notice("%s is untried: its file has never been run with this compiler, so a failure may be "
               "a mistake in that file",
               found->facts.name);
    if (found->facts.refused_arch)
        notice("%s cannot target %s, so it builds for %s, whose code also runs there",
               found->facts.name, found->facts.refused_arch, found->facts.arch);
    return true;
}

/* Beside one that the software device serves, the others run as they would without it. */
static bool emulate(Arena *arena, const GPtrArray *installations, GError **error)
{
    g_autoptr(GPtrArray) refusals = g_ptr_array_new_with_free_func((GDestroyNotify)g_error_free);
    FOR_EACH (Installation, found, installations) {
        g_autoptr(GError) cause = NULL;
        if (emulation_install(arena, found, &cause))
            continue;
        if (!error_is(cause, ERROR_LACKING) || refusals->len + 1 == installations->len)
            return fail_from(error, &cause);
        list_add(refusals, g_steal_pointer(&cause));
    }
    FOR_EACH (const GError, refusal, refusals)
        notice("%s. It runs as it would without --emulate", refusal->message);
    return true;
}

GPtrArray *provision_toolchains(Arena *arena, const Catalog *catalog,
                                const ToolchainRequest *request, const char *folder, GError **error)
{
    const GPtrArray *toolchains = catalog_select_toolchains(arena, catalog, request->names, error);
    if (!toolchains)
        return NULL;
    ToolchainLookup *lookups = arena_alloc(arena, (toolchains->len + 1) * sizeof *lookups);
    if (!look_up_all(arena, catalog, toolchains, request, lookups, error))
        return NULL;
    if (request->set_up && request->names && set_up(catalog, toolchains, lookups, request->yes) &&
        !look_up_all(arena, catalog, toolchains, request, lookups, error))
        return NULL;

    GPtrArray *installations = arena_list(arena);
    for (guint i = 0; i < toolchains->len; i++) {
        if (lookups[i].found && !check_usable(lookups[i].found, folder, error))
            return NULL;
        if (lookups[i].found)
            list_add(installations, lookups[i].found);
        else if (request->names &&
                 !explain_absence(toolchains->pdata[i],
                                  why_absent(toolchains->pdata[i], &lookups[i], request->set_up),
                                  error))
            return NULL;
    }
    FOR_STRINGS (arch, request->archs)
        if (!has_kind(toolchains, device_kind_of_arch(arch)))
            notice(
                "--arch %s has no effect, because no selected toolchain targets that kind of GPU",
                arch);
    if (installations->len > 0)
        return !request->emulate || emulate(arena, installations, error) ? installations : NULL;
    fail(error, "no toolchain is installed: 'offcheck toolchains' says why, and 'offcheck setup "
                "NAME' downloads one");
    return NULL;
}
