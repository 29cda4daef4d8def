#include "inspect/fatbin.h"

#include "base/list.h"

Fatbin *fatbin_new(Arena *arena)
{
    Fatbin *fatbin = ARENA_NEW(arena, Fatbin);
    *fatbin = (Fatbin){arena_list(arena), arena_list(arena)};
    return fatbin;
}

Image *fatbin_add(Arena *arena, Fatbin *fatbin, Producer producer, Bytes code)
{
    Image *image = image_read(arena, producer, "", code, NULL);
    if (!image)
        image = image_new(arena, producer, DEVICE_KIND_NONE, FORMAT_UNKNOWN);
    list_add(fatbin->images, image);
    return image;
}

/* A readable image is taken to have the same kernels as the compressed ones, unless it is an
 * object. */
bool fatbin_is_empty(const Fatbin *fatbin)
{
    FOR_EACH (const Image, image, fatbin->images)
        if (image->kernels->len > 0)
            return false;
    FOR_EACH (const Image, image, fatbin->images)
        if (image->binary ? binary_is_linked(image->binary)
                          : image->format == FORMAT_PTX && !image->is_compressed)
            return true;
    return fatbin->images->len == 0;
}

/* LTO IR serves only the toolkit's linker. */
static bool driver_can_link(const Fatbin *part, const char *arch)
{
    FOR_EACH (const Image, image, part->images)
        if (image->format != FORMAT_NVVM && image_fits(image, arch))
            return true;
    return false;
}

bool fatbin_fits(const Fatbin *fatbin, const char *arch)
{
    FOR_EACH (const Image, image, fatbin->images)
        if (image_fits(image, arch))
            return true;
    FOR_EACH (const Fatbin, part, fatbin->parts)
        if (!driver_can_link(part, arch))
            return false;
    return fatbin->parts->len > 0;
}
