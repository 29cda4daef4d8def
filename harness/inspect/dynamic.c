#include "inspect/dynamic.h"

#include "base/list.h"

static const char *name_at(const Binary *binary, const Section *section, size_t offset)
{
    return arena_text(binary->arena, elf_strptr(binary->elf, section->header.sh_link, offset));
}

static void read_entries(const Binary *binary, const Section *section, DynamicInfo *info)
{
    Elf_Data *data = elf_getdata(section->handle, NULL);
    const char *path = NULL;
    GElf_Dyn entry;
    for (int i = 0; data && gelf_getdyn(data, i, &entry) && entry.d_tag != DT_NULL; i++) {
        if (entry.d_tag == DT_NEEDED && name_at(binary, section, entry.d_un.d_val))
            list_add(info->needed, name_at(binary, section, entry.d_un.d_val));
        if (entry.d_tag == DT_SONAME)
            info->soname = name_at(binary, section, entry.d_un.d_val);
        if (entry.d_tag == DT_RUNPATH || (entry.d_tag == DT_RPATH && !info->is_runpath))
            path = name_at(binary, section, entry.d_un.d_val);
        info->is_runpath |= entry.d_tag == DT_RUNPATH;
    }
    g_auto(GStrv) folders = path ? g_strsplit(path, ":", -1) : NULL;
    FOR_STRINGS (folder, folders)
        list_add(info->search, arena_text(binary->arena, folder));
}

/* The next record of a chain; -1, which libelf refuses, at its end. */
static int follow(int offset, GElf_Word step)
{
    return step > 0 && step < (GElf_Word)(G_MAXINT - offset) ? offset + (int)step : -1;
}

static void read_version_needs(const Binary *binary, const Section *section, DynamicInfo *info)
{
    Elf_Data *data = elf_getdata(section->handle, NULL);
    GElf_Verneed file;
    GElf_Vernaux wanted;
    size_t room = section->bytes.size / sizeof wanted;
    for (int at = 0; data && gelf_getverneed(data, at, &file); at = follow(at, file.vn_next)) {
        for (int item = follow(at, file.vn_aux); room > 0 && gelf_getvernaux(data, item, &wanted);
             item = follow(item, wanted.vna_next), room--) {
            VersionNeed *need = ARENA_NEW(binary->arena, VersionNeed);
            *need = (VersionNeed){name_at(binary, section, file.vn_file),
                                  name_at(binary, section, wanted.vna_name)};
            if (need->library && need->version && !(wanted.vna_flags & VER_FLG_WEAK))
                list_add(info->version_needs, need);
        }
    }
}

static void read_versions(const Binary *binary, const Section *section, DynamicInfo *info)
{
    Elf_Data *data = elf_getdata(section->handle, NULL);
    GElf_Verdef version;
    GElf_Verdaux name;
    for (int at = 0; data && gelf_getverdef(data, at, &version); at = follow(at, version.vd_next))
        if (gelf_getverdaux(data, follow(at, version.vd_aux), &name) &&
            name_at(binary, section, name.vda_name))
            list_add(info->versions, name_at(binary, section, name.vda_name));
}

const DynamicInfo *dynamic_of(const Binary *binary)
{
    Arena *arena = binary->arena;
    DynamicInfo *info = ARENA_NEW(arena, DynamicInfo);
    *info = (DynamicInfo){.needed = arena_list(arena),
                          .search = arena_list(arena),
                          .version_needs = arena_list(arena),
                          .versions = arena_list(arena)};
    FOR_EACH (const GElf_Phdr, segment, binary->segments)
        if (segment->p_type == PT_INTERP)
            info->interpreter = arena_text(
                arena,
                bytes_text(bytes_part(binary->bytes, segment->p_offset, segment->p_filesz), 0));
    FOR_EACH (const Section, section, binary->sections) {
        if (section->header.sh_type == SHT_DYNAMIC)
            read_entries(binary, section, info);
        else if (section->header.sh_type == SHT_GNU_verneed)
            read_version_needs(binary, section, info);
        else if (section->header.sh_type == SHT_GNU_verdef)
            read_versions(binary, section, info);
    }
    return info;
}

const DynamicInfo *dynamic_read(Arena *arena, const char *path)
{
    const Binary *binary = binary_open(arena, path, NULL);
    return binary && binary_is_linked(binary) ? dynamic_of(binary) : NULL;
}
