#include "device/core/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "device/core/hook.h"

/* No GPU has more, so the failure of a larger request is not this device's fault. */
#define LARGEST_GPU_MEMORY (UINT64_C(1) << 40)

/* A region starts this far into its first granule, and ends at least as far before the next. */
enum { MARGIN = 4 << 20, PAGE = 4096, HUGE_PAGE = 2 << 20 };

Region *granules;
uint64_t regions_freed;

/* Granules are given out round-robin, so a freed address is reused as late as possible. */
static uint32_t next_granule, granules_touched;

typedef struct Mapping {
    Region region;
    struct Mapping *next;
} Mapping;

static Mapping *mappings;

bool memory_start(void)
{
    if (!granules)
        granules = calloc(GRANULES, sizeof *granules);
    return granules;
}

void poison(void *bytes, size_t size)
{
    uint64_t *words = bytes;
    for (size_t i = 0; i < size / sizeof *words; i++)
        words[i] = POISON;
}

static char *new_bytes(uint64_t size, size_t alignment)
{
    void *bytes = NULL;
    size = ROUND_UP(size + WIDEST_ACCESS, WIDEST_ACCESS);
    /* Poison touches every page, and libgomp takes 8 MiB of stacks for the smallest kernel. */
    bool is_large = size >= HUGE_PAGE;
    if (posix_memalign(&bytes, is_large ? HUGE_PAGE : alignment, size) != 0) {
        say("unsupported", "a program that needs more memory than the host has");
        return NULL;
    }
    if (is_large)
        madvise(bytes, size, MADV_HUGEPAGE);
    poison(bytes, size);
    return bytes;
}

static size_t sparse_size(uint64_t size)
{
    return ROUND_UP(size + WIDEST_ACCESS, HUGE_PAGE);
}

void *reserve_zeros(uint64_t size)
{
    void *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (bytes != MAP_FAILED)
        return bytes;
    say("unsupported", "a program that needs more memory than the host has");
    return NULL;
}

