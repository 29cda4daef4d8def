/* Atomic loads often look like plain ones, so a race takes a plain write. A store that changes
 * nothing counts as atomic, since many programs let every thread set the same flag. */
#include "device/checks/finders/races.h"

#include <string.h>

#include "device/base/arithmetic.h"
#include "device/checks/finders/order.h"
#include "device/checks/items/messages.h"

#define TOPIC "race"
#define INLINE static inline __attribute__((always_inline))

/* How many lanes of a run are checked at once. */
enum { RUN = 32 };

typedef enum { RIVALS_NONE, RIVALS_LANES, RIVALS_WAVES, RIVALS_GROUPS } Rivals;

/* A hash table of instructions, whose indices go into stamps. Index 0 stands for any. */
static struct {
    uintptr_t instruction;
    uint32_t reported; /* the latest rival, and how it differed */
} sites[MOST_SITES];
static size_t site_count;
static bool uses_avx2;

void races_begin(void)
{
    uses_avx2 = host_has_avx2();
    if (site_count > MOST_SITES / 4) {
        memset(sites, 0, sizeof sites);
        site_count = 0;
    }
}

INLINE uint32_t site_index(uintptr_t instruction)
{
    uint32_t index = (instruction * 0x9e3779b97f4a7c15 >> 32) % MOST_SITES;
    while (!index || (sites[index].instruction != instruction && sites[index].instruction))
        index = (index + 1) % MOST_SITES;
    if (!sites[index].instruction && site_count++ >= MOST_SITES * 3 / 4)
        return 0;
    sites[index].instruction = instruction;
    return index;
}

/* The horizons of the running wave, for one item. */
typedef struct {
    const Item *item;
    const Operation *operation;
    s64 groups, group_start, waves, lanes;
    s64 written; /* the item's */
} View;

/* The bits of one field of a stamp. Compilers do not vectorise a loop that uses bit-fields. */
#define FIELD(name, most) ((Stamp){.name = (most)}.bits)
#define LANE_BITS FIELD(lane, 127)
#define WAVE_BITS FIELD(wave, 63)
#define BYTE_BITS FIELD(bytes, 15)
#define TIME_BITS FIELD(time, UINT32_MAX)

INLINE s64 time_of(u64 stamp)
{
    return (s64)(stamp >> 32);
}

/* ?: with no branch. */
INLINE u64 pick(bool condition, u64 yes, u64 no)
{
    return no ^ ((no ^ yes) & -(u64)condition);
}

INLINE s64 rivals_of(const View *view, u64 old, u64 new)
{
    s64 time = time_of(old);
    s64 old_lane = (s64)(old & LANE_BITS);
    s64 new_lane = (s64)(new &LANE_BITS);
    s64 rivals = time < view->lanes ? RIVALS_NONE : RIVALS_LANES;
    rivals = ((old_lane == new_lane) & (new_lane != LANE_MANY)) ? RIVALS_NONE : rivals;
    rivals = ((old_lane == LANE_ALL) | (new_lane == LANE_ALL)) ? RIVALS_NONE : rivals;
    rivals = (old ^ new) & WAVE_BITS ? RIVALS_WAVES : rivals;
    rivals = time < view->waves ? RIVALS_NONE : rivals;
    rivals = time < view->group_start ? RIVALS_GROUPS : rivals;
    return ((time < view->groups) | ((old & new &BYTE_BITS) == 0)) ? RIVALS_NONE : rivals;
}

typedef struct {
    const Item *item;
    const Operation *operation;
    Stamp earlier, later;
    bool was_write;
    Rivals rivals;
} Race;

/* Whether a compiler may make such accesses of a correct program. Some atomic ones look plain, and
 * after a loop with no iterations each of GCC's threads writes junk to its variable. */
static bool may_be_harmless(const Race *race)
{
    Dialect dialect = race->operation->wave->launch->dialect;
    bool are_writes = race->was_write && race->operation->access.use != USE_READ;
    bool is_narrow = race->earlier.bytes != 0xf || race->later.bytes != 0xf;
    bool is_static = race->item->kind == ITEM_STATIC || race->item->kind == ITEM_VARIABLE;
    return (are_writes && (dialect.hides_atomic_stores || race->item->kind == ITEM_TEAMS)) ||
           (dialect.is_gccs && is_narrow) || (dialect.hides_atomics_of_variables && is_static);
}

/* Whether no correct program could look the same. */
static bool is_certain(const Race *race, Place earlier, Place later)
{
    const Launch *launch = race->operation->wave->launch;
    if (race->rivals == RIVALS_LANES && launch->dialect.lanes == LANES_ARE_SIMD)
        return false;
    return !may_be_harmless(race) || is_plain_statement(earlier, launch->directive) ||
           is_plain_statement(later, launch->directive);
}

