/* nvcc puts a fat binary for each source file into .nv_fatbin. With -rdc they go into
 * __nv_relfatbin, and the device link adds one to .nv_fatbin that is made of them all. NVIDIA does
 * not document the layout; this is what CUDA 12 and 13 write:
 *
 *   header: magic; u16 version; u16 header size; u64 size of the entries
 *   entry:  u16 kind; u16; u32 header size; u64 code size; at 28, u32 SM number; at 40, u64 flags
 */
#include "base/error.h"
#include "base/list.h"
#include "inspect/ptx.h"
#include "inspect/readers.h"

#define RECORDS ".nvFatBinSegment"

enum { HEADER_SIZE = 16, ENTRY_SIZE = 48, ENTRY_SM = 28, ENTRY_FLAGS = 40 };
enum { COMPRESSED = 0xf000, ARCH_SPECIFIC = 1 << 20, FAMILY_SPECIFIC = 1 << 21 };

static const ImageFormat entry_formats[] = {[1] = FORMAT_PTX, [2] = FORMAT_ELF, [8] = FORMAT_NVVM};

static void read_entry(Arena *arena, Fatbin *fatbin, Bytes header, Bytes code)
{
    guint64 kind = bytes_number(header, 0, 2);
    guint64 flags = bytes_number(header, ENTRY_FLAGS, 8);
    ImageFormat format = kind < G_N_ELEMENTS(entry_formats) ? entry_formats[kind] : FORMAT_UNKNOWN;
    bool is_plain = !(flags & COMPRESSED);
    Image *image = fatbin_add(arena, fatbin, PRODUCER_CUDA, is_plain ? code : (Bytes){0});
    const char *suffix = flags & ARCH_SPECIFIC ? "a" : flags & FAMILY_SPECIFIC ? "f" : "";
    image->device = DEVICE_KIND_NVPTX;
    image->arch = arena_printf(arena, "sm_%u%s", (guint)bytes_number(header, ENTRY_SM, 4), suffix);
    image->is_compressed = !is_plain;
    if (!is_plain || format != FORMAT_ELF)
        image->format = format;
    if (is_plain && format == FORMAT_PTX)
        ptx_read_entries(arena, code, image);
}

/* Returns the size of the fat binary at the start of BYTES, or 0 if it is broken. */
static guint64 read_fatbin(Arena *arena, Bytes bytes, Fatbin *fatbin)
{
    guint64 start = bytes_number(bytes, 6, 2);
    Bytes entries = bytes_part(bytes, start, bytes_number(bytes, 8, 8));
    if (!bytes_begin_with(bytes, FATBIN_MAGIC) || start < HEADER_SIZE || !entries.data)
        return 0;
    if (bytes_number(bytes, 4, 2) != 1) {
        fatbin_add(arena, fatbin, PRODUCER_CUDA, (Bytes){0})->device = DEVICE_KIND_NVPTX;
        return start + entries.size;
    }
    for (Bytes rest = entries; rest.size > 0;) {
        Bytes header = bytes_part(rest, 0, bytes_number(rest, 4, 4));
        Bytes code = bytes_part(rest, header.size, bytes_number(rest, 8, 8));
        if (header.size < ENTRY_SIZE || !code.data)
            return 0;
        read_entry(arena, fatbin, header, code);
        rest = bytes_from(rest, header.size + code.size);
    }
    return start + entries.size;
}

/* Where the result of the device link lies. Its record in .nvFatBinSegment has version 2, as in the
 * toolkit's fatbinary_section.h. */
static const guint8 *find_device_link(Binary *binary)
{
    enum { RECORD_SIZE = 24, LINK_VERSION = 2 };
    const Section *records = binary_section(binary, RECORDS);
    binary_relocate(binary);
    for (guint64 at = 0; records && at < records->bytes.size; at += RECORD_SIZE)
        if (bytes_number(records->bytes, at + 4, 4) == LINK_VERSION)
            return binary_at(binary, bytes_number(records->bytes, at + 8, 8)).data;
    return NULL;
}

/* Adds those in BYTES to FATBINS. The one at LINKED gets PARTS. */
static bool read_series(const Binary *binary, Bytes bytes, GPtrArray *fatbins, const guint8 *linked,
                        GPtrArray *parts, GError **error)
{
    for (Bytes rest = bytes; (rest = bytes_skip_zeros(rest)).size > 0;) {
        Fatbin *fatbin = fatbin_new(binary->arena);
        guint64 size = read_fatbin(binary->arena, rest, fatbin);
        if (size == 0)
            return fail(error, "%s is cut short or damaged: it holds a broken fat binary",
                        binary->name);
        if (rest.data == linked)
            fatbin->parts = parts;
        if (!fatbin_is_empty(fatbin))
            list_add(fatbins, fatbin);
        rest = bytes_from(rest, size);
    }
    return true;
}

bool read_cuda_file(Unit *unit, GError **error)
{
    return read_series(unit->binary, unit->binary->bytes, unit->fatbins, NULL, NULL, error);
}

bool read_cuda(Unit *unit, GError **error)
{
    Binary *binary = unit->binary;
    const Section *final = binary_section(binary, ".nv_fatbin");
    const Section *relocatable = binary_section(binary, "__nv_relfatbin");
    const guint8 *linked =
        relocatable && binary_is_linked(binary) ? find_device_link(binary) : NULL;
    unit->picks_own_code = final && !binary_section(binary, RECORDS);
    if (unit->picks_own_code)
        unit_cannot_see(unit, "it loads its CUDA code itself, and may have more than is listed");
    GPtrArray *parts = linked ? arena_list(binary->arena) : unit->fatbins;
    return (!relocatable || read_series(binary, relocatable->bytes, parts, NULL, NULL, error)) &&
           (!final || read_series(binary, final->bytes, unit->fatbins, linked, parts, error));
}
