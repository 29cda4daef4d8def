/* One execution of a directive, or of a routine that allocates, as the runtime is told of it. */
#pragma once

#include "device/core/memory.h"

/* libgomp is told to align items to this, which leaves a gap around each. */
enum { SPACING_BITS = GRANULE_BITS + 1 };

/* The first four have a bit for each direction. */
typedef enum { MAP_ALLOC, MAP_TO, MAP_FROM, MAP_TOFROM, MAP_PRIVATE } MapType;

typedef struct {
    Address host; /* 0 if the host has no copy */
    uint64_t size;
    MapType type;
    uint32_t position; /* among the runtime's arguments */
    const char *name;  /* LLVM's record of its name and place, or NULL */
    bool is_implicit;
    bool is_placed;
} Map;

typedef enum {
    CONSTRUCT_OTHER,
    CONSTRUCT_COMPUTE, /* its kernel's first argument leads to the address of each map */
    CONSTRUCT_EXIT,    /* it allocates nothing, so whatever it frees is its own */
    CONSTRUCT_ROUTINE,
} ConstructKind;

typedef struct Construct {
    const void *directive; /* where the runtime returns to */
    ConstructKind kind;
    bool is_llvms;   /* each map has its own allocation, and is placed there at once */
    bool is_spaced;  /* libgomp will leave gaps */
    bool is_located; /* each map that is new has become an item */
    bool has_allocated;
    int users;
    struct Construct *outer;
    uint32_t count;
    Map maps[];
} Construct;

/* The one that this thread is in, or NULL. */
extern _Thread_local Construct *current_construct;

/* Set at the first of OpenACC's. */
extern bool has_openacc;

/* Makes a construct the current one, with room for that many maps. */
Construct *construct_begin(const void *directive, ConstructKind kind, size_t most_maps);
void construct_end(Construct *const *construct);

/* Declares `construct`, which is current until the calling wrapper returns. */
#define IN_CONSTRUCT(kind, most_maps)                                                              \
    __attribute__((cleanup(construct_end), unused)) Construct *const construct =                   \
        construct_begin(__builtin_return_address(0), kind, most_maps)

Construct *construct_keep(Construct *construct);
void construct_drop(Construct *construct);