static const char *rivals_text(Rivals rivals, Dialect dialect)
{
    if (dialect.is_gccs && has_openacc)
        return rivals == RIVALS_GROUPS  ? "gangs"
               : rivals == RIVALS_WAVES ? "workers"
                                        : "vector lanes";
    if (rivals == RIVALS_GROUPS)
        return "teams";
    return rivals == RIVALS_LANES && dialect.lanes == LANES_ARE_SIMD ? "simd lanes" : "threads";
}

/* Finding a line is slow, so each pair of instructions is looked at once. */
static bool is_new_pair(const Race *race)
{
    bool is_among_lanes = race->rivals == RIVALS_LANES;
    uint32_t rival = race->earlier.site << 2 | is_among_lanes << 1 | 1;
    if (sites[race->later.site].reported == rival)
        return false;
    sites[race->later.site].reported = rival;
    return is_first_report(TOPIC, "%lx %lx %d", sites[race->later.site].instruction,
                           sites[race->earlier.site].instruction, is_among_lanes);
}

static __attribute__((noinline, cold)) void report(Race race)
{
    const Wave *wave = race.operation->wave;
    const Launch *launch = wave->launch;
    uintptr_t instruction = sites[race.earlier.site].instruction;
    if (!is_new_pair(&race))
        return;
    Quotation later = quote_wave(wave);
    Quotation earlier =
        quote_line(launch->engine->place_of(launch, instruction), launch->directive);
    const char *topic = is_certain(&race, earlier.place, later.place) ? TOPIC : NULL;
    PlaceText here = place_text(later.place);
    PlaceText there = place_text(earlier.place);
    /* A race is one place with its write: each read of that value would else be another. */
    if (!is_first_report(topic, "%s %s", launch->kernel_name,
                         race.was_write ? there.text : here.text))
        return;
    ItemName name = raced_name(race.item, race.was_write ? earlier.text : later.text,
                               race.was_write ? later.text : earlier.text,
                               quote_directive(launch->directive).text);
    bool is_compilers = is_directive_line(later.text) && is_directive_line(earlier.text);
    Message message = {.topic = topic};
    message_line(&message,
                 "kernel %s: two %s use %s with nothing to order them%s: a %s%s, and a %s%s",
                 launch->kernel_name, rivals_text(race.rivals, launch->dialect), name.text,
                 is_compilers ? ", in the code that the compiler made for a directive" : "",
                 race.operation->access.use == USE_READ ? "read" : "write", here.text,
                 race.was_write ? "write" : "read", there.text);
    message_quote_wave(&message, wave);
    if (earlier.place.line != later.place.line)
        message_quote(&message, "", &earlier);
    message_quote_directive(&message, "launched", launch->directive);
    if (race.item->construct && race.item->construct->directive != launch->directive)
        message_quote_mapping(&message, race.item);
    message_send(&message);
}

/* One stamp stands for all the reads since the last write: the oldest that is not ordered. */
INLINE u64 joint_read(const View *view, u64 old, u64 new)
{
    s64 rivals = rivals_of(view, old, new);
    u64 joint = (old & TIME_BITS) | (old & new &BYTE_BITS) | FIELD(lane, LANE_MANY) |
                (new & ~(TIME_BITS | BYTE_BITS | LANE_BITS));
    joint = pick(rivals == RIVALS_WAVES, (joint & ~WAVE_BITS) | FIELD(wave, WAVE_MANY), joint);
    return pick(rivals == RIVALS_NONE, new, pick(rivals == RIVALS_GROUPS, old, joint));
}

INLINE void stamp_read(const View *view, Stamp *read, Stamp new)
{
    /* One lane at a time, it pays to branch on the usual cases. */
    if (read->time < view->groups)
        *read = new;
    else if (read->time >= view->group_start || !(read->bits & new.bits &BYTE_BITS))
        read->bits = joint_read(view, read->bits, new.bits);
}

static __attribute__((noinline)) void check_read(const View *view, Stamps stamps, Stamp new)
{
    const Wave *wave = view->operation->wave;
    bool shows_as_atomic = new.is_atomic && wave->launch->dialect.hides_atomic_stores;
    Rivals rivals = rivals_of(view, stamps.write->bits, new.bits);
    if (rivals && shows_as_atomic)
        order_acquire_from(wave, stamps.write->time);
    else if (rivals && !stamps.write->is_atomic)
        report((Race){view->item, view->operation, *stamps.write, new, true, rivals});
    if (!shows_as_atomic)
        stamp_read(view, stamps.read, new);
}

