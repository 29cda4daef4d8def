/* Holds the decoder against llvm-objdump: each instruction of a listing is decoded, and printed as
 * LLVM does, with its operands and modifiers. */
#include <stdio.h>
#include <stdlib.h>

#include "device/amd/decoder/decode.h"
#include "device/base/half.h"
#include "tests/device/amd/rig.h"

#define PRINT(...) g_string_append_printf(text, __VA_ARGS__)

static void print_registers(GString *text, int number, int count)
{
    static const char *const named[SCALARS] = {
        [102] = "flat_scratch", [104] = "xnack_mask", [VCC] = "vcc", [EXEC] = "exec"};
    const char *kind = number >= FIRST_ACCUMULATOR ? "a" : number >= FIRST_VECTOR ? "v" : "s";
    if (number == M0 || number == SCC)
        PRINT(" %s", number == M0 ? "m0" : "src_scc");
    else if (number == VCC_IS_ZERO || number == EXEC_IS_ZERO)
        PRINT(" src_%sz", number == VCC_IS_ZERO ? "vcc" : "exec");
    else if (number < SCALARS && named[number & ~1])
        PRINT(" %s%s", named[number & ~1], count > 1 ? "" : number % 2 ? "_hi" : "_lo");
    else if (count > 1)
        PRINT(" %s[%d:%d]", kind, number % FIRST_VECTOR, number % FIRST_VECTOR + count - 1);
    else
        PRINT(" %s%d", kind, number % FIRST_VECTOR);
}

/* A constant is printed as its value in the operand's type, and LLVM's is brought to that. */
static void print_operand(GString *text, const Operand *operand)
{
    g_autoptr(GString) own = g_string_new("");
    char letter = operand->letter;
    if (operand->number == CONSTANT)
        g_string_printf(own, " #%c%lx", letter,
                        operand->value & ones(is_wide(letter)                  ? 64
                                              : letter == 'e' || letter == 'h' ? 16
                                                                               : 32));
    else
        print_registers(own, operand->number, 1 + is_wide(letter));
    PRINT(" %s%s%s%s%s%s", operand->is_negated ? "-" : "", operand->is_absolute ? "|" : "",
          operand->is_signed ? "sext(" : "", own->str + 1, operand->is_signed ? ")" : "",
          operand->is_absolute ? "|" : "");
}

static void print_inputs(GString *text, const Instruction *one, int count)
{
    /* The decoder gives this one an input that is not in its encoding. */
    if (strcmp(one->opcode->name, "s_getpc_b64") == 0)
        return;
    for (int i = 0; i < count; i++) {
        if (one->in[i].letter)
            print_operand(text, &one->in[i]);
    }
}

static void print_field(GString *text, u64 code)
{
    PRINT(" hwreg(HW_REG_%s", code % 64 == 1 ? "MODE" : "SH_MEM_BASES");
    if (code >> 6 != 31 << 5)
        PRINT(" %lu %lu", code >> 6 & 31, (code >> 11) + 1);
    PRINT(")");
}

static void print_scalar(GString *text, const Instruction *one)
{
    const Opcode *opcode = one->opcode;
    u64 last = one->in[one->in[1].letter != 0].value;
    bool has_output = strchr(opcode->operands, '=');
    if (has_output)
        print_registers(text, one->out, 1 + is_wide(opcode->operands[0]));
    if (strstr(opcode->name, "reg_")) {
        print_field(text, last);
        print_inputs(text, one, !has_output);
    } else if (strcmp(opcode->name, "s_set_gpr_idx_on") == 0) {
        print_inputs(text, one, 1);
        PRINT(" gpr_idx(");
        FOR_LANES (bit, last)
            PRINT("%s%s", last & ones(bit) ? "," : "",
                  (const char *[]){"SRC0", "SRC1", "SRC2", "DST"}[bit]);
        PRINT(")");
    } else if (strcmp(opcode->name, "s_waitcnt") == 0) {
        u64 counts[][2] = {
            {(last & 15) | last >> 14 << 4, 63}, {last >> 4 & 7, 7}, {last >> 8 & 15, 15}};
        for (int i = 0; i < 3; i++) {
            if (counts[i][0] != counts[i][1])
                PRINT(" %scnt(%lu)", (const char *[]){"vm", "exp", "lgkm"}[i], counts[i][0]);
        }
    } else if (opcode->encoding == ENCODING_SOPK ||
               (opcode->encoding == ENCODING_SOPP && *opcode->operands)) {
        print_inputs(text, one, !has_output && one->in[1].letter);
        PRINT(" #h%x", (u16)last);
    } else {
        print_inputs(text, one, 2);
    }
}

