/* Blocks, warps and their paths.
 *
 * A warp's lanes run in lockstep, as GCC's OpenMP code needs: there all 32 repeat the same work on
 * one stack. Where they disagree, the warp splits into paths, each with its lanes, frame and next
 * instruction. The path that is furthest behind runs first, and paths that meet become one. */
#pragma once

#include "device/core/hook.h"
#include "device/nvidia/warps/kernel.h"

enum { BARRIERS = 16, MOST_THREADS = 1024 };

/* One call of a function, by some lanes of a warp. */
typedef struct Frame {
    Function *function;
    struct Frame *caller; /* or the next spare frame */
    const Instruction *call;
    Mask lanes;   /* those that have not yet left it */
    bool is_solo; /* see solo.h */
    bool has_allocated;
    uint32_t depth;
    uint32_t local_end;        /* how much of each thread's local memory is in use */
    uint32_t static_end;       /* the same, without what alloca took */
    uint32_t allocated[LANES]; /* what alloca took in each thread */
    _Alignas(HOST_ALIGNMENT) char registers[];
} Frame;

typedef enum {
    PATH_READY,
    PATH_AT_LANES,   /* waits for other lanes of its warp */
    PATH_AT_BARRIER, /* waits for the rest of its warp to reach the barrier */
    PATH_IN_BARRIER, /* waits for other warps */
} PathState;

typedef enum {
    ARRIVAL_WAITS,
    ARRIVAL_PASSES,
    ARRIVAL_ASKS_ANY,
    ARRIVAL_ASKS_ALL,
    ARRIVAL_COUNTS,
} Arrival;

typedef struct {
    const Instruction *next; /* while it waits, what it waits at */
    Frame *frame;
    Mask lanes;
    PathState state;
    Mask awaited;
    uint8_t barrier, arrival;
} Path;

/* What the hook is told of an access that all lanes make alike. Most of it never changes. */
typedef struct {
    Operation operation;
    Address address;
    char *bytes;
    uint64_t before, after;
} UniformAccess;

struct Warp {
    Wave wave;
    const Frame *overflowing; /* the outermost frame that lies beyond its soft stack */
    uint64_t frame_bytes;
    char *local; /* each lane's local memory, one after another */
    _Alignas(HOST_ALIGNMENT) uint32_t specials[SPECIALS + 1][LANES];
    uintptr_t banks[BANKS]; /* the running path's; adding a slot of one gives its lanes */
    Path *path;
    int fuel; /* how many more loops and calls before its turn ends */
    int naps; /* how many turns it will sit out */
    int path_count;
    Mask live;
    Mask deferred; /* lanes that let the others go first */
    Mask votes;    /* at the barrier that it is reaching */
    Mask carries;
    uint32_t barrier_threads;
    uint32_t local_stride;
    UniformAccess uniform;
    Path paths[LANES];
};

typedef struct {
    uint32_t warps;   /* a bit for each that has arrived */
    uint32_t arrived; /* their threads */
    uint32_t threads; /* how many it waits for, or 0 for all */
    uint32_t voters, votes;
} Barrier;

typedef struct {
    Group group;
    char *shared;
    Barrier barriers[BARRIERS];
    uint32_t live_warps; /* a bit for each */
    int warp_count;
    Warp warps[];
} Block;

#define FOR_PATHS(path, warp)                                                                      \
    for (Path *path = (warp)->paths; path < (warp)->paths + (warp)->path_count; path++)
#define FOR_WARPS(warp, block)                                                                     \
    for (Warp *warp = (block)->warps; warp < (block)->warps + (block)->warp_count; warp++)

static inline Block *block_of(const Warp *warp)
{
    return (Block *)warp->wave.group;
}

static inline const KernelLaunch *launch_of(const Warp *warp)
{
    return (const KernelLaunch *)warp->wave.launch;
}

static inline void *slot_lanes(const Warp *warp, Slot slot)
{
    return host_pointer(warp->banks[SLOT_BANK(slot)] + slot);
}

static inline void use_bank(Warp *warp, Bank bank, void *lanes)
{
    warp->banks[bank] = (uintptr_t)lanes - bank;
}

static inline void *operand(const Warp *warp, const Instruction *instruction, int index)
{
    return slot_lanes(warp, instruction->operands[index]);
}

static inline void *frame_register(Frame *frame, Slot slot)
{
    return frame->registers + slot;
}

/* The lanes for which an instruction's output holds something. One that runs in all of those may
 * write every lane. */
static inline Mask lanes_to_keep(const Path *path, const Instruction *instruction)
{
    return instruction->is_fleeting ? path->lanes : path->frame->lanes;
}

/* In a solo frame: gives all lanes of a register the first one's value. */
static inline void solo_spread(const Warp *warp, Slot slot, int bits)
{
    void *lanes = slot_lanes(warp, slot);
    if (SLOT_BANK(slot) == BANK_REGISTER)
        lanes_fill(lanes, bits, bits == 1 ? *(Mask *)lanes & 1 : lane_value(lanes, bits, 0));
}

/* One lane's bytes of a parameter that is an array, which the frame's function has declared. */
static inline char *frame_array(const Warp *warp, const Frame *frame, const Parameter *parameter,
                                Mask lane)
{
    uint32_t start = frame->static_end - frame->function->local_size;
    return warp->local + (size_t)lane * warp->local_stride + start + parameter->local_offset;
}

/* warp.c */

/* Gives the warp a turn. Returns false if none of its paths could run. */
bool warp_run(Warp *warp);

/* Leaves the running path with LANES alone. Its other lanes go on at REST, as a path of their own.
 */
static inline Path *path_narrow(Warp *warp, Mask lanes, const Instruction *rest)
{
    Path *path = warp->path;
    if (path->lanes != lanes) {
        warp->paths[warp->path_count++] =
            (Path){.next = rest, .frame = path->frame, .lanes = path->lanes & ~lanes};
        path->lanes = lanes;
    }
    return path;
}

/* Lets a path go past what it waits at. */
static inline void path_resume(Path *path)
{
    path->state = PATH_READY;
    path->next++;
}

/* Ends the threads of the running path. */
void path_end(Warp *warp);

/* The lanes that wait for the same lanes as MODEL, at an instruction of the same form. */
Mask warp_lanes_waiting_like(Warp *warp, const Path *model);

/* frame.c */

/* The address of local memory, which is the same in every thread, as on a GPU. */
extern Address local_start;

bool frames_start(void);

/* Returns NULL after a fault. */
Frame *frame_push(Warp *warp, Function *function, Frame *caller, Mask lanes);
void frame_leave(Warp *warp, Frame *frame, Mask lanes);

/* Call after a change to what the frame has allocated. */
void frame_resize(Warp *warp, Frame *frame);

/* Fails the launch. Returns false. */
bool frame_overflow(Warp *warp, const Function *function);

/* barrier.c */

/* The running path has reached its barrier, with those lanes voting true. */
void barrier_reach(Warp *warp, uint32_t threads, Mask votes);

/* Opens what waited only for threads of this warp that have now ended. */
void warp_settle_barriers(Warp *warp);

/* place.c */

Place warp_place(const Wave *wave, int calls_out);
Site warp_site(const Wave *wave);
Place instruction_place(const Launch *launch, uintptr_t instruction);
Stall block_stall(Group *group);
