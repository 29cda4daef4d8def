#include "probe/kept_ptx.h"

#include <string.h>

#include "base/environment.h"
#include "base/files.h"
#include "base/list.h"
#include "probe/cache.h"

#define PRELOAD "LD_PRELOAD"

/* Compilers get a copy in the cache. The scripts of `exec` outlast this program's folder, whose
 * path may also have a space, which LD_PRELOAD cannot bear. */
bool kept_ptx_install(Arena *arena, Installation *installation, GError **error)
{
    enum { DIGITS = 12 };
    if (!installation->toolchain->keep_ptx || installation->ptx_keeper)
        return true;
    g_autofree char *shipped = files_beside_self(KEPT_PTX_LIBRARY);
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    files_digest(shipped, digest);
    g_autofree char *top = cache_exec_top();
    const char *copy = arena_printf(arena, "%s/keep-ptx-%.*s/" KEPT_PTX_LIBRARY, top, DIGITS,
                                    g_checksum_get_string(digest));
    if (strpbrk(copy, " :$"))
        return fail(
            error,
            "cannot preload %s; set OFFCHECK_CACHE to a path with no spaces or special characters",
            copy);
    if (!files_copy(shipped, copy, error))
        return false;
    if (!exec_env_resolve(installation->exec_env, copy))
        return fail(error,
                    "the container of %s cannot see %s; bind-mount it, or set OFFCHECK_CACHE to a "
                    "folder that it can see",
                    installation->facts.name, top);
    installation->ptx_keeper = copy;
    return true;
}

Strings kept_ptx_build_env(Arena *arena, const Installation *installation)
{
    if (!installation->ptx_keeper)
        return installation->build_env;
    g_autoptr(GPtrArray) settings = strings_new();
    strings_add_all(settings, installation->build_env);
    environment_extend_path(settings, PRELOAD, installation->ptx_keeper, NULL);
    return arena_strings(arena, settings);
}

const char *kept_ptx_other_preloads(const char *setting)
{
    g_autofree char *first = g_strndup(setting, strcspn(setting, ":"));
    return g_str_has_prefix(first, PRELOAD "=") && g_str_has_suffix(first, "/" KEPT_PTX_LIBRARY)
               ? setting + strlen(first)
               : NULL;
}
