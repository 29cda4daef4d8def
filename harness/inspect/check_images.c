/* Whether each kernel has device code that its runtime can load. */
#include "base/list.h"
#include "base/text.h"
#include "inspect/checks.h"
#include "inspect/linker.h"
#include "inspect/ptx.h"

enum { NAMES_SHOWN = 12 };

static const FindingKind other_linker = {
    "no-device-image",
    "GCC builds the image in its linker plugin, and that linker does not hand it the device code.",
    "Link that file with -fuse-ld=bfd."};

static const FindingKind no_offload_compiler = {
    "no-device-image",
    "Its objects had device code, but the link did not run the offload compiler. The link had "
    "-foffload=disable or no linker plugin, or that GCC has no offload compiler installed.",
    "Link that file with GCC's driver and -foffload=nvptx-none or amdgcn-amdhsa, which stops with "
    "an error if that compiler is missing."};

static const FindingKind unknown_linker = {
    "no-device-image",
    "Its link did not run the offload compiler. The file has no .comment section, so offcheck "
    "cannot tell which linker made it.",
    "Link that file with GCC's driver, -fuse-ld=bfd, and -foffload=nvptx-none or amdgcn-amdhsa."};

static const FindingKind no_table = {
    "no-device-image",
    "It has no table of kernels either: a GCC without offload compiled it, or the link ran no "
    "offload compiler and dropped the table as unused.",
    "Compile and link that file with -foffload=nvptx-none or amdgcn-amdhsa, and no --gc-sections."};

static const FindingKind no_device_link = {
    "no-device-image",
    "These kernels went through no device link. clang skips that link without the offload flags, "
    "or when all device code comes from archives.",
    "Link with clang and the offload flags of the objects, or with --offload-link. Give archives "
    "with kernels as objects, or with --whole-archive."};

static const FindingKind only_from_archive = {
    "no-device-image",
    "clang takes device code from an archive only if the link has other device code, and clang 14 "
    "never does.",
    "Link with the offload flags, and give that archive as objects or with --whole-archive."};

#define PAIRED_BY_POSITION                                                                         \
    "libgomp pairs the host's kernels and variables with the image's by their position. Here it "  \
    "stops with 'Cannot map target functions or "                                                  \
    "variables' or pairs the wrong ones. "

static const FindingKind table_dropped = {
    "tables-disagree", PAIRED_BY_POSITION "--gc-sections drops the host's table.",
    "Link without --gc-sections."};

static const FindingKind tables_disagree[] = {
    [PRODUCER_GCC] =
        {"tables-disagree",
         PAIRED_BY_POSITION "The host's link and the device's took different objects, as "
                            "when the linker looks at an archive's member and leaves it "
                            "out.",
         "Give archives with kernels as objects or with --whole-archive, and compile all "
         "objects with the same offload flags."},
    [PRODUCER_LLVM] =
        {"tables-disagree",
         "The runtime looks each of the host's entries up in the image. An object was compiled for "
         "a different device or architecture than the link, or for no device.",
         "Compile every object and link with the same offload flags."},
};

static const FindingKind not_offloaded = {
    "no-device-image",
    "Their files were compiled with -fopenmp and no offload target, unless the constructs say "
    "if(0).",
    "Compile every file that has a target construct with --offload-arch or -fopenmp-targets."};

static const FindingKind listed_twice = {
    "tables-disagree",
    "libgomp stops with 'Duplicate node'. Several objects list the same variable, as happens with "
    "inline and template variables, or the linker has folded identical functions.",
    "Define each device variable in one file only, and link without --icf."};

static const FindingKind settings_twice = {
    "images-collide",
    "From GCC 13 on, an image that uses 'teams' or an OpenMP routine has a variable for the "
    "device's settings. "
    "libgomp 13 to 16 map each to the same host address, print 'Duplicate node' at the second, "
    "and hang. This follows from libgomp's source, and has not been seen on a GPU.",
    "Put all OpenMP kernels into one linked file, as with static libraries, or use GCC 12."};

