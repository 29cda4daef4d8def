#include "catalog/catalog.h"

#include <string.h>

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "catalog/folders.h"
#include "catalog/layers.h"
#include "catalog/references.h"

static bool check_root(const char *given, GError **error)
{
    static const char *const parts[] = {"cases", "toolchains", "expected", "runtimes", NULL};
    if (!files_is_folder(given))
        return fail(error, "--root %s: no such folder", given);
    g_autoptr(GPtrArray) names = files_list(given, error);
    if (!names)
        return false;
    static const char *const misnamed[][2] = {{"case", "cases"},
                                              {"toolchain", "toolchains"},
                                              {"runtime", "runtimes"},
                                              {"expectations", "expected"},
                                              {"diagnostics", "expected/diagnostics"}};
    for (size_t i = 0; i < G_N_ELEMENTS(misnamed); i++)
        if (strings_contain(names, misnamed[i][0]))
            return fail(error, "%s/%s: offcheck does not read this folder; did you mean %s/?",
                        given, misnamed[i][0], misnamed[i][1]);
    FOR_STRINGS (part, parts)
        if (strings_contain(names, part))
            return true;
    return names->len == 0 ||
           fail(error, "--root %s holds none of cases/, toolchains/, expected/ and runtimes/",
                given);
}

GPtrArray *catalog_roots(Arena *arena, Strings site_roots, GError **error)
{
    GPtrArray *roots = arena_list(arena);
    list_add(roots, arena_own(arena, files_shipped_root(), g_free));
    FOR_STRINGS (given, site_roots) {
        if (!check_root(given, error))
            return NULL;
        const char *root = files_absolute(arena, NULL, given);
        guint earlier = 0;
        if (g_ptr_array_find_with_equal_func(roots, root, g_str_equal, &earlier)) {
            if (earlier == 0)
                continue;
            g_ptr_array_remove_index(roots, earlier);
        }
        list_add(roots, root);
    }
    return roots;
}

/* Case, Toolchain and Runtime each begin with their name. */
G_STATIC_ASSERT(offsetof(Case, name) == 0 && offsetof(Toolchain, name) == 0 &&
                offsetof(Runtime, name) == 0);

static const char *name_of(const void *entry)
{
    return *(Strings)entry;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(name_of(*(void *const *)left), name_of(*(void *const *)right));
}

static const void *find_named(const GPtrArray *entries, const char *name)
{
    for (guint i = 0; i < entries->len; i++)
        if (g_str_equal(name_of(entries->pdata[i]), name))
            return entries->pdata[i];
    return NULL;
}

static char *suggest_among(const GPtrArray *entries, const char *name)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < entries->len; i++)
        list_add(names, name_of(entries->pdata[i]));
    return text_suggest(name, names);
}

static bool load_cases(Arena *arena, const char *root, GHashTable *seen, GPtrArray *cases,
                       GError **error)
{
    g_autoptr(GPtrArray) names = folders_case_names(root, error);
    if (!names)
        return false;
    FOR_EACH (const char, name, names) {
        if (!g_hash_table_add(seen, (char *)arena_text(arena, name)))
            continue;
        g_autofree char *folder = g_build_filename(root, "cases", name, NULL);
        const Case *reproducer = case_load(arena, name, folder, error);
        if (!reproducer)
            return false;
        list_add(cases, reproducer);
    }
    return true;
}

static bool load_runtimes(Arena *arena, const char *root, GPtrArray *runtimes, GError **error)
{
    g_autoptr(GPtrArray) paths = folders_yaml_files(root, "runtimes", error);
    if (!paths)
        return false;
    FOR_EACH (const char, path, paths) {
        g_autofree char *name = folders_name_of(path);
        if (find_named(runtimes, name))
            continue;
        const Runtime *runtime = runtime_load(arena, name, path, error);
        if (!runtime)
            return false;
        list_add(runtimes, runtime);
    }
    return true;
}

static bool load_toolchains(Arena *arena, Catalog *catalog, GError **error)
{
    g_autoptr(GPtrArray) names = layers_names(catalog->roots, error);
    if (!names)
        return false;
    FOR_EACH (const char, name, names) {
        const Toolchain *toolchain = toolchain_load(arena, catalog->roots, name, error);
        if (!toolchain)
            return false;
        list_add(catalog->toolchains, toolchain);
    }
    return true;
}

