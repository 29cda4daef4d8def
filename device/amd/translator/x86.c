#include "device/amd/translator/x86.h"

#include <string.h>
#include <sys/mman.h>

#include "device/base/pool.h"

enum { PAGE = 4096, AREA_SIZE = 32 << 20, SHORT_LIMIT = 128, VECTOR = 32 };

/* As part of the library, they are near enough to its functions for a direct call. No page is ever
 * both writable and executable. */
static _Alignas(PAGE) u8 areas[AREAS][AREA_SIZE];
static size_t used[AREAS], first_open[AREAS];
static Area current;

bool x86_has_room(size_t size)
{
    return size < AREA_SIZE - used[AREA_MAIN] && size < AREA_SIZE - used[AREA_ASIDE];
}

bool x86_open(void)
{
    for (Area area = 0; area < AREAS; area++) {
        first_open[area] = used[area] / PAGE * PAGE;
        if (mprotect(areas[area] + first_open[area], PAGE, PROT_READ | PROT_WRITE) != 0)
            return false;
    }
    current = AREA_MAIN;
    return true;
}

bool x86_close(void)
{
    for (Area area = 0; area < AREAS; area++) {
        size_t size = ROUND_UP(used[area], PAGE) - first_open[area];
        if (mprotect(areas[area] + first_open[area], size, PROT_READ | PROT_EXEC) != 0)
            return false;
    }
    return true;
}

u8 *x86_here(void)
{
    return areas[current] + used[current];
}

u8 *x86_use(Area area)
{
    current = area;
    return x86_here();
}

void x86_bytes(const void *bytes, size_t size)
{
    memcpy(x86_here(), bytes, size);
    used[current] += size;
}

void x86_put(u64 number, size_t size)
{
    x86_bytes(&number, size);
}

static bool is_short(s32 number)
{
    return number >= -SHORT_LIMIT && number < SHORT_LIMIT;
}

/* The prefix, the opcode, and the byte that names the operands. */
static void begin(int mnemonic, int mode, int first, int second)
{
    int prefix = (mnemonic & X86_WIDE ? 8 : 0) | first / R8 << 2 | second / R8;
    if (prefix)
        x86_put(0x40 | prefix, 1);
    if (mnemonic & 0xff00)
        x86_put(mnemonic >> 8, 1);
    x86_put(mnemonic, 1);
    x86_put(mode << 6 | first % R8 << 3 | second % R8, 1);
}

void x86_registers(int mnemonic, Register first, Register second)
{
    begin(mnemonic, 3, (int)first, (int)second);
}

void x86_memory(int mnemonic, Register first, Register base, s32 offset)
{
    begin(mnemonic, is_short(offset) ? 1 : 2, (int)first, (int)base);
    x86_put(offset, is_short(offset) ? 1 : sizeof offset);
}

/* Only arithmetic has constants that need more than a byte, with an opcode that is 2 lower. */
void x86_with_constant(int mnemonic, Register first, s32 constant)
{
    int opcode = (u16)mnemonic >> 4;
    begin((mnemonic & X86_WIDE) | (is_short(constant) ? opcode : opcode - 2), 3, mnemonic & 7,
          (int)first);
    x86_put(constant, is_short(constant) ? 1 : sizeof constant);
}

void x86_set(Register first, u64 constant)
{
    bool is_wide = constant > UINT32_MAX;
    if (is_wide || first >= R8)
        x86_put(0x40 | is_wide << 3 | first / R8, 1);
    x86_put(0xb8 | first % R8, 1);
    x86_put(constant, is_wide ? sizeof(u64) : sizeof(u32));
}

void x86_negate(Register first)
{
    begin(0xf7 | X86_WIDE, 3, 3, (int)first);
}

void x86_store_constant(int width, Register base, s32 offset, s32 constant)
{
    x86_memory(0xc7 | width, 0, base, offset);
    x86_put(constant, sizeof constant);
}