static void print_dpp(GString *text, const Instruction *one)
{
    int pattern = one->vector.pattern;
    if (pattern < 0x100)
        PRINT(" quad_perm:[%d,%d,%d,%d]", pattern & 3, pattern >> 2 & 3, pattern >> 4 & 3,
              pattern >> 6);
    else if (pattern < 0x130)
        PRINT(" row_%s:%d", (const char *[]){"shl", "shr", "ror"}[pattern >> 4 & 3], pattern % 16);
    else if (pattern < 0x140)
        PRINT(" wave_%s:1", (const char *[]){"shl", "rol", "shr", "ror"}[pattern >> 2 & 3]);
    else if (pattern < 0x150)
        PRINT(" row_%s",
              (const char *[]){"mirror", "half_mirror", "bcast:15", "bcast:31"}[pattern & 3]);
    else
        PRINT(" row_newbcast:%d", pattern % 16);
    PRINT(" row_mask:0x%x bank_mask:0x%x%s", one->vector.rows, one->vector.banks,
          one->vector.zero_fills ? " bound_ctrl:1" : "");
}

static void print_sdwa(GString *text, const Instruction *one)
{
    static const char *const parts[] = {"BYTE_0", "BYTE_1", "BYTE_2", "BYTE_3",
                                        "WORD_0", "WORD_1", "DWORD"};
    static const char *const rests[] = {"PAD", "SEXT", "PRESERVE"};
    if (one->opcode->operands[0] != 'p')
        PRINT(" dst_sel:%s dst_unused:UNUSED_%s", parts[one->vector.out_part],
              rests[one->vector.out_rest]);
    for (int i = 0; i < 2 && one->in[i].letter; i++)
        PRINT(" src%d_sel:%s", i, parts[one->in[i].part]);
}

/* It is left out if it has a bit for each input that is USUAL. */
static void print_bits(GString *text, const char *name, int bits, int count, int usual)
{
    if (((bits ^ -usual) & ones(count)) == 0)
        return;
    for (int i = 0; i < count; i++)
        PRINT("%s%s%d", i ? "," : name, i ? "" : ":[", bits >> i & 1);
    PRINT("]");
}

static void print_vector(GString *text, const Instruction *one)
{
    const Opcode *opcode = one->opcode;
    const char *inputs = strchr(opcode->operands, '=') + 1;
    int count = (int)strlen(inputs);
    bool is_packed = g_str_has_prefix(opcode->name, "v_pk_");
    Instruction plain = *one;
    int negated = 0;
    for (int i = 0; is_packed && i < count; i++) {
        negated |= plain.in[i].is_negated << i;
        plain.in[i].is_negated = false;
    }
    if (opcode->operands[0] != 'p')
        print_registers(text, one->out, 1 + is_wide(opcode->operands[0]));
    if (one->mask_out < SCALARS)
        print_registers(text, one->mask_out, 2);
    print_inputs(text, &plain, opcode->traits & ADDS_TO_OUT ? 2 : 3);
    if (strchr(inputs, 'p'))
        print_registers(text, one->mask_in, 2);
    if (is_packed) {
        print_bits(text, " op_sel", one->vector.low_halves, count, 0);
        print_bits(text, " op_sel_hi", one->vector.high_halves, count, 1);
        print_bits(text, " neg_lo", negated, count, 0);
        print_bits(text, " neg_hi", one->vector.negated_highs, count, 0);
    }
    PRINT("%s", one->vector.clamps ? " clamp" : "");
    if (one->vector.is_sdwa)
        print_sdwa(text, one);
    if (one->vector.is_dpp)
        print_dpp(text, one);
}

static void print_optional(GString *text, const Operand *operand)
{
    if (operand->letter)
        print_operand(text, operand);
    else
        PRINT(" off");
}