Catalog *catalog_load_runtimes(Arena *arena, Strings site_roots, GError **error)
{
    Catalog *catalog = ARENA_NEW(arena, Catalog);
    catalog->roots = catalog_roots(arena, site_roots, error);
    if (!catalog->roots)
        return NULL;
    catalog->cases = arena_list(arena);
    catalog->toolchains = arena_list(arena);
    catalog->runtimes = arena_list(arena);
    for (guint i = catalog->roots->len; i > 0; i--)
        if (!load_runtimes(arena, catalog->roots->pdata[i - 1], catalog->runtimes, error))
            return NULL;
    g_ptr_array_sort(catalog->runtimes, compare_names);
    return catalog;
}

Catalog *catalog_load_cases(Arena *arena, Strings site_roots, GError **error)
{
    Catalog *catalog = catalog_load_runtimes(arena, site_roots, error);
    if (!catalog)
        return NULL;

    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = catalog->roots->len; i > 0; i--) {
        const char *root = catalog->roots->pdata[i - 1];
        if (!load_cases(arena, root, seen, catalog->cases, error))
            return NULL;
    }
    g_ptr_array_sort(catalog->cases, compare_names);
    return catalog;
}

const Catalog *catalog_load(Arena *arena, Strings site_roots, GError **error)
{
    Catalog *catalog = catalog_load_cases(arena, site_roots, error);
    bool valid = catalog && load_toolchains(arena, catalog, error) &&
                 knowledge_load(arena, catalog->roots, &catalog->knowledge, error) &&
                 references_check(catalog, error);
    return valid ? catalog : NULL;
}

const Toolchain *catalog_toolchain(const Catalog *catalog, const char *name)
{
    return find_named(catalog->toolchains, name);
}

const Runtime *catalog_runtime(const Catalog *catalog, const char *name)
{
    return find_named(catalog->runtimes, name);
}

GPtrArray *catalog_select_toolchains(Arena *arena, const Catalog *catalog, Strings names,
                                     GError **error)
{
    if (!names)
        return catalog->toolchains;
    GPtrArray *selected = arena_list(arena);
    FOR_STRINGS (name, names) {
        const Toolchain *toolchain = catalog_toolchain(catalog, name);
        if (!toolchain) {
            g_autofree char *hint = suggest_among(catalog->toolchains, name);
            fail(error, "unknown toolchain '%s'%s ('offcheck toolchains' lists them)", name, hint);
            return NULL;
        }
        if (!g_ptr_array_find(selected, toolchain, NULL))
            list_add(selected, toolchain);
    }
    return selected;
}

static bool has_one_of(const Case *reproducer, Strings tags)
{
    FOR_STRINGS (tag, tags)
        if (words_contain(reproducer->tags, tag))
            return true;
    return !tags;
}

/* Each glob must match something, or a typo in one of several would silently skip cases. */
static bool add_matches(const Catalog *catalog, const char *glob, GHashTable *matched,
                        GError **error)
{
    bool any = false;
    FOR_EACH (const Case, reproducer, catalog->cases) {
        if (g_pattern_match_simple(glob, reproducer->name)) {
            g_hash_table_add(matched, (void *)reproducer);
            any = true;
        }
    }
    if (any)
        return true;
    g_autofree char *below = g_build_filename(glob, "*", NULL);
    FOR_EACH (const Case, reproducer, catalog->cases)
        if (g_pattern_match_simple(below, reproducer->name))
            return fail(error, "no case matches '%s'; did you mean '%s'?", glob, below);
    g_autofree char *hint = suggest_among(catalog->cases, glob);
    return fail(error, "no case matches '%s'%s", glob, hint);
}

/* Says why no case was selected. */
static void fail_for_tags(const Catalog *catalog, Strings tags, GError **error)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    FOR_EACH (const Case, reproducer, catalog->cases)
        FOR_EACH (const Word, tag, reproducer->tags)
            if (!strings_contain(known, tag->text))
                list_add(known, tag->text);
    FOR_STRINGS (tag, tags) {
        if (strings_contain(known, tag))
            continue;
        g_autofree char *hint = text_suggest(tag, known);
        fail(error, "no case has the tag '%s'%s", tag, hint);
        return;
    }
    fail(error, "no case is selected, because none that matches --case has such a tag");
}

GPtrArray *catalog_select_cases(Arena *arena, const Catalog *catalog, Strings globs, Strings tags,
                                GError **error)
{
    g_autoptr(GHashTable) matched = g_hash_table_new(NULL, NULL);
    FOR_STRINGS (glob, globs)
        if (!add_matches(catalog, glob, matched, error))
            return NULL;
    GPtrArray *selected = arena_list(arena);
    FOR_EACH (const Case, reproducer, catalog->cases)
        if ((!globs || g_hash_table_contains(matched, reproducer)) && has_one_of(reproducer, tags))
            list_add(selected, reproducer);
    if (selected->len == 0) {
        fail_for_tags(catalog, tags, error);
        return NULL;
    }
    return selected;
}
