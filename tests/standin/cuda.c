/* A stand-in for libcuda.so.1, for tests only. It runs no kernel, so nothing can pass on it.
 * It is enough for offcheck's probe, and for libgomp to register images and map data.
 *
 *   STANDIN_GPUS     the compute capability of each GPU, such as "90,90" (default "80")
 *   STANDIN_INIT     what cuInit returns, or "hang" or "crash"
 *   STANDIN_MODE     the compute mode
 *   STANDIN_MIG      if set, each GPU is a MIG instance
 *   STANDIN_TRACE    if set, each launch is named on standard error
 *   STANDIN_STATE    a folder: the file busy-N or dead-N there makes GPU N so
 *
 * It obeys CUDA_VISIBLE_DEVICES. GPU N's UUID is all zeros but for N in its last byte. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_GPUS = 8, MOST_BLOCKS = 1024 };
enum { UNAVAILABLE = 46, NO_DEVICE = 100, NO_CONTEXT = 201, NOT_FOUND = 500, LAUNCH_FAILED = 719 };

static int capabilities[MOST_GPUS], visible[MOST_GPUS], visible_count;
static int *current;

static int number_in(const char *variable)
{
    const char *text = getenv(variable);
    return text ? (int)strtol(text, NULL, 10) : 0;
}

/* A UUID's last two digits are its GPU's number, as an index is. */
static int read_list(const char *text, int *numbers)
{
    int count = 0;
    while (*text && count < MOST_GPUS) {
        size_t length = strcspn(text, ",");
        numbers[count++] =
            (int)strtol(length > 2 && *text > '9' ? text + length - 2 : text, NULL, 10);
        text += length + (text[length] == ',');
    }
    return count;
}

static int is_marked(const char *state, int device)
{
    char path[4096];
    const char *folder = getenv("STANDIN_STATE");
    snprintf(path, sizeof path, "%s/%s-%d", folder ? folder : "", state, visible[device]);
    return folder && access(path, F_OK) == 0;
}

int cuInit(void)
{
    const char *trouble = getenv("STANDIN_INIT");
    if (trouble && strcmp(trouble, "hang") == 0)
        pause();
    if (trouble && strcmp(trouble, "crash") == 0)
        abort();
    if (trouble)
        return number_in("STANDIN_INIT");

    const char *gpus = getenv("STANDIN_GPUS");
    const char *shown = getenv("CUDA_VISIBLE_DEVICES");
    int total = read_list(gpus ? gpus : "80", capabilities);
    int listed = read_list(shown ? shown : "0,1,2,3,4,5,6,7", visible);
    for (visible_count = 0; visible_count < listed && visible[visible_count] < total;)
        visible_count++;
    return visible_count ? 0 : NO_DEVICE;
}

int cuDriverGetVersion(int *version)
{
    *version = 12060;
    return 0;
}

int cuDeviceGetCount(int *count)
{
    *count = visible_count;
    return 0;
}

int cuDeviceGet(int *device, int ordinal)
{
    *device = ordinal;
    return 0;
}

int cuDeviceGetName(char *name, int size, int device)
{
    snprintf(name, (size_t)size, "Stand-in %d", visible[device]);
    return 0;
}

int cuDeviceGetUuid_v2(unsigned char *uuid, int device)
{
    memset(uuid, 0, 16);
    uuid[15] = (unsigned char)visible[device];
    return 0;
}

int cuDeviceGetUuid(unsigned char *uuid, int device)
{
    cuDeviceGetUuid_v2(uuid, device);
    uuid[0] = getenv("STANDIN_MIG") != NULL;
    return 0;
}

int cuDeviceGetAttribute(int *value, int attribute, int device)
{
    enum { THREADS = 1, WARP = 10, REGISTERS = 12, MODE = 20, PER_SM = 39, MAJOR = 75, MINOR };
    const int values[] = {[THREADS] = 1024,
                          [WARP] = 32,
                          [REGISTERS] = 65536,
                          [MODE] = number_in("STANDIN_MODE"),
                          [PER_SM] = 2048,
                          [MAJOR] = capabilities[visible[device]] / 10,
                          [MINOR] = capabilities[visible[device]] % 10};
    int is_given =
        attribute <= MINOR && (values[attribute] || attribute == MODE || attribute == MINOR);
    *value = is_given ? values[attribute] : 65536;
    return 0;
}

int cuCtxSetCurrent(int *context)
{
    current = context;
    return 0;
}

int cuDevicePrimaryCtxRetain(int **context, int device)
{
    *context = &visible[device];
    return is_marked("busy", device) ? UNAVAILABLE : 0;
}

int cuCtxCreate_v2(int **context, unsigned flags, int device)
{
    (void)flags;
    current = &visible[device];
    return cuDevicePrimaryCtxRetain(context, device);
}

int cuCtxGetCurrent(int **context)
{
    *context = current;
    return 0;
}

int cuCtxGetDevice(int *device)
{
    *device = current ? (int)(current - visible) : 0;
    return current ? 0 : NO_CONTEXT;
}

int cuModuleGetFunction(char **function, void *module, const char *name)
{
    (void)module;
    static char names[1 << 16];
    static size_t used;
    *function = names + used;
    used += (size_t)snprintf(*function, sizeof names - used, "%.200s", name) + 1;
    return used < sizeof names / 2 ? 0 : NOT_FOUND;
}