static void print_shared(GString *text, const Instruction *one, int words)
{
    const Opcode *opcode = one->opcode;
    bool has_two = !opcode->combine && g_str_has_prefix(opcode->operands, "ww");
    bool is_turned = strstr(opcode->name, "cmpst");
    if (one->out)
        print_registers(text, one->out, words << has_two);
    print_operand(text, &one->in[IN_ADDRESS]);
    if (one->in[IN_DATA].letter)
        print_registers(text, is_turned ? one->memory.second_data : one->in[IN_DATA].number, words);
    if (one->in[IN_DATA].letter && (has_two || is_turned))
        print_registers(text, is_turned ? one->in[IN_DATA].number : one->memory.second_data, words);
    int stride = has_two ? (int)opcode->size * (opcode->traits & WIDE_STRIDE ? 64 : 1) : 1;
    if (one->memory.offset)
        PRINT(" offset%s:%d", has_two ? "0" : "", one->memory.offset / stride);
    if (one->memory.second_offset)
        PRINT(" offset1:%d", one->memory.second_offset / stride);
}

static void print_memory(GString *text, const Instruction *one, int words)
{
    Segment segment = one->memory.segment;
    bool has_data = one->in[IN_DATA].letter;
    if (one->out && !(segment == SEGMENT_BUFFER && has_data))
        print_registers(text, one->out, words);
    if (segment != SEGMENT_BUFFER)
        print_optional(text, &one->in[IN_ADDRESS]);
    if (has_data)
        print_registers(text, one->in[IN_DATA].number,
                        words << (strstr(one->opcode->name, "cmpswap") != NULL));
    if (segment == SEGMENT_BUFFER) {
        print_optional(text, &one->in[IN_ADDRESS]);
        print_registers(text, one->memory.resource, 4);
    }
    if (segment != SEGMENT_FLAT)
        print_optional(text, &one->in[IN_BASE]);
    PRINT("%s", segment == SEGMENT_BUFFER && one->in[IN_ADDRESS].letter ? " offen" : "");
    if (one->memory.offset)
        PRINT(" offset:%d", one->memory.offset);
    PRINT("%s", one->memory.is_coherent ? " glc" : "");
}

static void print_instruction(GString *text, const Instruction *one)
{
    static const char *const segments[] = {"flat_", "scratch_", "global_", "buffer_"};
    const Opcode *opcode = one->opcode;
    int words = ((int)opcode->size + 3) / 4;
    PRINT("%s%s", opcode->encoding == ENCODING_MEMORY ? segments[one->memory.segment] : "",
          opcode->name);
    if (opcode->encoding == ENCODING_DS) {
        print_shared(text, one, words);
    } else if (opcode->encoding == ENCODING_MEMORY) {
        if (words)
            print_memory(text, one, words);
    } else if (opcode->encoding == ENCODING_SMEM && words) {
        print_registers(text, one->out, words);
        print_inputs(text, one, 3);
        if (!one->in[IN_BASE].letter)
            PRINT(" #w%x", one->memory.offset);
        PRINT("%s", one->memory.is_coherent ? " glc" : "");
    } else if (opcode->encoding == ENCODING_SMEM) {
        if (*opcode->operands)
            print_registers(text, one->out, 2);
    } else {
        (*opcode->name == 'v' ? print_vector : print_scalar)(text, one);
    }
}

/* The value that LLVM's WORD has in an operand of the kind LETTER. */
static u64 value_of(const char *word, char letter, bool is_packed)
{
    int bits = is_wide(letter) ? 64 : letter == 'e' || letter == 'h' ? 16 : 32;
    if (strchr(word, '.'))
        return float_bits((Type){'f', is_packed ? 32 : bits}, g_ascii_strtod(word, NULL));
    if (g_str_has_prefix(word, "src_"))
        return strstr(word, "shared") ? SHARED_BASE : PRIVATE_BASE;
    u64 value = (u64)g_ascii_strtoll(word, NULL, 0);
    if (g_str_has_prefix(word, "0x") && value <= UINT32_MAX)
        value = letter == 'g' ? value << 32 : letter == 'D' ? (u64)(s32)value : value;
    return value & ones(bits);
}

