/* Device code: an image in a linked file, or what an object holds for a later device link. */
#pragma once

#include "catalog/devices.h"
#include "inspect/binary.h"

typedef enum { PRODUCER_GCC, PRODUCER_LLVM, PRODUCER_CUDA, PRODUCER_HIP } Producer;
extern const char *const producer_names[];

typedef enum {
    FORMAT_UNKNOWN,
    FORMAT_PTX,
    FORMAT_ELF,
    FORMAT_BITCODE,
    FORMAT_LTO,
    FORMAT_NVVM
} ImageFormat;
extern const char *const image_format_names[];

typedef struct {
    Producer producer;
    DeviceKind device; /* DEVICE_KIND_NONE where only the link will choose it */
    ImageFormat format;
    bool is_compressed;   /* so only its header was read */
    const char *arch;     /* NULL if it has none, or one that is not known here */
    GPtrArray *kernels;   /* names */
    GHashTable *defined;  /* the names of its symbols; NULL if they cannot be read */
    GPtrArray *undefined; /* names of the symbols that are not weak */
    Binary *binary;       /* of FORMAT_ELF */
    GPtrArray *modules;   /* of FORMAT_PTX: the texts that hold kernels */
    GPtrArray
        *one_worker; /* of FORMAT_PTX: OpenACC kernels that start with one gang of one worker */

    /* GCC's own table, and the format in which it is registered; 0 if that is not known. */
    guint kernel_count, variable_count, gomp_version;
} Image;

Image *image_new(Arena *arena, Producer producer, DeviceKind device, ImageFormat format);
void image_add_symbol(Arena *arena, Image *image, const char *name, bool defined);

/* By a target triple, and by an architecture's name. ARCH is ignored if it is NULL or no GPU's. */
void image_set_triple(Image *image, const char *triple);
void image_set_arch(Arena *arena, Image *image, const char *arch);

/* Whether NAME is that of a kernel, rather than of a helper that clang makes beside it. */
bool image_is_llvm_kernel(const char *name);

/* Reads ELF or LLVM bitcode. OWNER names the file around it in errors. */
Image *image_read(Arena *arena, Producer producer, const char *owner, Bytes bytes, GError **error);

/* Whether it can run on a GPU of ARCH. One whose architecture is not known is assumed to fit. */
bool image_fits(const Image *image, const char *arch);

/* "GCC nvptx sm_80". */
char *image_describe(const Image *image);
