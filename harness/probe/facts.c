#include "probe/facts.h"

#include "base/environment.h"
#include "base/list.h"
#include "base/secrets.h"

static bool is_among(Strings globs, const char *name)
{
    FOR_STRINGS (glob, globs)
        if (g_pattern_match_simple(glob, name))
            return true;
    return false;
}

static void record_environment(Arena *arena, ToolchainFacts *facts, DeviceKind kind)
{
    g_auto(GStrv) all = g_listenv();
    g_autoptr(GPtrArray) names = strings_new();
    strings_add_all(names, (Strings)all);
    strings_sort(names);
    g_autoptr(GPtrArray) secrets = secrets_inherited();
    facts->environment = json_own(arena, json_object());
    facts->set_aside = json_own(arena, json_object());
    FOR_EACH (const char, name, names) {
        /* A choice among this node's GPUs would hide the software device. */
        bool chooses_gpu = facts->emulates && !facts->emulator &&
                           g_strcmp0(name, device_traits[kind].visible) == 0;
        bool is_secret = secrets_is_name(name);
        g_autofree char *value = secrets_mask(secrets, g_getenv(name));
        if (chooses_gpu || is_among(facts->set_aside_env, name))
            json_set_text(facts->set_aside, name, is_secret ? "" : value);
        else if (is_among(facts->recorded_env, name) && !is_secret)
            json_set_text(facts->environment, name, value);
    }
}

void facts_observe_node(Arena *arena, ToolchainFacts *facts, DeviceKind kind)
{
    const char *slurm_name = g_getenv("SLURMD_NODENAME");
    facts->node = slurm_name && *slurm_name ? slurm_name : g_get_host_name();
    record_environment(arena, facts, kind);

    g_autoptr(GPtrArray) settings = strings_new();
    facts_add_set_aside(facts, settings);
    strings_add_all(settings, facts->probe_env);
    DeviceReport *device = device_probe(arena, kind, strings_view(settings), false);
    if (facts->emulator && !device->emulated && device->state == DEVICE_STATE_READY) {
        device->emulated = true;
        device->emulator = facts->emulator;
    }
    if (device->emulator && !facts->emulates) {
        device->state = DEVICE_STATE_STUB;
        device->detail = arena_printf(
            arena, "its device is the emulator %s, not a GPU; add --emulate", device->emulator);
    } else if (device->emulated && !facts->emulates) {
        device->state = DEVICE_STATE_STUB;
        device->detail = "the software device is on the library path, but it is not a GPU; add "
                         "--emulate, or remove it from the path";
    }
    facts->device = device;
}

const char *facts_target_arch(const ToolchainFacts *facts)
{
    return facts->refused_arch ? facts->refused_arch : facts->arch;
}

bool facts_has_real_gpu(const ToolchainFacts *facts)
{
    const DeviceReport *device = facts->device;
    return device_kind_is_gpu(device->kind) && device->state == DEVICE_STATE_READY &&
           !device->emulated;
}

bool facts_fit_gpu(const ToolchainFacts *facts, const Device *device)
{
    return facts->device->state == DEVICE_STATE_READY && device->state == DEVICE_STATE_READY &&
           device_arch_fits(facts->arch, facts->runs_on_newer, device->arch);
}

bool facts_has_fitting_gpu(const ToolchainFacts *facts)
{
    FOR_EACH (const Device, device, facts->device->devices)
        if (facts_fit_gpu(facts, device))
            return true;
    return false;
}

void facts_add_set_aside(const ToolchainFacts *facts, GPtrArray *settings)
{
    FOR_JSON_TEXTS (name, value, facts->set_aside)
        if (value)
            strings_add(settings, name);
}

char *facts_name_inherited(const ToolchainFacts *facts)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_JSON_TEXTS (name, value, facts->environment)
        if (value && is_among(facts->named_env, name))
            list_add(names, name);
    return names->len > 0 ? strings_join(names, ", ") : NULL;
}