static bool words_agree(const char *own, const char *llvms, bool is_packed)
{
    const char *mark = strchr(own, '#');
    if (!mark)
        return strcmp(own, llvms) == 0;
    /* A negated constant is "neg(...)" to LLVM. */
    g_autoptr(GString) before = g_string_new_len(own, mark - own);
    if (!strchr(before->str, '|'))
        g_string_replace(before, "-", "neg(", 1);
    return g_str_has_prefix(llvms, before->str) &&
           g_ascii_strtoull(mark + 2, NULL, 16) ==
               value_of(llvms + before->len, mark[1], is_packed);
}

/* LLVM's text, without what names only the encoding, or a cache's policy. */
static GStrv words_of(const char *text)
{
    static GRegex *noise;
    if (!noise)
        noise = g_regex_new("^\\s+|\\s+$|_(e32|e64|sdwa|dpp)\\b|,(?= )| slc\\b", G_REGEX_OPTIMIZE,
                            0, NULL);
    g_autofree char *plain = g_regex_replace_literal(noise, text, -1, 0, "", 0, NULL);
    return g_strsplit(plain, " ", -1);
}

/* LINE is such as "s_nop 0 // 0000: BF800000". Of samples, only what both take for valid is
 * compared, and its row is added to SAMPLED. */
static bool line_agrees(char *line, Arch arch, Pool *pool, GHashTable *sampled)
{
    char *comment = strstr(line, "// ");
    char *next = strchr(comment, ':') + 1;
    u32 code[MOST_WORDS] = {0};
    int count = 0;
    for (; count < MOST_WORDS && *next == ' ' && g_ascii_isxdigit(next[1]); count++)
        code[count] = strtoul(next, &next, 16);
    *comment = '\0';
    const Instruction *one = decode(pool, code, arch, 0);
    if (sampled && (strtoul(comment + 2, NULL, 16) % 16 || strstr(line, ".long") ||
                    strstr(line, "/*") || is_refused(one)))
        return true;
    if (sampled)
        g_hash_table_add(sampled, (void *)one->opcode);
    g_autoptr(GString) text = g_string_new(is_refused(one) ? one->refused : "");
    if (!is_refused(one))
        print_instruction(text, one);
    g_auto(GStrv) own = g_strsplit(text->str, " ", -1);
    g_auto(GStrv) llvms = words_of(line);
    bool agrees =
        !is_refused(one) && one->size == 4 * count && g_strv_length(own) == g_strv_length(llvms);
    for (int i = 0; agrees && own[i]; i++)
        agrees = words_agree(own[i], llvms[i], g_str_has_prefix(*own, "v_pk_"));
    if (!agrees)
        printf("# LLVM has%s\n#  we have %s\n", g_strchomp(line), text->str);
    return agrees;
}

static void listing_agrees(void)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(g_getenv("LISTING"), &text, NULL, NULL));
    Arch arch = g_str_has_suffix(g_getenv("LISTING"), "gfx906") ? GFX906 : GFX90A;
    g_autoptr(GHashTable) sampled =
        strstr(g_getenv("LISTING"), "samples") ? g_hash_table_new(NULL, NULL) : NULL;
    Pool pool = {0};
    int count = 0;
    int wrong = 0;
    opcodes_start(true);
    for (char *rest = text, *line = NULL; wrong < 50 && (line = strsep(&rest, "\n"));) {
        if (*line == '\t' && strstr(line, "// ")) {
            wrong += !line_agrees(line, arch, &pool, sampled);
            count++;
        }
    }
    pool_free(&pool);
    for (const Opcode *const *table = opcode_tables; sampled && wrong == 0 && *table; table++) {
        for (const Opcode *opcode = *table; opcode->name; opcode++) {
            if (opcode_numbered(opcode->encoding, opcode->number, arch) &&
                !g_hash_table_contains(sampled, opcode))
                g_error("LLVM has listed no sample of %s", opcode->name);
        }
    }
    printf("# %d instructions\n", count);
    g_assert_cmpint(count, >, 0);
    g_assert_cmpint(wrong, ==, 0);
}

/* tests/cli/device-amd-real.sh names a listing, which ends in its architecture. */
__attribute__((constructor)) static void register_if_there_is_one(void)
{
    if (g_getenv("LISTING"))
        unit_register("/listing/agrees-with-llvm", listing_agrees);
}
