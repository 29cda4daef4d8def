#include "inspect/program.h"

#include <string.h>

#include "base/host.h"
#include "base/list.h"

const char *const runtime_kind_names[] = {"no runtime", "libomp",   "libgomp", "libomptarget",
                                          "a plugin",   "a driver", NULL};

/* libomp also exports libgomp's functions, so it comes first. */
static const struct {
    const char *symbol;
    RuntimeKind kind;
} marks[] = {
    {"__kmpc_fork_call", RUNTIME_LIBOMP},
    {"GOMP_barrier", RUNTIME_LIBGOMP},
    {"__tgt_register_lib", RUNTIME_LIBOMPTARGET},
    {"GOMP_OFFLOAD_version", RUNTIME_PLUGIN},
    {"__tgt_rtl_number_of_devices", RUNTIME_PLUGIN},
    {"cuInit", RUNTIME_DRIVER},
    {"hsa_init", RUNTIME_DRIVER},
};

static const struct {
    const char *prefix;
    RuntimeKind kind;
} names[] = {
    {"libomp.so", RUNTIME_LIBOMP},
    {"libiomp5.so", RUNTIME_LIBOMP},
    {"libgomp.so", RUNTIME_LIBGOMP},
    {"libomptarget.so", RUNTIME_LIBOMPTARGET},
};

static const struct {
    const char *gcc, *llvm, *llvm_driver;
} device_files[DEVICE_KIND_COUNT] = {
    [DEVICE_KIND_HOST] = {NULL, HOST_PLUGIN, NULL},
    [DEVICE_KIND_NVPTX] = {"libgomp-plugin-nvptx.so.1", "libomptarget.rtl.cuda.so", "libcuda.so"},
    [DEVICE_KIND_AMDGCN] = {"libgomp-plugin-gcn.so.1", "libomptarget.rtl.amdgpu.so",
                            "libhsa-runtime64.so"},
};

RuntimeKind runtime_kind_of(const LoadedObject *loaded)
{
    /* Tools that wrap a runtime's functions are no runtime: they have no entry of their own. */
    for (size_t i = 0; loaded->binary && i < G_N_ELEMENTS(marks); i++)
        if (binary_export(loaded->binary, marks[i].symbol) &&
            (marks[i].kind > RUNTIME_LIBGOMP ||
             binary_export(loaded->binary, "omp_get_num_threads")))
            return marks[i].kind;
    return RUNTIME_NONE;
}

RuntimeKind runtime_kind_by_name(const char *name)
{
    const char *slash = strrchr(name, '/');
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_str_has_prefix(slash ? slash + 1 : name, names[i].prefix))
            return names[i].kind;
    return RUNTIME_NONE;
}

const LoadedObject *program_runtime(const Program *program, RuntimeKind kind)
{
    FOR_EACH (const LoadedObject, loaded, program->loader->scope)
        if (runtime_kind_of(loaded) == kind)
            return loaded;
    return NULL;
}

static void find_plugin_of_libgomp(Program *program, Plugin *plugin)
{
    plugin->is_left_out = !binary_imports(plugin->runtime->binary, "dlopen");
    if (plugin->is_left_out)
        return;
    plugin->file = loader_open(program->loader, plugin->runtime, device_files[plugin->device].gcc);
    if (plugin->file->binary)
        loader_open(program->loader, plugin->file, device_traits[plugin->device].driver);
}

/* Up to LLVM 18 plugins are files; later ones are built in, and name their driver. */
static void find_plugin_of_libomptarget(Program *program, Plugin *plugin)
{
    Bytes code = plugin->runtime->binary->bytes;
    const char *driver = device_files[plugin->device].llvm_driver;
    if (bytes_hold(code, device_files[plugin->device].llvm))
        plugin->file =
            loader_open(program->loader, plugin->runtime, device_files[plugin->device].llvm);
    else if (driver && !bytes_hold(code, "libomptarget.rtl."))
        plugin->is_left_out = !bytes_hold(code, driver);
    if (driver && !plugin->is_left_out)
        loader_open(program->loader, plugin->runtime, driver);
}

