/* Runtimes that load, but are incompatible with the program or with each other. */
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "inspect/checks.h"

static const FindingKind twice = {
    "runtime-loaded-twice",
    "Each copy keeps its own threads and devices, and libomp stops with 'OMP: Error #15' when a "
    "second one starts. libomptarget also opens the name libomp.so, beside libomp.so.5.",
    "Link every part against one runtime, and keep libomp.so in the folder of libomp.so.5."};

static const FindingKind mixed = {
    "libgomp-beside-libomp",
    "Each omp_* call goes to the runtime that was loaded first, while the other one may be running "
    "the threads.",
    "Build all parts with one compiler; or put libomp first, which then serves GCC's host code "
    "too."};

static const FindingKind misnamed = {
    "runtime-misnamed",
    "The file of that name is another library. LLVM and conda install libomp under libgomp's name, "
    "and it has none of libgomp's offloading.",
    USE_OWN_LIBRARIES};

static const FindingKind other_release = {"runtime-of-another-release",
                                          "LLVM changes the interface between its compiler, "
                                          "libomptarget and device images in each release.",
                                          "Run with the libomptarget that came with the compiler."};

static const FindingKind not_started = {
    "offload-not-registered",
    "libomptarget is started by the code that registers a device image. clang adds that code only "
    "if the link is given an object with device code, and not just archives.",
    "Give the link at least one object that was compiled with the offload flags, or put the "
    "archives "
    "between -Wl,--whole-archive and -Wl,--no-whole-archive."};

static const FindingKind new_cubin = {
    "cubin-too-new", "CUDA 13 changed the cubin's header, and libomptarget up to 19 crashes on it.",
    "Build with CUDA 12 (--cuda-path), or with a newer LLVM."};

static const FindingKind wrapper = {
    "dlsym-wrapped",
    "libomp asks dlsym for ompt_start_tool and expects that there may be none. A wrapper of dlsym "
    "can make that miss fatal: 'undefined symbol: ompt_start_tool'.",
    "Stop preloading the wrapper, set OMP_TOOL=disabled, or also preload libarcher.so."};

/* libomptarget opens libomp.so only for this function, which then starts that copy. */
static bool stays_idle(const LoadedObject *copy)
{
    return runtime_kind_of(copy->parent) == RUNTIME_LIBOMPTARGET &&
           !strings_contain(copy->parent->dynamic->needed, copy->name) &&
           !binary_export(copy->binary, "ompt_libomp_connect");
}

static void check_copies(const Program *program, Findings *findings)
{
    FOR_EACH (const LoadedObject, loaded, program->loader->scope) {
        RuntimeKind kind = runtime_kind_of(loaded);
        const LoadedObject *first = program_runtime(program, kind);
        if (kind != RUNTIME_NONE && kind <= RUNTIME_LIBOMPTARGET && first != loaded &&
            !stays_idle(loaded))
            findings_add(findings, &twice, false,
                         "%s is loaded twice: first as %s, and then, for %s, as %s",
                         runtime_kind_names[kind], checks_name_library(findings->arena, first),
                         loaded->parent->name, checks_name_library(findings->arena, loaded));
    }
    const LoadedObject *libomp = program_runtime(program, RUNTIME_LIBOMP);
    const LoadedObject *libgomp = program_runtime(program, RUNTIME_LIBGOMP);
    if (libomp && libgomp)
        findings_add(findings, &mixed, false, "%s is loaded beside %s; omp_* calls go to %s",
                     checks_name_library(findings->arena, libgomp),
                     checks_name_library(findings->arena, libomp),
                     loader_provider(program->loader, "omp_get_num_threads")->name);
}

static bool offloads_with(const Program *program, Producer producer)
{
    FOR_EACH (const Unit, unit, program->units)
        if (unit->producer == producer)
            return true;
    return false;
}

static void check_name(const Program *program, const char *name, Findings *findings)
{
    RuntimeKind said = runtime_kind_by_name(name);
    const LoadedObject *loaded = g_hash_table_lookup(program->loader->by_name, name);
    if (said == RUNTIME_NONE || !loaded || !loaded->binary)
        return;
    RuntimeKind real = runtime_kind_of(loaded);
    bool stands_in =
        said == RUNTIME_LIBGOMP && real == RUNTIME_LIBOMP && !offloads_with(program, PRODUCER_GCC);
    if (real != said && !stands_in)
        findings_add(findings, &misnamed, true, "%s is really %s: %s", name,
                     runtime_kind_names[real], checks_name_library(findings->arena, loaded));
}

/* From 15 on the soname has the release; before, 0. */
static long release_of_libomptarget(const LoadedObject *runtime)
{
    const char *suffix = runtime->dynamic->soname ? strstr(runtime->dynamic->soname, ".so.") : NULL;
    return suffix ? strtol(suffix + strlen(".so."), NULL, 10) : 0;
}

