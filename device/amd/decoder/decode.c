#include <stdio.h>

#include "device/amd/decoder/decoder.h"
#include "device/amd/waves/wavefront.h"
#include "device/base/half.h"

enum {
    CODE_ZERO = 128,
    CODE_MINUS_ONE = 193,
    CODE_LEAST = 208,
    CODE_SHARED_BASE = 235,
    CODE_HALF = 240
};
enum { CODE_VCC_IS_ZERO = 251, CODE_EXEC_IS_ZERO, CODE_SCC, CODE_RESERVED = 125 };
enum { SET_REGISTER_TO_LITERAL = 20, START_INDEXING = 17, GET_PC = 28 };

static u64 inline_float(const Decoder *decoder, u32 index, char letter)
{
    /* The last is 1 / (2 pi), as the hardware has it. */
    static const double values[] = {0.5, -0.5, 1, -1, 2, -2, 4, -4, 0x1.45f306dc9c882p-3};
    union {
        u64 bits;
        f32 narrow;
        f64 wide;
    } number = {0};
    if (letter == 'e' || letter == 'h')
        number.bits = half_nearest(values[index]);
    else if (is_wide(letter) && decoder->made->opcode->encoding != ENCODING_VOP3P)
        number.wide = values[index];
    else
        number.narrow = (f32)values[index];
    return number.bits;
}

Operand operand_coded(Decoder *decoder, u32 code, char letter)
{
    static const u64 apertures[] = {SHARED_BASE, SHARED_BASE + UINT32_MAX, PRIVATE_BASE,
                                    PRIVATE_BASE + UINT32_MAX};
    u32 literal = field(decoder, 63, 32);
    if ((code < CODE_ZERO && code != CODE_RESERVED) || code >= FIRST_VECTOR)
        return (Operand){.number = code, letter, PART_WHOLE};
    if (code >= CODE_ZERO && code <= CODE_LEAST)
        return constant(code < CODE_MINUS_ONE ? code - CODE_ZERO : ~(u64)(code - CODE_MINUS_ONE),
                        letter);
    if (code - CODE_SHARED_BASE < COUNT(apertures))
        return constant(apertures[code - CODE_SHARED_BASE], letter);
    if (code >= CODE_HALF && code < CODE_SDWA)
        return constant(inline_float(decoder, code - CODE_HALF, letter), letter);
    if (code >= CODE_VCC_IS_ZERO && code <= CODE_SCC)
        return (Operand){.number = code == CODE_SCC ? SCC : code - CODE_VCC_IS_ZERO + VCC_IS_ZERO,
                         letter,
                         PART_WHOLE};
    /* Only an encoding of one word has room for a literal. */
    decoder->is_illegal |= code != CODE_LITERAL || field(decoder, 31, 30) == 3;
    decoder->made->size = sizeof(u64);
    return constant(letter == 'g'   ? (u64)literal << 32
                    : letter == 'D' ? (u64)(s32)literal
                                    : literal,
                    letter);
}

void set_input(Decoder *decoder, int index, u32 code)
{
    if ((size_t)index < strlen(decoder->inputs))
        decoder->made->in[index] = operand_coded(decoder, code, decoder->inputs[index]);
}

static void read_scalar(Decoder *decoder)
{
    Instruction *made = decoder->made;
    made->out = field(decoder, 22, 16);
    made->in[0] = made->in[1] = constant(0, 0);
    set_input(decoder, 0, field(decoder, 7, 0));
    if (made->opcode->encoding == ENCODING_SOP1 && made->opcode->number == GET_PC)
        made->in[0] = constant(address_after(made), 'd');
    else if (made->opcode->encoding == ENCODING_SOPC && made->opcode->number == START_INDEXING)
        made->in[1] = constant(field(decoder, 11, 8), 'w');
    else
        set_input(decoder, 1, field(decoder, 15, 8));
}

/* The constant is the last input. If there are two, the output's register is the first. */
static void read_with_constant(Decoder *decoder)
{
    Instruction *made = decoder->made;
    const Opcode *opcode = made->opcode;
    u32 value = field(decoder, 15, 0);
    bool is_signed = opcode->encoding == ENCODING_SOPK && strstr(opcode->name, "_i32");
    size_t count = strlen(decoder->inputs);
    made->out = field(decoder, 22, 16);
    made->in[0] = made->in[1] = constant(0, 0);
    if (count == 2)
        set_input(decoder, 0, opcode->number == SET_REGISTER_TO_LITERAL ? CODE_LITERAL : made->out);
    if (count)
        made->in[count - 1] = constant(is_signed ? (u64)(s16)value : value, 'w');
}