static void open_plugin(Program *program, const Image *image)
{
    bool is_gcc = image->producer == PRODUCER_GCC;
    const LoadedObject *runtime =
        program_runtime(program, is_gcc ? RUNTIME_LIBGOMP : RUNTIME_LIBOMPTARGET);
    if (!runtime || image->device == DEVICE_KIND_NONE)
        return;
    FOR_EACH (const Plugin, plugin, program->plugins)
        if (plugin->runtime == runtime && plugin->device == image->device)
            return;
    Plugin *plugin = ARENA_NEW(program->arena, Plugin);
    *plugin = (Plugin){.runtime = runtime, .device = image->device};
    (is_gcc ? find_plugin_of_libgomp : find_plugin_of_libomptarget)(program, plugin);
    list_add(program->plugins, plugin);
}

/* A libomptarget with the tools interface opens "libomp.so", which need not be the libomp in use.
 */
static void open_tools_interface(Program *program)
{
    const LoadedObject *runtime = program_runtime(program, RUNTIME_LIBOMPTARGET);
    if (runtime && program->units->len > 0 && bytes_hold(runtime->binary->bytes, "6target4ompt"))
        loader_open(program->loader, runtime, "libomp.so");
}

/* CUDA's runtime opens the driver by name, also where it is linked statically. */
static void open_driver(Program *program)
{
    FOR_EACH (const Unit, unit, program->files)
        FOR_EACH (const Fatbin, fatbin, unit->fatbins)
            if (((const Image *)fatbin->images->pdata[0])->producer == PRODUCER_CUDA) {
                loader_open(program->loader, program->loader->scope->pdata[0],
                            device_traits[DEVICE_KIND_NVPTX].driver);
                return;
            }
}

Program *program_load(Arena *arena, const LoaderSetting *setting, const Unit *own, Strings opened,
                      GError **error)
{
    Program *program = ARENA_NEW(arena, Program);
    *program = (Program){arena, loader_start(arena, setting, own->binary), arena_list(arena),
                         arena_list(arena), arena_list(arena)};
    const GPtrArray *scope = program->loader->scope;
    FOR_STRINGS (path, opened)
        loader_open(program->loader, scope->pdata[0], path);
    FOR_EACH (const LoadedObject, loaded, scope) {
        const Unit *unit = loaded->parent ? unit_read(loaded->binary, error) : own;
        if (!unit)
            return NULL;
        list_add(program->files, unit);
        if (unit->images->len > 0 || unit->kernel_count > 0 || unit->launches ||
            unit->host_only->len > 0)
            list_add(program->units, unit);
    }
    open_driver(program);
    open_tools_interface(program);
    FOR_EACH (const Unit, unit, program->units) {
        FOR_EACH (const Image, image, unit->images) {
            open_plugin(program, image);
            if (image->device == DEVICE_KIND_HOST && image->binary)
                loader_open_needs(program->loader, image->binary);
        }
    }
    return program;
}

bool program_uses_a_runtime(const Program *program)
{
    FOR_EACH (const LoadedObject, failure, program->loader->failures)
        if (runtime_kind_by_name(failure->name) != RUNTIME_NONE)
            return true;
    FOR_EACH (const LoadedObject, loaded, program->loader->scope)
        if (loaded->parent && (runtime_kind_by_name(loaded->name) != RUNTIME_NONE ||
                               runtime_kind_of(loaded) == RUNTIME_LIBOMP))
            return true;
    FOR_EACH (const Unit, unit, program->files)
        if (unit->fatbins->len > 0 || unit->calls_other_runtime)
            return true;
    return program->units->len > 0;
}

bool program_is_native(const Program *program)
{
    return binary_is_native(((const Unit *)program->files->pdata[0])->binary);
}
