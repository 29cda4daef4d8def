/* GCC gives each linked file a table of the host's kernels and variables, and for each device a
 * descriptor that a constructor hands to libgomp. The descriptors have no section, and no symbol
 * once the file is stripped, so they are found by their shape. mkoffload writes them as
 *
 *   nvptx:  {text, size} *modules; count; variable names; count;
 *           {name, u16 dimensions[3]} *kernels; count
 *   amdgcn: {size, ELF} *image; count; {name, ...} *kernels; [indirect count, from 14]; variables
 */
#include <string.h>

#include "base/error.h"
#include "base/list.h"
#include "inspect/host_code.h"
#include "inspect/ptx.h"
#include "inspect/readers.h"

#define LTO_PREFIX ".gnu.offload_lto_"

enum { POINTER = 8, PAIR = 16, GCN_KERNEL = 32, GCN_OWN_KERNELS = 2 };

static guint64 word(Bytes bytes, guint64 position)
{
    return bytes_number(bytes, position * POINTER, POINTER);
}

static guint count_at(Bytes bytes, guint64 position)
{
    return (guint)bytes_number(bytes, position * POINTER, sizeof(guint32));
}

static Bytes array_at(const Binary *binary, guint64 address, guint64 count, size_t stride)
{
    return bytes_part(binary_at(binary, address), 0, count * stride);
}

/* nvptx's dimensions are gangs, workers and vector length. */
static void read_kernels(const Binary *binary, Bytes kernels, size_t stride, Image *image)
{
    for (guint64 at = 0; at < kernels.size; at += stride) {
        const char *name = bytes_text(binary_at(binary, bytes_number(kernels, at, POINTER)), 0);
        if (!name)
            return;
        if (g_str_equal(name, "_init_array") || g_str_equal(name, "_fini_array"))
            continue;
        name = arena_text(binary->arena, name);
        list_add(image->kernels, name);
        if (image->format == FORMAT_PTX && bytes_number(kernels, at + POINTER, 2) == 1 &&
            bytes_number(kernels, at + POINTER + 2, 2) == 1)
            list_add(image->one_worker, name);
    }
}

static Image *read_nvptx(const Binary *binary, Bytes descriptor)
{
    Bytes modules = array_at(binary, word(descriptor, 0), count_at(descriptor, 1), PAIR);
    g_autoptr(GPtrArray) texts = NULL;
    for (guint64 i = 0; i < modules.size / PAIR; i++) {
        Bytes text = array_at(binary, word(modules, 2 * i), word(modules, 2 * i + 1), 1);
        if (!ptx_is_module(text))
            return NULL;
        texts = texts ? texts : g_ptr_array_new();
        list_add(texts, text.data);
    }
    if (!texts)
        return NULL;
    Image *image = image_new(binary->arena, PRODUCER_GCC, DEVICE_KIND_NVPTX, FORMAT_PTX);
    image->variable_count = count_at(descriptor, 3);
    image->kernel_count = count_at(descriptor, 5);
    read_kernels(binary, array_at(binary, word(descriptor, 4), image->kernel_count, PAIR), PAIR,
                 image);
    ptx_read_modules(binary->arena, texts, image);
    return image;
}

static Bytes find_amdgcn(const Binary *binary, Bytes descriptor)
{
    Bytes pair = binary_at(binary, word(descriptor, 0));
    Bytes code = array_at(binary, word(pair, 1), word(pair, 0), 1);
    bool is_one = bytes_begin_with(code, ELFMAG) &&
                  bytes_number(code, offsetof(Elf64_Ehdr, e_machine), 2) == EM_AMDGPU &&
                  count_at(descriptor, 1) >= GCN_OWN_KERNELS;
    return is_one ? code : (Bytes){0};
}

static Image *read_amdgcn(const Binary *binary, Bytes descriptor, Bytes code, GError **error)
{
    enum { LAST_COUNT = 28, HAS_INDIRECT_COUNT = 3 };
    Image *image = image_read(binary->arena, PRODUCER_GCC, binary->name, code, error);
    if (!image)
        return NULL;
    guint count = count_at(descriptor, 1);
    guint last = (guint)bytes_number(descriptor, LAST_COUNT, sizeof(guint32));
    image->kernel_count = count - GCN_OWN_KERNELS;
    image->variable_count = last || host_code_gomp_version(binary) >= HAS_INDIRECT_COUNT
                                ? last
                                : count_at(descriptor, 3);
    read_kernels(binary, array_at(binary, word(descriptor, 2), count, GCN_KERNEL), GCN_KERNEL,
                 image);
    return image;
}

static bool has_image(const Unit *unit, DeviceKind device)
{
    FOR_EACH (const Image, image, unit->images)
        if (image->device == device)
            return true;
    return false;
}

static bool try_descriptor(Unit *unit, Bytes descriptor, GError **error)
{
    const Binary *binary = unit->binary;
    Bytes code = has_image(unit, DEVICE_KIND_AMDGCN) ? (Bytes){0} : find_amdgcn(binary, descriptor);
    Image *image = code.data ? read_amdgcn(binary, descriptor, code, error)
                   : has_image(unit, DEVICE_KIND_NVPTX) ? NULL
                                                        : read_nvptx(binary, descriptor);
    if (image) {
        image->gomp_version = host_code_gomp_version(binary);
        if (!image->gomp_version)
            unit_cannot_see(unit, "the version of its images cannot be read from this machine "
                                  "code, so libgomp was not checked against it");
        list_add(unit->images, image);
    }
    return image || !code.data;
}

