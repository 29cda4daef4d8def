#include "probe/arch.h"

#include "base/list.h"
#include "catalog/archs.h"

static const char *asked_of(DeviceKind kind, Strings asked)
{
    FOR_STRINGS (arch, asked)
        if (device_kind_of_arch(arch) == kind)
            return arch;
    return NULL;
}

static const char *first_gpus(const DeviceReport *report)
{
    FOR_EACH (const Device, device, report->devices)
        if (device->state == report->state && device->arch)
            return device->arch;
    return NULL;
}

/* Flags may name several. The one that counts is the one that a runtime would load on TARGET. */
static const char *best_of(Strings pinned, bool is_portable, const char *target)
{
    const char *best = NULL;
    FOR_STRINGS (arch, pinned) {
        if (g_strcmp0(arch, target) == 0)
            return arch;
        if (!best && device_arch_fits(arch, is_portable, target))
            best = arch;
    }
    return best ? best : pinned[0];
}

bool arch_settle(Arena *arena, Installation *installation, const char *own_flags, Strings asked)
{
    const Toolchain *toolchain = installation->toolchain;
    ToolchainFacts *facts = &installation->facts;
    const char *wanted = asked_of(toolchain->device, asked);
    const char *target = wanted ? wanted : first_gpus(facts->device);
    facts->arch =
        best_of(archs_in_flags(arena, toolchain, own_flags), facts->runs_on_newer, target);
    if (!facts->arch && toolchain->arch.flags->len > 0) {
        facts->arch = target ? arena_text(arena, target) : toolchain->arch.fallback;
        return true;
    }
    if (wanted && g_strcmp0(wanted, facts->arch) != 0)
        installation->refusal =
            arena_printf(arena,
                         "%s cannot target %s: its toolchain file fixes the architecture, or has "
                         "no 'arch' flags with which to set it",
                         toolchain->name, wanted);
    return false;
}

const char *arch_fallback(const Installation *installation)
{
    const ArchRule *rule = &installation->toolchain->arch;
    const char *refused = installation->facts.arch;
    return installation->refusal && installation->has_arch_flags && rule->runs_on_newer &&
                   !g_str_equal(rule->fallback, refused) &&
                   device_arch_fits(rule->fallback, true, refused)
               ? rule->fallback
               : NULL;
}
