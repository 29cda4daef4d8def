/* Translated code must leave a wave as the interpreter does, tell the hook the same, and end each
 * turn at the same instruction. */
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include "device/amd/engine/engine.h"
#include "device/amd/translator/translate.h"
#include "device/core/hook.h"
#include "device/core/watch.h"
#include "tests/device/amd/programs.h"

typedef struct {
    u32 scalars[SCALARS];
    u32 vectors[ROWS][LANES];
    u32 memory[RIG_MEMORY / 2 / sizeof(u32)];
    u64 turns, operations; /* hashes */
    u64 failure;
} Result;

static Image image = {.elf.bytes = "", .arch = GFX90A};
static u64 operations;

/* No word is a NaN at any width, as the host may take either operand's. */
static void seed_wave(Rig rig, u32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (int i = 0; i < 12; i++) {
        rig.wave->scalars[i] = g_rand_int(random) & 0xbfffbfff;
        for (int lane = 0; lane < LANES; lane++)
            rig.wave->vectors[i][lane] = g_rand_int(random) & 0xbfffbfff;
    }
    for (int lane = 0; lane < LANES; lane++) {
        rig.wave->vectors[OFFSET][lane] = lane * (4 << seed % 2);
        lane_put(rig, ADDRESS, 'd', lane, rig.memory->start + rig.wave->vectors[OFFSET][lane]);
    }
    for (size_t i = 0; i < sizeof((Result){0}.memory); i++)
        rig.memory->bytes[i] = (char)(i * 37 + seed);
    const Mask masks[] = {0, UINT64_MAX, 0x5a5a5a5a0f0f0f0f};
    set_scalar_pair(rig.wave, VCC, masks[g_rand_int_range(random, 0, G_N_ELEMENTS(masks))]);
    set_scalar_pair(rig.wave, BASE, rig.memory->start);
    rig.wave->scalars[SCC] = g_rand_boolean(random);
}

/* The code lies in the second half of the rig's memory. */
static Rig start(const Program *program, bool translates)
{
    static Instruction *decoded[2 * MOST_PIECES];
    Rig rig = rig_new();
    pool_free(&image.pool);
    image.start = rig.memory->start;
    image.code_start = RIG_MEMORY / 2;
    image.code_size = program->count * sizeof(u32);
    image.decoded = memset(decoded, 0, sizeof decoded);
    memcpy(rig.memory->bytes + image.code_start, program->words, sizeof program->words);
    ((Dispatch *)rig.wave->wave.launch)->image = &image;
    image.is_gccs = rig.wave->wave.launch->dialect.is_gccs = program->is_gccs;
    seed_wave(rig, program->seed);
    /* GCC keeps the lanes' numbers in v1, but nothing may depend on that. */
    for (int lane = 0; program->is_gccs && lane < LANES; lane++)
        rig.wave->vectors[1][lane] =
            lane ^ (program->seed % 7 == 0 && lane == (int)(program->seed % LANES));
    runs_before_translation = translates ? 1 : UINT32_MAX;
    turn_length = 25;
    operations = 0;
    g_assert_true(wave_go_to(rig.wave, image.start + image.code_start));
    return rig;
}

static Result finish(Rig rig)
{
    Result result = {0};
    const u64 first_time = device_clock;
    device_listen();
    while (!rig.wave->has_ended && !rig.wave->wave.launch->failure) {
        wave_run(rig.wave);
        result.turns = mix(mix(result.turns, rig.wave->at->address), device_clock - first_time);
    }
    device_stop_listening();
    memcpy(result.scalars, rig.wave->scalars, sizeof result.scalars);
    memcpy(result.memory, rig.memory->bytes, sizeof result.memory);
    for (int row = 0; row < ROWS; row++)
        memcpy(result.vectors[row], rig.wave->vectors[row], ROW_BYTES);
    result.operations = operations;
    result.failure = rig.wave->wave.launch->failure;
    return result;
}

static void compare(const Program *program, const char *name)
{
    Result interpreted = finish(start(program, false));
    g_assert_null(image.decoded[0]->code);
    Result translated = finish(start(program, true));
    g_assert_nonnull(image.decoded[0]->code);
    if (memcmp(&interpreted, &translated, sizeof translated) != 0)
        g_error("%s differs once it is translated, with seed %u", name, program->seed);
}