/* Reverses all eight bytes, and then the lower four. */
void x86_move_high(Register first, Register second)
{
    x86_registers(X86_MOVE | X86_WIDE, first, second);
    for (int is_wide = 1; is_wide >= 0; is_wide--)
        x86_put(0xc80f40 | first % R8 << 16 | is_wide << 3 | first / R8, 3);
}

/* Each has the prefix that VEX holds, and then its opcode. */
enum { VECTOR_LOAD = 0x26f, VECTOR_STORE = 0x27f, VECTOR_ADD = 0x1fe, VECTOR_XOR = 0x1ef };

/* On the vector registers FIRST and SECOND, which is 0 where there is none, and on memory. */
static void with_vectors(int mnemonic, int first, int second, Register base, s32 offset)
{
    x86_put(0x84c5 | (~second & 15) << 11 | (mnemonic & 0x300), 2);
    x86_memory(mnemonic & 0xff, first, base, offset);
}

/* vzeroupper, without which Intel's processors slow down on code that lacks AVX. */
static void end_vectors(void)
{
    x86_put(0x77f8c5, 3);
}

void x86_fill(Register base, s32 offset, s32 size, const u32 *steps)
{
    /* vmovd and vpbroadcastd into ymm0. */
    static const u8 spread[] = {0xc5, 0xf9, 0x6e, 0xc0, 0xc4, 0xe2, 0x7d, 0x58, 0xc0};
    x86_bytes(spread, sizeof spread);
    if (steps)
        x86_set(RAX, (uintptr_t)steps);
    for (s32 at = 0; at < size; at += VECTOR) {
        if (steps)
            with_vectors(VECTOR_ADD, 1, 0, RAX, at);
        with_vectors(VECTOR_STORE, steps != NULL, 0, base, offset + at);
    }
    end_vectors();
}

void x86_test_same(Register base, s32 offset, s32 size, const u32 *steps)
{
    /* vpor of ymm1 into ymm0, and vptest of ymm0. */
    static const u8 gather[] = {0xc5, 0xfd, 0xeb, 0xc1};
    static const u8 test[] = {0xc4, 0xe2, 0x7d, 0x17, 0xc0};
    x86_set(RAX, (uintptr_t)steps);
    for (s32 at = 0; at < size; at += VECTOR) {
        with_vectors(VECTOR_LOAD, at > 0, 0, RAX, at);
        with_vectors(VECTOR_XOR, at > 0, at > 0, base, offset + at);
        x86_bytes(gather, at > 0 ? sizeof gather : 0);
    }
    x86_bytes(test, sizeof test);
    end_vectors();
}

void x86_copy(Register to, s32 to_offset, Register from, s32 from_offset, s32 size)
{
    for (s32 at = 0; at < size; at += VECTOR) {
        with_vectors(VECTOR_LOAD, 0, 0, from, from_offset + at);
        with_vectors(VECTOR_STORE, 0, 0, to, to_offset + at);
    }
    end_vectors();
}

static void aim(u8 *end, uintptr_t target)
{
    s32 distance = (s32)(target - (uintptr_t)end);
    memcpy(end - sizeof distance, &distance, sizeof distance);
}

void x86_aim(u8 *jump, const u8 *target)
{
    aim(jump, (uintptr_t)target);
}

void x86_call(Function *function)
{
    x86_put(0xe8, 1 + sizeof(s32));
    aim(x86_here(), (uintptr_t)function);
}

void x86_call_through(Register pointer)
{
    x86_memory(0xff, 2, pointer, 0);
}

void x86_jump_through(Register address)
{
    begin(0xff, 3, 4, (int)address);
}

u8 *x86_jump(Condition condition, const u8 *target)
{
    if (condition == ALWAYS)
        x86_put(0xe9, 1 + sizeof(s32));
    else
        x86_put(0x800f | condition << 8, 2 + sizeof(s32));
    x86_aim(x86_here(), target);
    return x86_here();
}
