/* Items: the pieces of device memory that the checks know, each with a shadow of its words. */
#pragma once

#include "device/checks/items/construct.h"

typedef enum {
    /* The user's data, for which every check holds. */
    ITEM_MAPPED,
    ITEM_VARIABLE, /* a static one that the host has too */
    /* Only races are sought in these, and only in code that is known to be the user's. */
    ITEM_STATIC,
    ITEM_TEAMS, /* stacks, heaps and shared memory, which another team may reuse */
    /* Nothing is sought in these. */
    ITEM_COPIED, /* the runtime's own bytes beside the items, such as a kernel's arguments */
    ITEM_IGNORED,
} ItemKind;

/* What a word of the user's data holds. */
typedef enum {
    WORD_UNWRITTEN,
    WORD_COPIED,  /* what the host had at the last copy */
    WORD_STALE,   /* the same, but the host's has been seen to differ */
    WORD_WRITTEN, /* by a kernel, since the last copy */
    WORD_OTHER,
} WordState;

/* Who used a word, and when. A time of 0 stands for none. */
typedef union {
    struct {
        uint32_t lane : 7;
        uint32_t wave : 6;
        uint32_t bytes : 4; /* a bit for each in the word */
        uint32_t is_atomic : 1;
        uint32_t site : 14;
        uint32_t time;
    };
    uint64_t bits;
} Stamp;

/* The last write, and a read since. An access of 8 bytes stamps only its first word. */
typedef struct {
    Stamp *write, *read;
} Stamps;

/* A wave that acts as one thread has all lanes. A read stands for many once several have read. */
enum { LANE_ALL = 64, LANE_MANY, WAVE_MANY = 32 };

enum { WORD = 4, MOST_SITES = 1 << 14 };

/* Which bytes of its first word an access has. */
static inline uint32_t bytes_in_word(Address address, uint64_t size)
{
    return ((1U << (size < WORD ? size : WORD)) - 1) << address % WORD & 0xf;
}

typedef struct Item {
    Address start;
    uint64_t size;
    ItemKind kind;
    uint32_t poison; /* what its unwritten words hold */
    Map map;
    Construct *construct; /* the one that made it, or NULL */
    const char *symbol;   /* of a static variable */

    Stamp *stamps;      /* from its first use on; see stamps_of() */
    uint64_t plane;     /* how many each of their four planes has */
    uint8_t *states;    /* WordState, by word; only for the user's data */
    const void *writer; /* the directive of the last kernel to write it */
    uint32_t written;   /* no stamp of a kernel's write has a later time */
    bool has_results, has_shown_poison, has_stale;
    bool is_never_stale; /* or has been reported as such */
    uint64_t *compared; /* for each page, the last launch in which it was held against the host's */

    struct Item *next; /* in its allocation */
} Item;

static inline bool is_users(const Item *item)
{
    return item->kind <= ITEM_VARIABLE;
}

/* OpenACC's implicit maps of scalars, and its firstprivate ones, look like any others. */
static inline bool may_be_scalar(const Construct *construct, const Map *map)
{
    return construct && construct->kind == CONSTRUCT_COMPUTE && map->size <= 2 * sizeof(double);
}

static inline uint64_t word_of(const Item *item, Address address)
{
    return address / WORD - item->start / WORD;
}

/* Writes and reads each have a plane for the even words and one for the odd. An array of doubles
 * that is only read then touches one plane of the four. */
static inline Stamps stamps_of(const Item *item, Address address)
{
    uint64_t word = word_of(item, address);
    Stamp *write = item->stamps + word % 2 * item->plane + word / 2;
    return (Stamps){write, write + 2 * item->plane};
}

/* Stamps take four times the room of their words, so a huge item has them only for its start. */
enum { MOST_STAMPED = 256 << 20 };

static inline uint64_t stamped_size(const Item *item)
{
    return is_users(item) && item->size > MOST_STAMPED ? MOST_STAMPED : item->size;
}

static inline uint64_t word_count(const Item *item)
{
    return word_of(item, item->start + item->size + WORD - 1);
}

/* The user's data starts as unwritten, but with no poison. */
Item *item_new(Item wanted);
void item_free(Item *item);

/* Returns false if the host has no room for them. */
bool item_make_stamps(Item *item);
void item_drop_stamps(Item *item);

/* Gives that STATE to each word that the range touches. */
void item_set_states(Item *item, Address start, uint64_t size, WordState state);

/* The same, but for a copy to the host, after which unwritten words are still unwritten. */
void item_copy_back(Item *item, Address start, uint64_t size, WordState state);

/* How many of those words have that STATE. */
uint64_t item_count_states(const Item *item, Address start, uint64_t size, WordState state);

/* Fills its unwritten words with its own poison. */
void item_poison(Item *item);

/* The item that is mapped from some of that range of the host's memory, or NULL. */
const Item *item_on_host(Address start, uint64_t size);
