/* A run of words must leave the stamps, and find the races, that its words would one by one. */
#include "device/checks/finders/rivals.h"
#include "tests/device/said.h"
#include "tests/unit/unit.h"

enum { WIDEST = 64, SIZE = 16 * WIDEST, NOW = 12, START = 0x10000 };

static Place no_place(UNUSED const Wave *wave, UNUSED int calls_out)
{
    return (Place){0};
}

static Place no_place_of(UNUSED const Launch *launch, UNUSED uintptr_t instruction)
{
    return (Place){0};
}

static const Engine engine = {.place = no_place, .place_of = no_place_of};
static Launch launch = {.engine = &engine, .kernel_name = "k"};
static Wave wave = {.launch = &launch, .index = 1};

/* One from before the launch, one of the wave's own, or any. */
static Stamp seeded_stamp(GRand *random, int kind)
{
    Stamp own = {.bits = races_own_write(&wave)};
    own.is_atomic = g_rand_int_range(random, 0, 40) == 0;
    if (kind == 1)
        return own;
    return (Stamp){.lane = g_rand_int_range(random, LANE_ALL - 2, LANE_MANY + 1),
                   .wave = g_rand_int_range(random, 0, 2),
                   .bytes = g_rand_boolean(random) ? 0xf : 1,
                   .is_atomic = g_rand_boolean(random),
                   .time =
                       g_rand_int_range(random, 0, kind ? NOW + 1 : (int)horizons.other_groups)};
}

/* Nearly all of one kind, since one odd stamp must be enough to leave a fast path. */
static Item seeded_item(u32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Item item = {START, SIZE, .kind = ITEM_STATIC, .symbol = "a"};
    g_assert_true(item_make_stamps(&item));
    for (u64 half = 0; half < 2; half++) {
        Stamp *stamps = item.stamps + half * 2 * item.plane;
        int kind = g_rand_int_range(random, 0, 5) % 3;
        Stamp same = seeded_stamp(random, kind);
        for (u64 i = 0; i < 2 * item.plane; i++)
            stamps[i] = kind == 2 ? same : seeded_stamp(random, kind);
        stamps[g_rand_int_range(random, 0, 2 * (int)item.plane)] = seeded_stamp(random, 2);
    }
    for (u64 i = 0; i < 2 * item.plane; i++)
        item.written = MAX(item.written, item.stamps[i].time);
    return item;
}

static Operation seeded_run(GRand *random)
{
    static const u64 masks[] = {UINT64_MAX, UINT64_MAX, UINT32_MAX, 15, 0x7ff, 0xf0f1, 0xfe};
    static Address addresses[WIDEST];
    static u64 before[WIDEST], after[WIDEST];
    const Access access = {g_rand_boolean(random) ? USE_READ : USE_WRITE,
                           WORD << g_rand_boolean(random), SPACE_GLOBAL};
    const Address start = START + (u64)g_rand_int_range(random, 0, WIDEST) * WORD;
    const int silent_in_four = g_rand_int_range(random, 0, 5);
    for (int lane = 0; lane < WIDEST; lane++) {
        addresses[lane] = start + (u64)lane * access.size;
        after[lane] = access.use == USE_WRITE && g_rand_int_range(random, 0, 4) >= silent_in_four;
    }
    return (Operation){
        OPERATION_ACCESS, &wave,          masks[g_rand_int_range(random, 0, G_N_ELEMENTS(masks))],
        .access = access, .is_run = true, .addresses = addresses,
        .before = before, .after = after};
}

static bool finds_race(Item *item, const Operation *operation)
{
    RaceSite *site = &race_sites[site_index(START)];
    site->reported = 0;
    races_check(item, operation, operation->lanes, (Site){START, CODE_USERS});
    return site->reported;
}

static bool knows_each_word(const Item *item, const Operation *operation)
{
    bool knows = true;
    for (int lane = 0; lane < WIDEST && operation->lanes >> lane & 1; lane++)
        knows &=
            races_has_written(*stamps_of(item, operation->addresses[lane]).write, operation, lane);
    return knows;
}

UNIT_TEST(race_runs, "/races/a-run-is-checked-as-its-words-are")
{
    const Horizons kept = horizons;
    int raced = 0;
    int known = 0;
    horizons =
        (Horizons){NOW, .other_groups = 4, .group_start = 6, .waves = {8, 8}, .lanes = {10, 10}};
    races_begin();
    device_listen();
    for (u32 seed = 0; seed < 3000; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(~seed);
        launch.dialect.lanes = seed % 2 ? LANES_ARE_VECTOR : LANES_ARE_THREADS;
        Item as_run = seeded_item(seed);
        Item by_word = seeded_item(seed);
        Operation operation = seeded_run(random);
        if (!(operation.lanes & (operation.lanes + 1))) {
            bool knows = races_knows_vector(&as_run, &operation);
            g_assert_cmpint(knows, ==, knows_each_word(&as_run, &operation));
            known += knows;
        }
        bool has_race = finds_race(&as_run, &operation);
        operation.is_run = false;
        g_assert_cmpint(has_race, ==, finds_race(&by_word, &operation));
        const size_t size = 4 * as_run.plane * sizeof(Stamp);
        g_assert_cmpmem(as_run.stamps, size, by_word.stamps, size);
        raced += has_race;
        item_drop_stamps(&as_run);
        item_drop_stamps(&by_word);
    }
    device_stop_listening();
    horizons = kept;
    g_assert_true(raced > 0 && known > 0);
}
