/* What an ELF file asks of the dynamic loader. Nothing in the file is executed. */
#pragma once

#include "base/arena.h"

typedef struct {
    const char *interpreter; /* NULL if it names none */
    GPtrArray *needed;       /* sonames or paths */
    GPtrArray *search;       /* the folders of DT_RPATH and DT_RUNPATH, as written */
} DynamicInfo;

/* NULL unless PATH is a program or a shared library. */
const DynamicInfo *dynamic_read(Arena *arena, const char *path);
