#include "probe/emulation.h"

#include <string.h>

#include "base/environment.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "probe/drivers.h"
#include "probe/kept_ptx.h"

#define ARCH_VARIABLE "OFFCHECK_DEVICE_ARCH"

char *emulation_library(DeviceKind kind)
{
    return g_build_filename(device_traits[kind].software, device_traits[kind].driver, NULL);
}

static char *find_library(const ToolchainFacts *facts)
{
    g_autofree char *library = emulation_library(facts->device->kind);
    return files_beside_self(library);
}

/* libgomp loads each library in this list as it starts, in time for the device's checks. */
static void add_early_library(const char *folder, GPtrArray *settings)
{
    const char *others = environment_get(strings_view(settings), EARLY_VARIABLE);
    others = others ? others : g_getenv(EARLY_VARIABLE);
    g_autofree char *list =
        g_strconcat(folder, "/" EARLY_LIBRARY, others ? ";" : NULL, others, NULL);
    if (!others || !strstr(others, EARLY_LIBRARY))
        environment_set(settings, EARLY_VARIABLE, list);
}

void emulation_add_settings(const ToolchainFacts *facts, GPtrArray *settings)
{
    if (facts->emulator)
        return;
    g_autofree char *library = find_library(facts);
    g_autofree char *folder = g_path_get_dirname(library);
    environment_extend_path(settings, "LD_LIBRARY_PATH", folder, NULL);
    add_early_library(folder, settings);
    const DeviceTraits *traits = &device_traits[facts->device->kind];
    if (traits->driver_choice)
        environment_set(settings, traits->driver_choice, traits->driver);
    const char *target = facts_target_arch(facts);
    /* A feature, as in gfx90a:xnack+, is the program's demand and no part of the processor. */
    g_autofree char *arch = target ? g_strndup(target, strcspn(target, ":")) : NULL;
    if (arch && !environment_get(strings_view(settings), ARCH_VARIABLE))
        environment_set(settings, ARCH_VARIABLE, arch);
    FOR_STRINGS (setting, facts->emulated_env) {
        g_autofree char *name = g_strndup(setting, strcspn(setting, "="));
        if (!environment_get(strings_view(settings), name))
            strings_add(settings, setting);
    }
}

static Strings with_settings(Arena *arena, const ToolchainFacts *facts, Strings before)
{
    g_autoptr(GPtrArray) settings = strings_new();
    strings_add_all(settings, before);
    emulation_add_settings(facts, settings);
    return arena_strings(arena, settings);
}

static bool begin_with_own(Arena *arena, ToolchainFacts *facts, GError **error)
{
    facts->emulates = true;
    facts_observe_node(arena, facts, facts->device->kind);
    g_autofree char *state = device_report_describe(facts->device);
    return facts->device->state == DEVICE_STATE_READY ||
           fail_machine(error, "the emulator of %s, %s, is not usable. Its state is %s",
                        facts->name, facts->emulator, state);
}

static bool check_served(const ToolchainFacts *facts, GError **error)
{
    const DeviceTraits *traits = &device_traits[facts->device->kind];
    const char *arch = facts_target_arch(facts);
    if (!facts->can_emulate || !traits->software)
        return fail_lacking(
            error,
            "--emulate does not support %s: the software device runs only the nvptx and "
            "amdgcn code of GCC and LLVM",
            facts->name);
    if (arch && !environment_get(facts->probe_env, ARCH_VARIABLE) &&
        !text_matches(traits->software_archs, arch))
        return fail_lacking(error,
                            "--emulate does not support %s: the software device cannot emulate %s; "
                            "choose another architecture with --arch, such as %s",
                            facts->name, arch, traits->software_example);
    return true;
}

/* The device checks its own variables, so a bad value is reported in its words. */
static bool fail_to_start(const DeviceReport *device, const char *library, GError **error)
{
    if (device->refusal && g_str_has_prefix(device->refusal, "OFFCHECK_"))
        return fail(error, "the software device does not accept %s", device->refusal);
    if (device->refusal)
        return fail(error,
                    "%s; OFFCHECK_DEVICE_LAUNCH_COUNT must be unset, or name a writable file of "
                    "eight bytes",
                    device->refusal);
    if (text_matches("^0+$", g_getenv("OFFCHECK_DEVICES") ? g_getenv("OFFCHECK_DEVICES") : ""))
        return fail(error, "OFFCHECK_DEVICES=0 leaves --emulate without a device; give 1 to 64");
    g_autofree char *state = device_report_describe(device);
    return fail_machine(error, "the software device, %s, did not start (%s)", library, state);
}

bool emulation_begin(Arena *arena, ToolchainFacts *facts, GError **error)
{
    if (facts->emulator)
        return begin_with_own(arena, facts, error);
    if (!check_served(facts, error))
        return false;
    g_autofree char *library = find_library(facts);
    if (strpbrk(library, ":;"))
        return fail(
            error,
            "--emulate cannot put %s on LD_LIBRARY_PATH, as it has ':' or ';' in it; move offcheck",
            library);
    facts->emulates = true;
    g_autoptr(GPtrArray) settings = strings_new();
    FOR_STRINGS (setting, facts->probe_env)
        if (!g_str_has_prefix(setting, DRIVER_FILE_VARIABLE "="))
            strings_add(settings, setting);
    facts->probe_env = with_settings(arena, facts, strings_view(settings));
    facts_observe_node(arena, facts, facts->device->kind);
    if (facts->device->emulated && facts->device->state == DEVICE_STATE_READY)
        return true;
    return fail_to_start(facts->device, library, error);
}

bool emulation_install(Arena *arena, Installation *installation, GError **error)
{
    ToolchainFacts *facts = &installation->facts;
    if (!emulation_begin(arena, facts, error))
        return false;
    g_autofree char *library = facts->emulator ? NULL : find_library(facts);
    if (library && !exec_env_resolve(installation->exec_env, library))
        return fail(
            error,
            "the container of %s cannot see the software device; bind-mount the folder of %s",
            facts->name, library);
    installation->run.env = with_settings(arena, facts, installation->run.env);
    return facts->emulator || kept_ptx_install(arena, installation, error);
}
