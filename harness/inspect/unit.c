#include "inspect/unit.h"

#include <ar.h>
#include <string.h>

#include "base/error.h"
#include "base/list.h"
#include "base/text.h"
#include "inspect/bitcode.h"

#define THIN_MAGIC "!<thin>\n"

Unit *unit_read(Binary *binary, GError **error)
{
    Arena *arena = binary->arena;
    Unit *unit = ARENA_NEW(arena, Unit);
    *unit = (Unit){.binary = binary,
                   .images = arena_list(arena),
                   .kernels = arena_list(arena),
                   .variables = arena_list(arena),
                   .repeated = arena_list(arena),
                   .host_only = arena_list(arena)};
    const Section *code = binary_section(binary, ".text");
    if (code && code->header.sh_type == SHT_NOBITS) {
        fail(error, "%s holds only debugging information; name the file that it belongs to",
             binary->name);
        return NULL;
    }
    /* No compiler offloads from any other kind of host. */
    if (binary->header.e_ident[EI_CLASS] != ELFCLASS64 ||
        binary->header.e_ident[EI_DATA] != ELFDATA2LSB)
        return unit;
    return unit_read_gcc(unit, error) && unit_read_llvm(unit, error) ? unit : NULL;
}

static bool add_unit(Arena *arena, const char *name, Bytes bytes, GPtrArray *units, GError **error)
{
    Binary *binary = binary_read(arena, name, bytes, error);
    const Unit *unit = binary ? unit_read(binary, error) : NULL;
    if (unit)
        list_add(units, unit);
    return unit != NULL;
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
        if (header && bytes_begin_with(held, ELFMAG))
            valid = add_unit(arena, arena_printf(arena, "%s(%s)", path, header->ar_name), held,
                             units, error);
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
            (bytes_begin_with(held, ELFMAG) &&
             !add_unit(arena, arena_printf(arena, "%s(%s)", path, member), held, units, error)))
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

char *unit_kernel_source(const char *kernel)
{
    static GRegex *pattern;
    if (!pattern)
        pattern = text_pattern(
            "^(?|__omp_offloading_[0-9a-f]+_[0-9a-f]+_(.+)_l\\d+|(.+?)[.$]_omp_fn[.$])", NULL);
    char *source = text_extract(pattern, kernel);
    return source ? source : g_strdup(kernel);
}
