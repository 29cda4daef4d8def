#include "probe/facts.h"

json_t *facts_to_json(const ToolchainFacts *facts)
{
    return json_pack("{so so so so so so so so so sO sO sO}", "name", json_text(facts->name),
                     "family", json_text(facts->family), "node", json_text(facts->node), "version",
                     json_text(facts->version), "compiler", json_text(facts->compiler), "arch",
                     json_text(facts->arch), "device", device_report_to_json(facts->device),
                     "probe_env", json_texts(facts->probe_env), "no_device_env",
                     json_texts(facts->no_device_env), "tools", facts->tools, "libraries",
                     facts->libraries, "packages", facts->packages);
}

ToolchainFacts *facts_from_json(Arena *arena, const json_t *object)
{
    ToolchainFacts *facts = ARENA_NEW(arena, ToolchainFacts);
    *facts = (ToolchainFacts){
        .name = json_copy_text(arena, object, "name"),
        .family = json_copy_text(arena, object, "family"),
        .node = json_copy_text(arena, object, "node"),
        .version = json_copy_text(arena, object, "version"),
        .compiler = json_copy_text(arena, object, "compiler"),
        .arch = json_copy_text(arena, object, "arch"),
        .device = device_report_from_json(arena, json_object_get(object, "device")),
        .probe_env = json_get_texts(arena, object, "probe_env"),
        .no_device_env = json_get_texts(arena, object, "no_device_env"),
        .tools = json_keep_object(arena, object, "tools"),
        .libraries = json_keep_object(arena, object, "libraries"),
        .packages = json_keep_object(arena, object, "packages"),
    };
    return facts->name && facts->family && facts->node && facts->version ? facts : NULL;
}

const char *node_name(void)
{
    const char *name = g_getenv("SLURMD_NODENAME");
    return name && *name ? name : g_get_host_name();
}
