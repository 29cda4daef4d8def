/* Bitcode is a series of blocks, each with its number and length in front. The string table and the
 * symbol table are blocks that hold one blob each, so no record needs decoding. The symbol table's
 * layout is that of LLVM's Object/IRSymtab.h. */
#include "inspect/bitcode.h"

enum { STRING_BLOCK = 23, SYMBOL_BLOCK = 25 };
enum { SYMBOLS_RANGE = 28, SYMBOL_SIZE = 24, SYMBOL_FLAGS = 20 };
enum { UNDEFINED = 1 << 3, WEAK = 1 << 4, GLOBAL = 1 << 10, LLVM_OWN = 1 << 11 };

/* The blob's length comes after 24 bits that describe it, in groups of five bits and a flag. */
static Bytes blob_in(Bytes block)
{
    enum { FIRST_BIT = 24, GROUP = 6, MORE = 32, MOST_BITS = 35 };
    guint64 length = 0;
    guint64 bit = FIRST_BIT;
    for (guint64 group = MORE, shift = 0; group & MORE && shift < MOST_BITS; shift += GROUP - 1) {
        group = bytes_number(block, bit / 8, 2) >> (bit % 8);
        length |= (group & (MORE - 1)) << shift;
        bit += GROUP;
    }
    return bytes_part(block, (bit + 31) / 32 * 4, length);
}

static Bytes find_blob(Bytes bitcode, guint wanted)
{
    for (guint64 at = 4; at < bitcode.size;) {
        guint64 length = bytes_number(bitcode, at + 4, 4) * 4;
        if (((bytes_number(bitcode, at, 4) >> 2) & 0xff) == wanted)
            return blob_in(bytes_part(bitcode, at + 8, length));
        at += 8 + length;
    }
    return (Bytes){0};
}

void bitcode_read_symbols(Arena *arena, Bytes bitcode, Image *image)
{
    Bytes strings = find_blob(bitcode, STRING_BLOCK);
    Bytes table = find_blob(bitcode, SYMBOL_BLOCK);
    Bytes symbols = bytes_part(table, bytes_number(table, SYMBOLS_RANGE, 4),
                               bytes_number(table, SYMBOLS_RANGE + 4, 4) * SYMBOL_SIZE);
    for (guint64 at = 0; at < symbols.size; at += SYMBOL_SIZE) {
        guint64 flags = bytes_number(symbols, at + SYMBOL_FLAGS, 4);
        Bytes text =
            bytes_part(strings, bytes_number(symbols, at, 4), bytes_number(symbols, at + 4, 4));
        if (!text.data || !(flags & GLOBAL) || flags & LLVM_OWN ||
            (flags & UNDEFINED && flags & WEAK))
            continue;
        g_autofree char *name = g_strndup((const char *)text.data, text.size);
        image_add_symbol(arena, image, name, !(flags & UNDEFINED));
    }
}
