/* What an ELF file asks of the dynamic loader. Nothing in the file is executed. */
#pragma once

#include "inspect/binary.h"

/* A symbol version that a file needs of one of its libraries. */
typedef struct {
    const char *library, *version;
} VersionNeed;

typedef struct {
    const char *interpreter, *soname; /* NULL if it names none */
    GPtrArray *needed;                /* sonames or paths */
    GPtrArray *search;                /* the folders of DT_RUNPATH, or else DT_RPATH, as written */
    bool is_runpath;
    GPtrArray *version_needs; /* VersionNeed */
    GPtrArray *versions;      /* those that it defines */
} DynamicInfo;

const DynamicInfo *dynamic_of(const Binary *binary);

/* NULL unless PATH is a program or a shared library. */
const DynamicInfo *dynamic_read(Arena *arena, const char *path);
