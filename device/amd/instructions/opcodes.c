#include "device/amd/instructions/opcodes.h"

#define LANE_TABLES(T) T(integer) T(floating) T(compare) T(access) T(scalar)
#define DECLARED(name) extern const Opcode name##_opcodes[], name##_opcodes_avx2[];
#define FOR_ANY_HOST(name) name##_opcodes,
#define FOR_AVX2(name) name##_opcodes_avx2,

LANE_TABLES(DECLARED)
extern const Opcode control_opcodes[], crossing_opcodes[], atomic_opcodes[];

#define OTHER_TABLES control_opcodes, crossing_opcodes, atomic_opcodes, NULL

static const Opcode *const tables_for_any_host[] = {LANE_TABLES(FOR_ANY_HOST) OTHER_TABLES};
static const Opcode *const tables_for_avx2[] = {LANE_TABLES(FOR_AVX2) OTHER_TABLES};

Fill row_fill, row_fill_avx2;

const Opcode *const *opcode_tables;
Fill *fill_lanes;
bool uses_avx2;

static const Opcode *by_number[ENCODINGS][MOST_OPCODES];

void opcodes_start(bool use_avx2)
{
    uses_avx2 = use_avx2 && host_has_avx2();
    opcode_tables = uses_avx2 ? tables_for_avx2 : tables_for_any_host;
    fill_lanes = uses_avx2 ? row_fill_avx2 : row_fill;
    for (const Opcode *const *table = opcode_tables; *table; table++) {
        for (const Opcode *opcode = *table; opcode->name; opcode++)
            by_number[opcode->encoding][opcode->number] = opcode;
    }
}

const Opcode *opcode_numbered(Encoding encoding, unsigned number, Arch arch)
{
    const Opcode *opcode = by_number[encoding][number];
    return opcode && (arch == GFX90A || !(opcode->traits & ONLY_GFX90A)) ? opcode : NULL;
}
