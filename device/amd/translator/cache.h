/* Between two labels, words of the wave's registers stay in the host's, and are stored only when
 * they must be. A word is named by its place in the wave.
 *
 * RAX, RCX and RDX hold no such word. Any function here may overwrite RDX. */
#pragma once

#include "device/amd/translator/x86.h"

#define WAVE RBX

typedef enum {
    VALUE_NONE,
    VALUE_CONSTANT,
    VALUE_MEMORY, /* the word at a place */
    VALUE_WORD,   /* a register whose high half is 0 */
    VALUE_WIDE,   /* a whole register. As a word, its low half */
    VALUE_HIGH,   /* the high half of a register */
} ValueKind;

typedef struct {
    ValueKind kind;
    Register host;
    u64 number;     /* the constant, or the place */
    bool is_bit;    /* it is 0 or 1 */
    bool is_spread; /* all bits of its register are the same */
} Value;

typedef struct {
    s32 place;
    Value value;
    bool is_dirty; /* the wave does not have it yet */
    u32 used_at;
} CachedWord;

enum { MOST_CACHED = 32 };

typedef struct {
    CachedWord words[MOST_CACHED];
    int count;
    u32 pinned; /* a bit for each register that must keep its value, whether or not a word has it */
} Cache;

extern Cache cache;

static inline Value constant_value(u64 number)
{
    return (Value){VALUE_CONSTANT, .number = number};
}

static inline u32 register_bit(Value value)
{
    return value.kind >= VALUE_WORD ? 1U << value.host : 0;
}

/* These take no register but TO. The first leaves the flags alone, unless VALUE is a high half. */
void value_load(Register to, Value value);
void value_join(Register to, Value low, Value high);

/* Writes no code. Pins the value's register. */
Value cache_read(s32 place);

/* The result is pinned, and is neither in memory nor a high half. */
Value cache_read_pair(s32 low, s32 high);

void cache_write(s32 place, Value value);
void cache_write_pair(s32 low, s32 high, Value value);

/* Says that the wave has this value there. */
void cache_note(s32 place, Value value);

/* Returns a pinned register that no word has. It leaves the flags alone. */
Register cache_take(void);

/* Returns VALUE in such a register. */
Value cache_copy(Value value);

/* Returns VALUE as a pinned word or whole register, which others may share. */
Value cache_fetch(Value value);

bool cache_has_register(Register host);

/* Each of these is for the words in SIZE bytes from START on. The second does not store them. */
void cache_store(s32 start, s32 size);
void cache_drop(s32 start, s32 size);

/* Gives up the registers that a function may overwrite. They keep their values until it does. */
void cache_prepare_call(void);

/* Gives every register its words again, from the wave. */
void cache_reload(void);
