#include "inspect/unit.h"

#include <ar.h>
#include <string.h>

#include "base/error.h"
#include "base/list.h"
#include "base/text.h"
#include "inspect/bitcode.h"
#include "inspect/readers.h"

#define THIN_MAGIC "!<thin>\n"

static Reader *const host_readers[] = {read_gcc, read_llvm, read_cuda, read_hip, read_unknown};

static const struct {
    const char *magic;
    Reader *read;
} device_files[] = {
    {CONTAINER_MAGIC, read_llvm_file},
    {FATBIN_MAGIC, read_cuda_file},
    {BUNDLE_MAGIC, read_hip_file},
    {COMPRESSED_BUNDLE_MAGIC, read_hip_file},
};

static Unit *unit_new(Binary *binary)
{
    Arena *arena = binary->arena;
    Unit *unit = ARENA_NEW(arena, Unit);
    *unit = (Unit){.binary = binary,
                   .images = arena_list(arena),
                   .fatbins = arena_list(arena),
                   .unseen = arena_list(arena),
                   .kernels = arena_list(arena),
                   .variables = arena_list(arena),
                   .repeated = arena_list(arena),
                   .host_only = arena_list(arena)};
    return unit;
}

bool unit_cannot_see(Unit *unit, const char *format, ...)
{
    FORMATTED(text, format);
    list_add(unit->unseen, arena_text(unit->binary->arena, text));
    return true;
}

/* A cubin, or a code object for AMD. */
static bool read_device_elf(Unit *unit)
{
    const Binary *binary = unit->binary;
    Fatbin *fatbin = fatbin_new(binary->arena);
    fatbin_add(binary->arena, fatbin,
               binary->header.e_machine == EM_CUDA ? PRODUCER_CUDA : PRODUCER_HIP, binary->bytes);
    list_add(unit->fatbins, fatbin);
    unit->is_device_code = true;
    return true;
}

static bool read_elf(Unit *unit, GError **error)
{
    const Binary *binary = unit->binary;
    const Section *code = binary_section(binary, ".text");
    if (code && code->header.sh_type == SHT_NOBITS)
        return fail(error, "%s holds only debugging information; name the file that it belongs to",
                    binary->name);
    if (binary->header.e_ident[EI_CLASS] != ELFCLASS64)
        return unit_cannot_see(unit, "it is a 32-bit file, whose device code offcheck cannot read");
    if (binary->header.e_ident[EI_DATA] != ELFDATA2LSB)
        return unit_cannot_see(unit, "it is big-endian, so offcheck cannot read its device code");
    if (binary->header.e_machine == EM_CUDA || binary->header.e_machine == EM_AMDGPU)
        return read_device_elf(unit);
    if (binary->sections->len == 0)
        return unit_cannot_see(unit, "it has no section headers, so nothing in it was checked");
    for (size_t i = 0; i < G_N_ELEMENTS(host_readers); i++)
        if (!host_readers[i](unit, error))
            return false;
    return true;
}

Unit *unit_read(Binary *binary, GError **error)
{
    Unit *unit = unit_new(binary);
    return read_elf(unit, error) ? unit : NULL;
}

static bool add_unit(Arena *arena, const char *name, Bytes bytes, GPtrArray *units, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(device_files); i++) {
        if (!bytes_begin_with(bytes, device_files[i].magic))
            continue;
        Unit *unit = unit_new(binary_bare(arena, name, bytes));
        unit->is_device_code = true;
        list_add(units, unit);
        return device_files[i].read(unit, error);
    }
    Binary *binary = binary_read(arena, name, bytes, error);
    const Unit *unit = binary ? unit_read(binary, error) : NULL;
    if (unit)
        list_add(units, unit);
    return unit != NULL;
}

/* An archive may hold any file, so one that is not ELF is no error. */
static bool add_member(Arena *arena, const char *path, const char *member, Bytes bytes,
                       GPtrArray *units, GError **error)
{
    const char *name = arena_printf(arena, "%s(%s)", path, member);
    bool is_elf = bytes_begin_with(bytes, ELFMAG);
    Binary *binary =
        is_elf ? binary_read(arena, name, bytes, error) : binary_bare(arena, name, bytes);
    if (!binary)
        return false;
    Unit *unit = unit_new(binary);
    unit->is_member = true;
    list_add(units, unit);
    if (is_elf)
        return read_elf(unit, error);
    return unit_cannot_see(unit, "it is %s, and was not checked",
                           bytes_begin_with(bytes, BITCODE_MAGIC) ? "LLVM bitcode, as -flto makes"
                                                                  : "not an ELF file");
}

/* libelf shortens a member to what is there, which would hide that the archive is cut short. */
static guint64 declared_size(Bytes header)
{
    Bytes field =
        bytes_part(header, offsetof(struct ar_hdr, ar_size), sizeof((struct ar_hdr *)0)->ar_size);
    g_autofree char *digits = field.data ? g_strndup((const char *)field.data, field.size) : NULL;
    return digits ? g_ascii_strtoull(digits, NULL, 10) : 0;
}

