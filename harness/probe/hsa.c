#include <errno.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

#include "base/list.h"
#include "probe/drivers.h"
#include "probe/hsa_api.h"

#define KERNEL_DRIVER "/dev/kfd"

typedef int HsaStatus, HsaSystemInfo, HsaAgentInfo, HsaIsaInfo;
typedef struct {
    uint64_t handle;
} HsaAgent, HsaIsa;

#define AS_MEMBER(name, parameters) HsaStatus(*name) parameters;
#define AS_SYMBOL(name, parameters) {#name, offsetof(Hsa, name), false},

typedef struct {
    HSA_FUNCTIONS(AS_MEMBER)
} Hsa;

static const DriverSymbol symbols[] = {HSA_FUNCTIONS(AS_SYMBOL){0}};

typedef struct {
    Arena *arena;
    Hsa hsa;
    DeviceReport *report;
    Device *device; /* the one being read */
} AgentReader;

/* An ISA is called amdgcn-amd-amdhsa--gfx90a:sramecc+:xnack-; the first is the agent's own. */
static HsaStatus read_isa(HsaIsa isa, void *data)
{
    AgentReader *reader = data;
    uint32_t length = 0;
    HsaStatus status = reader->hsa.hsa_isa_get_info_alt(isa, HSA_ISA_NAME_LENGTH, &length);
    char *name = arena_alloc(reader->arena, (size_t)length + 1);
    if (status != 0 || reader->hsa.hsa_isa_get_info_alt(isa, HSA_ISA_NAME, name) != 0)
        return HSA_BREAK;
    reader->device->reads_host_memory = strstr(name, ":xnack+") != NULL;
    name[strcspn(name, ":")] = '\0';
    reader->device->arch = strstr(name, "gfx");
    return HSA_BREAK;
}

static const char *read_text(const AgentReader *reader, HsaAgent agent, HsaAgentInfo attribute)
{
    char text[65] = "";
    bool known = reader->hsa.hsa_agent_get_info(agent, attribute, text) == 0 && *text;
    return known ? arena_text(reader->arena, text) : NULL;
}

static HsaStatus read_agent(HsaAgent agent, void *data)
{
    AgentReader *reader = data;
    int kind = 0;
    HsaStatus status = reader->hsa.hsa_agent_get_info(agent, HSA_AGENT_KIND, &kind);
    if (status != 0 || kind != HSA_KIND_GPU)
        return status;

    Device *device = reader->device = ARENA_NEW(reader->arena, Device);
    const char *product = read_text(reader, agent, HSA_AGENT_PRODUCT);
    const char *uuid = read_text(reader, agent, HSA_AGENT_UUID);
    device->name = product ? product : read_text(reader, agent, HSA_AGENT_NAME);
    device->uuid = g_strcmp0(uuid, "GPU-XX") == 0 ? NULL : uuid;
    reader->hsa.hsa_agent_iterate_isas(agent, read_isa, reader);
    device->state = device->arch ? DEVICE_STATE_READY : DEVICE_STATE_BROKEN;
    device->detail = device->arch ? NULL : "the runtime does not name its architecture";
    list_add(reader->report->devices, device);
    return 0;
}

/* hsa_init gives the same status for no GPU, no permission and a broken one. */
static void explain_failed_start(Arena *arena, DeviceReport *report, HsaStatus status)
{
    int cause = report->emulated || access(KERNEL_DRIVER, R_OK | W_OK) == 0 ? 0 : errno;
    report->state = cause == ENOENT ? DEVICE_STATE_ABSENT : DEVICE_STATE_BROKEN;
    if (cause == ENOENT)
        report->detail = "there is no " KERNEL_DRIVER;
    else if (cause)
        report->detail = arena_printf(arena, KERNEL_DRIVER ": %s; join the group that owns it",
                                      g_strerror(cause));
    else
        report->detail = arena_printf(arena, "hsa_init returned status %#x", (unsigned)status);
}

void hsa_probe(Arena *arena, DeviceReport *report, bool exercise G_GNUC_UNUSED)
{
    AgentReader reader = {.arena = arena, .report = report};
    if (!driver_open(arena, symbols, &reader.hsa, report))
        return;
    HsaStatus status = reader.hsa.hsa_init();
    if (status != 0) {
        explain_failed_start(arena, report, status);
        return;
    }

    uint16_t major = 0;
    uint16_t minor = 0;
    if (reader.hsa.hsa_system_get_info(HSA_SYSTEM_MAJOR, &major) == 0 &&
        reader.hsa.hsa_system_get_info(HSA_SYSTEM_MINOR, &minor) == 0)
        report->driver = arena_printf(arena, "HSA %d.%d", major, minor);
    status = reader.hsa.hsa_iterate_agents(read_agent, &reader);
    report->state = status ? DEVICE_STATE_BROKEN : DEVICE_STATE_ABSENT;
    report->detail =
        status ? arena_printf(arena, "hsa_iterate_agents returned status %#x", (unsigned)status)
               : "the runtime shows no GPU";
    reader.hsa.hsa_shut_down();
}