static void compare_each_instruction(bool use_avx2)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(use_avx2);
    opcodes_start(use_avx2);
    g_autoptr(GPtrArray) opcodes = known_opcodes(true);
    for (guint i = 0; i < opcodes->len; i++) {
        const Opcode *opcode = opcodes->pdata[i];
        for (int try = 0; try < 6; try++) {
            Program program = {.seed = g_rand_int(random)};
            add_lanes(&program, lane_choices[try < 4 ? try : 0], try < 5);
            add_instruction(&program, opcode, random);
            /* This overwrites the flags, so that the code for the value alone is used. */
            if (try == 4)
                add(&program, SOP2(13, VCC, 0, 0), SOP1(1, 8, 0));
            add(&program, END, NOP);
            compare(&program, opcode->name);
            g_assert_true(image.decoded[program.count - (try == 4 ? 6 : 4)]->opcode == opcode);
        }
    }
}

UNIT_TEST(each_for_any_host, "/translator/each-instruction-for-any-host")
{
    compare_each_instruction(false);
}

UNIT_TEST(each_for_this_host, "/translator/each-instruction-for-this-host")
{
    compare_each_instruction(true);
}

static void compare_programs(u32 first_seed, u32 count)
{
    opcodes_start(true);
    g_autoptr(GPtrArray) opcodes = known_opcodes(false);
    for (u32 seed = first_seed; seed < first_seed + count; seed++) {
        Program program = seeded_program(opcodes, seed);
        compare(&program, "a program");
        g_assert_nonnull(image.decoded[6]); /* its end was reached */
    }
}

UNIT_TEST(programs, "/translator/seeded-programs")
{
    compare_programs(0, 1000);
}

UNIT_TEST(widened, "/translator/more-lanes-are-not-taken-for-equal")
{
    Program program = {0};
    add_lanes(&program, 0xffff, true);
    add(&program, SHORT_VOP1(1, 2, 3), SOP1(1, EXEC, MINUS_ONE));
    add(&program, SHORT_VOP2(52, 3, ZERO + 1, 2), END);
    compare(&program, "an addition");
}

/* Each round stores 100 bytes further on, until the last lanes are past the end. */
UNIT_TEST(long_run, "/translator/a-shortcut-holds-all-lanes-of-a-run")
{
    Program program = {.seed = 1, .is_gccs = true};
    add(&program, SOPK(14, BASE, RIG_MEMORY - 500), SOP1(1, EXEC, MINUS_ONE));
    add(&program, SOPK(14, BASE, 100), SOP1(1, EXEC, MINUS_ONE));
    add(&program, SHORT_VOP2(18, RAMP, ZERO + 2, 1), NOP);
    add(&program, FLAT(28, SEGMENT_GLOBAL, 0), FOUR_BYTES(RAMP, 2, BASE, 0));
    add(&program, SOPP(2, -7), NOP);
    compare(&program, "a run");
    g_assert_nonnull(strstr(device_said(), "out of bounds: offset 8192"));
}

/* In its second round, the last lane reads shared memory. */
UNIT_TEST(own_address, "/translator/a-load-may-overwrite-its-address")
{
    Program program = {0};
    add(&program, SOP1(1, 12, BASE), SOPK(14, 12, 3 * sizeof(u32)));
    add_lanes(&program, 15, true);
    add(&program, SHORT_VOP1(1, 2, V + ADDRESS), SHORT_VOP1(1, 3, V + ADDRESS + 1));
    for (int i = 0; i < 2; i++)
        add(&program, VOP3(650, 2 + i), INPUTS(12 + i, ZERO + 3, 0));
    add(&program, FLAT(20, SEGMENT_FLAT, 0), FOUR_BYTES(2, 0, 0, 2));
    add(&program, SOP1(1, 12, SHARED_APERTURE), SOPK(14, COUNTER, 1));
    add(&program, SOPC(4, COUNTER, ZERO + 2), SOPP(5, -14));
    add(&program, END, NOP);
    compare(&program, "a load");
    g_assert_cmpstr(device_said(), ==, "");
}

/* It asks for arithmetic for a while after the 40th operation, as the checks do when a load finds
 * poison. */
static void listen(const Operation *operation)
{
    static int count;
    count = operations ? count + 1 : 0;
    operation->wave->launch->shows_operands = count >= 40 && count < 44;
    operations =
        mix(mix(operations, operation->lanes), ((Wavefront *)operation->wave)->at->address) | 1;
    FOR_LANES (lane, operation->kind == OPERATION_ACCESS ? operation->lanes : 0)
        operations = mix(mix(mix(operations, operation->addresses[lane] + operation->access.size +
                                                 ((u64)operation->access.use << 56)),
                             operation->before[lane]),
                         operation->after[lane]) |
                     1;
}

