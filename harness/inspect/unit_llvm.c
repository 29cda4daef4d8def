/* LLVM gives each linked file a table of entries, by whose names the runtime finds kernels and
 * variables in each image. From clang 15 on, images are in containers in .llvm.offloading. Before,
 * an object has a section for each device, and a linked file has bare images in read-only data. */
#include <string.h>

#include "base/error.h"
#include "base/list.h"
#include "inspect/readers.h"

enum { FOR_OPENMP = 1 };

/* By a container's language. HIP was 3 up to LLVM 20; what is not here counts as LLVM's. */
static const Producer fatbin_producers[] = {
    [2] = PRODUCER_CUDA, [3] = PRODUCER_HIP, [4] = PRODUCER_HIP};

/* Where an entry has its name and its size. The newer one also says which language it is for. */
static const struct {
    const char *section;
    guint stride, name, size, language;
} entry_layouts[] = {
    {"omp_offloading_entries", 32, 8, 16, 0},
    {"llvm_offload_entries", 56, 24, 32, 10},
};

static Image *add_image(Unit *unit, Bytes bytes, GError **error)
{
    Image *image = image_read(unit->binary->arena, PRODUCER_LLVM, unit->binary->name, bytes, error);
    if (image)
        list_add(unit->images, image);
    return image;
}

/* Images of other languages than OpenMP go into OTHERS. */
static bool read_container(Unit *unit, Bytes container, Fatbin *others, GError **error)
{
    enum { ENTRY_SIZE = 40, STRING_PAIR = 16 };
    if (bytes_number(container, 4, 4) != 1)
        return add_image(unit, (Bytes){0}, error);
    Bytes entry = bytes_part(container, bytes_number(container, 16, 8), ENTRY_SIZE);
    Bytes code = bytes_part(container, bytes_number(entry, 24, 8), bytes_number(entry, 32, 8));
    if (!entry.data || !code.data)
        return fail(error, "%s is damaged: a device image lies outside its container",
                    unit->binary->name);
    guint64 language = bytes_number(entry, 2, 2);
    Producer producer =
        language < G_N_ELEMENTS(fatbin_producers) ? fatbin_producers[language] : PRODUCER_LLVM;
    Image *image = language > FOR_OPENMP ? fatbin_add(unit->binary->arena, others, producer, code)
                                         : add_image(unit, code, error);
    Bytes strings = bytes_part(container, bytes_number(entry, 8, 8),
                               (guint32)bytes_number(entry, 16, 8) * (guint64)STRING_PAIR);
    for (guint64 at = 0; image && at < strings.size; at += STRING_PAIR) {
        const char *key = bytes_text(container, bytes_number(strings, at, 8));
        const char *value = bytes_text(container, bytes_number(strings, at + 8, 8));
        if (value && g_strcmp0(key, "triple") == 0)
            image_set_triple(image, value);
        if (g_strcmp0(key, "arch") == 0)
            image_set_arch(unit->binary->arena, image, value);
    }
    return image != NULL;
}

static bool read_containers(Unit *unit, Bytes rest, GError **error)
{
    enum { HEADER_SIZE = 32 };
    Fatbin *others = fatbin_new(unit->binary->arena);
    while ((rest = bytes_skip_zeros(rest)).size > 0) {
        Bytes container = bytes_part(rest, 0, bytes_number(rest, 8, 8));
        if (!bytes_begin_with(container, CONTAINER_MAGIC) || container.size < HEADER_SIZE)
            return fail(error, "%s is damaged: .llvm.offloading holds a broken container",
                        unit->binary->name);
        if (!read_container(unit, container, others, error))
            return false;
        rest = bytes_from(rest, container.size);
    }
    if (others->images->len > 0)
        list_add(unit->fatbins, others);
    return true;
}

bool read_llvm_file(Unit *unit, GError **error)
{
    return read_containers(unit, unit->binary->bytes, error);
}