/* Maps one file of poison again and again, to be copied on write. */
static char *new_sparse_bytes(uint64_t size)
{
    const int protection = PROT_READ | PROT_WRITE;
    char *piece = new_bytes(HUGE_PAGE, PAGE);
    int file = (int)syscall(SYS_memfd_create, "poison", MFD_CLOEXEC);
    char *bytes = mmap(NULL, sparse_size(size), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    bool is_made = piece && bytes != MAP_FAILED && write(file, piece, HUGE_PAGE) == HUGE_PAGE;
    for (size_t done = 0; is_made && done < sparse_size(size); done += HUGE_PAGE)
        is_made = mmap(bytes + done, HUGE_PAGE, protection, MAP_PRIVATE | MAP_FIXED, file, 0) !=
                  MAP_FAILED;
    free(piece);
    close(file);
    if (is_made)
        return bytes;
    if (bytes != MAP_FAILED)
        munmap(bytes, sparse_size(size));
    say("unsupported", "a program that needs more memory than the host has");
    return NULL;
}

static uint32_t granules_for(uint64_t size)
{
    return (uint32_t)((size + MARGIN + MARGIN) >> GRANULE_BITS) + 1;
}

static Region *find_granules(uint32_t count)
{
    uint32_t found = 0;
    for (uint32_t tried = 0; tried < GRANULES + count; tried++) {
        if (next_granule == GRANULES)
            next_granule = found = 0;
        const Region *granule = &granules[next_granule++];
        found = granule->kind == REGION_NONE || granule->freed ? found + 1 : 0;
        if (next_granule > granules_touched)
            granules_touched = next_granule;
        if (found == count)
            return &granules[next_granule - count];
    }
    say("unsupported", "so many allocations at once: the device has addresses for %d", GRANULES);
    return NULL;
}

static bool fits_device(uint64_t size, uint64_t used)
{
    if (size <= DEVICE_MEMORY - used)
        return true;
    if (size <= LARGEST_GPU_MEMORY)
        say("unsupported", "an allocation of %lu bytes, with %lu in use: the device has %lu GiB",
            size, used, DEVICE_MEMORY >> 30);
    return false;
}

static bool has_room(const Region *wanted)
{
    const Owner *owner = wanted->owner;
    if (wanted->kind == REGION_HEAP && (owner->heap_used > owner->heap_limit ||
                                        wanted->size > owner->heap_limit - owner->heap_used))
        return false;
    return fits_device(wanted->size - wanted->gaps, owner->used);
}

/* SIGN is 1 when a region comes, and -1 when it goes. */
static void account(const Region *region, int sign)
{
    region->owner->used += sign * (region->size - region->gaps);
    if (region->kind == REGION_HEAP)
        region->owner->heap_used += sign * region->size;
}

const Region *region_new(Region wanted)
{
    bool has_bytes = region_has_bytes(&wanted);
    if (has_bytes && !has_room(&wanted))
        return NULL;
    uint32_t count = granules_for(wanted.size);
    Region *first = find_granules(count);
    if (first && has_bytes)
        wanted.bytes = wanted.gaps ? reserve_zeros(sparse_size(wanted.size))
                       : wanted.is_sparse
                           ? new_sparse_bytes(wanted.size)
                           : new_bytes(wanted.size,
                                       wanted.kind == REGION_HEAP ? WIDEST_ACCESS : HOST_ALIGNMENT);
    if (!first || (has_bytes && !wanted.bytes))
        return NULL;
    if (has_bytes)
        account(&wanted, 1);
    wanted.start = DEVICE_BASE + ((uint64_t)(first - granules) << GRANULE_BITS) + MARGIN;
    for (uint32_t i = 0; i < count; i++)
        first[i] = wanted;
    return first;
}

static void unmap_host(const Region *region)
{
    Mapping **link = &mappings;
    while (&(*link)->region != region)
        link = &(*link)->next;
    Mapping *mapping = *link;
    *link = mapping->next;
    if (region->how != HOST_REGISTERED)
        free(region->bytes);
    free(mapping);
}

void region_free(const Region *region)
{
    regions_freed++;
    if (region->kind == REGION_HOST) {
        unmap_host(region);
        return;
    }
    observe(&(Operation){OPERATION_FREE, .to = region->start});
    if (region_has_bytes(region)) {
        account(region, -1);
        if (region->is_sparse || region->gaps)
            munmap(region->bytes, sparse_size(region->size));
        else
            free(region->bytes);
    }
    Region freed = {
        .start = region->start, .size = region->size, .kind = region->kind, .freed = true};
    Region *first = granule_at(freed.start);
    for (uint32_t i = 0; i < granules_for(freed.size); i++)
        first[i] = freed;
}

void regions_free_all(const Owner *owner)
{
    for (uint32_t i = 0; i < granules_touched; i++) {
        if (granules[i].owner == owner)
            region_free(&granules[i]);
    }
    for (Mapping *mapping = mappings, *next = NULL; mapping; mapping = next) {
        next = mapping->next;
        if (mapping->region.owner == owner)
            unmap_host(&mapping->region);
    }
}

const Region *region_map_host(Owner *owner, void *bytes, uint64_t size, HostMemory how)
{
    if (!bytes && (!fits_device(size, 0) || !(bytes = new_bytes(size, PAGE))))
        return NULL;
    /* libgomp polls its page for reverse offload, and never clears it first. */
    if (how == HOST_PINNED)
        memset(bytes, 0, size);
    Mapping *mapping = allocate(sizeof *mapping);
    mapping->region = (Region){.start = (uintptr_t)bytes,
                               .size = size,
                               .bytes = bytes,
                               .owner = owner,
                               .kind = REGION_HOST,
                               .how = how};
    mapping->next = mappings;
    mappings = mapping;
    return &mapping->region;
}

static const Region none;

const Region *region_mapped_at(Address address, HostMemory how)
{
    const Mapping *mapping = mappings;
    while (mapping && (mapping->region.start != address || mapping->region.how != how))
        mapping = mapping->next;
    return mapping ? &mapping->region : &none;
}

const Region *region_on_host(Address address)
{
    for (const Mapping *mapping = mappings; mapping; mapping = mapping->next) {
        if (address - mapping->region.start < mapping->region.size)
            return &mapping->region;
    }
    return &none;
}

char *memory_bytes(Address address, uint64_t size)
{
    const Region *region = region_near(address);
    uint64_t offset = address - region->start;
    bool holds = region_has_bytes(region) && offset < region->size && size <= region->size - offset;
    return holds ? region->bytes + offset : NULL;
}
