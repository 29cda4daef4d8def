#include "device/amd/translator/x86.h"

#include <string.h>
#include <sys/mman.h>

#include "device/base/pool.h"

enum { PAGE = 4096, AREA_SIZE = 16 << 20, SHORT_LIMIT = 128, VECTOR = 32 };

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

static void put(u64 number, size_t size)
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
        put(0x40 | prefix, 1);
    if (mnemonic & 0xff00)
        put(mnemonic >> 8, 1);
    put(mnemonic, 1);
    put(mode << 6 | first % R8 << 3 | second % R8, 1);
}

void x86_registers(int mnemonic, Register first, Register second)
{
    begin(mnemonic, 3, (int)first, (int)second);
}

void x86_memory(int mnemonic, Register first, Register base, s32 offset)
{
    begin(mnemonic, is_short(offset) ? 1 : 2, (int)first, (int)base);
    put(offset, is_short(offset) ? 1 : sizeof offset);
}

/* Only arithmetic has constants that need more than a byte, with an opcode that is 2 lower. */
void x86_with_constant(int mnemonic, Register first, s32 constant)
{
    int opcode = (u16)mnemonic >> 4;
    begin((mnemonic & X86_WIDE) | (is_short(constant) ? opcode : opcode - 2), 3, mnemonic & 7,
          (int)first);
    put(constant, is_short(constant) ? 1 : sizeof constant);
}

void x86_set(Register first, u64 constant)
{
    bool is_wide = constant > UINT32_MAX;
    if (is_wide || first >= R8)
        put(0x40 | is_wide << 3 | first / R8, 1);
    put(0xb8 | first % R8, 1);
    put(constant, is_wide ? sizeof(u64) : sizeof(u32));
}

s32 x86_fill(Register base, s32 offset, s32 size)
{
    /* vmovd and vpbroadcastd into ymm0, the prefix of a store from there, and vzeroupper. */
    static const u8 spread[] = {0xc5, 0xf9, 0x6e, 0xc0, 0xc4, 0xe2, 0x7d, 0x58, 0xc0};
    static const u8 prefix[] = {0xc5, 0xfe};
    static const u8 clear[] = {0xc5, 0xf8, 0x77};
    x86_bytes(spread, sizeof spread);
    for (s32 at = 0; at + VECTOR <= size; at += VECTOR) {
        x86_bytes(prefix, sizeof prefix);
        x86_memory(0x7f, 0, base, offset + at);
    }
    x86_bytes(clear, sizeof clear);
    return size / VECTOR * VECTOR;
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
    put(0xe8, 1 + sizeof(s32));
    aim(x86_here(), (uintptr_t)function);
}

void x86_jump_through(Register address)
{
    begin(0xff, 3, 4, (int)address);
}

u8 *x86_jump(Condition condition, const u8 *target)
{
    if (condition == ALWAYS)
        put(0xe9, 1 + sizeof(s32));
    else
        put(0x800f | condition << 8, 2 + sizeof(s32));
    x86_aim(x86_here(), target);
    return x86_here();
}
