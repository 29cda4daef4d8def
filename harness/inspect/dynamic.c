#include "inspect/dynamic.h"

#include <fcntl.h>
#include <gelf.h>
#include <unistd.h>

#include "base/list.h"

static const char *read_interpreter(Arena *arena, Elf *elf)
{
    size_t size = 0;
    const char *bytes = elf_rawfile(elf, &size);
    GElf_Phdr segment;
    for (int i = 0; bytes && gelf_getphdr(elf, i, &segment); i++)
        if (segment.p_type == PT_INTERP && segment.p_offset < size &&
            segment.p_filesz <= size - segment.p_offset)
            return arena_own(arena, g_strndup(bytes + segment.p_offset, segment.p_filesz), g_free);
    return NULL;
}

static void read_entries(Arena *arena, Elf *elf, Elf_Scn *section, size_t strings,
                         DynamicInfo *info)
{
    Elf_Data *data = elf_getdata(section, NULL);
    GElf_Dyn entry;
    for (int i = 0; data && gelf_getdyn(data, i, &entry) && entry.d_tag != DT_NULL; i++) {
        bool is_path = entry.d_tag == DT_RPATH || entry.d_tag == DT_RUNPATH;
        const char *text =
            is_path || entry.d_tag == DT_NEEDED ? elf_strptr(elf, strings, entry.d_un.d_val) : NULL;
        if (text && !is_path)
            list_add(info->needed, arena_text(arena, text));
        g_auto(GStrv) folders = text && is_path ? g_strsplit(text, ":", -1) : NULL;
        FOR_STRINGS (folder, folders)
            list_add(info->search, arena_text(arena, folder));
    }
}

static const DynamicInfo *read_elf(Arena *arena, Elf *elf)
{
    GElf_Ehdr header;
    if (!gelf_getehdr(elf, &header) || (header.e_type != ET_EXEC && header.e_type != ET_DYN))
        return NULL;
    DynamicInfo *info = ARENA_NEW(arena, DynamicInfo);
    *info = (DynamicInfo){read_interpreter(arena, elf), arena_list(arena), arena_list(arena)};
    GElf_Shdr described;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));)
        if (gelf_getshdr(section, &described) && described.sh_type == SHT_DYNAMIC)
            read_entries(arena, elf, section, described.sh_link, info);
    return info;
}

const DynamicInfo *dynamic_read(Arena *arena, const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return NULL;
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(file, ELF_C_READ_MMAP, NULL);
    const DynamicInfo *info = elf ? read_elf(arena, elf) : NULL;
    elf_end(elf);
    close(file);
    return info;
}