static const FindingKind variable_twice = {
    "images-collide",
    "The loader gives the host one copy of the variable, to which libgomp maps the copy of each "
    "image. It prints 'Duplicate node' at the second, and hangs.",
    "Link the variable, and every kernel that uses it, into one file."};

static const FindingKind bad_ptx = {
    "ptx-rejected",
    "The driver compiles this PTX when the program starts, and is likely to refuse it as ptxas "
    "does. GCC checks it only if ptxas is on PATH during the link.",
    "Link with ptxas on PATH and give the log to 'offcheck explain'. If ptxas does not know the "
    "PTX version, use a newer ptxas."};

const char *checks_name_sources(Arena *arena, const GPtrArray *kernels)
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH (const char, kernel, kernels)
        g_ptr_array_add(sources, unit_kernel_source(kernel));
    return sources->len
               ? arena_printf(arena, " (in %s)", findings_name_some(arena, sources, NAMES_SHOWN))
               : "";
}

static const FindingKind *blame_for_gcc(const Unit *unit, Linker linker)
{
    if (linker.name && !linker.is_gnu)
        return &other_linker;
    if (unit->kernel_count == 0)
        return &no_table;
    return linker.name ? &no_offload_compiler : &unknown_linker;
}

/* The archive's member that has the first of UNIT's kernels, if each of them is in some member. */
static const char *find_in_archives(const Unit *unit, const GPtrArray *objects)
{
    g_autoptr(GHashTable) members = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Unit, object, objects)
        FOR_EACH (const Image, image, object->images)
            FOR_EACH (char, name, image->kernels)
                if (object->is_member)
                    g_hash_table_insert(members, name, (char *)object->binary->name);
    FOR_EACH (const char, name, unit->kernels)
        if (!g_hash_table_contains(members, name))
            return NULL;
    return unit->kernels->len ? g_hash_table_lookup(members, unit->kernels->pdata[0]) : NULL;
}

static void report_no_image(const Unit *unit, const GPtrArray *objects, Findings *findings)
{
    Arena *arena = findings->arena;
    const char *sources = checks_name_sources(arena, unit->kernels);
    if (unit->producer == PRODUCER_LLVM) {
        const char *member = find_in_archives(unit, objects);
        findings_add(
            findings, member ? &only_from_archive : &no_device_link, true,
            "%s has kernels%s%s%s, but no device image: they will fail, or run on the host",
            unit->binary->name, sources, member ? " from " : "", member ? member : "");
        return;
    }
    Linker linker = linker_of(unit->binary);
    findings_add(findings, blame_for_gcc(unit, linker), true,
                 "%s has kernels%s, but no device image%s%s: %s", unit->binary->name, sources,
                 linker.name ? " after it was linked by " : "", linker.name ? linker.name : "",
                 unit->is_openacc
                     ? "on a GPU, libgomp will stop with \"target function wasn't mapped\""
                     : "they will run on the host with no warning");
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
                           Findings *findings)
{
    if (unit->kernel_count == image->kernel_count && unit->variable_count == image->variable_count)
        return;
    Arena *arena = findings->arena;
    bool host_has_more = unit->kernel_count > image->kernel_count;
    const GPtrArray *odd = host_has_more ? kernels_only_in(arena, unit->kernels, image->kernels)
                                         : kernels_only_in(arena, image->kernels, unit->kernels);
    const char *detail = odd->len && unit->kernels->len == unit->kernel_count
                             ? arena_printf(arena, "; some kernels%s are only in the %s",
                                            checks_name_sources(arena, odd),
                                            host_has_more ? "host's table" : "image")
                             : "";
    bool has_no_table = unit->kernel_count == 0 && unit->variable_count == 0;
    findings_add(findings, has_no_table ? &table_dropped : &tables_disagree[PRODUCER_GCC], true,
                 "%s lists %u kernel%s and %u variable%s in the host's table, but %u and %u in its "
                 "%s image%s",
                 unit->binary->name, unit->kernel_count, text_plural(unit->kernel_count),
                 unit->variable_count, text_plural(unit->variable_count), image->kernel_count,
                 image->variable_count, which, detail);
}

