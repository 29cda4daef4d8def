/* Whether each kernel has device code, and code that the GPU can run. */
#include "base/list.h"
#include "inspect/checks.h"
#include "inspect/ptx.h"

enum { NAMES_SHOWN = 12 };

static const ProblemKind no_image[] = {
    [MAKER_GCC] = {"no-device-image",
                   "The link of that file ran no offload compiler: lld and mold do not run GCC's "
                   "linker plugin, or it had -foffload=disable, or a GCC without offload built it.",
                   "Compile and link that file with GCC's driver and -foffload=nvptx-none or "
                   "amdgcn-amdhsa, with ld.bfd or gold."},
    [MAKER_LLVM] = {"no-device-image",
                    "That file was linked without clang's offload driver, which drops the device "
                    "code of its objects.",
                    "Link it with clang and the offload flags of its objects, or with "
                    "--offload-link."},
};

static const ProblemKind tables_disagree[] = {
    [MAKER_GCC] = {"tables-disagree",
                   "libgomp pairs host and device by position, and stops with 'Cannot map target "
                   "functions or variables' or pairs them wrongly. --gc-sections drops the host's "
                   "table, and an archive member that the linker looked at but left out stays in "
                   "the image.",
                   "Link without --gc-sections, and give archives with kernels as objects or with "
                   "--whole-archive."},
    [MAKER_LLVM] = {"tables-disagree",
                    "The runtime looks each of the host's entries up in the image. An object was "
                    "built for another device or architecture than the link, or for none.",
                    "Compile every object and link with the same offload flags."},
};

static const ProblemKind not_offloaded = {
    "no-device-image",
    "Their files were compiled with -fopenmp and no offload target, unless the constructs say "
    "if(0).",
    "Compile every file that has a target construct with --offload-arch or -fopenmp-targets."};

static const ProblemKind listed_twice = {
    "tables-disagree",
    "libgomp stops with 'Duplicate node'. Several files list one variable, as they do an inline or "
    "template one, or the linker has folded equal functions.",
    "Define each device variable in one file only, and link without --icf."};

static const ProblemKind settings_twice = {
    "images-collide",
    "From GCC 13 on, an image with OpenMP code has a variable for the device's settings. "
    "libgomp 13 and 14 map each to the same host address, print 'Duplicate node' at the second, "
    "and hang. This follows from libgomp's source, and has not been seen on a GPU.",
    "Put all OpenMP kernels into one linked file, as with static libraries, or use GCC 12."};

static const ProblemKind variable_twice = {
    "images-collide",
    "The loader gives the host one copy of the variable, to which libgomp maps the copy of each "
    "image. It prints 'Duplicate node' at the second, and hangs.",
    "Link the variable, and every kernel that uses it, into one file."};

static const ProblemKind wrong_arch = {
    "arch-mismatch",
    "PTX runs on its architecture and later ones, a cubin only within its major version, and AMD "
    "code only on its own processor. With no image that fits, kernels fail or run on the host.",
    "Build for that GPU: --offload-arch=ARCH with clang; with GCC, "
    "-foffload-options=nvptx-none=-march-map=ARCH or -foffload-options=amdgcn-amdhsa=-march=ARCH."};

static const ProblemKind bad_ptx = {
    "ptx-rejected",
    "The driver compiles this PTX when the program starts, and is likely to refuse it as ptxas "
    "does. GCC checks it only if ptxas is on PATH during the link.",
    "Link with ptxas on PATH and give the log to 'offcheck explain'. If ptxas does not know the "
    "PTX version, it is ptxas that is too old."};

/* ": solve, smooth", or nothing where no name is known. */
static const char *name_sources(Arena *arena, const GPtrArray *kernels)
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH (const char, kernel, kernels)
        g_ptr_array_add(sources, unit_kernel_source(kernel));
    return sources->len
               ? arena_printf(arena, " (in %s)", problems_name_some(arena, sources, NAMES_SHOWN))
               : "";
}

static void report_no_image(const Unit *unit, Problems *problems)
{
    const char *outcome = unit->maker == MAKER_LLVM ? "they will fail, or run on the host"
                          : unit->is_openacc
                              ? "on a GPU, libgomp will stop with \"target function wasn't mapped\""
                              : "they will run on the host in silence";
    problems_add(problems, &no_image[unit->maker], true,
                 "%s has kernels%s, but no device image: %s", unit->binary->name,
                 name_sources(problems->arena, unit->kernels), outcome);
}

/* Those of NAMES that OTHERS lacks. PTX writes each dot as a dollar sign. */
static const GPtrArray *kernels_only_in(Arena *arena, const GPtrArray *names,
                                        const GPtrArray *others)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (const char, name, others)
        g_hash_table_add(known, g_strdelimit(g_strdup(name), "$", '.'));
    GPtrArray *only = arena_list(arena);
    FOR_EACH (const char, name, names) {
        g_autofree char *dotted = g_strdelimit(g_strdup(name), "$", '.');
        if (!g_hash_table_contains(known, dotted))
            list_add(only, name);
    }
    return only;
}

