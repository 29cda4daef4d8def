/* What one program, shared library or object holds for offload. */
#pragma once

#include "inspect/image.h"

typedef struct {
    Binary *binary;
    GPtrArray *images; /* Image */

    /* The host's side, in a linked file. Its kernels may outnumber the names that are known. */
    Maker maker;
    bool launches; /* it calls a runtime to start kernels */
    bool is_openacc;
    guint kernel_count, variable_count;
    GPtrArray *kernels, *variables; /* names */
    GPtrArray *repeated;            /* names, or addresses, that GCC's tables list more than once */
    GPtrArray *host_only;           /* kernels that clang made without an entry */
} Unit;

/* Fails if the device code in BINARY is damaged. */
Unit *unit_read(Binary *binary, GError **error);

/* The parts of unit_read. */
bool unit_read_gcc(Unit *unit, GError **error);
bool unit_read_llvm(Unit *unit, GError **error);

/* The Unit of the ELF file in BYTES, or of each ELF member if they are an archive. */
GPtrArray *units_read(Arena *arena, const char *path, Bytes bytes, GError **error);

/* The function that a kernel was cut from: "solve" for "solve._omp_fn.0". */
char *unit_kernel_source(const char *kernel);