/* The clang of RELEASE if one of the file's objects is from it, else any other; 0 for none. */
static long release_of_clang(const Unit *unit, long release)
{
    long found = 0;
    FOR_EACH (const char, comment, binary_comments(unit->binary)) {
        const char *number = strstr(comment, "clang version ");
        if (number && (!found || found != release))
            found = strtol(number + strlen("clang version "), NULL, 10);
    }
    return found;
}

static void check_release(const Unit *unit, const LoadedObject *runtime, Findings *findings)
{
    enum { FIRST_NUMBERED = 15, LAST_BEFORE_CUDA_13 = 19, CUDA_13_ABI = 8 };
    long release = release_of_libomptarget(runtime);
    long clang = release_of_clang(unit, release);
    const char *place = checks_name_library(findings->arena, runtime);
    if (clang && clang != release && (release || clang >= FIRST_NUMBERED))
        findings_add(findings, &other_release, false,
                     "%s was built by clang %ld, but %s comes from LLVM %s", unit->binary->name,
                     clang, place,
                     release ? arena_printf(findings->arena, "%ld", release) : "14 or earlier");
    FOR_EACH (const Image, image, unit->images)
        if (image->device == DEVICE_KIND_NVPTX && image->binary && release <= LAST_BEFORE_CUDA_13 &&
            image->binary->header.e_ident[EI_ABIVERSION] >= CUDA_13_ABI)
            findings_add(findings, &new_cubin, true,
                         "%s holds a cubin of CUDA 13, which %s cannot read", unit->binary->name,
                         place);
}

static void check_dlsym(const Program *program, const char *omp_tool, Findings *findings)
{
    const LoadedObject *provider = loader_provider(program->loader, "dlsym");
    if (!provider || !provider->is_preloaded || !program_runtime(program, RUNTIME_LIBOMP) ||
        binary_export(provider->binary, "dlinfo") || g_strcmp0(omp_tool, "disabled") == 0)
        return;
    FOR_EACH (const LoadedObject, loaded, program->loader->scope)
        if (runtime_kind_of(loaded) != RUNTIME_LIBOMP &&
            binary_export(loaded->binary, "ompt_start_tool"))
            return;
    findings_add(findings, &wrapper, binary_imports(provider->binary, "_dl_sym"),
                 "%s replaces dlsym, and no library defines ompt_start_tool for libomp",
                 checks_name_library(findings->arena, provider));
}

/* The name of a function that USER calls and that needs libomptarget to have started, or NULL. */
static const char *asks_libomptarget(const LoadedObject *user)
{
    static const char *const prefixes[] = {"omp_get_num_devices", "omp_get_initial_device",
                                           "omp_get_device_num",  "omp_target_",
                                           "__tgt_target_",       NULL};
    FOR_EACH (const Symbol, symbol, binary_symbols(user->binary, SYMBOLS_DYNAMIC))
        FOR_STRINGS (prefix, symbol->defined ? NULL : prefixes)
            if (g_str_has_prefix(symbol->name, prefix))
                return symbol->name;
    return NULL;
}

/* Up to LLVM 18 libomptarget started itself. Kernels with no image have a finding of their own. */
static void check_registration(const Program *program, const LoadedObject *runtime,
                               Findings *findings)
{
    enum { FIRST_STARTED_BY_IMAGES = 19 };
    const LoadedObject *first = program->loader->scope->pdata[0];
    if (!first->dynamic->interpreter || offloads_with(program, PRODUCER_LLVM) ||
        release_of_libomptarget(runtime) < FIRST_STARTED_BY_IMAGES)
        return;
    FOR_EACH (const Unit, unit, program->files)
        if (binary_imports(unit->binary, "__tgt_register_lib") ||
            binary_imports(unit->binary, "__tgt_rtl_init"))
            return;
    for (guint i = 0; i < program->files->len; i++) {
        const LoadedObject *user = program->loader->scope->pdata[i];
        const char *call = runtime_kind_of(user) == RUNTIME_NONE ? asks_libomptarget(user) : NULL;
        if (call)
            findings_add(findings, &not_started, false,
                         "%s calls %s, but no file registers a device image: libomptarget is not "
                         "started, and the call crashes",
                         user->name, call);
    }
}

void check_runtimes(const Program *program, const char *omp_tool, Findings *findings)
{
    check_copies(program, findings);
    FOR_EACH (const LoadedObject, loaded, program->loader->scope)
        FOR_EACH (const char, name, loaded->dynamic->needed)
            check_name(program, name, findings);
    const LoadedObject *libomptarget = program_runtime(program, RUNTIME_LIBOMPTARGET);
    FOR_EACH (const Unit, unit, program->units)
        if (libomptarget && unit->producer == PRODUCER_LLVM)
            check_release(unit, libomptarget, findings);
    if (libomptarget)
        check_registration(program, libomptarget, findings);
    check_dlsym(program, omp_tool, findings);
}
