/* The instructions that the device runs. Each is a row of a table, and tests/device/amd/ fails for
 * any row that it has not compared with the host's result. */
#pragma once

#include "device/amd/code/instruction.h"

/* Some files are built twice: for any x86-64, and for those with AVX2. */
#ifdef LANES_AVX2
#define OF_THIS_BUILD(name) name##_avx2
#else
#define OF_THIS_BUILD(name) name
#endif

#define OPCODES(name) const Opcode OF_THIS_BUILD(name##_opcodes)[]

/* Picks the loops over lanes: those for AVX2 if USE_AVX2 is set and the host has it. */
void opcodes_start(bool use_avx2);

extern bool uses_avx2;

/* The tables, each ending with an empty row, and the list with NULL. */
extern const Opcode *const *opcode_tables;

/* Gives all lanes one value. The widest stores are used, since loads of that width will follow. */
typedef void Fill(Row *row, u32 value);
extern Fill *fill_lanes;

/* NULL if the device lacks it. */
const Opcode *opcode_numbered(Encoding encoding, unsigned number, Arch arch);

/* Writes the name of one that it lacks, or else the number. */
void opcode_name_absent(Encoding encoding, unsigned number, Arch arch, char *name, size_t size);

/* What a row of ENCODING_VECTOR or ENCODING_VOP3P runs its Compute with. */
Execute execute_vector, execute_packed;
