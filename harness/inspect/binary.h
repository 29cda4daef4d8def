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
    guint64 value;
    bool defined, weak, local, has_size;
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
} Binary;

typedef enum { SYMBOLS_STATIC, SYMBOLS_DYNAMIC } SymbolTable;

/* Fails, naming NAME, if BYTES are no ELF file, or one that is cut short or damaged. */
Binary *binary_read(Arena *arena, const char *name, Bytes bytes, GError **error);
Binary *binary_open(Arena *arena, const char *path, GError **error);

bool binary_is_linked(const Binary *binary);
const Section *binary_section(const Binary *binary, const char *name);

/* The named symbols of one table. */
const GPtrArray *binary_symbols(Binary *binary, SymbolTable table);

/* By the dynamic symbol table. */
const Symbol *binary_export(Binary *binary, const char *name);
bool binary_imports(Binary *binary, const char *name);

/* What the loader would put at ADDRESS, up to the end of its segment. */
Bytes binary_at(const Binary *binary, guint64 address);

/* Writes the file's own addresses into its pointers, as if it were loaded at 0. Some linkers leave
 * them empty for the loader to fill. */
void binary_relocate(Binary *binary);

/* The number that the exported function NAME returns, if x86-64 code does nothing else; or -1. */
gint64 binary_constant_result(Binary *binary, const char *name);
