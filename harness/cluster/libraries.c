#include "cluster/libraries.h"

#include <stdint.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/files.h"
#include "base/host.h"
#include "base/list.h"
#include "base/text.h"
#include "inspect/loader.h"
#include "inspect/system.h"

/* Equal files above this size are stored once. Smaller ones, such as two copies of libomp, must
 * stay two files to the loader. */
enum { LARGE = 8 << 20 };

/* glibc's libraries must all be of one version, and a GPU driver may need any of these. */
static const char *const glibc_parts[] = {
    HOST_LOADER,  "libc.so.6",    "libm.so.6",      "libdl.so.2",   "libpthread.so.0",
    "librt.so.1", "libutil.so.1", "libresolv.so.2", "libmvec.so.1", NULL};

/* These must be the node's own. */
#define DRIVER_NAME "^lib(cuda\\.|nvidia-|hsa|drm)"

struct Libraries {
    Arena *arena;
    const char *payload, *glibc;
    GPtrArray *toolchain_folders, *folders, *names;
    GHashTable *system; /* each soname that this machine's loader knows, to its path */
    GHashTable *copies; /* a file's identity, to its first copy */
    GError *error;      /* the first */
};

static void learn(Libraries *libraries, const char *path)
{
    const char *kept = arena_text(libraries->arena, path);
    const char *name = strrchr(kept, '/') + 1;
    if (!g_hash_table_contains(libraries->system, name))
        g_hash_table_insert(libraries->system, (char *)name, (char *)kept);
}

static void learn_folder(Libraries *libraries, const char *folder)
{
    g_autoptr(GPtrArray) names = files_list(folder, NULL);
    for (guint i = 0; names && i < names->len; i++)
        learn(libraries,
              arena_printf(libraries->arena, "%s/%s", folder, (const char *)names->pdata[i]));
}

/* In the loader's order: LD_LIBRARY_PATH, then its cache. */
static bool learn_system(Libraries *libraries, GError **error)
{
    const char *inherited = g_getenv("LD_LIBRARY_PATH");
    g_auto(GStrv) folders = g_strsplit(inherited ? inherited : "", ":", -1);
    FOR_STRINGS (folder, folders)
        if (*folder == '/')
            learn_folder(libraries, folder);

    g_autoptr(GList) cached = g_hash_table_get_values(system_libraries());
    for (const GList *link = cached; link; link = link->next)
        learn(libraries, link->data);
    return cached || fail(error, "cannot list this machine's libraries: /sbin/ldconfig -p fails");
}

Libraries *libraries_new(Arena *arena, const char *payload, const char *toolchain_path,
                         const char *glibc, GError **error)
{
    Libraries *libraries = ARENA_NEW(arena, Libraries);
    *libraries = (Libraries){arena,
                             payload,
                             glibc,
                             arena_list(arena),
                             arena_list(arena),
                             arena_list(arena),
                             arena_table(arena),
                             arena_table(arena),
                             NULL};
    g_auto(GStrv) folders = g_strsplit(toolchain_path, ":", -1);
    FOR_STRINGS (folder, folders) {
        list_add(libraries->toolchain_folders, arena_text(arena, folder));
        libraries_add_folder(libraries, folder);
    }
    return learn_system(libraries, error) ? libraries : NULL;
}

static const char *identity_of(const Libraries *libraries, const char *path)
{
    struct stat status = {0};
    if (stat(path, &status) != 0 || status.st_size < LARGE)
        return arena_printf(libraries->arena, "%ju:%ju", (uintmax_t)status.st_dev,
                            (uintmax_t)status.st_ino);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    files_digest(path, checksum);
    return arena_text(libraries->arena, g_checksum_get_string(checksum));
}

/* Two names of one file become hard links, as the loader detects duplicates by inode.
 * Returns whether TARGET is new. */
static bool copy(Libraries *libraries, const char *path, const char *target)
{
    if (libraries->error || files_exist(target))
        return false;
    const char *identity = identity_of(libraries, path);
    const char *first = g_hash_table_lookup(libraries->copies, identity);
    g_autofree char *folder = g_path_get_dirname(target);
    if (!first) {
        g_hash_table_insert(libraries->copies, (char *)identity,
                            (char *)arena_text(libraries->arena, target));
        return files_copy(path, target, &libraries->error);
    }
    return files_make_folder(folder, &libraries->error) &&
           (link(first, target) == 0 || fail_system(&libraries->error, "cannot make %s", target));
}

static const GPtrArray *needs_of(const Libraries *libraries, const char *path)
{
    const DynamicInfo *info = dynamic_read(libraries->arena, path);
    return info ? info->needed : arena_list(libraries->arena);
}

