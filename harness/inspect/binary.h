/* One ELF file, which is read and never run. */
#pragma once

#include <gelf.h>

#include "inspect/bytes.h"

typedef struct {
    const char *name;
    GElf_Shdr header;
    Elf_Scn *handle;
    Bytes bytes; /* empty if it takes no room in the file */
} Section;

typedef struct {
    const char *name;
    guint64 value, size;
    GElf_Section section; /* its index */
    guint8 other;         /* st_other */
    bool defined, weak, local;
} Symbol;

typedef struct {
    Arena *arena;
    const char *name; /* for messages */
    Bytes bytes;
    Elf *elf;
    GElf_Ehdr header;
    GPtrArray *sections; /* Section */
    GPtrArray *segments; /* GElf_Phdr */

    /* Filled on first use. */
    GPtrArray *symbols[2];
    GHashTable *dynamic_by_name;
    bool is_relocated;
} Binary;

typedef enum { SYMBOLS_STATIC, SYMBOLS_DYNAMIC } SymbolTable;

/* Fails, naming NAME, if BYTES are no ELF file, or one that is cut short or damaged. */
Binary *binary_read(Arena *arena, const char *name, Bytes bytes, GError **error);
Binary *binary_open(Arena *arena, const char *path, GError **error);

/* Stands for a file that is not ELF. It has no sections, segments or symbols. */
Binary *binary_bare(Arena *arena, const char *name, Bytes bytes);

bool binary_is_linked(const Binary *binary);

/* Whether it is for the processor that offcheck runs on. */
bool binary_is_native(const Binary *binary);

const Section *binary_section(const Binary *binary, const char *name);

/* The texts in .comment, where compilers and linkers leave their names. */
const GPtrArray *binary_comments(const Binary *binary);

/* The named symbols of one table. */
const GPtrArray *binary_symbols(Binary *binary, SymbolTable table);

/* What a symbol's section holds from the symbol on. */
Bytes binary_symbol_bytes(const Binary *binary, const Symbol *symbol);

/* These two look NAME up in the dynamic symbol table. */
const Symbol *binary_export(Binary *binary, const char *name);
bool binary_imports(Binary *binary, const char *name);

/* What the loader would put at ADDRESS, up to the end of its segment. */
Bytes binary_at(const Binary *binary, guint64 address);

/* Writes the file's own addresses into its pointers, as if it were loaded at 0. Some linkers leave
 * them empty for the loader to fill. */
void binary_relocate(Binary *binary);
