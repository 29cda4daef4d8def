#include "inspect/binary.h"

#include <string.h>

#include "base/error.h"
#include "base/host.h"
#include "base/list.h"

static void end_elf(void *elf)
{
    elf_end(elf);
}

static bool read_sections(Binary *binary, GError **error)
{
    const GElf_Ehdr *header = &binary->header;
    size_t names = 0;
    if (header->e_shoff && !bytes_part(binary->bytes, header->e_shoff,
                                       (guint64)MAX(header->e_shnum, 1) * header->e_shentsize)
                                .data)
        return fail(error, "%s is cut short: its section headers lie past its end", binary->name);
    if (elf_getshdrstrndx(binary->elf, &names) != 0)
        return fail(error, "%s is damaged: %s", binary->name, elf_errmsg(-1));
    for (Elf_Scn *handle = NULL; (handle = elf_nextscn(binary->elf, handle));) {
        Section *section = ARENA_NEW(binary->arena, Section);
        section->handle = handle;
        if (!gelf_getshdr(handle, &section->header) ||
            !(section->name = elf_strptr(binary->elf, names, section->header.sh_name)))
            return fail(error, "%s is damaged: section %zu has no name", binary->name,
                        elf_ndxscn(handle));
        list_add(binary->sections, section);
        /* A cubin's shared memory is a section of NVIDIA's own type with no bytes. */
        if (section->header.sh_type == SHT_NOBITS || section->header.sh_type >= SHT_LOPROC)
            continue;
        section->bytes =
            bytes_part(binary->bytes, section->header.sh_offset, section->header.sh_size);
        if (!section->bytes.data)
            return fail(error, "%s is cut short or damaged: section %s lies past its end",
                        binary->name, section->name);
    }
    return true;
}

static bool read_segments(Binary *binary, GError **error)
{
    for (int i = 0; i < binary->header.e_phnum; i++) {
        GElf_Phdr *segment = ARENA_NEW(binary->arena, GElf_Phdr);
        if (!gelf_getphdr(binary->elf, i, segment) ||
            (segment->p_filesz &&
             !bytes_part(binary->bytes, segment->p_offset, segment->p_filesz).data))
            return fail(error, "%s is cut short or damaged: segment %d lies past its end",
                        binary->name, i);
        list_add(binary->segments, segment);
    }
    return true;
}

Binary *binary_bare(Arena *arena, const char *name, Bytes bytes)
{
    Binary *binary = ARENA_NEW(arena, Binary);
    *binary = (Binary){.arena = arena,
                       .name = arena_text(arena, name),
                       .bytes = bytes,
                       .sections = arena_list(arena),
                       .segments = arena_list(arena)};
    return binary;
}

Binary *binary_read(Arena *arena, const char *name, Bytes bytes, GError **error)
{
    if (!bytes_begin_with(bytes, ELFMAG)) {
        fail(error, "%s is %s", name, bytes.size ? "not an ELF file" : "empty");
        return NULL;
    }
    elf_version(EV_CURRENT);
    Binary *binary = binary_bare(arena, name, bytes);
    binary->elf = arena_own(arena, elf_memory((char *)bytes.data, bytes.size), end_elf);
    if (!binary->elf || !gelf_getehdr(binary->elf, &binary->header)) {
        fail(error, "%s is cut short or damaged: its ELF header is incomplete", name);
        return NULL;
    }
    return read_sections(binary, error) && read_segments(binary, error) ? binary : NULL;
}

Binary *binary_open(Arena *arena, const char *path, GError **error)
{
    Bytes bytes;
    return bytes_map(arena, path, &bytes, error) ? binary_read(arena, path, bytes, error) : NULL;
}

bool binary_is_linked(const Binary *binary)
{
    return binary->header.e_type == ET_EXEC || binary->header.e_type == ET_DYN;
}

bool binary_is_native(const Binary *binary)
{
    const GElf_Ehdr *header = &binary->header;
    return header->e_machine == HOST_ELF_MACHINE && header->e_ident[EI_CLASS] == ELFCLASS64 &&
           header->e_ident[EI_DATA] == ELFDATA2LSB;
}

const Section *binary_section(const Binary *binary, const char *name)
{
    FOR_EACH (const Section, section, binary->sections)
        if (g_str_equal(section->name, name))
            return section;
    return NULL;
}

const GPtrArray *binary_comments(const Binary *binary)
{
    const Section *section = binary_section(binary, ".comment");
    GPtrArray *comments = arena_list(binary->arena);
    const char *comment = NULL;
    for (size_t at = 0; section && (comment = bytes_text(section->bytes, at));
         at += strlen(comment) + 1)
        if (*comment)
            list_add(comments, arena_text(binary->arena, comment));
    return comments;
}

static const Section *section_of_type(const Binary *binary, GElf_Word type)
{
    FOR_EACH (const Section, section, binary->sections)
        if (section->header.sh_type == type)
            return section;
    return NULL;
}