static __attribute__((noinline)) void check_write(const View *view, Stamps stamps, Stamp new,
                                                  bool is_silent)
{
    Rivals writers = is_silent ? RIVALS_NONE : rivals_of(view, stamps.write->bits, new.bits);
    Rivals readers =
        is_silent || new.is_atomic ? RIVALS_NONE : rivals_of(view, stamps.read->bits, new.bits);
    if (readers)
        report((Race){view->item, view->operation, *stamps.read, new, false, readers});
    else if (writers && !(new.is_atomic &&stamps.write->is_atomic))
        report((Race){view->item, view->operation, *stamps.write, new, true, writers});
    /* A thread that repeats its own plain write has still made that one. */
    if (is_silent && !stamps.write->is_atomic && stamps.write->time >= view->group_start &&
        stamps.write->time >= view->waves &&
        stamps.write->wave == new.wave &&stamps.write->lane == new.lane)
        return;
    new.is_atomic |= is_silent;
    new.lane = new.lane == LANE_MANY ? LANE_ALL : new.lane;
    *stamps.write = new;
    if (!new.is_atomic)
        stamps.read->time = 0;
}

/* For a write that has no rival. */
INLINE void stamp_first_write(Stamps stamps, Stamp new, bool is_silent)
{
    stamps.write->bits = new.bits | (is_silent ? FIELD(is_atomic, 1) : 0);
    stamps.read->bits &= is_silent ? UINT64_MAX : ~TIME_BITS;
}

/* Most accesses find only stamps from before the launch, which need no call. */
INLINE void check_word(const View *view, Stamps stamps, Stamp new, Use use, int lane)
{
    const Operation *operation = view->operation;
    bool is_first =
        !new.is_atomic && (view->written < view->groups || stamps.write->time < view->groups);
    if (use == USE_READ) {
        if (is_first)
            stamp_read(view, stamps.read, new);
        else
            check_read(view, stamps, new);
        return;
    }
    bool is_silent = operation->before[lane] == operation->after[lane];
    if (is_first && stamps.read->time < view->groups && new.lane != LANE_MANY)
        stamp_first_write(stamps, new, is_silent);
    else
        check_write(view, stamps, new, is_silent);
}

/* What a stamp has for the lane of each access, or -1 for the lane's own number. */
static int common_lane(const Operation *operation, Site site)
{
    LaneUse use = operation->wave->launch->dialect.lanes;
    if (use == LANES_ARE_VECTOR || (site.kind == CODE_COPYING && use == LANES_ARE_SIMD))
        return LANE_ALL;
    if (!operation->is_for_all)
        return -1;
    /* AMD's scalar loads are made once, whichever lanes are active. */
    return use == LANES_ARE_SIMD || operation->wave->launch->dialect.hides_atomic_stores
               ? LANE_ALL
               : LANE_MANY;
}

INLINE void check_lanes(const View *view, uint64_t lanes, Stamp model, bool by_lane, Use use)
{
    const Address *addresses = view->operation->addresses;
    const uint64_t size = view->operation->access.size;
    const uint64_t one_byte = (Stamp){.bytes = 1}.bits;
    const uint64_t bytes = bytes_in_word(0, size);
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctzl(lanes);
        Stamp new = {.bits = model.bits | (by_lane ? lane : 0) |
                             (bytes << addresses[lane] % WORD & 0xf) * one_byte};
        check_word(view, stamps_of(view->item, addresses[lane]), new, use, lane);
    }
}

bool races_knows_vector(const Item *item, const Operation *operation)
{
    const uint64_t count = 64 - __builtin_clzl(operation->lanes);
    const uint64_t planes = operation->access.size == WORD ? 2 : 1;
    uint64_t changes = 0;
    for (uint64_t i = 0; operation->access.use != USE_READ && i < count; i++)
        changes |= operation->before[i] ^ operation->after[i];
    for (uint64_t first = 0; first < planes; first++) {
        if (!races_has_written(stamps_of(item, operation->addresses[first]).write,
                               (count - first + planes - 1) / planes, operation->wave, !changes))
            return false;
    }
    return true;
}

/* The lanes of a vector that one thread moves all get the same stamp, and most find the same ones.
 * Such a lane ends as the one before it did. */