static void compare_counts(const Unit *unit, const Image *image, const char *which,
                           Problems *problems)
{
    if (unit->kernel_count == image->kernel_count && unit->variable_count == image->variable_count)
        return;
    Arena *arena = problems->arena;
    bool host_has_more = unit->kernel_count > image->kernel_count;
    const GPtrArray *odd = host_has_more ? kernels_only_in(arena, unit->kernels, image->kernels)
                                         : kernels_only_in(arena, image->kernels, unit->kernels);
    const char *detail =
        odd->len && unit->kernels->len == unit->kernel_count
            ? arena_printf(arena, "; only the %s has some%s", host_has_more ? "host" : "image",
                           name_sources(arena, odd))
            : "";
    problems_add(problems, &tables_disagree[MAKER_GCC], true,
                 "%s: kernels and variables number %u and %u in the host's table, but %u and %u in "
                 "its %s image%s",
                 unit->binary->name, unit->kernel_count, unit->variable_count, image->kernel_count,
                 image->variable_count, which, detail);
}

static void compare_names(const Unit *unit, const Image *image, const char *which,
                          Problems *problems)
{
    g_autoptr(GPtrArray) kernels = g_ptr_array_new();
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    FOR_EACH (const char, name, unit->kernels)
        if (!g_hash_table_contains(image->defined, name))
            list_add(kernels, name);
    FOR_EACH (const char, name, unit->variables)
        if (!g_hash_table_contains(image->defined, name))
            list_add(variables, name);
    if (kernels->len > 0)
        problems_add(problems, &tables_disagree[MAKER_LLVM], true,
                     "%s has kernels%s that its %s image lacks", unit->binary->name,
                     name_sources(problems->arena, kernels), which);
    if (variables->len > 0)
        problems_add(problems, &tables_disagree[MAKER_LLVM], true,
                     "%s has device variables that its %s image lacks: %s", unit->binary->name,
                     which, problems_name_some(problems->arena, variables, NAMES_SHOWN));
}

void check_tables(const Unit *unit, Problems *problems)
{
    if (unit->images->len == 0 && (unit->kernel_count > 0 || unit->launches))
        report_no_image(unit, problems);
    if (unit->host_only->len > 0)
        problems_add(problems, &not_offloaded, false,
                     "%s has kernels%s with no device code: they will run on the host in silence",
                     unit->binary->name, name_sources(problems->arena, unit->host_only));
    if (unit->images->len > 0 && unit->repeated->len > 0)
        problems_add(problems, &listed_twice, true,
                     "%s lists %s more than once in the host's table", unit->binary->name,
                     problems_name_some(problems->arena, unit->repeated, NAMES_SHOWN));
    FOR_EACH (const Image, image, unit->images) {
        g_autofree char *which = image_describe(image);
        if (image->device != DEVICE_NONE && image->maker == MAKER_GCC)
            compare_counts(unit, image, which, problems);
        else if (image->device != DEVICE_NONE && image->defined)
            compare_names(unit, image, which, problems);
    }
}

static void check_shared_variables(const Program *program, Problems *problems)
{
    g_autoptr(GHashTable) owners = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Unit, unit, program->units) {
        if (unit->maker != MAKER_GCC || unit->images->len == 0)
            continue;
        FOR_EACH (const char, name, unit->variables) {
            if (!binary_export(unit->binary, name))
                continue;
            const Unit *owner = g_hash_table_lookup(owners, name);
            if (!owner)
                g_hash_table_insert(owners, (char *)name, (Unit *)unit);
            else if (owner != unit)
                problems_add(problems, &variable_twice, false,
                             "%s and %s both have the device variable %s", owner->binary->name,
                             unit->binary->name, name);
        }
    }
}

void check_image_collisions(const Program *program, Problems *problems)
{
    check_shared_variables(program, problems);
    for (DeviceKind device = DEVICE_NVPTX; device <= DEVICE_AMDGCN; device++) {
        g_autoptr(GPtrArray) files = g_ptr_array_new();
        FOR_EACH (const Unit, unit, program->units)
            FOR_EACH (const Image, image, unit->images)
                if (image->device == device && image->defined &&
                    g_hash_table_contains(image->defined, "__gomp_additional_icvs"))
                    list_add(files, unit->binary->name);
        if (files->len > 1)
            problems_add(problems, &settings_twice, false,
                         "more than one file has a GCC image with OpenMP code: %s",
                         problems_name_some(problems->arena, files, NAMES_SHOWN));
    }
}

void check_fit(const Unit *unit, const char *arch, const char *whose, Problems *problems)
{
    g_autoptr(GPtrArray) built_for = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH (const Image, image, unit->images) {
        if (image_fits(image, arch))
            return;
        g_ptr_array_add(built_for, image_describe(image));
    }
    if (built_for->len > 0)
        problems_add(problems, &wrong_arch, true, "%s has no image for %s %s, only: %s",
                     unit->binary->name, whose, arch,
                     problems_name_some(problems->arena, built_for, NAMES_SHOWN));
}

void check_ptx(const Unit *unit, Strings archs, Problems *problems)
{
    FOR_EACH (const Image, image, unit->images) {
        const char *target = image->arch;
        FOR_STRINGS (arch, archs)
            target = image_fits(image, arch) ? arch : target;
        FOR_EACH (const char, text, image->modules) {
            g_autofree char *complaint = ptx_ask_ptxas(text, target);
            if (complaint)
                problems_add(problems, &bad_ptx, false, "ptxas rejects the PTX in %s: %s",
                             unit->binary->name, complaint);
        }
    }
}
