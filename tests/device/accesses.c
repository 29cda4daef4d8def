/* Forms that use memory, against the same steps on the host's copy, one lane after another. */
#include <math.h>

#include "tests/device/forms.h"

enum { WIDEST = 16, PARTS = 4 };

typedef struct {
    uint64_t offsets[LANES], is_active[LANES], values[PARTS][LANES], results[PARTS][LANES];
    unsigned char bytes[LANES * WIDEST];
} Memory;

/* Those in which lanes share an address come last, as a GPU may take such lanes in any order. */
typedef enum {
    IN_A_RUN,
    SOME_LANES,
    ONE_ADDRESS,
    SOME_AT_ONE_ADDRESS,
    NEARLY_IN_A_RUN,
    SCATTERED,
    PATTERNS
} Pattern;

static Memory make_memory(Type type, size_t size, Pattern pattern, GRand *random)
{
    Memory memory = {0};
    for (size_t i = 0; i < sizeof memory.bytes; i += type.bits / 8) {
        uint64_t value = sample_value(type, g_rand_int(random) % 128, random);
        memcpy(memory.bytes + i, &value, type.bits / 8);
    }
    for (size_t lane = 0; lane < LANES; lane++) {
        size_t places[] = {lane, lane, 3, 3, lane == 7 ? 9 : lane, g_rand_int(random) % LANES};
        memory.offsets[lane] = places[pattern] * size;
        memory.is_active[lane] =
            (pattern != SOME_LANES && pattern != SOME_AT_ONE_ADDRESS) || g_rand_boolean(random);
        for (int part = 0; part < PARTS; part++)
            memory.values[part][lane] = sample_value(type, g_rand_int(random) % 128, random);
        /* For atom.cas to find. */
        if (lane % 3 == 0)
            memcpy(&memory.values[0][lane], memory.bytes + memory.offsets[lane], type.bits / 8);
    }
    return memory;
}

/* Registers V0 and on, of that WIDTH, hold the values, and R0 and on the results. M is the address.
 */
static void run(Memory *memory, int width, const char *spelled, const char *operands)
{
    g_autoptr(GString) body = g_string_new("mad.wide.u32 %d7, %t, 8, %data; ld.u64 %d5, [%d7];");
    g_string_append_printf(body,
                           ".reg .bW V<4>, R<4>; add.u64 %%d5, %%d5, %%data;"
                           "ld.u32 %%w7, [%%d7+%zu]; setp.ne.u32 %%p0, %%w7, 0;",
                           offsetof(Memory, is_active));
    for (int i = 0; i < PARTS; i++)
        g_string_append_printf(body, "mov.bW R%d, 0; ld.uW V%d, [%%d7+%zu];", i, i,
                               offsetof(Memory, values[i]));
    g_string_append_printf(body, "@%%p0 %s %s;", spelled, operands);
    for (int i = 0; i < PARTS; i++)
        g_string_append_printf(body, "st.uW [%%d7+%zu], R%d;", offsetof(Memory, results[i]), i);
    g_autofree char *address = g_strdup_printf("[%%d5+%zu]", offsetof(Memory, bytes));
    g_string_replace(body, "M", address, 0);
    g_string_replace(body, "W", width == 64 ? "64" : width == 32 ? "32" : "16", 0);
    trial_expect((Trial){.body = body->str, .data = memory, .size = sizeof *memory}, STATUS_OK);
}

static void compare(const Memory *got, const Memory *wanted, Pattern pattern)
{
    static const char *const patterns[] = {"in a run",
                                           "in a run and some inactive",
                                           "all at one address",
                                           "at one address and some inactive",
                                           "in a run but for two at one address",
                                           "at random addresses, some shared"};
    for (int i = 0; i < PARTS * LANES; i++) {
        int part = i / LANES;
        int lane = i % LANES;
        if (got->results[part][lane] != wanted->results[part][lane])
            g_error("with lanes %s, lane %d, at offset %lu with %#lx and %#lx, gets %#lx, not %#lx",
                    patterns[pattern], lane, got->offsets[lane], got->values[0][lane],
                    got->values[1][lane], got->results[part][lane], wanted->results[part][lane]);
    }
    for (size_t i = 0; i < sizeof got->bytes; i++) {
        if (got->bytes[i] != wanted->bytes[i])
            g_error("with lanes %s, byte %zu ends as %#x, not %#x", patterns[pattern], i,
                    got->bytes[i], wanted->bytes[i]);
    }
    g_assert_cmpmem(got, sizeof *got, wanted, sizeof *wanted);
}