INLINE void check_vector(const View *view, uint64_t lanes, Stamp model, Use use)
{
    const Operation *operation = view->operation;
    const Item item = *view->item;
    Stamp found[2] = {0};
    Stamp left[2] = {0};
    int kind = -1;
    model.bits |= BYTE_BITS;
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctzl(lanes);
        Stamps stamps = stamps_of(&item, operation->addresses[lane]);
        bool is_silent = use != USE_READ && operation->before[lane] == operation->after[lane];
        if (kind == is_silent && stamps.write->bits == found[0].bits &&
            stamps.read->bits == found[1].bits) {
            *stamps.write = left[0];
            *stamps.read = left[1];
            continue;
        }
        kind = is_silent;
        found[0] = *stamps.write;
        found[1] = *stamps.read;
        check_word(view, stamps, model, use, lane);
        left[0] = *stamps.write;
        left[1] = *stamps.read;
    }
}

/* Stamps every STEP-th of LANES from FIRST on, whose stamps are neighbours, if none can race. */
INLINE bool stamp_neighbours(const View view, u64 lanes, Stamp model, u64 first, const u64 step)
{
    const Operation *operation = view.operation;
    const Stamps stamps = stamps_of(view.item, operation->addresses[0] + first * WORD);
    const bool is_read = operation->access.use == USE_READ;
    const u64 count = RUN / step;
    u64 *writes = &stamps.write->bits;
    u64 *reads = &stamps.read->bits;
    /* An idle lane's stamp has no bytes, so it has no rivals. */
    u64 news[RUN];
    for (u64 i = 0; i < count; i++)
        news[i] =
            model.bits | (first + i * step) | (-(lanes >> (first + i * step) & 1) & BYTE_BITS);
    s64 rivals = 0;
    for (u64 i = 0; view.written >= view.groups && i < count; i++)
        rivals |= rivals_of(&view, writes[i], news[i]);
    for (u64 i = 0; !is_read && i < count; i++)
        rivals |= rivals_of(&view, reads[i], news[i]) |
                  ((time_of(writes[i]) >= view.group_start) & ((news[i] & BYTE_BITS) != 0));
    if (rivals)
        return false;
    if (is_read) {
        for (u64 i = 0; i < count; i++)
            reads[i] = pick(news[i] & BYTE_BITS, joint_read(&view, reads[i], news[i]), reads[i]);
        return true;
    }
    for (u64 i = 0; i < count; i++) {
        u64 lane = first + i * step;
        if (news[i] & BYTE_BITS)
            stamp_first_write((Stamps){stamps.write + i, stamps.read + i}, (Stamp){.bits = news[i]},
                              operation->before[lane] == operation->after[lane]);
    }
    return true;
}

/* Does at once what check_lanes() would, for the lanes that it returns. */
__attribute__((target("avx2"))) static u64 stamp_run(const View *view, u64 lanes, Stamp model)
{
    const u64 even = 0x55555555;
    if (view->operation->access.size == 2 * WORD)
        return stamp_neighbours(*view, lanes, model, 0, 1) ? UINT32_MAX : 0;
    return (stamp_neighbours(*view, lanes, model, 0, 2) ? even : 0) |
           (stamp_neighbours(*view, lanes, model, 1, 2) ? even << 1 : 0);
}

/* Whether it is a run of whole words, and the item has stamps for its idle lanes too. */
static bool suits_stamp_run(const Item *item, const Operation *operation, uint64_t lanes)
{
    return uses_avx2 && is_run_of_words(operation) && lanes % 2 &&
           operation->addresses[0] + (u64)RUN * operation->access.size <=
               item->start + stamped_size(item);
}

void races_check(Item *item, const Operation *operation, uint64_t lanes, Site site)
{
    if (operation->access.use != USE_READ)
        item->written = horizons.now;
    const int wave = operation->wave->index;
    const int common = common_lane(operation, site);
    const View view = {item,
                       operation,
                       item->kind == ITEM_TEAMS ? horizons.group_start : horizons.other_groups,
                       horizons.group_start,
                       horizons.waves[wave],
                       horizons.lanes[wave],
                       item->written};
    const Stamp model = {.lane = common < 0 ? 0 : common,
                         .wave = wave,
                         .is_atomic = operation->order != ORDER_NONE,
                         .site = site_index(site.instruction),
                         .time = horizons.now};
    horizons.is_stamped = true;
    if (common < 0 && suits_stamp_run(item, operation, lanes))
        lanes &= ~stamp_run(&view, lanes, model);
    bool is_vector = common >= 0 && lanes > 1 && is_run_of_words(operation);
    if (is_vector && operation->access.use == USE_READ)
        check_vector(&view, lanes, model, USE_READ);
    else if (is_vector)
        check_vector(&view, lanes, model, USE_WRITE);
    else if (operation->access.use == USE_READ)
        check_lanes(&view, lanes, model, common < 0, USE_READ);
    else
        check_lanes(&view, lanes, model, common < 0, USE_WRITE);
}
