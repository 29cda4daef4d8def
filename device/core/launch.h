/* One run of a kernel, whatever its instruction set. It has no thread of its own: it moves on only
 * within launch_advance(), by a count of instructions, so the same calls give the same results
 * every time.
 *
 * A launch is a grid of groups (CUDA's blocks), and a group is some waves (CUDA's warps), each of
 * which runs its lanes in lockstep. An engine puts each of these three at the start of a struct of
 * its own. */
#pragma once

#include "device/core/lines.h"
#include "device/core/memory.h"

/* How many instructions the device's waves have run. */
extern uint64_t device_clock;

/* The rate at which that clock is said to tick. */
enum { CLOCK_KHZ = 100000 };

typedef struct Launch Launch;

/* Looks for a group that has come back to an earlier state, and so will never end by itself. */
typedef struct {
    bool is_on;
    bool polls_host;
    uint64_t memory;            /* a sum over all writes, which is 0 when they cancel out */
    uint64_t places, registers; /* hashes of the state when the watch began */
    uint64_t rounds, start, length;
} Watch;

typedef struct Group {
    struct Group *next;
    Launch *launch;
    uint64_t serial; /* higher than that of every earlier group */
    Watch watch;
    bool spins;
    bool has_ended;
} Group;

typedef struct {
    Launch *launch;
    Group *group;
    int index; /* in its group */
    /* What its frames have taken beyond the end of its stack, if the engine cannot fault there. */
    Address excess_start, excess_end;
} Wave;

typedef enum {
    CODE_USERS,
    CODE_COPYING, /* memcpy, memmove or memset, called by the user's code */
    CODE_LIBRARY,
} CodeKind;

/* What a wave is running. */
typedef struct {
    uintptr_t instruction; /* the user's own: in CODE_COPYING the call, and in a library 0 */
    CodeKind kind;
} Site;

typedef enum {
    LANES_ARE_THREADS,
    LANES_ARE_SIMD,   /* a wave is one thread, whose lanes differ only in simd loops */
    LANES_ARE_VECTOR, /* a wave is one thread, which the compiler may have vectorised */
} LaneUse;

/* How a compiler has built a kernel. */
typedef struct {
    bool is_gccs; /* so its libraries can be told from the user's code */
    LaneUse lanes;
    bool shows_fences;               /* an atomic update that orders anything has one beside it */
    bool hides_atomic_stores;        /* they look like other stores */
    bool hides_atomics_of_variables; /* so do the loads and stores of static variables */
    bool joins_atomics;              /* one lane may make the updates of all */
} Dialect;

/* What keeps a group from going on. */
typedef struct {
    Wave *wave;        /* the one that shows it best, or NULL */
    const char *cause; /* NULL if it spins */
    bool is_unsupported;
} Stall;

/* What the core asks of an instruction set. */
typedef struct {
    /* Starts group NUMBER of the grid. */
    Group *(*group_new)(Launch *launch, uint64_t number);
    void (*group_free)(Group *group);
    /* Gives each wave a turn. Returns false if none could run. */
    bool (*group_round)(Group *group);
    /* Hashes of where its waves are, and of what they hold. */
    uint64_t (*hash_places)(Group *group);
    uint64_t (*hash_registers)(Group *group);
    Stall (*stall)(Group *group);
    const void *(*instruction)(const Wave *wave);
    /* Where a wave is in the user's source, or the call that lies so many CALLS_OUT from there. */
    Place (*place)(const Wave *wave, int calls_out);
    Site (*site)(const Wave *wave);
    Place (*place_of)(const Launch *launch, uintptr_t instruction);
} Engine;

struct Launch {
    const Engine *engine;
    const char *kernel_name;
    Owner *owner;
    uint32_t grid[3], group_size[3];
    Dialect dialect;
    Address first_argument;
    const struct Queue *queue;
    uint64_t serial;       /* higher than that of every launch that started earlier */
    const void *directive; /* the host's code that asked for it, if the hook knows */
    bool has_fenced;       /* in the user's code, if the hook knows */
    bool shows_operands;   /* the hook has asked to be told of arithmetic */
    Failure failure;
    bool polls_host; /* whether its spinning reads mapped host memory */
    bool has_printed;
    uint64_t printed; /* bytes */
    Wave *on_host;    /* the running wave, if it has reached the host through HMM in this turn */
    uint64_t groups_started;
    Group *groups; /* those that have started and not ended */
};

typedef enum {
    PROGRESS_MADE,
    PROGRESS_NONE, /* it spins, and only a write from outside can end that */
    PROGRESS_ENDED,
} Progress;

static inline uint64_t volume(const uint32_t *sizes)
{
    return (uint64_t)sizes[0] * sizes[1] * sizes[2];
}

/* Counts a launch that the driver has accepted, and prints it if launches are traced. */
void launch_announce(Launch *launch);

/* Runs it until it ends or spins, or for about that many INSTRUCTIONS. */
Progress launch_advance(Launch *launch, uint64_t instructions);

/* Fails a launch that spins, and says where. */
void launch_abandon(Launch *launch);

/* The engine must have taken the launch from allocate(). */
void launch_free(Launch *launch);