UNIT_TEST(observed, "/translator/the-hook-is-told-the-same")
{
    int observed = 0;
    hook = listen;
    for (u32 seed = 1000; seed < 1400; seed++) {
        compare_programs(seed, 1);
        observed += operations != 0;
    }
    hook = NULL;
    g_assert_cmpint(observed, >, 0);
}

/* An endless loop of stores, which has had a turn and so has its shortcut. */
static Rig storing_at(Address address)
{
    Program program = {0};
    add_lanes(&program, 1, true);
    add(&program, FLAT(29, SEGMENT_FLAT, 0), FOUR_BYTES(ADDRESS, 2, 0, 0));
    add(&program, SOPP(2, -5), NOP);
    Rig rig = start(&program, true);
    lane_put(rig, ADDRESS, 'd', 0, address ? address : rig.memory->start);
    wave_run(rig.wave);
    g_assert_cmpint(rig.wave->wave.launch->failure, ==, FAILURE_NONE);
    return rig;
}

static void check_faults(Rig rig, const char *words)
{
    device_listen();
    wave_run(rig.wave);
    device_stop_listening();
    g_assert_nonnull(strstr(device_said(), words));
    g_assert_true(rig.wave->at == image.decoded[2]);
}

UNIT_TEST(faults, "/translator/a-shortcut-hides-no-fault")
{
    Rig rig = storing_at(0);
    lane_put(rig, ADDRESS, 'd', 0, rig.memory->start + RIG_MEMORY - 7);
    check_faults(rig, "out of bounds: offset 8185");
    rig = storing_at(0);
    lane_put(rig, ADDRESS, 'd', 0, rig.memory->start - 1);
    check_faults(rig, "out of bounds: offset -1");
    rig = storing_at(0);
    rig.wave->stack_end = 100;
    set_scalar_pair(rig.wave, STACK, 101);
    check_faults(rig, "stack overflow");
    rig = storing_at(0);
    rig.wave->wave.launch->owner = &(Owner){.device = 1};
    check_faults(rig, "an address on another device");
    const Region *region =
        region_new((Region){.size = 8, .owner = rig.memory->owner, .kind = REGION_ALLOCATION});
    rig = storing_at(region->start);
    region_free(region);
    check_faults(rig, "a freed address");
}

UNIT_TEST(late_listeners, "/translator/a-shortcut-hides-no-store")
{
    Rig rig = storing_at(0);
    Watch *watch = &rig.wave->wave.group->watch;
    watch->is_on = true;
    rig.wave->vectors[2][0]++;
    wave_run(rig.wave);
    g_assert_cmpuint(watch->memory, !=, 0);
    rig = storing_at(0);
    hook = listen;
    wave_run(rig.wave);
    hook = NULL;
    g_assert_cmpuint(operations, !=, 0);
}

UNIT_TEST(strays, "/translator/a-bad-jump-is-a-fault")
{
    for (int offset = -12; offset < 24; offset += 6) {
        Program program = {0};
        add(&program, SOP1(28, 2, 0), SOPK(14, 2, offset == 0 ? 2 : offset));
        add(&program, SOP1(29, 0, 2), NOP);
        compare(&program, "a bad jump");
        g_assert_nonnull(strstr(device_said(), "fault: kernel k: call of"));
    }
}

/* As SELinux or a hardened service may. */
static void forbid_new_code(void)
{
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mprotect, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[2])),
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, PROT_EXEC, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    g_assert_cmpint(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), ==, 0);
    g_assert_cmpint(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER,
                          &(struct sock_fprog){G_N_ELEMENTS(steps), steps}),
                    ==, 0);
}

UNIT_TEST(forbidden, "/translator/all-is-interpreted-where-linux-refuses-new-code")
{
    if (!g_test_subprocess()) {
        g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
        g_test_trap_assert_passed();
        return;
    }
    opcodes_start(true);
    g_autoptr(GPtrArray) opcodes = known_opcodes(false);
    Program program = seeded_program(opcodes, 1);
    Result translated = finish(start(&program, true));
    forbid_new_code();
    Rig rig = start(&program, true);
    g_assert_false(has_translation(rig.wave));
    Result interpreted = finish(rig);
    g_assert_cmpmem(&interpreted, sizeof interpreted, &translated, sizeof translated);
}
