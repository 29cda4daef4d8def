/* PTX as the parser leaves it: units of symbols, and functions of instructions. The linker ties the
 * symbols together and gives them addresses, and a function's first call readies it to run. */
#pragma once

#include "device/base/say.h"
#include "device/core/lines.h"
#include "device/nvidia/ptx/form.h"
#include "device/nvidia/ptx/spaces.h"
#include "device/nvidia/ptx/status.h"

enum { MOST_LOCAL_BYTES = 512 << 10 };

/* Each spelling is kept once, with what it means at the moment. */
typedef struct Name {
    const char *text;
    uint32_t length, hash;
    struct Name *next;
    struct Local *local;     /* in the function that is being read */
    struct Symbol *symbol;   /* in the latest unit to declare it */
    struct Symbol *exported; /* in the whole program */
    const Form *form;        /* if it has been met as an instruction that has one */
    Modifiers modifiers;     /* of such an instruction */
} Name;

/* Where an operand's lanes are. The low bits are its bank, and the rest an index. Once the function
 * is readied, it is its bank plus a byte offset. */
typedef uint32_t Slot;

typedef enum { BANK_REGISTER, BANK_CONSTANT, BANK_SPECIAL, BANKS = 4 } Bank;

#define SLOT(bank, index) ((Slot)(index)*BANKS + (bank))
#define SLOT_BANK(slot) ((slot) % BANKS)
#define SLOT_INDEX(slot) ((slot) / BANKS)

/* Special registers, of which each warp has a set. */
typedef enum {
    SPECIAL_NONE, /* the guard of an instruction that has none, and any operand that it lacks */
    SPECIAL_TID,
    SPECIAL_NTID = SPECIAL_TID + 3,
    SPECIAL_CTAID = SPECIAL_NTID + 3,
    SPECIAL_NCTAID = SPECIAL_CTAID + 3,
    SPECIAL_LANEID = SPECIAL_NCTAID + 3,
    SPECIAL_LANEMASK_LT,
    SPECIAL_LANEMASK_GT,
    SPECIAL_DYNAMIC_SMEM_SIZE,
    SPECIALS,
} Special;

#define NO_SLOT SLOT(BANK_SPECIAL, SPECIAL_NONE)

/* What is passed to or from a function. A scalar is kept in a register, and an array, as for a
 * struct, in the local memory of the function that declares it. */
typedef struct {
    Slot slot;
    uint8_t bits; /* of a scalar, or 0 */
    uint32_t array_size, local_offset;
    uint32_t position; /* among the bytes of a kernel's arguments */
} Parameter;

typedef struct {
    Parameter result;
    ARRAY(Parameter) parameters;
    struct Function *callee; /* of a call whose target is a constant, once it has been checked */
} Signature;

static inline uint32_t parameter_size(const Parameter *parameter)
{
    return parameter->array_size + parameter->bits / 8;
}

/* The bytes of a kernel's arguments. */
static inline uint32_t signature_size(const Signature *signature)
{
    const Parameter *all = signature->parameters.items;
    uint32_t count = signature->parameters.count;
    return count ? all[count - 1].position + parameter_size(&all[count - 1]) : 0;
}

enum { MOST_OPERANDS = 5 };

struct Instruction {
    Compute *compute; /* the form's, at hand */
    const Form *form;
    Slot operands[MOST_OPERANDS]; /* outputs first */
    Slot guard;
    Mask inverted; /* all ones if the guard has a "!" */
    uint32_t file, line;
    uint8_t output_bits;
    bool is_fleeting; /* its first output is dead in the lanes of other paths */
    Modifiers modifiers;
    union {
        uint64_t offset;     /* added to the address */
        uint32_t target;     /* of a branch */
        uint32_t entries;    /* of a table of branches */
        Signature *call;     /* the caller's registers */
        const char *refused; /* what the device does not support */
    };
};

/* A number, plus the address of a symbol if there is one. */
typedef struct {
    uint64_t number;
    struct Symbol *symbol;
} Value;

/* One element of a variable. An address may be split over several. */
typedef struct {
    Value value;
    uint8_t shift;
} Initial;

typedef struct {
    Value value;
    uint8_t bits;
    bool is_called;
} Constant;

typedef struct Function {
    struct Symbol *symbol;
    Signature signature;
    bool is_kernel;
    bool has_lines;
    bool sees_lanes;       /* it asks which lane it is in, other than to pick one for its atomics */
    uint64_t most_threads; /* of a block, from .maxntid, or 0 */
    ARRAY(Instruction) code;
    ARRAY(uint8_t) register_bits;
    ARRAY(Constant) constants;
    uint32_t local_size, local_alignment;
    Slot local_base; /* the register that holds the address of its .local variables */
    Act *service;    /* in place of code, if the driver supplies the function */

    bool knows_shared_size; /* see kernel_shared_size() */
    uint64_t shared_size;

    /* Set when it is readied. */
    char *constant_lanes;
    uint32_t frame_size;
    struct Frame *spare_frames;
    Step *steps; /* NULL unless it can run solo */
    ARRAY(uint64_t) solo_constants;
} Function;

typedef enum {
    LINKAGE_UNIT,
    LINKAGE_EXTERN,
    LINKAGE_WEAK,
    LINKAGE_COMMON,
    LINKAGE_VISIBLE
} Linkage;

typedef struct Symbol {
    Name *name;
    struct Unit *unit;
    RegionKind kind;
    Linkage linkage;
    bool defined, used;
    bool is_taken;   /* used other than by a call */
    bool is_reached; /* while the linker follows a kernel's calls */
    Function *function;
    uint64_t size;
    uint8_t element_size;
    ARRAY(Initial) initial;
    struct Symbol *alias_of;
    struct Symbol *definition; /* set by the linker */
    Address address;           /* of a definition, once it is loaded */
} Symbol;

typedef struct Unit {
    struct Program *program;
    uint32_t number; /* from 1 */
    int arch;        /* the number in its target, such as sm_70 */
    ARRAY(Symbol *) symbols;
    SourceFiles files;
    bool has_kernel; /* so it is the user's code, and no library's */
} Unit;

typedef struct Program {
    Pool pool;
    bool is_from_cubin;   /* so NVIDIA's own tools have accepted it */
    bool has_soft_stacks; /* so GCC has built it for OpenMP */
    Name **names;
    uint32_t name_count, name_buckets;
    ARRAY(Unit *) units;
    ARRAY(Function *) functions; /* in the order of their addresses */
    Address code;
    uint64_t shared_size;
    char log[8192]; /* why it was refused, in the words of NVIDIA's tools */
    size_t log_length;
} Program;

Program *program_new(void);
void program_free(Program *program);
Name *program_name(Program *program, const char *text, size_t length);

/* Adds a line to the log, as far as there is room. */
void program_log(Program *program, const char *format, ...) PRINTF_LIKE(2);

static inline bool log_is_full(const Program *program)
{
    return program->log_length == sizeof program->log - 1;
}
