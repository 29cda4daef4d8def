/* What lies between a runtime and the device: the image's format, the plugin and the driver. */
#include "base/list.h"
#include "inspect/checks.h"
#include "inspect/host_code.h"

static const FindingKind no_plugin = {
    "plugin-missing",
    "Without its plugin, the runtime does not see that kind of device, and kernels run on the host "
    "with no "
    "warning.",
    "Install the plugin (Debian: libgomp-plugin-nvptx1 or libgomp-plugin-amdgcn1), or put the "
    "library folder of the compiler's own, offloading runtime first in LD_LIBRARY_PATH."};

static const FindingKind other_plugin = {
    "runtime-of-another-release",
    "libgomp works only with the plugin of its own release, and looks for it on the ordinary "
    "library search path.",
    "Put the compiler's library folder, with both libgomp and its plugin, first in "
    "LD_LIBRARY_PATH."};

static const FindingKind old_libgomp = {
    "runtime-too-old",
    "The libgomp that is found is older than the compiler, and stops with 'Library too old for "
    "offload'.",
    USE_OWN_LIBRARIES};

static const FindingKind stub = {
    "cuda-stub",
    "The toolkit's stub is only for linking. Every call to it fails, so no GPU is seen.",
    "Take the stubs folder out of LD_LIBRARY_PATH and out of the program's RPATH."};

enum { NEWEST_KNOWN_FORMAT = 3, CUDA_ERROR_STUB_LIBRARY = 34 };

/* libgomp does not export the format that it reads, but each came with a symbol version: 2 with
 * GCC 13, and 3 with GCC 14. */
static guint format_of_libgomp(const LoadedObject *libgomp)
{
    const GPtrArray *versions = libgomp->dynamic->versions;
    if (versions->len == 0 || strings_contain(versions, "GOMP_5.1.2"))
        return NEWEST_KNOWN_FORMAT;
    return strings_contain(versions, "GOMP_5.1.1") ? 2 : 1;
}

static void check_formats(const Program *program, const LoadedObject *libgomp, Findings *findings)
{
    guint format = format_of_libgomp(libgomp);
    const char *place = checks_name_library(findings->arena, libgomp);
    FOR_EACH (const Unit, unit, program->units)
        FOR_EACH (const Image, image, unit->images)
            if (MIN(image->gomp_version, NEWEST_KNOWN_FORMAT) > format)
                findings_add(findings, &old_libgomp, true,
                             "%s reads device images up to version %u, and %s has version %u",
                             place, format, unit->binary->name, image->gomp_version);
    FOR_EACH (const Plugin, plugin, program->plugins) {
        guint own = plugin->file && plugin->file->binary
                        ? host_code_constant_result(plugin->file->binary, "GOMP_OFFLOAD_version")
                        : 0;
        if (own > 0 && MIN(own, NEWEST_KNOWN_FORMAT) != format)
            findings_add(findings, &other_plugin, true,
                         "%s has plugin interface version %u, but %s needs version %u",
                         checks_name_library(findings->arena, plugin->file), own, place, format);
    }
}

static bool is_usable(const Plugin *plugin)
{
    return !plugin->is_left_out && (!plugin->file || plugin->file->binary);
}

/* A program with images for several kinds of GPU may be meant for one of them here. */
static void check_presence(const Program *program, const Plugin *plugin, Findings *findings)
{
    FOR_EACH (const Plugin, other, program->plugins)
        if (other->runtime == plugin->runtime && is_usable(other))
            return;
    const char *place = checks_name_library(findings->arena, plugin->runtime);
    if (plugin->is_left_out)
        findings_add(findings, &no_plugin, true, "%s was built without a plugin for %s", place,
                     device_kind_names[plugin->device]);
    else
        findings_add(findings, &no_plugin, true, "%s, the plugin of %s, %s%s", plugin->file->name,
                     place, plugin->file->trouble ? "cannot be loaded: " : "is not found",
                     plugin->file->trouble ? plugin->file->trouble : "");
}

void check_plugins(const Program *program, Findings *findings)
{
    const LoadedObject *libgomp = program_runtime(program, RUNTIME_LIBGOMP);
    if (libgomp)
        check_formats(program, libgomp, findings);
    FOR_EACH (const Plugin, plugin, program->plugins)
        if (program_is_native(program))
            check_presence(program, plugin, findings);
    FOR_EACH (const LoadedObject, loaded, program->loader->scope)
        if (host_code_constant_result(loaded->binary, "cuInit") == CUDA_ERROR_STUB_LIBRARY)
            findings_add(findings, &stub, true, "%s is CUDA's link stub, not the driver",
                         checks_name_library(findings->arena, loaded));
}
