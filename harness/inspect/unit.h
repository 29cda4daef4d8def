/* What one program, shared library or object holds for offload. */
#pragma once

#include "inspect/fatbin.h"

typedef struct {
    Binary *binary;
    GPtrArray *images;   /* Image: of OpenMP or OpenACC */
    GPtrArray *fatbins;  /* Fatbin: of CUDA, HIP and the like */
    GPtrArray *unseen;   /* sentences on what could not be read */
    bool is_member;      /* of an archive */
    bool is_device_code; /* it has no host's side at all */
    bool picks_own_code; /* CUDA's runtime is not given its fat binaries, so it may have more */
    bool calls_other_runtime; /* one whose images are not read */

    /* The host's side, in a linked file. Its kernels may outnumber the names that are known. */
    Producer producer;
    bool launches; /* it calls a runtime to start kernels */
    bool is_openacc;
    guint kernel_count, variable_count;
    GPtrArray *kernels, *variables; /* names */
    GPtrArray *repeated;            /* names, or addresses, that GCC's tables list more than once */
    GPtrArray *host_only;           /* kernels that clang made without an entry */
} Unit;

/* Fails if the device code in BINARY is damaged. */
Unit *unit_read(Binary *binary, GError **error);

/* The Unit of the file in BYTES, or of each member if they are an archive. */
GPtrArray *units_read(Arena *arena, const char *path, Bytes bytes, GError **error);

/* Whether a linked file has OpenMP or OpenACC kernels, even if it has lost their device code. */
bool unit_has_kernels(const Unit *unit);

/* Each of its images, those of its fat binaries too. */
const GPtrArray *unit_all_images(const Unit *unit);

/* The function that a kernel was cut from: "solve" for "solve._omp_fn.0". */
char *unit_kernel_source(const char *kernel);