json_t *facts_to_json(const ToolchainFacts *facts)
{
    json_t *object = json_object();
    json_set_text(object, "name", facts->name);
    json_set_text(object, "family", facts->family);
    json_set_text(object, "node", facts->node);
    json_set_text(object, "built_on", facts->built_on);
    json_set_text(object, "version", facts->version);
    json_set_text(object, "build", facts->build);
    json_set_text(object, "compiler", facts->compiler);
    json_set_text(object, "packager", facts->packager);
    json_set_text(object, "emulator", facts->emulator);
    json_set_text(object, "arch", facts->arch);
    json_set_text(object, "refused_arch", facts->refused_arch);
    json_object_set_new(object, "untried", json_boolean(facts->untried));
    json_set_text(object, "modules", facts->modules);
    json_set_text(object, "container", facts->container);
    json_object_set_new(object, "runs_on_newer", json_boolean(facts->runs_on_newer));
    json_object_set_new(object, "can_emulate", json_boolean(facts->can_emulate));
    json_object_set_new(object, "emulates", json_boolean(facts->emulates));
    json_object_set_new(object, "device", device_report_to_json(facts->device));
    json_object_set_new(object, "recorded_env", json_texts(facts->recorded_env));
    json_object_set_new(object, "set_aside_env", json_texts(facts->set_aside_env));
    json_object_set_new(object, "named_env", json_texts(facts->named_env));
    json_object_set_new(object, "probe_env", json_texts(facts->probe_env));
    json_object_set_new(object, "no_device_env", json_texts(facts->no_device_env));
    json_object_set_new(object, "emulated_env", json_texts(facts->emulated_env));
    json_object_set_new(object, "trace_env", json_texts(facts->trace_env));
    json_set_text(object, "trace_line", facts->trace_line);
    json_object_set(object, "environment", facts->environment);
    json_object_set(object, "set_aside", facts->set_aside);
    json_object_set(object, "tools", facts->tools);
    json_object_set(object, "libraries", facts->libraries);
    json_object_set(object, "packages", facts->packages);
    return object;
}

ToolchainFacts *facts_from_json(Arena *arena, const json_t *object)
{
    ToolchainFacts *facts = ARENA_NEW(arena, ToolchainFacts);
    *facts = (ToolchainFacts){
        .name = json_copy_text(arena, object, "name"),
        .family = json_copy_text(arena, object, "family"),
        .node = json_copy_text(arena, object, "node"),
        .built_on = json_copy_text(arena, object, "built_on"),
        .version = json_copy_text(arena, object, "version"),
        .build = json_copy_text(arena, object, "build"),
        .compiler = json_copy_text(arena, object, "compiler"),
        .packager = json_copy_text(arena, object, "packager"),
        .emulator = json_copy_text(arena, object, "emulator"),
        .arch = json_copy_text(arena, object, "arch"),
        .refused_arch = json_copy_text(arena, object, "refused_arch"),
        .untried = json_is_true(json_object_get(object, "untried")),
        .modules = json_copy_text(arena, object, "modules"),
        .container = json_copy_text(arena, object, "container"),
        .runs_on_newer = json_is_true(json_object_get(object, "runs_on_newer")),
        .can_emulate = json_is_true(json_object_get(object, "can_emulate")),
        .emulates = json_is_true(json_object_get(object, "emulates")),
        .device = device_report_from_json(arena, json_object_get(object, "device")),
        .recorded_env = json_get_texts(arena, object, "recorded_env"),
        .set_aside_env = json_get_texts(arena, object, "set_aside_env"),
        .named_env = json_get_texts(arena, object, "named_env"),
        .probe_env = json_get_texts(arena, object, "probe_env"),
        .no_device_env = json_get_texts(arena, object, "no_device_env"),
        .emulated_env = json_get_texts(arena, object, "emulated_env"),
        .trace_env = json_get_texts(arena, object, "trace_env"),
        .trace_line = json_copy_text(arena, object, "trace_line"),
        .environment = json_keep_object(arena, object, "environment"),
        .set_aside = json_keep_object(arena, object, "set_aside"),
        .tools = json_keep_object(arena, object, "tools"),
        .libraries = json_keep_object(arena, object, "libraries"),
        .packages = json_keep_object(arena, object, "packages"),
    };
    return facts->name && facts->family && facts->node && facts->version ? facts : NULL;
}
