#include "probe/device.h"

#include <stdio.h>
#include <string.h>

#include "base/environment.h"
#include "base/files.h"
#include "base/list.h"
#include "base/process.h"
#include "base/text.h"
#include "probe/drivers.h"

/* Waking several GPUs that have no persistence daemon takes tens of seconds. */
#define PROBE_SECONDS 120.0

/* A driver may print anything before or after the report. */
#define REPORT_MARK "offcheck-devices: "

/* The software device's line for a variable whose value it does not accept. */
#define REFUSAL "^offcheck-device: unsupported: (OFFCHECK_\\w+=.*|launches cannot be counted.*)"

const char *const device_state_names[] = {"absent", "ready",       "stub", "busy",
                                          "broken", "unreachable", NULL};

static void (*const probes[DEVICE_KIND_COUNT])(Arena *, DeviceReport *, bool exercise) = {
    [DEVICE_KIND_NVPTX] = cuda_probe,
    [DEVICE_KIND_AMDGCN] = hsa_probe,
};

const char *device_visibility_variable(DeviceKind kind)
{
    return device_traits[kind].visible;
}

bool device_state_is_fault(DeviceState state)
{
    return state != DEVICE_STATE_ABSENT && state != DEVICE_STATE_READY;
}

static DeviceReport *new_report(Arena *arena, DeviceKind kind, DeviceState state,
                                const char *detail)
{
    DeviceReport *report = ARENA_NEW(arena, DeviceReport);
    *report = (DeviceReport){.kind = kind, .state = state, .detail = detail};
    report->devices = arena_list(arena);
    return report;
}

/* The partitions of an MI300 may all have one UUID, which ROCR then takes for no device. */
static void drop_shared_uuids(DeviceReport *report)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (Device, device, report->devices) {
        Device *twin = device->uuid ? g_hash_table_lookup(seen, device->uuid) : NULL;
        if (twin)
            twin->uuid = device->uuid = NULL;
        else if (device->uuid)
            g_hash_table_insert(seen, (char *)device->uuid, device);
    }
}

/* The variable does not nest: a child's value replaces ours. So under an inherited list a device
 * is named by that list's own entry, and never by its position in our view. */
static void choose_selectors(Arena *arena, DeviceReport *report)
{
    g_auto(GStrv) inherited = g_strsplit(report->visible ? report->visible : "", ",", -1);
    for (guint i = 0; i < report->devices->len && report->devices->len > 1; i++) {
        Device *device = report->devices->pdata[i];
        if (i < g_strv_length(inherited))
            device->selector = arena_text(arena, g_strstrip(inherited[i]));
        else
            device->selector = device->uuid ? device->uuid : arena_printf(arena, "%u", i);
    }
}

static void sum_up(DeviceReport *report)
{
    for (guint i = 0; i < report->devices->len; i++) {
        const Device *device = report->devices->pdata[i];
        if (i == 0 || device->state == DEVICE_STATE_READY) {
            report->state = device->state;
            report->detail = device->detail;
        }
    }
}

/* The API gives only the CUDA level. The kernel module's release tells two drivers apart. */
static void add_kernel_module(Arena *arena, DeviceReport *report)
{
    const char *path =
        arena_printf(arena, "/sys/module/%s/version", device_traits[report->kind].kernel_module);
    g_autofree char *release = NULL;
    if (report->driver && !report->emulated && g_file_get_contents(path, &release, NULL, NULL))
        report->driver = arena_printf(arena, "%s, module %s", report->driver, g_strstrip(release));
}

void device_probe_here(DeviceKind kind, bool exercise)
{
    g_autoptr(Arena) arena = arena_new();
    DeviceReport *report = new_report(arena, kind, DEVICE_STATE_ABSENT, NULL);
    report->visible = g_getenv(device_visibility_variable(kind));
    probes[kind](arena, report, exercise);
    drop_shared_uuids(report);
    choose_selectors(arena, report);
    sum_up(report);
    add_kernel_module(arena, report);

    g_autoptr(json_t) object = device_report_to_json(report);
    g_autofree char *line = json_line(object);
    printf("\n" REPORT_MARK "%s", line);
}

static double probe_timeout(void)
{
    const char *setting = g_getenv("OFFCHECK_PROBE_TIMEOUT");
    double seconds = setting ? g_ascii_strtod(setting, NULL) : 0;
    return seconds > 0 ? seconds : PROBE_SECONDS;
}

