/* Device memory. Its addresses lie where Linux maps nothing, so the host faults on them, and no
 * host address is taken for one. The range is cut into granules, and a region has its granules to
 * itself: one look-up finds it, and an access just out of bounds can still be reported with the
 * region's name. */
#pragma once

#include "device/base/pool.h"

typedef uint64_t Address;

#define DEVICE_BASE UINT64_C(0x300000000000)
#define HOST_END (UINT64_C(1) << 47)
#define DEVICE_MEMORY (UINT64_C(8) << 30)

/* What memory holds until it is written: a NaN at either width, and no valid address. */
#define POISON UINT64_C(0x7ffadead7ffadead)

/* The checks have 256 such words of their own, which tell one item's bytes from another's. */
enum { ITEM_POISON = 0x7ffabe00, ITEM_POISONS = 256 };

static inline bool is_poison(uint32_t word)
{
    return word == (uint32_t)POISON || word - ITEM_POISON < ITEM_POISONS;
}

enum {
    GRANULE_BITS = 25,
    GRANULES = 1 << 20,
    NULL_PAGE = 1 << 16, /* an address so near to 0 is a null pointer plus an offset */
    WIDEST_ACCESS = 16,  /* so much may be read from a region's last byte on */
};

typedef enum {
    REGION_NONE,
    REGION_ALLOCATION, /* from the driver */
    REGION_HEAP,       /* from malloc in a kernel */
    REGION_GLOBAL,
    REGION_CONSTANT,
    REGION_HOST, /* host memory that the driver has mapped, at its own address */
    /* The rest hold no bytes of their own. */
    REGION_SHARED,         /* each group has its copy */
    REGION_DYNAMIC_SHARED, /* and each launch says how large this is */
    REGION_LOCAL,          /* each thread has its copy */
    REGION_CODE,
} RegionKind;

/* How host memory came to be mapped. The program allocated what is registered. */
typedef enum { HOST_PINNED, HOST_MANAGED, HOST_REGISTERED } HostMemory;

/* The state spaces. A generic address may lie in any of the others. */
typedef enum { SPACE_GENERIC, SPACE_GLOBAL, SPACE_SHARED, SPACE_LOCAL, SPACE_CONST, SPACES } Space;

/* Code is in none of the spaces, so it gives SPACE_GENERIC. */
static inline Space space_of(RegionKind kind)
{
    switch (kind) {
    case REGION_SHARED:
    case REGION_DYNAMIC_SHARED:
        return SPACE_SHARED;
    case REGION_LOCAL:
        return SPACE_LOCAL;
    case REGION_CONSTANT:
        return SPACE_CONST;
    case REGION_CODE:
        return SPACE_GENERIC;
    default:
        return SPACE_GLOBAL;
    }
}

/* How a kernel failed. Each driver has its own codes for these. */
typedef enum {
    FAILURE_NONE,
    FAILURE_ADDRESS,
    FAILURE_MISALIGNED,
    FAILURE_SPACE,
    FAILURE_CALL,
    FAILURE_INSTRUCTION,
    FAILURE_TRAP,
    FAILURE_DEADLOCK,
    FAILURE_UNSUPPORTED,
} Failure;

/* One user of a device, such as a CUDA context, and what it has taken. */
typedef struct {
    int device;
    Failure failure;
    Address fault_address; /* of that failure, if its engine tells */
    int other_queues;      /* besides the one that it always has */
    uint64_t used;
    uint64_t heap_used, heap_limit;
    uint64_t stack_limit, print_limit; /* a kernel that passes these gets a warning */
    unsigned warned;                   /* a bit for each Warning */
} Owner;

typedef struct {
    Address start;
    uint64_t size;
    union {
        char *bytes;
        uint64_t shared_offset; /* in a group's shared memory */
        void *code;             /* the engine's record of what is at these addresses */
    };
    const char *name; /* of a variable */
    Owner *owner;
    RegionKind kind;
    bool freed;
    bool is_sparse; /* a reserve that will mostly go unused, so each page is poisoned on its first
                       use */
    uint8_t how;    /* HostMemory */
    uint64_t gaps;  /* so many bytes will never be used, and then none has poison */
    /* For the checks: their record, in the first granule, and the item last used in this one,
     * and when a flag in this one was last released. */
    struct Allocation *allocation;
    struct Item *recent;
    uint32_t released;
} Region;

extern Region *granules;

/* How many have been freed. An engine may remember where a region is until this changes. */
extern uint64_t regions_freed;

/* Returns false if the host has no room for the table of granules. */
bool memory_start(void);

/* Makes a region, with poison in its bytes if its kind has any. Returns NULL if there is no room,
 * and prints "unsupported" if a GPU might have had some.
 * WANTED gives all but its start. */
const Region *region_new(Region wanted);
void region_free(const Region *region);
void regions_free_all(const Owner *owner);

/* Lets kernels use host memory: that at BYTES, or new memory if BYTES is NULL. */
const Region *region_map_host(Owner *owner, void *bytes, uint64_t size, HostMemory how);
const Region *region_on_host(Address address);

/* The mapping of that kind which begins at ADDRESS. Never NULL: its kind may be none. */
const Region *region_mapped_at(Address address, HostMemory how);

static inline bool is_device_address(Address address)
{
    return (address - DEVICE_BASE) >> GRANULE_BITS < GRANULES;
}

/* Whether the host could have memory there. */
static inline bool is_host_address(Address address)
{
    return address >= NULL_PAGE && address < HOST_END && !is_device_address(address);
}

static inline char *host_pointer(Address address)
{
    return (char *)address; // NOLINT(performance-no-int-to-ptr): unified addressing
}

static inline Region *granule_at(Address address)
{
    return &granules[(address - DEVICE_BASE) >> GRANULE_BITS];
}

/* The region that ADDRESS lies in or near, freed or not. Never NULL: its kind may be none. */
static inline const Region *region_near(Address address)
{
    return is_device_address(address) ? granule_at(address) : region_on_host(address);
}

static inline bool region_has_bytes(const Region *region)
{
    return region->kind != REGION_NONE && region->kind <= REGION_HOST && !region->freed;
}

/* The bytes from ADDRESS on, if one region holds SIZE of them. */
char *memory_bytes(Address address, uint64_t size);

/* Zeros that take no room until they are used, for munmap(). NULL, with a message, if the host
 * refuses. */
void *reserve_zeros(uint64_t size);

/* BYTES and SIZE are multiples of 8. */
void poison(void *bytes, size_t size);
