#include <stdio.h>

#include "base/list.h"
#include "cli/command.h"
#include "report/console.h"

static void print_report(const DeviceReport *report)
{
    g_autofree char *state = device_report_describe(report);
    console_print("%-7s %s\n", device_kind_names[report->kind], state);
    if (report->driver)
        console_print("        driver: %s\n", report->driver);
    FOR_EACH (const Device, device, report->devices) {
        const char *const parts[] = {device->name, device->arch, device->uuid,
                                     device->exclusive ? "exclusive mode" : NULL, device->detail};
        console_print("        %s", device_state_names[device->state]);
        for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
            if (parts[i])
                console_print(", %s", parts[i]);
        console_print("\n");
    }
}

static bool devices(Arena *arena, const Options *options, int *status, GError **error G_GNUC_UNUSED)
{
    g_autoptr(json_t) all = json_array();
    FOR_GPU_KINDS (kind) {
        const DeviceReport *report = device_probe(arena, kind, NULL, options->exercise);
        json_array_append_new(all, device_report_to_json(report));
        if (!options->json)
            print_report(report);
        if (device_state_is_fault(report->state))
            *status = EXIT_MACHINE;
    }
    g_autoptr(json_t) document = json_pack("{sO}", "drivers", all);
    if (options->json)
        console_json(document);
    return true;
}

const Command command_devices = {
    .name = "devices",
    .summary = "List this node's NVIDIA and AMD GPUs, and say whether they are usable",
    .options = "json exercise",
    .run = devices,
};

static bool probe_device(Arena *arena G_GNUC_UNUSED, const Options *options,
                         int *status G_GNUC_UNUSED, GError **error)
{
    int kind = strings_index(device_kind_names, options->operands[0]);
    if (kind < 0 || !device_kind_is_gpu(kind))
        return fail(error, "'%s' is not a kind of GPU", options->operands[0]);
    device_probe_here(kind, options->exercise);
    return true;
}

/* The child in which device_probe has the driver loaded. */
const Command command_probe_device = {
    .name = "probe-device",
    .operands = "KIND",
    .least = 1,
    .most = 1,
    .options = "exercise",
    .run = probe_device,
};
