/* The device runs no instruction that has no test: this walks its tables, and fails for any such.
 */
#include "tests/device/amd/rig.h"

static bool test_opcode(const Opcode *opcode)
{
    return test_access(opcode) || test_values(opcode) || test_scenario(opcode);
}

static void test_all(bool use_avx2, bool with_loops)
{
    opcodes_start(use_avx2);
    for (const Opcode *const *table = opcode_tables; *table; table++) {
        for (const Opcode *opcode = *table; opcode->name; opcode++) {
            if (opcode_numbered(opcode->encoding, opcode->number, GFX90A) != opcode ||
                ((opcode->compute != NULL) == with_loops && !test_opcode(opcode)))
                g_error("%s is hidden, or has no test", opcode->name);
        }
    }
}

UNIT_TEST(for_any_host, "/opcodes/vectors-for-any-host")
{
    test_all(false, true);
}

UNIT_TEST(for_this_host, "/opcodes/vectors-for-this-host")
{
    test_all(true, true);
}

UNIT_TEST(others, "/opcodes/scalars-accesses-and-control")
{
    test_all(false, false);
    test_all(true, false);
}

UNIT_TEST(untested, "/opcodes/one-with-no-test-is-noticed")
{
    g_assert_false(test_opcode(&(Opcode){"v_lerp_u8", ENCODING_VECTOR, 461, .operands = "w=www"}));
}

static void check_stops(Rig rig, u32 first, u32 second, const char *wanted)
{
    g_autofree char *line = g_strconcat("offcheck-device: ", wanted, "\n", NULL);
    g_assert_cmpint(rig_run(rig, first, second), ==, STEP_STOP);
    g_assert_cmpstr(device_said(), ==, line);
}

UNIT_TEST(refused, "/opcodes/others-are-refused-by-name")
{
    check_stops(rig_new(), VOP3(461, 0), 0, "unsupported: v_lerp_u8, in kernel k");
    check_stops(rig_new(), VOP3P(66, 0), 0, "unsupported: v_mfma*, in kernel k");
    check_stops(rig_new(), SOPP(99, 0), 0, "unsupported: SOPP opcode 99 of gfx90a, in kernel k");
    check_stops(rig_new(), VOP3(VOP2 + 1, 0), 1 << 27,
                "unsupported: v_add_f32 with an output multiplier, in kernel k");
    check_stops(rig_new(), MUBUF(20, 0), FOUR_BYTES(0, 0, 5, 128),
                "unsupported: buffer_load_dword on a buffer that is not the stack, in kernel k");
    check_stops(rig_new(), 0xfc000000, 0, "fault: kernel k: an illegal instruction");
    check_stops(rig_new(), VOP3(VOP2 + 1, 0), 255, "fault: kernel k: an illegal instruction");
}

static Rig rig_at(Address address)
{
    Rig rig = rig_new();
    set_scalar_pair(rig.wave, EXEC, 1);
    lane_put(rig, 0, 'd', 0, address);
    return rig;
}

UNIT_TEST(bad_accesses, "/faults/a-bad-access-says-what-it-was")
{
    const u32 store = FLAT(28, SEGMENT_FLAT, 0);
    const u32 add = FLAT(66, SEGMENT_FLAT, 0);
    const Address memory = rig_new().memory->start;
    check_stops(rig_at(8), store, 0, "fault: kernel k: write of 4 bytes at a null address");
    check_stops(rig_at((uintptr_t)&store), FLAT(21, SEGMENT_FLAT, 0), 0,
                "fault: kernel k: read of 8 bytes at a host address");
    check_stops(rig_at(memory + RIG_MEMORY - 2), store, 0,
                "fault: kernel k: write of 4 bytes at an address out of bounds: offset 8190 of an "
                "allocation of 8192 bytes");
    check_stops(rig_at(PRIVATE_BASE + RIG_PRIVATE), store, 0,
                "fault: kernel k: write of 4 bytes at an address out of bounds: offset 64 of the "
                "thread's stack");
    check_stops(rig_at(SHARED_BASE + RIG_SHARED), store, 0,
                "fault: kernel k: write of 4 bytes at an address out of bounds: offset 8192 of the "
                "team's shared memory");
    check_stops(rig_at(SHARED_BASE), FLAT(28, SEGMENT_GLOBAL, 0), 0x7f << 16,
                "fault: kernel k: write of 4 bytes at an address outside all memory");
    check_stops(rig_at(memory + 2), add, 0,
                "fault: kernel k: atomic update of 4 bytes at a misaligned address");
    check_stops(rig_at(PRIVATE_BASE), FLAT(98, SEGMENT_FLAT, 0), 0,
                "fault: kernel k: atomic update of 8 bytes at an address in the thread's stack");
    Rig rig = rig_at(memory);
    rig.wave->stack_end = memory;
    set_scalar_pair(rig.wave, 16, memory + 4);
    check_stops(rig, store, 0, "fault: kernel k: stack overflow");
}
