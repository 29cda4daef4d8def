#include "inspect/image.h"

#include <string.h>

#include "base/error.h"
#include "base/host.h"
#include "base/list.h"
#include "base/text.h"
#include "inspect/bitcode.h"

const char *const producer_names[] = {"GCC", "LLVM", "CUDA", "HIP", NULL};
const char *const image_format_names[] = {"unknown",      "PTX",    "ELF", "bitcode",
                                          "LTO bytecode", "LTO IR", NULL};

/* By the low byte of e_flags, as in LLVM's BinaryFormat/ELF.h. */
static const char *const amd_processors[256] = {
    [0x28] = "gfx801",          [0x29] = "gfx802",        [0x2a] = "gfx803",
    [0x2b] = "gfx810",          [0x2c] = "gfx900",        [0x2d] = "gfx902",
    [0x2e] = "gfx904",          [0x2f] = "gfx906",        [0x30] = "gfx908",
    [0x31] = "gfx909",          [0x32] = "gfx90c",        [0x33] = "gfx1010",
    [0x34] = "gfx1011",         [0x35] = "gfx1012",       [0x36] = "gfx1030",
    [0x37] = "gfx1031",         [0x38] = "gfx1032",       [0x39] = "gfx1033",
    [0x3d] = "gfx1035",         [0x3e] = "gfx1034",       [0x3f] = "gfx90a",
    [0x41] = "gfx1100",         [0x42] = "gfx1013",       [0x43] = "gfx1150",
    [0x44] = "gfx1103",         [0x45] = "gfx1036",       [0x46] = "gfx1101",
    [0x47] = "gfx1102",         [0x48] = "gfx1200",       [0x4a] = "gfx1151",
    [0x4c] = "gfx942",          [0x4e] = "gfx1201",       [0x4f] = "gfx950",
    [0x40] = "gfx940",          [0x4b] = "gfx941",        [0x55] = "gfx1152",
    [0x58] = "gfx1153",         [0x51] = "gfx9-generic",  [0x52] = "gfx10-1-generic",
    [0x53] = "gfx10-3-generic", [0x54] = "gfx11-generic", [0x59] = "gfx12-generic",
    [0x5f] = "gfx9-4-generic",
};

Image *image_new(Arena *arena, Producer producer, DeviceKind device, ImageFormat format)
{
    Image *image = ARENA_NEW(arena, Image);
    *image = (Image){.producer = producer,
                     .device = device,
                     .format = format,
                     .kernels = arena_list(arena),
                     .undefined = arena_list(arena),
                     .modules = arena_list(arena),
                     .one_worker = arena_list(arena)};
    return image;
}

void image_set_triple(Image *image, const char *triple)
{
    /* SPIR-V is compiled for whichever GPU it finds. */
    static const struct {
        const char *prefix;
        DeviceKind device;
    } triples[] = {{"nvptx", DEVICE_KIND_NVPTX},
                   {"amdgcn", DEVICE_KIND_AMDGCN},
                   {"spir", DEVICE_KIND_NONE},
                   {"", DEVICE_KIND_HOST}};
    size_t i = 0;
    while (!g_str_has_prefix(triple, triples[i].prefix))
        i++;
    image->device = triples[i].device;
}

void image_set_arch(Arena *arena, Image *image, const char *arch)
{
    if (device_kind_of_arch(arch) != DEVICE_KIND_NONE)
        image->arch = arena_text(arena, arch);
}

bool image_is_llvm_kernel(const char *name)
{
    return g_str_has_prefix(name, "__omp_offloading_") &&
           text_matches("^\\w+_l\\d+(_\\d+)?$", name);
}

void image_add_symbol(Arena *arena, Image *image, const char *name, bool defined)
{
    if (!image->defined)
        image->defined = arena_table(arena);
    const char *kept = arena_text(arena, name);
    if (!defined)
        list_add(image->undefined, kept);
    else if (g_hash_table_add(image->defined, (char *)kept) && image->producer == PRODUCER_LLVM &&
             image_is_llvm_kernel(name))
        list_add(image->kernels, kept);
}