static bool add_members(Arena *arena, const char *path, Bytes bytes, GPtrArray *units,
                        GError **error)
{
    static const char *const tables[] = {"/", "//", "/SYM64/", NULL};
    elf_version(EV_CURRENT);
    Elf *archive = elf_memory((char *)bytes.data, bytes.size);
    guint64 end = SARMAG;
    bool valid = true;
    Elf_Cmd command = ELF_C_READ_MMAP;
    for (Elf *member; valid && archive && (member = elf_begin(-1, command, archive));) {
        const Elf_Arhdr *header = elf_getarhdr(member);
        guint64 base = (guint64)elf_getbase(member);
        Bytes held = bytes_part(header ? bytes : (Bytes){0}, base,
                                declared_size(bytes_from(bytes, base - sizeof(struct ar_hdr))));
        /* The tables of symbols and of long names are members too. */
        if (header && held.data && !g_strv_contains(tables, header->ar_name))
            valid = add_member(arena, path, header->ar_name, held, units, error);
        end = held.data ? (guint64)(held.data - bytes.data) + held.size : end;
        command = held.data ? elf_next(member) : ELF_C_NULL;
        elf_end(member);
    }
    elf_end(archive);
    return valid &&
           (end + 1 >= bytes.size ||
            fail(error, "%s is cut short or damaged after byte %" G_GUINT64_FORMAT, path, end));
}

/* libelf does not know thin archives. Their members' paths are in the table of long names. */
static bool add_thin_members(Arena *arena, const char *path, Bytes bytes, GPtrArray *units,
                             GError **error)
{
    Bytes names = {0};
    for (Bytes rest = bytes_from(bytes, SARMAG);
         !names.data && rest.size >= sizeof(struct ar_hdr);) {
        guint64 size = declared_size(rest);
        if (bytes_begin_with(rest, "// "))
            names = bytes_part(rest, sizeof(struct ar_hdr), size);
        rest = bytes_from(bytes_from(rest, sizeof(struct ar_hdr)), size + size % 2);
    }
    if (!names.data)
        return bytes.size == SARMAG || fail(error, "%s is cut short: it names no members", path);
    g_autofree char *text = g_strndup((const char *)names.data, names.size);
    g_autofree char *folder = g_path_get_dirname(path);
    g_auto(GStrv) members = g_strsplit(text, "/\n", -1);
    for (size_t i = 0; members[i] && members[i + 1]; i++) {
        const char *member = members[i];
        const char *file = *member == '/' ? member : arena_printf(arena, "%s/%s", folder, member);
        Bytes held;
        if (!bytes_map(arena, file, &held, error) ||
            !add_member(arena, path, member, held, units, error))
            return false;
    }
    return true;
}

GPtrArray *units_read(Arena *arena, const char *path, Bytes bytes, GError **error)
{
    GPtrArray *units = arena_list(arena);
    bool valid = false;
    if (bytes_begin_with(bytes, ARMAG))
        valid = add_members(arena, path, bytes, units, error);
    else if (bytes_begin_with(bytes, THIN_MAGIC))
        valid = add_thin_members(arena, path, bytes, units, error);
    else if (bytes_begin_with(bytes, "#!"))
        fail(error, "%s is a script; name the program that it starts", path);
    else if (bytes_begin_with(bytes, BITCODE_MAGIC))
        fail(error, "%s is LLVM bitcode, as -flto makes; name the linked file instead", path);
    else
        valid = add_unit(arena, path, bytes, units, error);
    return valid ? units : NULL;
}

bool unit_has_kernels(const Unit *unit)
{
    return unit->launches || unit->kernel_count > 0 || unit->host_only->len > 0 ||
           unit->calls_other_runtime;
}

const GPtrArray *unit_all_images(const Unit *unit)
{
    GPtrArray *images = arena_list(unit->binary->arena);
    g_ptr_array_extend(images, unit->images, NULL, NULL);
    FOR_EACH (const Fatbin, fatbin, unit->fatbins) {
        g_ptr_array_extend(images, fatbin->images, NULL, NULL);
        FOR_EACH (const Fatbin, part, fatbin->parts)
            g_ptr_array_extend(images, part->images, NULL, NULL);
    }
    return images;
}

char *unit_kernel_source(const char *kernel)
{
    static GRegex *pattern;
    if (!pattern)
        pattern = text_pattern(
            "^(?|__omp_offloading_[0-9a-f]+_[0-9a-f]+_(.+)_l\\d+|(.+?)[.$]_omp_fn[.$])", NULL);
    char *source = text_extract(pattern, kernel);
    return source ? source : g_strdup(kernel);
}
