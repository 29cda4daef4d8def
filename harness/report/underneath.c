#include "report/underneath.h"

#include "base/list.h"
#include "probe/facts.h"

/* Shards give a toolchain several values of one thing, such as its node. They form a sorted set. */
static void record(json_t *column, const char *group, const char *name, const char *value)
{
    if (!value)
        return;
    g_autofree char *key = g_strconcat(group, name, NULL);
    const char *before = json_get_text(column, key);
    g_auto(GStrv) earlier = g_strsplit(before ? before : "", " | ", -1);
    g_autoptr(GPtrArray) values = strings_new();
    strings_add_all(values, (Strings)earlier);
    if (!strings_contain(values, value))
        strings_add(values, value);
    strings_sort(values);
    g_autofree char *joined = strings_join(values, " | ");
    json_set_text(column, key, joined);
}

static void record_facts(json_t *column, const ToolchainFacts *facts)
{
    const struct {
        const char *group;
        json_t *values;
    } maps[] = {{"", facts->tools},
                {"library ", facts->libraries},
                {"package ", facts->packages},
                {"variable ", facts->environment}};
    g_autofree char *device = device_report_describe(facts->device);
    record(column, "", "node", facts->node);
    record(column, "", "device", device);
    record(column, "", "driver", facts->device->driver);
    record(column, "", "arch", facts->arch);
    record(column, "", "compiler path", facts->compiler);
    for (size_t i = 0; i < G_N_ELEMENTS(maps); i++)
        FOR_JSON_TEXTS (name, value, maps[i].values)
            record(column, maps[i].group, name, value);
}

/* Each column's name, to an object of everything that is known about it. */
static json_t *flatten(const json_t *toolchains, bool by_node)
{
    g_autoptr(Arena) arena = arena_new();
    json_t *columns = json_object();
    for (size_t i = 0; i < json_array_size(toolchains); i++) {
        const ToolchainFacts *facts = facts_from_json(arena, json_array_get(toolchains, i));
        if (!facts)
            continue;
        const char *name =
            by_node ? arena_printf(arena, "%s@%s", facts->name, facts->node) : facts->name;
        if (!json_object_get(columns, name))
            json_object_set_new(columns, name, json_object());
        record_facts(json_object_get(columns, name), facts);
    }
    return columns;
}

static void compare_column(Arena *arena, const char *column, json_t *old, json_t *new,
                           GPtrArray *lines)
{
    FOR_JSON_TEXTS (key, before, old) {
        const char *after = json_get_text(new, key);
        if (g_strcmp0(before, after) != 0)
            list_add(lines, arena_printf(arena, "%s: %s %s -> %s", column, key, before,
                                         after ? after : "none"));
    }
    FOR_JSON_TEXTS (key, after, new)
        if (!json_object_get(old, key))
            list_add(lines, arena_printf(arena, "%s: %s none -> %s", column, key, after));
}

GPtrArray *underneath_compare(Arena *arena, const json_t *old, const json_t *new, bool by_node)
{
    g_autoptr(json_t) before = flatten(old, by_node);
    g_autoptr(json_t) after = flatten(new, by_node);
    GPtrArray *lines = arena_list(arena);
    const char *column = NULL;
    json_t *facts = NULL;
    json_object_foreach (after, column, facts)
        if (json_object_get(before, column))
            compare_column(arena, column, json_object_get(before, column), facts, lines);
    return lines;
}
