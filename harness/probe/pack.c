#include "probe/pack.h"

#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/list.h"
#include "probe/cache.h"
#include "probe/setup.h"
#include "probe/setup_script.h"

/* After this line, each has a part's name and its toolchain or runtime, with a space between. */
#define FIRST_LINE "offcheck pack 1"
#define LIST_FILE "offcheck-pack"

static const char *part_name(Arena *arena, const Packages *packages)
{
    return arena_own(arena, cache_packed_name(packages), g_free);
}

/* A runtime that this machine has no means to fetch is no failure, as for `setup`. */
static void add_runtimes(const Catalog *catalog, const Toolchain *toolchain, GPtrArray *parts)
{
    FOR_EACH (const Word, name, toolchain->runtimes) {
        const Packages *packages = catalog_runtime(catalog, name->text)->packages;
        const char *means = packages ? cache_lacks_means(packages) : NULL;
        if (means)
            notice("%s is left out, because downloading it needs %s on PATH; the cells that need "
                   "it will be skipped",
                   name->text, means);
        else if (packages)
            list_add(parts, packages);
    }
}

/* Returns a list of Packages. */
static GPtrArray *choose_parts(Arena *arena, const Catalog *catalog, Strings names, GError **error)
{
    GPtrArray *parts = arena_list(arena);
    FOR_STRINGS (name, names) {
        const Toolchain *toolchain = catalog_toolchain(catalog, name);
        const Packages *packages =
            toolchain ? toolchain->packages : catalog_runtime(catalog, name)->packages;
        guint before = parts->len;
        if (packages)
            list_add(parts, packages);
        if (toolchain)
            add_runtimes(catalog, toolchain, parts);
        if (parts->len == before) {
            fail(error, "there is nothing to pack for %s: its file has no 'setup'", name);
            return NULL;
        }
        if (!packages)
            notice("only the runtimes of %s are packed: its file has no 'setup'", name);
    }
    return parts;
}

static bool write_parts(Arena *arena, const GPtrArray *parts, const char *stage, const char *path,
                        GError **error)
{
    g_autoptr(GString) list = g_string_new(FIRST_LINE "\n");
    FOR_EACH (const Packages, packages, parts) {
        const char *name = part_name(arena, packages);
        const char *part = arena_printf(arena, "%s/parts/%s", stage, name);
        if (files_exist(part))
            continue;
        notice("packing %s", packages->label);
        if (!cache_fetch_to(packages, part, arena_printf(arena, "%s/%s", stage, name), error))
            return false;
        g_string_append_printf(list, "%s %s\n", name, packages->label);
    }
    return files_write(arena_printf(arena, "%s/" LIST_FILE, stage), list->str, list->len, error) &&
           setup_script_run("pack.sh", (const char *[]){"write", path, stage, NULL}, NULL,
                            "packing", error);
}

bool pack_write(Arena *arena, const Catalog *catalog, Strings names, const char *path,
                GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (files_exist(path) || g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        return fail(error, "%s already exists; choose a new file name", path);
    if (!*path || g_str_has_suffix(path, "/") || !files_is_folder(folder) ||
        access(folder, W_OK) != 0)
        return fail(error, "cannot write '%s'; name a file in a folder that you can write to",
                    path);
    const GPtrArray *parts = setup_check_names(catalog, names, error)
                                 ? choose_parts(arena, catalog, names, error)
                                 : NULL;
    g_autofree char *stage = parts ? files_make_temporary(error) : NULL;
    if (!stage)
        return false;
    bool done = write_parts(arena, parts, stage, path, error);
    files_remove(stage);
    if (done)
        notice("wrote %s; on the other machine, give it to 'offcheck setup --from'", path);
    return done;
}

/* From each part's name to its Packages, for all that the catalogue can set up. */
static GHashTable *known_parts(Arena *arena, const Catalog *catalog)
{
    GPtrArray *all = arena_list(arena);
    FOR_EACH (const Toolchain, toolchain, catalog->toolchains)
        if (toolchain->packages)
            list_add(all, toolchain->packages);
    FOR_EACH (const Runtime, runtime, catalog->runtimes)
        if (runtime->packages)
            list_add(all, runtime->packages);
    GHashTable *known = arena_table(arena);
    FOR_EACH (const Packages, packages, all)
        g_hash_table_insert(known, (char *)part_name(arena, packages), (void *)packages);
    return known;
}

/* Returns a list of Packages. All are checked before any is installed. */
static GPtrArray *read_parts(Arena *arena, const Catalog *catalog, const char *stage,
                             const char *path, GError **error)
{
    g_autofree char *list = NULL;
    g_file_get_contents(arena_printf(arena, "%s/" LIST_FILE, stage), &list, NULL, NULL);
    g_auto(GStrv) lines = g_strsplit(list ? g_strchomp(list) : "", "\n", -1);
    if (g_strcmp0(lines[0], FIRST_LINE) != 0 || !lines[1]) {
        fail(error, "%s is damaged, or is from a later offcheck", path);
        return NULL;
    }
    GHashTable *known = known_parts(arena, catalog);
    GPtrArray *parts = arena_list(arena);
    FOR_STRINGS (line, lines + 1) {
        g_auto(GStrv) words = g_strsplit(line, " ", 2);
        const Packages *packages = words[0] ? g_hash_table_lookup(known, words[0]) : NULL;
        if (!words[0] || !words[1] ||
            !files_is_folder(arena_printf(arena, "%s/parts/%s", stage, words[0]))) {
            fail(error, "%s is damaged or cut short", path);
            return NULL;
        }
        if (!packages) {
            fail(error,
                 "%s holds packages for %s that no toolchain or runtime file here lists; use the "
                 "same version of offcheck and the same --root as for --pack",
                 path, words[1]);
            return NULL;
        }
        /* Toolchains that share packages each have their own label. */
        Packages *labelled = ARENA_NEW(arena, Packages);
        *labelled = *packages;
        labelled->label = arena_text(arena, words[1]);
        list_add(parts, labelled);
    }
    return parts;
}

static bool install_parts(Arena *arena, const Catalog *catalog, const char *stage, const char *path,
                          GError **error)
{
    if (!setup_script_run("pack.sh", (const char *[]){"read", path, stage, NULL}, NULL,
                          "reading the packed file", error))
        return false;
    const GPtrArray *parts = read_parts(arena, catalog, stage, path, error);
    if (!parts)
        return false;
    FOR_EACH (const Packages, packages, parts) {
        const char *part = arena_printf(arena, "%s/parts/%s", stage, part_name(arena, packages));
        if (!cache_has(packages)) {
            notice("setting up %s", packages->label);
            if (!cache_install_from(packages, part, error))
                return false;
        }
        g_autofree char *folder = cache_folder(packages);
        notice("%s is ready: %s", packages->label, folder);
    }
    return true;
}

bool pack_install(Arena *arena, const Catalog *catalog, const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || access(path, R_OK) != 0)
        return fail(error, "%s is not a file that you can read", path);
    g_autofree char *stage = files_make_temporary(error);
    if (!stage)
        return false;
    bool done = install_parts(arena, catalog, stage, path, error);
    files_remove(stage);
    return done;
}
