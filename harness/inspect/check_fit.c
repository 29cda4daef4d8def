/* Whether device code runs on the GPU. */
#include "base/list.h"
#include "inspect/checks.h"

enum { NAMES_SHOWN = 12 };

#define WHAT_FITS                                                                                  \
    "PTX runs on its architecture and later ones, a cubin only within its major version, and AMD " \
    "code only on its own processor. "

static const FindingKind wrong_arch[] = {
    [PRODUCER_GCC] = {"arch-mismatch",
                      WHAT_FITS "With no image that fits, kernels fail or run on the host.",
                      "Build for that GPU: -foffload-options=nvptx-none=-march-map=ARCH, or "
                      "-foffload-options=amdgcn-amdhsa=-march=ARCH."},
    [PRODUCER_LLVM] = {"arch-mismatch",
                       WHAT_FITS "With no image that fits, kernels fail or run on the host.",
                       "Build for that GPU: --offload-arch=ARCH."},
    [PRODUCER_CUDA] =
        {"arch-mismatch",
         WHAT_FITS "A launch fails with 'no kernel image is available for execution on "
                   "the device'.",
         "Compile each CUDA file for that GPU: -arch=ARCH with nvcc, or "
         "CMAKE_CUDA_ARCHITECTURES. For a vendor's library, use a release that supports that GPU."},
    [PRODUCER_HIP] =
        {"arch-mismatch",
         "AMD code runs only on its own processor, with the xnack and sramecc settings "
         "that it names. HIP finds no code object, and a launch fails.",
         "Compile each HIP file for that GPU: --offload-arch=ARCH, or "
         "CMAKE_HIP_ARCHITECTURES. For a vendor's library, use a release that supports that GPU."},
};

static const FindingKind maybe_by_design = {
    "code-for-other-gpus",
    "Libraries such as cuBLAS and cuFFT hold some code for particular GPUs only, and choose among "
    "it at run time. In other code, a launch of these kernels fails.",
    "If this code is your own, compile every file for that GPU."};

static bool is_misfit(const Fatbin *fatbin, const TargetGpus *gpus, const char *arch)
{
    FOR_STRINGS (other, gpus->are_here ? gpus->archs : NULL)
        if (fatbin_fits(fatbin, other))
            return false;
    FOR_EACH (const Image, image, fatbin->images)
        if (gpus->are_here && image->device == DEVICE_KIND_HOST)
            return false;
    return !fatbin_fits(fatbin, arch);
}

/* Those of FATBINS that have nothing for ARCH, nor for another of this node's GPUs. */
static GPtrArray *find_misfits(Arena *arena, const GPtrArray *fatbins, const TargetGpus *gpus,
                               const char *arch)
{
    GPtrArray *misfits = arena_list(arena);
    FOR_EACH (const Fatbin, fatbin, fatbins)
        if (fatbin->images->len > 0 && is_misfit(fatbin, gpus, arch))
            list_add(misfits, fatbin);
    return misfits;
}

static void report(const Unit *unit, const GPtrArray *misfits, guint total, const char *gpu,
                   Findings *findings, Findings *notes)
{
    Arena *arena = unit->binary->arena;
    g_autoptr(GPtrArray) built_for = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) kernels = g_ptr_array_new();
    Producer producer = PRODUCER_GCC;
    FOR_EACH (const Fatbin, fatbin, misfits) {
        FOR_EACH (const Image, image, fatbin->images) {
            producer = image->producer;
            g_ptr_array_add(built_for, image_describe(image));
            g_ptr_array_extend(kernels, image->kernels, NULL, NULL);
        }
    }
    /* Vendors compress their cubins, and nvcc by default does not. */
    bool is_whole = misfits->len == total;
    bool is_fault =
        is_whole ? producer != PRODUCER_CUDA || !unit->picks_own_code : kernels->len > 0;
    const char *part = is_whole
                           ? ""
                           : arena_printf(arena, " in %u of its %u fat binaries%s", misfits->len,
                                          total, checks_name_sources(arena, kernels));
    Findings *list = is_fault ? findings : notes;
    if (list)
        findings_add(list, is_fault ? &wrong_arch[producer] : &maybe_by_design,
                     is_fault && is_whole, "%s has no image for %s%s; it was built only for: %s",
                     unit->binary->name, gpu, part,
                     findings_name_some(arena, built_for, NAMES_SHOWN));
}

static void check_fatbins(const Unit *unit, const GPtrArray *fatbins, const TargetGpus *gpus,
                          Findings *findings, Findings *notes)
{
    Arena *arena = unit->binary->arena;
    const char *whose = gpus->are_here ? "this node's" : "the architecture";
    FOR_STRINGS (arch, gpus->archs) {
        const GPtrArray *misfits = find_misfits(arena, fatbins, gpus, arch);
        if (misfits->len > 0)
            report(unit, misfits, fatbins->len, arena_printf(arena, "%s %s", whose, arch), findings,
                   notes);
    }
}

void check_fit(const Unit *unit, const TargetGpus *gpus, Findings *findings, Findings *notes)
{
    /* OpenMP's images are alternatives in the same way. */
    Fatbin own = {unit->images, arena_list(unit->binary->arena)};
    g_autoptr(GPtrArray) one = g_ptr_array_new();
    list_add(one, &own);
    check_fatbins(unit, one, gpus, findings, notes);
    check_fatbins(unit, unit->fatbins, gpus, findings, notes);
}
