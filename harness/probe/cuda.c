#include <string.h>

#include "base/list.h"
#include "probe/cuda_api.h"
#include "probe/drivers.h"

typedef int CudaAttribute;
typedef CudaUuid *CudaUuidPointer;
typedef void *CudaContext, *CudaModule, *CudaFunction, *CudaStream;

#define AS_MEMBER(name, optional, parameters) int(*name) parameters;
#define AS_SYMBOL(name, optional, parameters) {#name, offsetof(Cuda, name), optional},
#define AS_ROW(name, number, state) {"CUDA_ERROR_" #name, number, state},

typedef struct {
    CUDA_FUNCTIONS(AS_MEMBER)
    /* The old name gives the whole GPU's UUID, even inside a MIG instance. */
    int (*whole_gpu_uuid)(CudaUuid *, int);
} Cuda;

static const DriverSymbol symbols[] = {
    {"cuDeviceGetUuid", offsetof(Cuda, whole_gpu_uuid), true},
    CUDA_FUNCTIONS(AS_SYMBOL){0},
};

static const struct {
    const char *name;
    int number;
    DeviceState state;
} errors[] = {CUDA_ERRORS(AS_ROW)};

/* Returns whether CALL succeeded, and otherwise records what its RESULT says about SUBJECT. */
static bool succeeded(Arena *arena, Device *subject, const char *call, int result)
{
    if (result == 0)
        return true;
    subject->state = DEVICE_STATE_BROKEN;
    subject->detail = arena_printf(arena, "%s returned error %d", call, result);
    for (size_t i = 0; i < G_N_ELEMENTS(errors); i++) {
        if (errors[i].number == result) {
            subject->state = errors[i].state;
            subject->detail =
                arena_printf(arena, "%s returned %s (%d)", call, errors[i].name, result);
        }
    }
    return false;
}

#define CALL(function, ...) succeeded(arena, device, #function, cuda->function(__VA_ARGS__))

static const char *read_uuid(Arena *arena, const Cuda *cuda, int handle)
{
    CudaUuid own;
    CudaUuid whole;
    if (!cuda->cuDeviceGetUuid_v2 || cuda->cuDeviceGetUuid_v2(&own, handle) != 0)
        return NULL;
    bool is_instance = cuda->whole_gpu_uuid && cuda->whole_gpu_uuid(&whole, handle) == 0 &&
                       memcmp(&own, &whole, sizeof own) != 0;
    g_autoptr(GString) text = g_string_new(is_instance ? "MIG-" : "GPU-");
    for (size_t i = 0; i < sizeof own.bytes; i++)
        g_string_append_printf(text, "%s%02x", i == 4 || i == 6 || i == 8 || i == 10 ? "-" : "",
                               own.bytes[i]);
    return arena_text(arena, text->str);
}

static bool run_empty_kernel(Arena *arena, const Cuda *cuda, Device *device, CudaContext context)
{
    CudaModule module = NULL;
    CudaFunction kernel = NULL;
    if (!cuda->cuCtxSetCurrent || !cuda->cuModuleLoadData || !cuda->cuModuleGetFunction ||
        !cuda->cuLaunchKernel || !cuda->cuCtxSynchronize)
        return true;
    return CALL(cuCtxSetCurrent, context) && CALL(cuModuleLoadData, &module, CUDA_EMPTY_KERNEL) &&
           CALL(cuModuleGetFunction, &kernel, module, "alive") &&
           CALL(cuLaunchKernel, kernel, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, NULL) &&
           CALL(cuCtxSynchronize, );
}

/* Only asking for a context shows that another process holds the device. */
static void try_context(Arena *arena, const Cuda *cuda, Device *device, int handle, bool exercise)
{
    CudaContext context = NULL;
    if (!cuda->cuDevicePrimaryCtxRetain || !CALL(cuDevicePrimaryCtxRetain, &context, handle))
        return;
    if (exercise)
        run_empty_kernel(arena, cuda, device, context);
    if (cuda->cuDevicePrimaryCtxRelease_v2)
        cuda->cuDevicePrimaryCtxRelease_v2(handle);
}

static void read_device(Arena *arena, const Cuda *cuda, int ordinal, Device *device, bool exercise)
{
    char name[256] = "";
    int handle = 0;
    int major = 0;
    int minor = 0;
    int mode = 0;
    if (!CALL(cuDeviceGet, &handle, ordinal) ||
        !CALL(cuDeviceGetName, name, sizeof name - 1, handle) ||
        !CALL(cuDeviceGetAttribute, &major, CUDA_CAPABILITY_MAJOR, handle) ||
        !CALL(cuDeviceGetAttribute, &minor, CUDA_CAPABILITY_MINOR, handle) ||
        !CALL(cuDeviceGetAttribute, &mode, CUDA_COMPUTE_MODE, handle))
        return;

    *device = (Device){.state = DEVICE_STATE_READY,
                       .name = arena_text(arena, name),
                       .arch = arena_printf(arena, "sm_%d%d", major, minor),
                       .uuid = read_uuid(arena, cuda, handle),
                       .exclusive = mode == CUDA_MODE_EXCLUSIVE};
    int pageable = 0;
    cuda->cuDeviceGetAttribute(&pageable, CUDA_PAGEABLE_MEMORY_ACCESS, handle);
    device->reads_host_memory = pageable != 0;
    if (mode == CUDA_MODE_PROHIBITED) {
        device->state = DEVICE_STATE_BUSY;
        device->detail = "its compute mode is 'prohibited'";
        return;
    }
    try_context(arena, cuda, device, handle, exercise);
}

void cuda_probe(Arena *arena, DeviceReport *report, bool exercise)
{
    Cuda functions = {0};
    const Cuda *cuda = &functions;
    if (!driver_open(arena, symbols, &functions, report))
        return;

    Device whole_driver = {.state = DEVICE_STATE_ABSENT, .detail = "the driver shows no GPU"};
    Device *device = &whole_driver;
    int version = 0;
    int count = 0;
    if (cuda->cuDriverGetVersion(&version) == 0)
        report->driver = arena_printf(arena, "CUDA %d.%d", version / 1000, version % 1000 / 10);
    if (!CALL(cuInit, 0) || !CALL(cuDeviceGetCount, &count))
        count = 0;
    report->state = whole_driver.state;
    report->detail = whole_driver.detail;

    for (int ordinal = 0; ordinal < count; ordinal++) {
        device = ARENA_NEW(arena, Device);
        read_device(arena, cuda, ordinal, device, exercise);
        list_add(report->devices, device);
    }
}
