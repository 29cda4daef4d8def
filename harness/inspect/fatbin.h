/* One source file's device code for several GPUs, of which the runtime loads one: a fat binary of
 * CUDA, or an offload bundle of HIP. */
#pragma once

#include "inspect/image.h"

typedef struct {
    GPtrArray *images; /* Image */
    GPtrArray *parts;  /* Fatbin: what it was linked from, which the driver can link anew */
} Fatbin;

Fatbin *fatbin_new(Arena *arena);

/* Adds the image in CODE. What is compressed, damaged or of another format is added unread. */
Image *fatbin_add(Arena *arena, Fatbin *fatbin, Producer producer, Bytes code);

/* Whether it is known to have no kernel, like the one that nvcc adds to every link. */
bool fatbin_is_empty(const Fatbin *fatbin);

bool fatbin_fits(const Fatbin *fatbin, const char *arch);