const GPtrArray *binary_symbols(Binary *binary, SymbolTable table)
{
    if (binary->symbols[table])
        return binary->symbols[table];
    GPtrArray *list = binary->symbols[table] = arena_list(binary->arena);
    const Section *section =
        section_of_type(binary, table == SYMBOLS_DYNAMIC ? SHT_DYNSYM : SHT_SYMTAB);
    Elf_Data *data = section ? elf_getdata(section->handle, NULL) : NULL;
    size_t count = data ? data->d_size / gelf_fsize(binary->elf, ELF_T_SYM, 1, EV_CURRENT) : 0;
    Symbol *symbols = arena_alloc(binary->arena, count * sizeof *symbols);
    GElf_Sym read;
    for (size_t i = 0; i < count && gelf_getsym(data, (int)i, &read); i++) {
        const char *name = elf_strptr(binary->elf, section->header.sh_link, read.st_name);
        symbols[i] = (Symbol){.name = name,
                              .value = read.st_value,
                              .size = read.st_size,
                              .section = read.st_shndx,
                              .other = read.st_other,
                              .defined = read.st_shndx != SHN_UNDEF,
                              .weak = GELF_ST_BIND(read.st_info) == STB_WEAK,
                              .local = GELF_ST_BIND(read.st_info) == STB_LOCAL};
        if (name && *name && GELF_ST_TYPE(read.st_info) != STT_FILE)
            list_add(list, &symbols[i]);
    }
    return list;
}

Bytes binary_symbol_bytes(const Binary *binary, const Symbol *symbol)
{
    if (symbol->section == SHN_UNDEF || symbol->section > binary->sections->len)
        return (Bytes){0};
    const Section *section = binary->sections->pdata[symbol->section - 1];
    return bytes_from(section->bytes, symbol->value - section->header.sh_addr);
}

static const Symbol *find_dynamic(Binary *binary, const char *name)
{
    if (!binary->dynamic_by_name) {
        binary->dynamic_by_name = arena_table(binary->arena);
        FOR_EACH (Symbol, symbol, binary_symbols(binary, SYMBOLS_DYNAMIC))
            if (symbol->defined || !g_hash_table_contains(binary->dynamic_by_name, symbol->name))
                g_hash_table_insert(binary->dynamic_by_name, (char *)symbol->name, symbol);
    }
    return g_hash_table_lookup(binary->dynamic_by_name, name);
}

const Symbol *binary_export(Binary *binary, const char *name)
{
    const Symbol *symbol = find_dynamic(binary, name);
    return symbol && symbol->defined && !symbol->local ? symbol : NULL;
}

bool binary_imports(Binary *binary, const char *name)
{
    const Symbol *symbol = find_dynamic(binary, name);
    return symbol && !symbol->defined;
}

Bytes binary_at(const Binary *binary, guint64 address)
{
    FOR_EACH (const GElf_Phdr, segment, binary->segments)
        if (segment->p_type == PT_LOAD && address - segment->p_vaddr < segment->p_filesz)
            return bytes_from(bytes_part(binary->bytes, segment->p_offset, segment->p_filesz),
                              address - segment->p_vaddr);
    return (Bytes){0};
}

/* Only data is written, so that no relocation can undo what was checked in the headers or names. */
static bool is_data(const Binary *binary, const guint8 *place, const Section **last)
{
    for (guint i = 0; i <= binary->sections->len; i++) {
        const Section *section = i ? binary->sections->pdata[i - 1] : *last;
        if (section && section->bytes.data &&
            (section->header.sh_type == SHT_PROGBITS ||
             section->header.sh_type == SHT_INIT_ARRAY) &&
            bytes_part(section->bytes, (guint64)(place - section->bytes.data), 8).data) {
            *last = section;
            return true;
        }
    }
    return false;
}

void binary_relocate(Binary *binary)
{
    if (binary->is_relocated)
        return;
    binary->is_relocated = true;
    const Section *table = section_of_type(binary, SHT_DYNSYM);
    Elf_Data *symbols = table ? elf_getdata(table->handle, NULL) : NULL;
    const Section *last = NULL;
    FOR_EACH (const Section, section, binary->sections) {
        bool applies = section->header.sh_type == SHT_RELA && section->header.sh_flags & SHF_ALLOC;
        Elf_Data *data = applies ? elf_getdata(section->handle, NULL) : NULL;
        GElf_Rela relocation;
        for (int i = 0; data && gelf_getrela(data, i, &relocation); i++) {
            GElf_Sym symbol = {0};
            gelf_getsym(symbols, (int)GELF_R_SYM(relocation.r_info), &symbol);
            guint64 value = GUINT64_TO_LE(symbol.st_value + (guint64)relocation.r_addend);
            Bytes place = bytes_part(binary_at(binary, relocation.r_offset), 0, sizeof value);
            if (place.data && is_data(binary, place.data, &last))
                memcpy(place.data, &value, sizeof value);
        }
    }
}
