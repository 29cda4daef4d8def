#include "probe/setup.h"

#include "base/list.h"
#include "base/text.h"
#include "probe/cache.h"
#include "probe/provision.h"

static bool fail_unknown(const Catalog *catalog, const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH (const Toolchain, toolchain, catalog->toolchains)
        list_add(names, toolchain->name);
    FOR_EACH (const Runtime, runtime, catalog->runtimes)
        list_add(names, runtime->name);
    g_autofree char *hint = text_suggest(name, names);
    return fail(error, "unknown toolchain or runtime '%s'%s", name, hint);
}

static bool set_up_runtime(const Runtime *runtime, bool yes, GError **error)
{
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    provision_want(wanted, runtime->packages);
    g_autofree char *folder =
        provision_install(wanted, yes, error) ? cache_runtime_folder(runtime, error) : NULL;
    if (folder)
        notice("%s is ready: %s", runtime->name, folder);
    return folder != NULL;
}

/* A runtime that this machine has no means to fetch is no failure: its cells are skips. */
static bool report_runtimes(const Catalog *catalog, const Toolchain *toolchain)
{
    bool all_done = true;
    FOR_EACH (const Word, name, toolchain->runtimes) {
        const Runtime *runtime = catalog_runtime(catalog, name->text);
        g_autoptr(GError) absence = NULL;
        g_autofree char *folder = cache_runtime_folder(runtime, &absence);
        if (folder)
            continue;
        notice("%s %s", toolchain->name, absence->message);
        all_done = all_done && (!runtime->packages || cache_lacks_means(runtime->packages));
    }
    return all_done;
}

static bool set_up_toolchain(Arena *arena, const Catalog *catalog, const char *name, bool yes,
                             GError **error)
{
    ToolchainRequest wanted = {.names = (const char *[]){name, NULL}, .set_up = true, .yes = yes};
    const GPtrArray *installations = provision_toolchains(arena, catalog, &wanted, NULL, error);
    if (!installations)
        return false;
    const Installation *found = installations->pdata[0];
    notice("%s is ready: %s, version %s", name, found->facts.compiler, found->facts.version);
    return report_runtimes(catalog, found->toolchain) ||
           fail(error, "not all of %s's runtimes were set up", name);
}

bool setup_check_names(const Catalog *catalog, Strings names, GError **error)
{
    FOR_STRINGS (name, names)
        if (!catalog_toolchain(catalog, name) && !catalog_runtime(catalog, name))
            return fail_unknown(catalog, name, error);
    return true;
}

bool setup_named(Arena *arena, const Catalog *catalog, Strings names, bool yes, GError **error)
{
    if (!setup_check_names(catalog, names, error))
        return false;
    FOR_STRINGS (name, names)
        if (catalog_toolchain(catalog, name)
                ? !set_up_toolchain(arena, catalog, name, yes, error)
                : !set_up_runtime(catalog_runtime(catalog, name), yes, error))
            return false;
    return true;
}
