#include "catalog/layers.h"

#include <string.h>

#include "base/fields.h"
#include "base/files.h"
#include "base/list.h"
#include "catalog/folders.h"

typedef struct {
    Arena *arena;
    const GPtrArray *roots;
    GPtrArray *files;
} LayerLoader;

static const YamlNode *load_map(const LayerLoader *loader, const char *path, GError **error)
{
    const YamlNode *map = yaml_load(loader->arena, path, error);
    if (map && map->kind != NODE_MAP) {
        fail_at(error, map->at, "a toolchain must be a map of keys");
        return NULL;
    }
    return map;
}

/* The last file for NAME that is not yet in use, so that a site's file can extend the shipped one
 * of its own name, and no chain can loop. */
static const char *find_file(const LayerLoader *loader, const char *name)
{
    for (guint i = loader->roots->len; i > 0; i--) {
        const char *path = arena_printf(loader->arena, "%s/toolchains/%s.yaml",
                                        (const char *)loader->roots->pdata[i - 1], name);
        if (files_exist(path) && !strings_contain(loader->files, path))
            return path;
    }
    return NULL;
}

static const YamlNode *load_chain(const LayerLoader *loader, const char *path, GError **error);

static const YamlNode *load_parent(const LayerLoader *loader, const YamlNode *extends,
                                   GError **error)
{
    const char *name = extends->text ? extends->text : "";
    const char *path = find_file(loader, name);
    if (path)
        return load_chain(loader, path, error);
    g_autoptr(GPtrArray) names = layers_names(loader->roots, error);
    if (names && strings_contain(names, name))
        fail_at(error, extends->at, "'extends' has a cycle through '%s'", name);
    else if (names)
        fields_fail_unknown(error, extends->at, "toolchain", name, names);
    return NULL;
}

static const YamlNode *load_chain(const LayerLoader *loader, const char *path, GError **error)
{
    const YamlNode *own = load_map(loader, path, error);
    g_ptr_array_insert(loader->files, 0, (char *)path);
    const YamlNode *extends = yaml_get(own, "extends");
    if (!extends)
        return own;
    const YamlNode *parent = load_parent(loader, extends, error);
    if (!parent)
        return NULL;

    /* A file that names compilers does not inherit its parent's ways of finding them. */
    static const char *const about_finding[] = {"compilers", "on_path", "setup", NULL};
    FOR_STRINGS (key, yaml_get(own, "compilers") ? about_finding : NULL)
        parent = yaml_without(loader->arena, parent, key);
    return yaml_overlay(loader->arena, parent, own);
}

/* Every toolchain starts from the same few files, so each is parsed once for an arena. */
static struct {
    const Arena *arena;
    GHashTable *maps;
} parsed;

static void forget_parsed(void *maps)
{
    if (parsed.maps == maps)
        parsed.arena = NULL;
    g_hash_table_unref(maps);
}

static const YamlNode *load_defaults(const LayerLoader *loader, const char *path, GError **error)
{
    if (parsed.arena != loader->arena) {
        parsed.arena = loader->arena;
        parsed.maps =
            arena_own(loader->arena, g_hash_table_new(g_str_hash, g_str_equal), forget_parsed);
    }
    const YamlNode *map = g_hash_table_lookup(parsed.maps, path);
    if (!map && (map = load_map(loader, path, error)))
        g_hash_table_insert(parsed.maps, (char *)path, (void *)map);
    return map;
}

static bool add_defaults(const LayerLoader *loader, const char *name, const YamlNode **merged,
                         GError **error)
{
    FOR_EACH (const char, root, loader->roots) {
        const char *path =
            arena_printf(loader->arena, "%s/toolchains/defaults/%s.yaml", root, name);
        if (strchr(name, '/') || !files_exist(path))
            continue;
        const YamlNode *layer = load_defaults(loader, path, error);
        if (!layer)
            return false;
        *merged = yaml_overlay(loader->arena, *merged, layer);
        list_add(loader->files, path);
    }
    return true;
}

const YamlNode *layers_merge(Arena *arena, const GPtrArray *roots, const char *name,
                             GPtrArray *files, GError **error)
{
    g_autoptr(GPtrArray) chain = g_ptr_array_new();
    LayerLoader loader = {arena, roots, chain};
    const YamlNode *own = load_chain(&loader, arena_text(arena, find_file(&loader, name)), error);
    if (!own)
        return NULL;

    const char *family = yaml_get_text(own, "family");
    const char *device = yaml_get_text(own, "device");
    const char *both = family && device ? arena_printf(arena, "%s-%s", family, device) : NULL;
    const char *const defaults[] = {"all", family, both, NULL};
    const YamlNode *merged = NULL;
    loader.files = files;
    FOR_STRINGS (layer, defaults)
        if (!add_defaults(&loader, layer, &merged, error))
            return NULL;
    g_ptr_array_extend(files, chain, NULL, NULL);
    return yaml_overlay(arena, merged, own);
}

bool layers_defaults(Arena *arena, const GPtrArray *roots, const char *name,
                     const YamlNode **merged, GError **error)
{
    LayerLoader loader = {arena, roots, arena_list(arena)};
    *merged = NULL;
    return add_defaults(&loader, name, merged, error);
}

GPtrArray *layers_names(const GPtrArray *roots, GError **error)
{
    g_autoptr(GPtrArray) names = strings_new();
    FOR_EACH (const char, root, roots) {
        g_autoptr(GPtrArray) paths = folders_yaml_files(root, "toolchains", error);
        if (!paths)
            return NULL;
        FOR_EACH (const char, path, paths) {
            g_autofree char *name = folders_name_of(path);
            if (!strings_contain(names, name))
                strings_add(names, name);
        }
    }
    strings_sort(names);
    return g_steal_pointer(&names);
}
