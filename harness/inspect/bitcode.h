/* The symbol table that LLVM puts at the end of bitcode for linkers. */
#pragma once

#include "inspect/image.h"

#define BITCODE_MAGIC "BC\xc0\xde"

/* Adds nothing to IMAGE if the bitcode has no such table. */
void bitcode_read_symbols(Arena *arena, Bytes bitcode, Image *image);