/* An instruction is in the first whose PREFIX its highest bits match. */
static const struct Format {
    u32 prefix;
    int prefix_bits;
    int words;
    Encoding encoding;
    int high, low, first; /* where its opcode is, and what is added to that */
    Reader *read;
} formats[] = {
    {0x17d, 9, 1, ENCODING_SOP1, 15, 8, 0, read_scalar},
    {0x17e, 9, 1, ENCODING_SOPC, 22, 16, 0, read_scalar},
    {0x17f, 9, 1, ENCODING_SOPP, 22, 16, 0, read_with_constant},
    {0xb, 4, 1, ENCODING_SOPK, 27, 23, 0, read_with_constant},
    {0x2, 2, 1, ENCODING_SOP2, 29, 23, 0, read_scalar},
    {0x3f, 7, 1, ENCODING_VECTOR, 15, 9, VOP1, read_short_vector},
    {0x3e, 7, 1, ENCODING_VECTOR, 24, 17, 0, read_short_vector},
    {0x0, 1, 1, ENCODING_VECTOR, 30, 25, VOP2, read_short_vector},
    {0x30, 6, 2, ENCODING_SMEM, 25, 18, 0, read_scalar_access},
    {0x1a7, 9, 2, ENCODING_VOP3P, 22, 16, 0, read_packed},
    {0x34, 6, 2, ENCODING_VECTOR, 25, 16, 0, read_long_vector},
    {0x36, 6, 2, ENCODING_DS, 24, 17, 0, read_shared_access},
    {0x37, 6, 2, ENCODING_MEMORY, 24, 18, 0, read_flat_access},
    {0x38, 6, 2, ENCODING_MEMORY, 24, 18, 0, read_buffer_access},
};

static Step refuse(Wavefront *wave, const Instruction *instruction)
{
    if (instruction->refused)
        refusal(&wave->wave, "%s", instruction->refused);
    else
        fault(&wave->wave, FAILURE_INSTRUCTION, "an illegal instruction");
    return STEP_STOP;
}

/* WHAT is NULL for an illegal instruction. */
static Instruction *refused(Pool *pool, Instruction *made, const char *what)
{
    made->opcode = NULL;
    made->execute = refuse;
    made->refused = what ? pool_copy(pool, what, strlen(what)) : NULL;
    return made;
}

Instruction *decode(Pool *pool, const u32 *words, Arch arch, Address address)
{
    const Operand absent = {.number = FIRST_VECTOR, .part = PART_WHOLE};
    Instruction *made = POOL_NEW(pool, Instruction, 1);
    *made = (Instruction){.in = {absent, absent, absent},
                          .mask_in = VCC,
                          .mask_out = SCALARS,
                          .size = sizeof(u32),
                          .address = address};
    Decoder decoder = {(u64)words[1] << 32 | words[0], arch, .made = made};
    const struct Format *format = formats;
    while (words[0] >> (32 - format->prefix_bits) != format->prefix) {
        if (++format == formats + COUNT(formats)) {
            /* MTBUF and MIMG are for typed buffers and images. */
            u32 kind = field(&decoder, 31, 26);
            return refused(pool, made,
                           kind == 0x3a   ? "tbuffer_*"
                           : kind == 0x3c ? "image_*"
                                          : NULL);
        }
    }
    char what[120];
    unsigned number = format->first + field(&decoder, format->high, format->low);
    made->size = format->words * sizeof(u32);
    made->opcode = opcode_numbered(format->encoding, number, arch);
    if (!made->opcode) {
        opcode_name_absent(format->encoding, number, arch, what, sizeof what);
        return refused(pool, made, what);
    }
    const char *mark = strchr(made->opcode->operands, '=');
    decoder.inputs = mark ? mark + 1 : made->opcode->operands;
    made->execute = made->opcode->execute;
    format->read(&decoder);
    if (!decoder.unsupported)
        return decoder.is_illegal ? refused(pool, made, NULL) : made;
    snprintf(what, sizeof what, "%s with %s", made->opcode->name, decoder.unsupported);
    return refused(pool, made, what);
}
