/* An instruction of gfx906 or gfx90a, once it is decoded. */
#pragma once

#include "device/base/arithmetic.h"
#include "device/core/memory.h"

enum { LANES = 64 };

typedef u64 Mask; /* a bit for each lane */

#define FOR_LANES(lane, mask)                                                                      \
    for (Mask lane##s_left = (mask), lane = 0;                                                     \
         lane##s_left && (lane = __builtin_ctzl(lane##s_left), true);                              \
         lane##s_left &= lane##s_left - 1)

/* The numbers that code objects have for them. */
typedef enum { GFX906 = 0x2f, GFX90A = 0x3f } Arch;

/* An operand's number. Up to EXEC, and for vector registers, it is the one in the encoding. */
enum {
    VCC = 106,
    M0 = 124,
    EXEC = 126,
    SCC = 128,
    SCALARS = 130, /* the one after SCC stays 0 */
    CONSTANT = SCALARS,
    VCC_IS_ZERO,
    EXEC_IS_ZERO,
    FIRST_VECTOR = 256,
    FIRST_ACCUMULATOR = 512,
    REGISTERS_END = 768,
};

/* Where flat addresses of a group's and of a thread's own memory begin. */
#define SHARED_BASE (UINT64_C(1) << 48)
#define PRIVATE_BASE (UINT64_C(2) << 48)

typedef enum {
    ENCODING_SOP2,
    ENCODING_SOPK,
    ENCODING_SOP1,
    ENCODING_SOPC,
    ENCODING_SOPP,
    ENCODING_SMEM,
    ENCODING_VECTOR, /* VOPC, VOP2 and VOP1 too, by the numbers that they have as VOP3 */
    ENCODING_VOP3P,
    ENCODING_DS,
    ENCODING_MEMORY, /* FLAT, in its three segments, and MUBUF */
    ENCODINGS,
} Encoding;

/* Where the shorter vector encodings have their opcodes in VOP3. */
enum { VOP2 = 0x100, VOP1 = 0x140, VOP3_ONLY = 0x1c0, MOST_OPCODES = 0x400 };

typedef struct Wavefront Wavefront;
typedef struct Instruction Instruction;

typedef enum {
    STEP_ON,
    STEP_JUMP,  /* to the wave's pc */
    STEP_YIELD, /* it goes on in its next turn */
    STEP_STOP,  /* it has ended or failed */
} Step;

typedef Step Execute(Wavefront *wave, const Instruction *instruction);

/* Does the rest of an access that is an aligned run within a window. */
typedef Step Finish(Wavefront *wave, const Instruction *instruction, Address address, char *bytes);

/* A vector register. A value of 64 bits takes two in a row. The spare words keep registers from
 * lying a multiple of 4 KiB apart, which makes the host mistake one for another and start again. */
typedef u32 Row[LANES + 8];

enum { ROW_BYTES = LANES * sizeof(u32) };

/* One vector operation, on the lanes from FIRST up to END, active or not. */
typedef struct {
    Row *out;
    Row *in[3];
    int first, end;
    int test; /* of a comparison: a bit each for less, equal, greater and unordered */
    Mask mask_in, mask_out;
} Lanes;

/* It must not trap. OUT may be one of the inputs. */
typedef void Compute(Lanes *lanes);

/* The same on all lanes. It returns the mask that Lanes has as its output. */
typedef Mask ComputeAll(Row *out, Row *a, Row *b, Row *c, Mask mask_in, int test);

/* A scalar operation, or a vector operation on the first lane alone, as a function of the bits of
 * its inputs. A flag is SCC, or the lane's bit of a mask. A scalar operation has its old output as
 * C, and a comparison of vectors has its test there. */
typedef struct {
    u64 value, flag;
} Outcome;

typedef Outcome ComputeOne(u64 a, u64 b, u64 c, u32 flag);
typedef u64 ComputeValue(u64 a, u64 b, u64 c, u32 flag); /* the same, if no flag is wanted */

/* What an atomic makes of the OLD value. */
typedef u64 Combine(u64 old, u64 value, u64 compared);

enum {
    SETS_EXEC = 1,   /* a comparison */
    ADDS_TO_OUT = 2, /* its last input is its output */
    FLUSHES = 4,     /* it takes subnormal floats for zero, whatever the mode */
    ONLY_GFX90A = 8,
    IS_SIGNED = 16,    /* a narrow load */
    HIGH_HALF = 32,    /* an access to that half of a register, */
    KEEPS_HALF = 64,   /* and a load that leaves the other as it is */
    WIDE_STRIDE = 128, /* the two offsets of a DS access count 64 elements each */
    READS_FLAG = 256,  /* SCC, or VCC although that is none of its operands */
    SETS_SCC = 512,
    READS_OUT = 1024,   /* a scalar operation */
    IF_ZERO = 2048,     /* a branch */
    KNOWS_LANE = 4096,  /* the same inputs give each lane a different result */
    SUMS_INPUTS = 8192, /* its output is their sum, in one word */
    SCALES = 16384,     /* it multiplies its second input by a number that the first decides */
};

/* What the translator knows of an instruction. */
typedef enum {
    FORM_OTHER, /* only that its Execute does it */
    FORM_NOTHING,
    FORM_SCALAR,
    FORM_VECTOR,
    FORM_READ_LANE,
    FORM_WRITE_LANE,
    FORM_LOAD, /* of whole words */
    FORM_STORE,
    /* The rest steer the wave. */
    FORM_BRANCH,
    FORM_CALL,
    FORM_PAUSE, /* it ends the wave's turn, or changes what later instructions mean */
    FORM_JUMP,  /* to the address in a register */
    FORM_END,
} Form;

/* OPERANDS has a letter for each, and "=" after the outputs:
 *   h w d    16, 32 or 64 bits       D    64 bits, whose literal is signed
 *   e f g    a half, float or double p    a mask of lanes
 * Those of an access are only its data. */
typedef struct {
    const char *name; /* without "flat_", "global_", "scratch_" or "buffer_" */
    Encoding encoding;
    u16 number;
    const char *operands;
    Execute *execute;
    Compute *compute, *clamped;
    Combine *combine;
    u32 size; /* of an access */
    u32 traits;
    Form form;
    u16 tested; /* the register on which a branch depends */
    ComputeAll *all;
    ComputeOne *one;
    ComputeValue *value;
    Finish *finish;
} Opcode;

/* Parts of a register, for SDWA. */
enum { PART_BYTE_0, PART_WORD_0 = 4, PART_WHOLE = 6 };
enum { REST_ZERO, REST_SIGN, REST_KEPT };

typedef struct {
    u64 value; /* of a constant */
    u16 number;
    char letter; /* 0 if there is no such operand */
    u8 part;
    bool is_negated, is_absolute, is_signed;
} Operand;

typedef enum {
    SEGMENT_FLAT,
    SEGMENT_SCRATCH,
    SEGMENT_GLOBAL,
    SEGMENT_BUFFER,
    SEGMENT_SHARED
} Segment;

/* Which of an access's inputs is which. */
enum { IN_ADDRESS, IN_DATA, IN_BASE };

struct Instruction {
    Execute *execute;
    Instruction *following, *target; /* as far as they have been reached */
    Operand in[3];
    u16 out, mask_in, mask_out;
    u8 size;
    bool is_plain;      /* a vector operation with no modifier */
    bool is_arithmetic; /* or a comparison: it needs the whole of each operand */
    const Opcode *opcode;
    Address address;
    /* For the translator. */
    const u8 *code; /* the host's code that starts here, or NULL */
    u32 runs;       /* how often it has been interpreted */
    u32 batch;      /* the latest translation that it was part of */
    bool is_label;  /* a wave may come here from elsewhere than the instruction before */
    union {
        struct {
            bool is_long, clamps, is_sdwa, is_dpp, zero_fills;
            u8 out_part, out_rest;
            u8 rows, banks;
            u16 pattern;
            u8 low_halves, high_halves, negated_highs; /* packed: a bit for each input */
        } vector;
        struct {
            Segment segment;
            s32 offset, second_offset;
            u16 second_data; /* also what an atomic compares with */
            u16 resource;
            bool is_coherent;          /* glc */
            struct Shortcut *shortcut; /* once it is translated */
        } memory;
        const char *refused;
    };
};

static inline bool is_wide(char letter)
{
    return letter == 'd' || letter == 'D' || letter == 'g' || letter == 'p';
}

/* How many registers its output takes, apart from a mask of lanes. */
static inline int output_words(const Opcode *opcode)
{
    const char *letters = opcode->operands;
    bool has_output = letters[0] && (letters[1] == '=' || letters[1] == 'p');
    return has_output && letters[0] != 'p' ? 1 + is_wide(letters[0]) : 0;
}

static inline Address address_after(const Instruction *instruction)
{
    return instruction->address + instruction->size;
}

static inline Address branch_target(const Instruction *branch)
{
    return address_after(branch) + sizeof(u32) * (s16)branch->in[0].value;
}

/* Whether an access is flat or global, and so has addresses of 64 bits. */
static inline bool has_wide_addresses(const Instruction *access)
{
    return access->memory.segment == SEGMENT_FLAT || access->memory.segment == SEGMENT_GLOBAL;
}