/* Both kinds begin with a pointer into the descriptor's own section and a small count. */
static bool find_descriptors(Unit *unit, const Section *section, GError **error)
{
    enum { MOST_ITEMS = 1 << 24 };
    guint64 start = section->header.sh_addr;
    Bytes words = bytes_from(section->bytes, -start % POINTER);
    for (size_t at = 0; at + PAIR <= words.size; at += POINTER) {
        guint64 pair[2];
        memcpy(pair, words.data + at, sizeof pair);
        if (GUINT64_FROM_LE(pair[0]) - start < section->bytes.size &&
            GUINT64_FROM_LE(pair[1]) - 1 < MOST_ITEMS &&
            !try_descriptor(unit, bytes_from(words, at), error))
            return false;
    }
    return true;
}

/* Each entry begins with an address. NAMES gets those that have a symbol. */
static void read_host_table(Unit *unit, const Section *table, size_t stride, GPtrArray *names)
{
    Arena *arena = unit->binary->arena;
    g_autoptr(GHashTable) by_address = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    FOR_EACH (Symbol, symbol, binary_symbols(unit->binary, SYMBOLS_STATIC))
        if (symbol->defined && symbol->size > 0)
            g_hash_table_insert(by_address, &symbol->value, symbol);
    for (guint64 at = 0; table && at + stride <= table->bytes.size; at += stride) {
        guint64 address = bytes_number(table->bytes, at, POINTER);
        const Symbol *symbol = g_hash_table_lookup(by_address, &address);
        const char *place = arena_printf(arena, "address %#" G_GINT64_MODIFIER "x", address);
        if (symbol)
            list_add(names, arena_text(arena, symbol->name));
        if (address && !g_hash_table_add(seen, (char *)place))
            list_add(unit->repeated, symbol ? arena_text(arena, symbol->name) : place);
    }
}

static bool read_linked(Unit *unit, GError **error)
{
    Binary *binary = unit->binary;
    const Section *kernels = binary_section(binary, ".gnu.offload_funcs");
    const Section *variables = binary_section(binary, ".gnu.offload_vars");
    unit->is_openacc =
        binary_imports(binary, "GOACC_parallel_keyed") || binary_imports(binary, "GOACC_parallel");
    unit->launches = unit->is_openacc || binary_imports(binary, "GOMP_target_ext");
    bool registers = binary_imports(binary, "GOMP_offload_register_ver");
    if (!kernels && !variables && !registers)
        return true;
    unit->kernel_count = kernels ? (guint)(kernels->bytes.size / POINTER) : 0;
    unit->variable_count = variables ? (guint)(variables->bytes.size / PAIR) : 0;
    binary_relocate(binary);
    read_host_table(unit, kernels, POINTER, unit->kernels);
    read_host_table(unit, variables, PAIR, unit->variables);
    FOR_EACH (const Section, section, binary->sections)
        if (section->header.sh_type == SHT_PROGBITS &&
            (section->header.sh_flags & (SHF_ALLOC | SHF_EXECINSTR)) == SHF_ALLOC &&
            !find_descriptors(unit, section, error))
            return false;
    if (registers && unit->images->len == 0)
        list_add(unit->images,
                 image_new(binary->arena, PRODUCER_GCC, DEVICE_KIND_NONE, FORMAT_UNKNOWN));
    return true;
}

/* An entry is a name, a group's name, a kind as in the linker's plugin-api.h, and 13 more bytes. */
static void read_lto_symbols(Arena *arena, Bytes table, Image *image)
{
    enum { UNDEFINED = 2, WEAK_UNDEFINED = 3, FIXED_PART = 14 };
    const char *name = NULL;
    const char *group = NULL;
    while ((name = bytes_text(table, 0)) && (group = bytes_text(table, strlen(name) + 1))) {
        table = bytes_from(table, strlen(name) + strlen(group) + 2);
        guint64 kind = bytes_number(table, 0, 1);
        if (kind != WEAK_UNDEFINED)
            image_add_symbol(arena, image, name, kind != UNDEFINED);
        table = bytes_from(table, FIXED_PART);
    }
}

static void read_object(Unit *unit)
{
    Arena *arena = unit->binary->arena;
    Image *image = NULL;
    FOR_EACH (const Section, section, unit->binary->sections) {
        if (!g_str_has_prefix(section->name, LTO_PREFIX))
            continue;
        if (!image) {
            image = image_new(arena, PRODUCER_GCC, DEVICE_KIND_NONE, FORMAT_LTO);
            list_add(unit->images, image);
        }
        const char *name = section->name + strlen(LTO_PREFIX);
        const char *number = strstr(name, "._omp_fn.");
        if (g_str_has_prefix(name, ".symtab"))
            read_lto_symbols(arena, section->bytes, image);
        if (number) {
            number += strlen("._omp_fn.");
            list_add(image->kernels,
                     arena_printf(arena, "%.*s", (int)(strchrnul(number, '.') - name), name));
        }
    }
}

bool read_gcc(Unit *unit, GError **error)
{
    if (binary_is_linked(unit->binary))
        return read_linked(unit, error);
    read_object(unit);
    return true;
}
