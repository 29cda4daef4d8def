#include "inspect/image.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/list.h"
#include "inspect/bitcode.h"

const char *const maker_names[] = {"GCC", "LLVM", NULL};
const char *const image_format_names[] = {"unknown", "PTX", "ELF", "bitcode", "LTO bytecode", NULL};

/* By the low byte of e_flags, as in LLVM's BinaryFormat/ELF.h. */
static const char *const amd_processors[256] = {
    [0x28] = "gfx801",  [0x29] = "gfx802",  [0x2a] = "gfx803",  [0x2b] = "gfx810",
    [0x2c] = "gfx900",  [0x2d] = "gfx902",  [0x2e] = "gfx904",  [0x2f] = "gfx906",
    [0x30] = "gfx908",  [0x31] = "gfx909",  [0x32] = "gfx90c",  [0x33] = "gfx1010",
    [0x34] = "gfx1011", [0x35] = "gfx1012", [0x36] = "gfx1030", [0x37] = "gfx1031",
    [0x38] = "gfx1032", [0x39] = "gfx1033", [0x3d] = "gfx1035", [0x3e] = "gfx1034",
    [0x3f] = "gfx90a",  [0x41] = "gfx1100", [0x42] = "gfx1013", [0x43] = "gfx1150",
    [0x44] = "gfx1103", [0x45] = "gfx1036", [0x46] = "gfx1101", [0x47] = "gfx1102",
    [0x48] = "gfx1200", [0x4a] = "gfx1151", [0x4c] = "gfx942",  [0x4e] = "gfx1201",
    [0x4f] = "gfx950",
};

Image *image_new(Arena *arena, Maker maker, DeviceKind device, ImageFormat format)
{
    Image *image = ARENA_NEW(arena, Image);
    *image = (Image){.maker = maker,
                     .device = device,
                     .format = format,
                     .kernels = arena_list(arena),
                     .undefined = arena_list(arena),
                     .modules = arena_list(arena)};
    return image;
}

bool image_is_llvm_kernel(const char *name)
{
    return g_str_has_prefix(name, "__omp_offloading_") &&
           g_regex_match_simple("^\\w+_l\\d+(_\\d+)?$", name, G_REGEX_RAW, 0);
}

void image_add_symbol(Arena *arena, Image *image, const char *name, bool defined)
{
    if (!image->defined)
        image->defined = arena_table(arena);
    const char *kept = arena_text(arena, name);
    if (!defined)
        list_add(image->undefined, kept);
    else if (g_hash_table_add(image->defined, (char *)kept) && image->maker == MAKER_LLVM &&
             image_is_llvm_kernel(name))
        list_add(image->kernels, kept);
}

static void read_elf_target(Arena *arena, Image *image)
{
    enum { CUDA_13_ABI = 8 };
    const GElf_Ehdr *header = &image->binary->header;
    if (header->e_machine == EM_AMDGPU) {
        image->device = DEVICE_AMDGCN;
        image->arch = amd_processors[header->e_flags & 0xff];
    } else if (header->e_machine == EM_CUDA) {
        int shift = header->e_ident[EI_ABIVERSION] >= CUDA_13_ABI ? 8 : 0;
        image->device = DEVICE_NVPTX;
        image->arch = arena_printf(arena, "sm_%u", (header->e_flags >> shift) & 0xff);
    } else if (header->e_machine == EM_X86_64 || header->e_machine == EM_AARCH64 ||
               header->e_machine == EM_PPC64) {
        image->device = DEVICE_HOST;
    }
}

static void read_elf_symbols(Arena *arena, Image *image)
{
    /* The driver fills in a linked cubin's open symbols, and nvlink lets no other through. */
    bool is_linked = binary_is_linked(image->binary);
    bool is_closed = is_linked && image->device == DEVICE_NVPTX;
    for (SymbolTable table = SYMBOLS_STATIC; table <= SYMBOLS_DYNAMIC; table++) {
        bool binds = !is_closed && is_linked == (table == SYMBOLS_DYNAMIC);
        FOR_EACH (const Symbol, symbol, binary_symbols(image->binary, table))
            if (symbol->defined ? is_linked || !symbol->local : binds && !symbol->weak)
                image_add_symbol(arena, image, symbol->name, symbol->defined);
    }
}

Image *image_read(Arena *arena, Maker maker, const char *owner, Bytes bytes, GError **error)
{
    Image *image = image_new(arena, maker, DEVICE_NONE, FORMAT_UNKNOWN);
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
        read_elf_symbols(arena, image);
    }
    return image;
}

/* PTX runs on its target and all later ones, a cubin only within its major version. A target that
 * ends in "a" runs nowhere else, and one that ends in "f" stays within the major. */
static bool fits_nvidia(const Image *image, const char *arch)
{
    char *suffix = NULL;
    long own = strtol(image->arch + strlen("sm_"), &suffix, 10);
    long wanted = strtol(arch + strlen("sm_"), NULL, 10);
    if (*suffix == 'a')
        return own == wanted;
    bool crosses_majors = image->format != FORMAT_ELF && *suffix != 'f';
    return own <= wanted && (crosses_majors || own / 10 == wanted / 10);
}

bool image_fits(const Image *image, const char *arch)
{
    DeviceKind kind = device_kind_of_arch(arch);
    if (image->device != kind)
        return image->device == DEVICE_NONE;
    if (!image->arch || device_kind_of_arch(image->arch) != kind || strstr(image->arch, "generic"))
        return true;
    if (kind == DEVICE_NVPTX)
        return fits_nvidia(image, arch);
    size_t length = strcspn(arch, ":");
    return strcspn(image->arch, ":") == length && strncmp(image->arch, arch, length) == 0;
}

char *image_describe(const Image *image)
{
    return g_strconcat(maker_names[image->maker], " ",
                       image->device == DEVICE_NONE ? "device code"
                                                    : device_kind_names[image->device],
                       image->arch ? " " : NULL, image->arch, NULL);
}
