/* Built from libyaml's events, not its documents: those accept duplicate keys, cyclic aliases and
 * any depth. */
#include "base/yaml.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <yaml.h>

#include "base/list.h"

enum { MAX_BYTES = 4 << 20, MAX_DEPTH = 32, MAX_NODES = 500000 };

typedef struct {
    Arena *arena;
    const char *path;
    const char *bytes;
    size_t length;
    yaml_parser_t parser;
    yaml_event_t event; /* the current one */
    GHashTable *anchors;
} Loader;

static Location here(const Loader *loader)
{
    return (Location){loader->path, (int)loader->event.start_mark.line + 1};
}

static int line_of_offset(const Loader *loader, size_t offset)
{
    int line = 1;
    for (size_t i = 0; i < MIN(offset, loader->length); i++)
        line += loader->bytes[i] == '\n';
    return line;
}

static bool is_indented_with_tab(const Loader *loader, size_t line)
{
    const char *at = loader->bytes;
    for (; at && line > 0; line--) {
        at = strchr(at, '\n');
        at = at ? at + 1 : NULL;
    }
    return at && at[strspn(at, " ")] == '\t';
}

static bool fail_syntax(const Loader *loader, GError **error)
{
    const yaml_parser_t *parser = &loader->parser;
    Location at = {loader->path, (int)parser->problem_mark.line + 1};
    if (parser->error == YAML_READER_ERROR) {
        at.line = line_of_offset(loader, parser->problem_offset);
        return fail_at(error, at, "%s; save the file as UTF-8 text", parser->problem);
    }
    if (is_indented_with_tab(loader, parser->problem_mark.line))
        return fail_at(error, at, "this line is indented with a tab; YAML takes only spaces");
    if (!parser->context)
        return fail_at(error, at, "%s", parser->problem);
    return fail_at(error, at, "%s, %s from line %zu", parser->problem, parser->context,
                   parser->context_mark.line + 1);
}

static bool advance(Loader *loader, GError **error)
{
    yaml_event_delete(&loader->event);
    return yaml_parser_parse(&loader->parser, &loader->event) || fail_syntax(loader, error);
}

static bool read_scalar(const Loader *loader, YamlNode *node, GError **error)
{
    static const char *const nulls[] = {"", "~", "null", NULL};
    const char *text = (const char *)loader->event.data.scalar.value;
    if (strlen(text) != loader->event.data.scalar.length)
        return fail_at(error, node->at, "this value holds a NUL character");
    bool plain = loader->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    node->kind = plain && g_strv_contains(nulls, text) ? NODE_NULL : NODE_SCALAR;
    node->text = arena_text(loader->arena, text);
    return true;
}

static YamlNode *read_node(Loader *loader, int depth, GError **error);

static bool add_item(YamlNode *parent, const YamlNode *item, GError **error)
{
    list_add(parent->items, item);
    parent->weight += item->weight;
    return parent->weight <= MAX_NODES ||
           fail_at(error, item->at,
                   "this file has more than %d values once its aliases are expanded", MAX_NODES);
}