static void compare_names(const Unit *unit, const Image *image, const char *which,
                          Findings *findings)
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
        findings_add(findings, &tables_disagree[PRODUCER_LLVM], true,
                     "%s has kernels%s that its %s image lacks", unit->binary->name,
                     checks_name_sources(findings->arena, kernels), which);
    if (variables->len > 0)
        findings_add(findings, &tables_disagree[PRODUCER_LLVM], true,
                     "%s has device variables that its %s image lacks: %s", unit->binary->name,
                     which, findings_name_some(findings->arena, variables, NAMES_SHOWN));
}

void check_tables(const Unit *unit, const GPtrArray *objects, Findings *findings)
{
    if (unit->images->len == 0 && (unit->kernel_count > 0 || unit->launches))
        report_no_image(unit, objects, findings);
    if (unit->host_only->len > 0)
        findings_add(
            findings, &not_offloaded, false,
            "%s has kernels%s with no device code: they will run on the host with no warning",
            unit->binary->name, checks_name_sources(findings->arena, unit->host_only));
    if (unit->images->len > 0 && unit->repeated->len > 0)
        findings_add(findings, &listed_twice, true,
                     "%s lists %s more than once in the host's table", unit->binary->name,
                     findings_name_some(findings->arena, unit->repeated, NAMES_SHOWN));
    FOR_EACH (const Image, image, unit->images) {
        g_autofree char *which = image_describe(image);
        if (image->device != DEVICE_KIND_NONE && image->producer == PRODUCER_GCC)
            compare_counts(unit, image, which, findings);
        else if (image->device != DEVICE_KIND_NONE && image->defined)
            compare_names(unit, image, which, findings);
    }
}

static void check_shared_variables(const Program *program, Findings *findings)
{
    g_autoptr(GHashTable) owners = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Unit, unit, program->units) {
        if (unit->producer != PRODUCER_GCC || unit->images->len == 0)
            continue;
        FOR_EACH (const char, name, unit->variables) {
            if (!binary_export(unit->binary, name))
                continue;
            const Unit *owner = g_hash_table_lookup(owners, name);
            if (!owner)
                g_hash_table_insert(owners, (char *)name, (Unit *)unit);
            else if (owner != unit)
                findings_add(findings, &variable_twice, false,
                             "%s and %s both have the device variable %s", owner->binary->name,
                             unit->binary->name, name);
        }
    }
}

void check_image_collisions(const Program *program, Findings *findings)
{
    check_shared_variables(program, findings);
    FOR_GPU_KINDS (device) {
        g_autoptr(GPtrArray) files = g_ptr_array_new();
        FOR_EACH (const Unit, unit, program->units)
            FOR_EACH (const Image, image, unit->images)
                if (image->device == device && image->defined &&
                    g_hash_table_contains(image->defined, "__gomp_additional_icvs"))
                    list_add(files, unit->binary->name);
        if (files->len > 1)
            findings_add(findings, &settings_twice, false,
                         "more than one file has a GCC image with OpenMP code: %s",
                         findings_name_some(findings->arena, files, NAMES_SHOWN));
    }
}

void check_ptx(const Unit *unit, Strings archs, Findings *findings)
{
    FOR_EACH (const Image, image, unit->images) {
        const char *target = image->arch;
        FOR_STRINGS (arch, archs)
            target = image_fits(image, arch) ? arch : target;
        FOR_EACH (const char, text, image->modules) {
            g_autofree char *complaint = ptx_ask_ptxas(text, target);
            if (complaint)
                findings_add(findings, &bad_ptx, false, "ptxas rejects the PTX in %s: %s",
                             unit->binary->name, complaint);
        }
    }
}
