/* A code object, loaded into a device's memory. */
#pragma once

#include "device/amd/code/instruction.h"
#include "device/base/elf.h"

/* What a symbol that ends in ".kd" holds. */
typedef struct {
    u32 shared_size, private_size, argument_size;
    u8 reserved[4];
    s64 entry; /* from here */
    u8 reserved_too[24];
    u32 resources[2];
    u16 properties;
    u16 preloaded;
    u8 reserved_last[4];
} KernelDescriptor;

typedef struct {
    const char *name;
    Address address;
    u64 size;
    const char *kernel_name; /* without ".kd", or NULL if it is a variable */
    KernelDescriptor descriptor;
} ImageSymbol;

typedef struct Image {
    Pool pool;
    Elf elf; /* a copy */
    Arch arch;
    bool is_gccs;
    Address start;
    u64 size;
    u64 code_start, code_size; /* from the start */
    Instruction **decoded;     /* for each word of code */
    /* GCC's libraries come after the user's code. Among them are memcpy, memmove and memset. */
    Address libraries;
    struct {
        Address start;
        u64 size;
    } copiers[3];
    ARRAY(ImageSymbol) symbols;
    struct Image *next;
} Image;

typedef enum {
    LOAD_DONE,
    LOAD_MALFORMED,
    LOAD_INCOMPATIBLE,
    LOAD_UNDEFINED,
    LOAD_NO_ROOM
} LoadResult;

LoadResult image_load(Image **loaded, const void *bytes, size_t size, Owner *owner, Arch arch);
void image_unload(Image *image);

/* The loaded image that holds ADDRESS, or NULL. */
Image *image_at(Address address);

/* The name of the function that holds ADDRESS, or NULL. */
const char *image_function(const Image *image, Address address);