static bool read_list(Loader *loader, YamlNode *list, int depth, GError **error)
{
    list->kind = NODE_LIST;
    for (;;) {
        size_t previous_end = loader->event.end_mark.index;
        if (!advance(loader, error))
            return false;
        if (loader->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        bool touches = loader->event.type == YAML_SCALAR_EVENT &&
                       loader->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                       loader->event.start_mark.index == previous_end + 1;
        YamlNode *item = read_node(loader, depth + 1, error);
        if (!item || !add_item(list, item, error))
            return false;
        item->touches_comma = touches;
    }
}

/* YAML's merge key, "<<: *other", gives MAP those of the other map's keys that it lacks. */
static bool merge(YamlNode *map, const YamlNode *other, GHashTable *own_keys, GError **error)
{
    if (other->kind != NODE_MAP)
        return fail_at(error, other->key->at, "'<<' must be followed by the alias of a single map");
    g_ptr_array_remove(map->items, (void *)other);
    FOR_EACH (const YamlNode, item, other->items)
        if (!g_hash_table_contains(own_keys, item->key->text))
            list_add(map->items, item);
    return true;
}

static bool read_map(Loader *loader, YamlNode *map, int depth, GError **error)
{
    map->kind = NODE_MAP;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    while (advance(loader, error)) {
        if (loader->event.type == YAML_MAPPING_END_EVENT)
            return !yaml_get(map, "<<") || merge(map, yaml_get(map, "<<"), seen, error);
        YamlNode *key = read_node(loader, depth + 1, error);
        if (!key)
            return false;
        if (!key->text)
            return fail_at(error, key->at, "a key must be plain text");
        const YamlNode *first = g_hash_table_lookup(seen, key->text);
        if (first)
            return fail_at(error, key->at, "duplicate key '%s', first on line %d", key->text,
                           first->at.line);
        g_hash_table_insert(seen, (char *)key->text, key);

        YamlNode *value = advance(loader, error) ? read_node(loader, depth + 1, error) : NULL;
        if (!value || !add_item(map, value, error))
            return false;
        value->key = key;
    }
    return false;
}

static bool read_alias(const Loader *loader, YamlNode *node, GError **error)
{
    const char *name = (const char *)loader->event.data.alias.anchor;
    const YamlNode *target = g_hash_table_lookup(loader->anchors, name);
    if (!target)
        return fail_at(error, node->at, "unknown alias *%s; put text that starts with * in quotes",
                       name);
    *node = *target;
    return true;
}

static const char *anchor_of(const Loader *loader)
{
    const yaml_event_t *event = &loader->event;
    const yaml_char_t *anchor = NULL;
    if (event->type == YAML_SCALAR_EVENT)
        anchor = event->data.scalar.anchor;
    else if (event->type == YAML_SEQUENCE_START_EVENT)
        anchor = event->data.sequence_start.anchor;
    else if (event->type == YAML_MAPPING_START_EVENT)
        anchor = event->data.mapping_start.anchor;
    return arena_text(loader->arena, (const char *)anchor);
}

static bool read_content(Loader *loader, YamlNode *node, int depth, GError **error)
{
    if (depth > MAX_DEPTH)
        return fail_at(error, node->at, "nested more than %d levels deep", MAX_DEPTH);
    if (loader->event.type == YAML_ALIAS_EVENT)
        return read_alias(loader, node, error);
    if (loader->event.type == YAML_SCALAR_EVENT)
        return read_scalar(loader, node, error);
    node->items = arena_list(loader->arena);
    if (loader->event.type == YAML_SEQUENCE_START_EVENT)
        return read_list(loader, node, depth, error);
    return read_map(loader, node, depth, error);
}

/* Reads the node that begins with the current event. */
static YamlNode *read_node(Loader *loader, int depth, GError **error)
{
    YamlNode *node = ARENA_NEW(loader->arena, YamlNode);
    node->at = here(loader);
    node->weight = 1;
    const char *anchor = anchor_of(loader);
    if (!read_content(loader, node, depth, error))
        return NULL;
    /* An anchor is known only once its node is whole, so no alias can make a cycle. */
    if (anchor)
        g_hash_table_insert(loader->anchors, (char *)anchor, node);
    return node;
}

/* Moves past the end of the stream's opening, or of a document, to what follows it. */
static bool advance_twice(Loader *loader, GError **error)
{
    bool first = advance(loader, error);
    return first && advance(loader, error);
}

static const YamlNode *read_document(Loader *loader, GError **error)
{
    if (!advance_twice(loader, error))
        return NULL;
    if (loader->event.type == YAML_STREAM_END_EVENT) {
        YamlNode *empty = ARENA_NEW(loader->arena, YamlNode);
        empty->at = (Location){loader->path, 1};
        return empty;
    }
    const YamlNode *root = advance(loader, error) ? read_node(loader, 0, error) : NULL;
    if (!root || !advance_twice(loader, error))
        return NULL;
    if (loader->event.type != YAML_STREAM_END_EVENT) {
        fail_at(error, here(loader), "a second document begins here; a file holds only one");
        return NULL;
    }
    return root;
}

static bool check_file(const char *path, GError **error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return fail(error, "%s: %s", path, g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return fail(error, "%s: not a file", path);
    return status.st_size <= MAX_BYTES || fail(error, "%s: over %d MiB", path, MAX_BYTES >> 20);
}

const YamlNode *yaml_load(Arena *arena, const char *path, GError **error)
{
    g_autofree char *bytes = NULL;
    Loader loader = {.arena = arena, .path = arena_text(arena, path)};
    if (!check_file(path, error) || !g_file_get_contents(path, &bytes, &loader.length, error))
        return NULL;

    g_autoptr(GHashTable) anchors = g_hash_table_new(g_str_hash, g_str_equal);
    loader.anchors = anchors;
    loader.bytes = bytes;
    yaml_parser_initialize(&loader.parser);
    yaml_parser_set_input_string(&loader.parser, (const unsigned char *)bytes, loader.length);
    const YamlNode *root = read_document(&loader, error);
    yaml_event_delete(&loader.event);
    yaml_parser_delete(&loader.parser);
    return root;
}

static const YamlNode *find(const YamlNode *map, const char *key)
{
    if (!map || map->kind != NODE_MAP)
        return NULL;
    FOR_EACH (const YamlNode, value, map->items)
        if (g_str_equal(value->key->text, key))
            return value;
    return NULL;
}

const YamlNode *yaml_get(const YamlNode *map, const char *key)
{
    const YamlNode *value = find(map, key);
    return value && value->kind != NODE_NULL ? value : NULL;
}

const char *yaml_get_text(const YamlNode *map, const char *key)
{
    const YamlNode *value = yaml_get(map, key);
    return value ? value->text : NULL;
}

static YamlNode *emptied_copy(Arena *arena, const YamlNode *map)
{
    YamlNode *copy = ARENA_NEW(arena, YamlNode);
    *copy = *map;
    copy->items = arena_list(arena);
    return copy;
}

const YamlNode *yaml_overlay(Arena *arena, const YamlNode *lower, const YamlNode *upper)
{
    if (!lower || lower->kind != NODE_MAP || upper->kind != NODE_MAP)
        return upper;
    YamlNode *merged = emptied_copy(arena, upper);
    FOR_EACH (const YamlNode, value, lower->items)
        if (!find(upper, value->key->text))
            list_add(merged->items, value);
    FOR_EACH (const YamlNode, value, upper->items)
        list_add(merged->items, yaml_overlay(arena, find(lower, value->key->text), value));
    return merged;
}

const YamlNode *yaml_without(Arena *arena, const YamlNode *map, const char *key)
{
    if (!find(map, key))
        return map;
    YamlNode *rest = emptied_copy(arena, map);
    FOR_EACH (const YamlNode, value, map->items)
        if (!g_str_equal(value->key->text, key))
            list_add(rest->items, value);
    return rest;
}