static int parts_of(const Spelling *spelling)
{
    return spelling_has(spelling, "v4") ? 4 : spelling_has(spelling, "v2") ? 2 : 1;
}

static void play_access(Memory *memory, const Spelling *spelling, int width)
{
    Type type = spelling->last;
    size_t size = type.bits / 8;
    for (int part = 0; part < parts_of(spelling); part++) {
        for (int lane = 0; lane < LANES; lane++) {
            unsigned char *bytes = memory->bytes + memory->offsets[lane] + part * size;
            uint64_t *result = &memory->results[part][lane];
            if (memory->is_active[lane] && spelling_has(spelling, "st")) {
                memcpy(bytes, &memory->values[part][lane], size);
            } else if (memory->is_active[lane]) {
                memset(result, type.kind == 's' && bytes[size - 1] > 127 ? 255 : 0, width / 8);
                memcpy(result, bytes, size);
            }
        }
    }
}

bool test_access(const Form *form, const char *spelled)
{
    static const char *const operands[2][3] = {{"R0, M", "{R0, R1}, M", "{R0, R1, R2, R3}, M"},
                                               {"M, V0", "M, {V0, V1}", "M, {V0, V1, V2, V3}"}};
    g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(spelled));
    Spelling spelling = spelling_read(form->name);
    g_auto(GStrv) words = spelling.words;
    int parts = parts_of(&spelling);
    int bits = spelling.last.bits;
    if (g_strv_length(words) != 2U + (parts > 1))
        return false;
    int widest = strpbrk(form->operands, "ns") ? 64 : bits;
    for (int width = MAX(bits, 32); width <= widest; width *= 2) {
        for (Pattern pattern = 0; pattern < PATTERNS; pattern++) {
            Memory got = make_memory(spelling.last, (size_t)bits / 8 * parts, pattern, random);
            Memory wanted = got;
            play_access(&wanted, &spelling, width);
            run(&got, width, spelled, operands[spelling_has(&spelling, "st")][parts / 2]);
            compare(&got, &wanted, pattern);
        }
    }
    return true;
}

static uint64_t flushed(Type type, uint64_t bits)
{
    return type.bits == 32 ? without_subnormal(type, bits) : bits;
}

static void play_atomic(Memory *memory, const Spelling *spelling, int lane)
{
    Type type = spelling->last;
    size_t size = type.bits / 8;
    unsigned char *bytes = memory->bytes + memory->offsets[lane];
    uint64_t old = 0;
    memcpy(&old, bytes, size);
    memory->results[0][lane] = old;
    Expected new = {.out = {memory->values[0][lane]}};
    if (spelling_has(spelling, "cas"))
        new.out[0] = memcmp(bytes, new.out, size) == 0 ? memory->values[1][lane] : old;
    else if (!spelling_has(spelling, "exch"))
        g_assert_true(reference(
            spelling, "", (uint64_t[MOST_INPUTS]){flushed(type, old), flushed(type, new.out[0])},
            &new));
    new.out[0] = flushed(type, new.out[0]);
    memcpy(bytes, new.out, size);
}

/* PTX does not say which NaN a sum is. */
static void same_nans(void *items, size_t size, size_t stride, Type type)
{
    for (char *item = items; type.kind == 'f' && item < (char *)items + size; item += stride) {
        if (type.bits == 32 ? isnan(*(float *)item) : isnan(*(double *)item))
            memset(item, 255, type.bits / 8);
    }
}

bool test_atomic(const Form *form, const char *spelled)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(spelled));
    Spelling spelling = spelling_read(form->name);
    g_auto(GStrv) words = spelling.words;
    Type type = spelling.last;
    if (g_strv_length(words) != 3 || !strstr("add and or xor exch cas min max inc dec", words[1]))
        return false;
    for (Pattern pattern = 0; pattern < PATTERNS; pattern++) {
        Memory both[2] = {make_memory(type, type.bits / 8, pattern, random)};
        both[1] = both[0];
        for (int lane = 0; lane < LANES; lane++) {
            if (both[1].is_active[lane])
                play_atomic(&both[1], &spelling, lane);
        }
        run(both, type.bits, spelled,
            spelling_has(&spelling, "cas") ? "R0, M, V0, V1" : "R0, M, V0");
        for (Memory *memory = both; memory < both + 2; memory++) {
            same_nans(memory->bytes, sizeof memory->bytes, type.bits / 8, type);
            same_nans(memory->results, sizeof memory->results, sizeof(uint64_t), type);
        }
        compare(&both[0], &both[1], pattern);
    }
    return true;
}