DeviceReport *device_probe(Arena *arena, DeviceKind kind, Strings settings, bool exercise)
{
    const DeviceTraits *traits = &device_traits[kind];
    if (!probes[kind])
        return new_report(arena, kind,
                          traits->is_always_ready ? DEVICE_STATE_READY : DEVICE_STATE_ABSENT,
                          traits->not_probed);

    const char *argv[] = {files_self(), "probe-device", device_kind_names[kind],
                          exercise ? "--exercise" : NULL, NULL};
    g_autofree char *output = NULL;
    Ending ending = process_output(
        (ProcessOptions){.argv = argv, .settings = settings, .timeout = probe_timeout()}, &output);
    const char *mark = g_strrstr(output, REPORT_MARK);
    g_autoptr(json_t) object =
        mark ? json_loads(mark + strlen(REPORT_MARK), JSON_DISABLE_EOF_CHECK, NULL) : NULL;
    if (object && ending_is_success(ending)) {
        DeviceReport *report = device_report_from_json(arena, object);
        g_autoptr(GRegex) refusal = text_pattern(REFUSAL, NULL);
        report->refusal = arena_own(arena, text_extract(refusal, output), g_free);
        return report;
    }
    g_autofree char *how = ending_describe(ending);
    return new_report(arena, kind, DEVICE_STATE_BROKEN,
                      arena_printf(arena, "the probe of the driver failed (%s)", how));
}

bool device_is_software(const DeviceReport *report)
{
    return report->emulated && !report->emulator;
}

bool device_reads_host_memory(const DeviceReport *report)
{
    FOR_EACH (const Device, device, report->devices)
        if (device->state == DEVICE_STATE_READY)
            return device->reads_host_memory;
    return false;
}

char *device_report_describe(const DeviceReport *report)
{
    g_autoptr(GPtrArray) ready = g_ptr_array_new();
    FOR_EACH (const Device, device, report->devices)
        if (device->state == DEVICE_STATE_READY)
            list_add(ready, device);
    const char *state = device_state_names[report->state];
    if (ready->len == 0 || report->state != DEVICE_STATE_READY)
        return g_strdup_printf("%s: %s", state,
                               report->detail ? report->detail : "no reason given");
    const Device *first = ready->pdata[0];
    g_autofree char *more = g_strdup_printf(" and %u more", ready->len - 1);
    return g_strdup_printf("%s: %s (%s%s)%s", report->emulated ? "emulated" : state,
                           report->emulator ? report->emulator
                           : first->name    ? first->name
                                            : "a GPU",
                           first->arch, first->reads_host_memory ? ", reads host memory" : "",
                           ready->len > 1 ? more : "");
}

json_t *device_report_to_json(const DeviceReport *report)
{
    json_t *devices = json_array();
    FOR_EACH (const Device, device, report->devices)
        json_array_append_new(
            devices,
            json_pack("{ss so so so so so sb sb}", "state", device_state_names[device->state],
                      "detail", json_text(device->detail), "name", json_text(device->name), "arch",
                      json_text(device->arch), "uuid", json_text(device->uuid), "selector",
                      json_text(device->selector), "exclusive", device->exclusive,
                      "reads_host_memory", device->reads_host_memory));
    return json_pack("{ss ss so so so so so* ss*}", "kind", device_kind_names[report->kind],
                     "state", device_state_names[report->state], "detail",
                     json_text(report->detail), "driver", json_text(report->driver), "visible",
                     json_text(report->visible), "devices", devices, "emulated",
                     report->emulated ? json_true() : NULL, "emulator", report->emulator);
}

static DeviceState read_state(const json_t *object)
{
    int state = strings_index(device_state_names, json_get_text(object, "state"));
    return state < 0 ? DEVICE_STATE_BROKEN : (DeviceState)state;
}

DeviceReport *device_report_from_json(Arena *arena, const json_t *object)
{
    int kind = strings_index(device_kind_names, json_get_text(object, "kind"));
    DeviceReport *report = new_report(arena, MAX(kind, DEVICE_KIND_NONE), read_state(object),
                                      json_copy_text(arena, object, "detail"));
    report->driver = json_copy_text(arena, object, "driver");
    report->emulated = json_is_true(json_object_get(object, "emulated"));
    report->emulator = json_copy_text(arena, object, "emulator");
    report->visible = json_copy_text(arena, object, "visible");
    const json_t *devices = json_object_get(object, "devices");
    for (size_t i = 0; i < json_array_size(devices); i++) {
        const json_t *entry = json_array_get(devices, i);
        Device *device = ARENA_NEW(arena, Device);
        *device = (Device){read_state(entry),
                           json_copy_text(arena, entry, "detail"),
                           json_copy_text(arena, entry, "name"),
                           json_copy_text(arena, entry, "arch"),
                           json_copy_text(arena, entry, "uuid"),
                           json_copy_text(arena, entry, "selector"),
                           json_is_true(json_object_get(entry, "exclusive")),
                           json_is_true(json_object_get(entry, "reads_host_memory"))};
        list_add(report->devices, device);
    }
    return report;
}