/* Other data may begin like an ELF file, so what does not read as one is passed over. */
static void find_bare_images(Unit *unit)
{
    const Section *data = binary_section(unit->binary, ".rodata");
    Bytes rest = data ? data->bytes : (Bytes){0};
    for (const guint8 *magic;
         rest.data && (magic = memmem(rest.data, rest.size, ELFMAG, SELFMAG));) {
        rest = bytes_from(rest, (guint64)(magic - rest.data));
        const Image *image = add_image(unit, rest, NULL);
        rest = bytes_from(rest, MAX(image ? image->binary->header.e_shoff : 0, SELFMAG));
    }
}

static void read_entries(Unit *unit, size_t layout, Bytes table)
{
    const guint stride = entry_layouts[layout].stride;
    const guint language = entry_layouts[layout].language;
    for (guint64 at = 0; at + stride <= table.size; at += stride) {
        guint64 address = bytes_number(table, at + entry_layouts[layout].name, 8);
        const char *name = address ? bytes_text(binary_at(unit->binary, address), 0) : NULL;
        if (!name || (language && bytes_number(table, at + language, 2) != FOR_OPENMP))
            continue;
        unit->producer = PRODUCER_LLVM;
        name = arena_text(unit->binary->arena, name);
        if (bytes_number(table, at + entry_layouts[layout].size, 8) > 0) {
            list_add(unit->variables, name);
            unit->variable_count++;
        } else if (g_str_has_prefix(name, "__omp_offloading_")) {
            list_add(unit->kernels, name);
            unit->kernel_count++;
        }
    }
}

/* With no offload target clang makes no entries, but still names each kernel's host function. */
static void find_host_only_kernels(Unit *unit)
{
    g_autoptr(GHashTable) entered = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (char, name, unit->kernels)
        g_hash_table_add(entered, name);
    FOR_EACH (const Symbol, symbol, binary_symbols(unit->binary, SYMBOLS_STATIC))
        if (image_is_llvm_kernel(symbol->name) && !g_hash_table_contains(entered, symbol->name))
            list_add(unit->host_only, symbol->name);
}

static bool read_linked(Unit *unit, GError **error)
{
    Binary *binary = unit->binary;
    for (size_t i = 0; i < G_N_ELEMENTS(entry_layouts); i++) {
        const Section *table = binary_section(binary, entry_layouts[i].section);
        if (table) {
            binary_relocate(binary);
            read_entries(unit, i, table->bytes);
        }
    }
    const Section *names = binary_section(binary, ".strtab");
    if (names && bytes_hold(names->bytes, "__omp_offloading_"))
        find_host_only_kernels(unit);
    FOR_EACH (const Symbol, symbol, binary_symbols(binary, SYMBOLS_DYNAMIC)) {
        if (!symbol->defined && !symbol->weak && g_str_has_prefix(symbol->name, "__tgt_target") &&
            !strstr(symbol->name, "_data_")) {
            unit->producer = PRODUCER_LLVM;
            unit->launches = true;
        }
    }
    const Section *containers = binary_section(binary, ".llvm.offloading");
    bool has_containers = containers && containers->header.sh_flags & SHF_ALLOC;
    if (!binary_imports(binary, "__tgt_register_lib") && !(has_containers && unit->kernel_count))
        return true;
    guint before = unit->images->len;
    if (!has_containers)
        find_bare_images(unit);
    else if (!read_containers(unit, containers->bytes, error))
        return false;
    return unit->images->len > before || add_image(unit, (Bytes){0}, error);
}

bool read_llvm(Unit *unit, GError **error)
{
    if (binary_is_linked(unit->binary))
        return read_linked(unit, error);
    FOR_EACH (const Section, section, unit->binary->sections) {
        if (g_str_equal(section->name, ".llvm.offloading") &&
            !read_containers(unit, section->bytes, error))
            return false;
        if (!g_str_has_prefix(section->name, OPENMP_BUNDLE_PREFIX))
            continue;
        Image *image = add_image(unit, section->bytes, error);
        if (!image)
            return false;
        image_set_triple(image, section->name + strlen(OPENMP_BUNDLE_PREFIX));
    }
    return true;
}
