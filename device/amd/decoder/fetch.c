#include <string.h>

#include "device/amd/decoder/decode.h"
#include "device/base/words.h"

static bool is_arithmetic(const Opcode *opcode)
{
    static const char stems[] = " abs add addc add3 ceil cmp cmpx cos cvt div exp floor fma fmac"
                                " fract frexp ldexp log mac mad max max3 min min3 mul rcp rndne rsq"
                                " sin sqrt sub subb subbrev subrev trunc ";
    const char *stem = opcode->name + (starts_with(opcode->name, "s_") ? strlen("s_") : 0);
    stem += starts_with(stem, "v_") ? strlen("v_") : 0;
    stem += starts_with(stem, "pk_") ? strlen("pk_") : 0;
    return is_among(stems, stem, strcspn(stem, "_"));
}

Instruction *fetch(Image *image, Address address)
{
    u64 offset = address - image->start - image->code_start;
    if (offset >= image->code_size || offset % sizeof(u32))
        return NULL;
    Instruction **decoded = &image->decoded[offset / sizeof(u32)];
    if (!*decoded) {
        /* A region has room for this even at its end. */
        u32 words[MOST_WORDS];
        memcpy(words, memory_bytes(address, 1), sizeof words);
        *decoded = decode(&image->pool, words, image->arch, address);
        (*decoded)->is_arithmetic = (*decoded)->opcode && is_arithmetic((*decoded)->opcode);
    }
    return *decoded;
}