int cuLaunchKernel(const char *function)
{
    if (getenv("STANDIN_TRACE"))
        fprintf(stderr, "stand-in: asked to launch %s\n", function);
    return current && is_marked("dead", (int)(current - visible)) ? LAUNCH_FAILED : 0;
}

int cuFuncGetAttribute(int *value, int attribute)
{
    *value = attribute == 0 ? 1024 : 16;
    return 0;
}

int cuGetErrorString(int error, const char **text)
{
    (void)error;
    *text = "an error of the stand-in";
    return 0;
}

/* "Device" memory is the host's, and is never given back. */
static struct {
    char *start;
    size_t size;
} blocks[MOST_BLOCKS];
static int block_count;

int cuMemAlloc_v2(char **address, size_t size)
{
    if (block_count == MOST_BLOCKS)
        return 2;
    *address = blocks[block_count].start = calloc(1, size + 1);
    blocks[block_count++].size = size;
    return 0;
}

int cuMemGetAddressRange_v2(char **start, size_t *size, const char *address)
{
    for (int i = 0; i < block_count; i++) {
        if ((uintptr_t)address - (uintptr_t)blocks[i].start < blocks[i].size) {
            *start = blocks[i].start;
            *size = blocks[i].size;
            return 0;
        }
    }
    return NOT_FOUND;
}

int cuMemcpy(void *to, const void *from, size_t size)
{
    memcpy(to, from, size);
    return 0;
}

static const char *modules[MOST_BLOCKS];
static int module_count;

/* After some of its errors, libgomp's exit handler waits for a lock that it holds itself. */
static void cut_hang_short(int status, void *unused)
{
    (void)unused;
    if (status != 0)
        alarm(3);
}

int cuLinkAddData(void *link, int kind, const char *ptx)
{
    (void)link, (void)kind;
    if (module_count == 0)
        on_exit(cut_hang_short, NULL);
    if (module_count < MOST_BLOCKS)
        modules[module_count++] = ptx;
    return 0;
}

/* What is added from here on belongs to the next image. */
static int first_of_image;

int cuLinkCreate(void)
{
    first_of_image = module_count;
    return 0;
}

/* libgomp asks only about the image that it has just loaded. It checks each variable's size, which
 * is in a line such as ".global .u32 name[4]". */
int cuModuleGetGlobal_v2(char **address, size_t *size, void *module, const char *name)
{
    (void)module;
    char wanted[512];
    snprintf(wanted, sizeof wanted, " VAR DEF: %s\n", name);
    for (int i = module_count - 1; i >= first_of_image; i--) {
        const char *mark = strstr(modules[i], wanted);
        const char *type = mark ? strstr(mark, " .u") : NULL;
        if (!type)
            continue;
        char *rest = NULL;
        size_t bytes = strtoul(type + strlen(" .u"), &rest, 10) / 8;
        rest += strcspn(rest, "[;=");
        bytes *= *rest == '[' ? strtoul(rest + 1, NULL, 10) : 1;
        if (size)
            *size = bytes;
        return cuMemAlloc_v2(address, bytes);
    }
    return NOT_FOUND;
}

static int do_nothing(void)
{
    return 0;
}

#define SAME_AS(target) __attribute__((alias(#target)))
int cuMemcpyHtoD_v2(void *, const void *, size_t) SAME_AS(cuMemcpy);
int cuMemcpyDtoH_v2(void *, const void *, size_t) SAME_AS(cuMemcpy);
int cuCtxPushCurrent_v2(int *) SAME_AS(cuCtxSetCurrent);
int cuCtxPopCurrent_v2(int **) SAME_AS(cuCtxGetCurrent);

/* libgomp's plugin refuses a driver that lacks any of these. */
#define IDLE(name) int name(void) SAME_AS(do_nothing)
IDLE(cuCtxDestroy_v2);
IDLE(cuCtxSetLimit);
IDLE(cuCtxSynchronize);
IDLE(cuDevicePrimaryCtxRelease_v2);
IDLE(cuDeviceTotalMem_v2);
IDLE(cuEventCreate);
IDLE(cuEventDestroy_v2);
IDLE(cuEventElapsedTime);
IDLE(cuEventQuery);
IDLE(cuEventRecord);
IDLE(cuEventSynchronize);
IDLE(cuLinkComplete);
IDLE(cuLinkDestroy);
IDLE(cuMemAllocHost_v2);
IDLE(cuMemFreeHost);
IDLE(cuMemFree_v2);
IDLE(cuMemGetInfo_v2);
IDLE(cuMemHostAlloc);
IDLE(cuMemHostGetDevicePointer_v2);
IDLE(cuMemcpy2DUnaligned_v2);
IDLE(cuMemcpy2D_v2);
IDLE(cuMemcpy3D_v2);
IDLE(cuMemcpyDtoDAsync_v2);
IDLE(cuMemcpyDtoHAsync_v2);
IDLE(cuMemcpyHtoDAsync_v2);
IDLE(cuModuleLoad);
IDLE(cuModuleLoadData);
IDLE(cuModuleUnload);
IDLE(cuStreamAddCallback);
IDLE(cuStreamCreate);
IDLE(cuStreamDestroy_v2);
IDLE(cuStreamQuery);
IDLE(cuStreamSynchronize);
IDLE(cuStreamWaitEvent);