static void read_elf_target(Arena *arena, Image *image)
{
    enum { CUDA_13_ABI = 8 };
    const GElf_Ehdr *header = &image->binary->header;
    if (header->e_machine == EM_AMDGPU) {
        image->device = DEVICE_KIND_AMDGCN;
        image->arch = amd_processors[header->e_flags & 0xff];
    } else if (header->e_machine == EM_CUDA) {
        int shift = header->e_ident[EI_ABIVERSION] >= CUDA_13_ABI ? 8 : 0;
        image->device = DEVICE_KIND_NVPTX;
        image->arch = arena_printf(arena, "sm_%u", (header->e_flags >> shift) & 0xff);
    } else if (header->e_machine == HOST_ELF_MACHINE) {
        image->device = DEVICE_KIND_HOST;
    }
}

static void read_elf_symbols(Arena *arena, Image *image)
{
    /* nvlink leaves undefined only those symbols that the driver defines. */
    bool is_linked = binary_is_linked(image->binary);
    bool is_closed = is_linked && image->device == DEVICE_KIND_NVPTX;
    for (SymbolTable table = SYMBOLS_STATIC; table <= SYMBOLS_DYNAMIC; table++) {
        bool binds = !is_closed && is_linked == (table == SYMBOLS_DYNAMIC);
        FOR_EACH (const Symbol, symbol, binary_symbols(image->binary, table))
            if (symbol->defined ? is_linked || !symbol->local : binds && !symbol->weak)
                image_add_symbol(arena, image, symbol->name, symbol->defined);
    }
}

/* A cubin flags its kernels' symbols. AMD's kernels each have a descriptor, NAME.kd. */
static void read_elf_kernels(Arena *arena, Image *image)
{
    enum { CUDA_ENTRY = 0x10 };
    bool is_cubin = image->binary->header.e_machine == EM_CUDA;
    bool is_loadable = !is_cubin && binary_is_linked(image->binary);
    FOR_EACH (const Symbol, symbol,
              binary_symbols(image->binary, is_loadable ? SYMBOLS_DYNAMIC : SYMBOLS_STATIC)) {
        size_t length = strlen(symbol->name) - (is_cubin ? 0 : strlen(".kd"));
        if (symbol->defined &&
            (is_cubin ? symbol->other & CUDA_ENTRY : g_str_has_suffix(symbol->name, ".kd")))
            list_add(image->kernels, arena_printf(arena, "%.*s", (int)length, symbol->name));
    }
}

Image *image_read(Arena *arena, Producer producer, const char *owner, Bytes bytes, GError **error)
{
    Image *image = image_new(arena, producer, DEVICE_KIND_NONE, FORMAT_UNKNOWN);
    if (bytes_begin_with(bytes, BITCODE_MAGIC)) {
        image->format = FORMAT_BITCODE;
        bitcode_read_symbols(arena, bytes, image);
    } else if (bytes_begin_with(bytes, ELFMAG)) {
        image->format = FORMAT_ELF;
        image->binary =
            binary_read(arena, arena_printf(arena, "a device image in %s", owner), bytes, error);
        if (!image->binary)
            return NULL;
        read_elf_target(arena, image);
        (producer <= PRODUCER_LLVM ? read_elf_symbols : read_elf_kernels)(arena, image);
    }
    return image;
}

bool image_fits(const Image *image, const char *arch)
{
    if (image->device != device_kind_of_arch(arch))
        return image->device == DEVICE_KIND_NONE;
    return device_arch_fits(image->arch, image->format != FORMAT_ELF, arch);
}

char *image_describe(const Image *image)
{
    return g_strconcat(producer_names[image->producer], " ",
                       image->device == DEVICE_KIND_NONE ? "device code"
                                                         : device_kind_names[image->device],
                       image->arch ? " " : NULL, image->arch, NULL);
}