void libraries_add_folder(Libraries *libraries, const char *folder)
{
    if (files_is_folder(folder) && !strings_contain(libraries->folders, folder))
        list_add(libraries->folders, arena_text(libraries->arena, folder));
}

void libraries_add_name(Libraries *libraries, const char *name)
{
    if (!strchr(name, '/') && !strings_contain(libraries->names, name) &&
        !text_matches(DRIVER_NAME, name))
        list_add(libraries->names, arena_text(libraries->arena, name));
}

static void take(Libraries *libraries, const char *path, const char *target)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return;
    copy(libraries, path, target);
    FOR_EACH (const char, name, needs_of(libraries, path))
        libraries_add_name(libraries, name);
}

void libraries_add_file(Libraries *libraries, const char *path)
{
    g_autofree char *plain = g_canonicalize_filename(path, "/");
    take(libraries, path, arena_printf(libraries->arena, "%s/host%s", libraries->payload, plain));
}

static void take_glibc(Libraries *libraries, const char *from, const char *folder)
{
    FOR_STRINGS (name, glibc_parts) {
        const char *path = from ? arena_printf(libraries->arena, "%s/%s", from, name)
                                : g_hash_table_lookup(libraries->system, name);
        if (path && files_exist(path))
            copy(libraries, path, arena_printf(libraries->arena, "%s/%s", folder, name));
    }
}

/* Copies what USER needs, and all that those need in turn. */
static void take_needs(Libraries *libraries, const Loader *loader, const LoadedObject *user,
                       const char *folder)
{
    FOR_EACH (const char, name, user->dynamic->needed) {
        const LoadedObject *found = g_hash_table_lookup(loader->by_name, name);
        if (found && found->binary && !g_strv_contains(glibc_parts, name) &&
            !text_matches(DRIVER_NAME, name) &&
            copy(libraries, found->path, arena_printf(libraries->arena, "%s/%s", folder, name)))
            take_needs(libraries, loader, found, folder);
    }
}

void libraries_add_own(Libraries *libraries, const char *path, const char *target,
                       const char *folder, const char *glibc_folder)
{
    g_autoptr(Arena) arena = arena_new();
    Binary *binary = copy(libraries, path, target) ? binary_open(arena, path, NULL) : NULL;
    if (!binary || !binary_is_linked(binary))
        return;
    take_glibc(libraries, NULL, glibc_folder);
    LoaderSetting setting = {.library_path = g_getenv("LD_LIBRARY_PATH")};
    const Loader *loader = loader_start(arena, &setting, binary);
    take_needs(libraries, loader, loader->scope->pdata[0], folder);
}

static bool is_in_toolchain(const Libraries *libraries, const char *name)
{
    FOR_EACH (const char, folder, libraries->toolchain_folders)
        if (files_exist(arena_printf(libraries->arena, "%s/%s", folder, name)))
            return true;
    return false;
}

static void take_name(Libraries *libraries, const char *name)
{
    FOR_EACH (const char, folder, libraries->folders)
        libraries_add_file(libraries, arena_printf(libraries->arena, "%s/%s", folder, name));
    const char *path = g_hash_table_lookup(libraries->system, name);
    if (path && !g_strv_contains(glibc_parts, name) && !is_in_toolchain(libraries, name))
        take(libraries, path,
             arena_printf(libraries->arena, "%s/system/%s", libraries->payload, name));
}

static void expand_glob(Libraries *libraries, const char *glob)
{
    g_autofree Strings known = (Strings)g_hash_table_get_keys_as_array(libraries->system, NULL);
    g_autoptr(GPtrArray) names = strings_new();
    strings_add_all(names, known);
    FOR_EACH (const char, folder, libraries->toolchain_folders) {
        g_autoptr(GPtrArray) listed = files_list(folder, NULL);
        strings_add_all(names, listed ? strings_view(listed) : NULL);
    }
    FOR_EACH (const char, name, names)
        if (g_pattern_match_simple(glob, name))
            libraries_add_name(libraries, name);
}

bool libraries_finish(Libraries *libraries, GError **error)
{
    take_glibc(libraries, libraries->glibc,
               arena_printf(libraries->arena, "%s/glibc", libraries->payload));
    /* The list grows as each file's own needs are read. */
    for (guint i = 0; i < libraries->names->len; i++) {
        const char *name = libraries->names->pdata[i];
        (strchr(name, '*') ? expand_glob : take_name)(libraries, name);
    }
    if (!libraries->error)
        return true;
    fail_from(error, &libraries->error);
    return false;
}
