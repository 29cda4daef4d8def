#include "device/amd/translator/cache.h"

#include "device/base/pool.h"

enum { WORD = sizeof(u32), PAIR = sizeof(u64), KEPT_BY_CALLS = 4 };

static const Register hosts[] = {R12, R13, R14, R15, RSI, RDI, R8, R9, R10, R11};

Cache cache;
static u32 now;

/* From the last, so that the loop may forget the word. */
#define FOR_WORDS(word)                                                                            \
    for (CachedWord *word = cache.words + cache.count; word != cache.words && word--;)

static Value memory_value(s32 place)
{
    return (Value){VALUE_MEMORY, .number = (u64)place};
}

void value_load(Register to, Value value)
{
    if (value.kind == VALUE_CONSTANT)
        x86_set(to, value.number);
    else if (value.kind == VALUE_MEMORY)
        x86_memory(X86_MOVE, to, WAVE, (s32)value.number);
    else if (value.kind != VALUE_NONE)
        x86_registers(X86_MOVE | (value.kind == VALUE_WORD ? 0 : X86_WIDE), to, value.host);
    if (value.kind == VALUE_HIGH)
        x86_with_constant(X86_SHIFT_RIGHT | X86_WIDE, to, 32);
}

/* The two as one value, if that takes no code. */
static Value joined(Value low, Value high)
{
    if (low.kind == VALUE_WIDE && high.kind == VALUE_HIGH && low.host == high.host)
        return low;
    if (low.kind == VALUE_CONSTANT && high.kind == VALUE_CONSTANT)
        return constant_value(high.number << 32 | low.number);
    return low.kind == VALUE_WORD && high.kind == VALUE_CONSTANT && !high.number ? low : (Value){0};
}

/* Halves in memory are loaded apart, since the host is slow to join two recent stores. */
void value_join(Register to, Value low, Value high)
{
    if (joined(low, high).kind) {
        value_load(to, joined(low, high));
        return;
    }
    if (low.kind == VALUE_MEMORY && high.kind == VALUE_CONSTANT && !high.number) {
        value_load(to, low);
        return;
    }
    value_load(to, high);
    x86_with_constant(X86_SHIFT_LEFT | X86_WIDE, to, 32);
    if (low.kind == VALUE_WIDE)
        x86_registers(X86_MOVE, RDX, low.host);
    else if (low.kind != VALUE_WORD)
        value_load(RDX, low);
    x86_registers(X86_OR | X86_WIDE, to, low.kind == VALUE_WORD ? low.host : RDX);
}

static CachedWord *find(s32 place)
{
    FOR_WORDS(word)
    {
        if (word->place == place)
            return word;
    }
    return NULL;
}

static void store(s32 place, Value value, int width)
{
    if (value.kind == VALUE_CONSTANT && (!width || (s64)value.number == (s32)value.number)) {
        x86_store_constant(width, WAVE, place, (s32)value.number);
        return;
    }
    if (value.kind == VALUE_CONSTANT)
        x86_set(RDX, value.number);
    if (value.kind == VALUE_HIGH)
        x86_move_high(RDX, value.host);
    bool is_moved = value.kind == VALUE_CONSTANT || value.kind == VALUE_HIGH;
    x86_memory(X86_STORE | width, is_moved ? RDX : value.host, WAVE, place);
}

/* A mask is loaded as a pair, so it is best stored as one. */
static void write_back(CachedWord *word)
{
    if (!word->is_dirty)
        return;
    CachedWord *low = find(word->place / PAIR * PAIR);
    CachedWord *high = find(word->place / PAIR * PAIR + WORD);
    if (low && high && joined(low->value, high->value).kind) {
        store(low->place, joined(low->value, high->value), X86_WIDE);
        low->is_dirty = high->is_dirty = false;
    } else {
        store(word->place, word->value, 0);
        word->is_dirty = false;
    }
}

static void forget(CachedWord *word)
{
    *word = cache.words[--cache.count];
}

static void evict(Register host)
{
    FOR_WORDS(word)
    {
        if (register_bit(word->value) == 1U << host) {
            write_back(word);
            forget(word);
        }
    }
}

/* 0 if no word has it. */
static u32 last_use(Register host)
{
    u32 latest = 0;
    FOR_WORDS(word)
    {
        if (register_bit(word->value) == 1U << host && word->used_at > latest)
            latest = word->used_at;
    }
    return latest;
}

bool cache_has_register(Register host)
{
    return last_use(host) != 0;
}

Register cache_take(void)
{
    Register best = RAX;
    u32 oldest = UINT32_MAX;
    for (const Register *host = hosts; host < hosts + COUNT(hosts) && oldest; host++) {
        if (!(cache.pinned >> *host & 1) && last_use(*host) < oldest)
            oldest = last_use(best = *host);
    }
    evict(best);
    cache.pinned |= 1U << best;
    return best;
}

Value cache_copy(Value value)
{
    cache.pinned |= register_bit(value);
    Register host = cache_take();
    value_load(host, value);
    bool is_wide = value.kind == VALUE_WIDE || value.kind == VALUE_NONE ||
                   (value.kind == VALUE_CONSTANT && value.number >> 32);
    return (Value){is_wide ? VALUE_WIDE : VALUE_WORD, .host = host};
}

static void put(s32 place, Value value, bool is_dirty)
{
    CachedWord *word = find(place);
    if (!word && cache.count == MOST_CACHED) {
        word = cache.words;
        FOR_WORDS(other)
        word = other->used_at < word->used_at ? other : word;
        write_back(word);
    }
    word = word ? word : &cache.words[cache.count++];
    *word = (CachedWord){place, value, is_dirty, ++now};
}

void cache_note(s32 place, Value value)
{
    put(place, value, false);
}

Value cache_fetch(Value value)
{
    if (value.kind == VALUE_WORD || value.kind == VALUE_WIDE) {
        cache.pinned |= register_bit(value);
        return value;
    }
    Value fetched = cache_copy(value);
    if (value.kind == VALUE_MEMORY)
        cache_note((s32)value.number, fetched);
    return fetched;
}

Value cache_read(s32 place)
{
    CachedWord *word = find(place);
    if (!word)
        return memory_value(place);
    word->used_at = ++now;
    cache.pinned |= register_bit(word->value);
    return word->value;
}

Value cache_read_pair(s32 low, s32 high)
{
    const u32 pinned = cache.pinned;
    const Value halves[] = {cache_read(low), cache_read(high)};
    Value value = joined(halves[0], halves[1]);
    if (!value.kind) {
        value = (Value){VALUE_WIDE, .host = cache_take()};
        value_join(value.host, halves[0], halves[1]);
    }
    if (halves[0].kind == VALUE_MEMORY && halves[1].kind == VALUE_MEMORY) {
        cache_note(low, value);
        cache_note(high, (Value){VALUE_HIGH, .host = value.host});
    }
    cache.pinned = pinned | register_bit(value);
    return value;
}

void cache_write(s32 place, Value value)
{
    const CachedWord *old = find(place);
    if (value.kind == VALUE_CONSTANT)
        value.number = (u32)value.number;
    if (value.kind != VALUE_CONSTANT || !old || old->value.kind != VALUE_CONSTANT ||
        old->value.number != value.number)
        put(place, value.kind == VALUE_MEMORY ? cache_fetch(value) : value, true);
}

void cache_write_pair(s32 low, s32 high, Value value)
{
    cache_write(low, value);
    if (value.kind == VALUE_WIDE)
        value.kind = VALUE_HIGH;
    else
        value = constant_value(value.kind == VALUE_CONSTANT ? value.number >> 32 : 0);
    cache_write(high, value);
}

void cache_store(s32 start, s32 size)
{
    FOR_WORDS(word)
    {
        if (word->place >= start && word->place - start < size)
            write_back(word);
    }
}

void cache_drop(s32 start, s32 size)
{
    FOR_WORDS(word)
    {
        if (word->place >= start && word->place - start < size)
            forget(word);
    }
}

void cache_prepare_call(void)
{
    for (size_t i = KEPT_BY_CALLS; i < COUNT(hosts); i++)
        evict(hosts[i]);
}

void cache_reload(void)
{
    for (const Register *host = hosts; host < hosts + COUNT(hosts); host++) {
        Value low = constant_value(0);
        Value high = {0};
        FOR_WORDS(word)
        {
            if (register_bit(word->value) == 1U << *host)
                *(word->value.kind == VALUE_HIGH ? &high : &low) = memory_value(word->place);
        }
        if (high.kind)
            value_join(*host, low, high);
        else if (low.kind == VALUE_MEMORY)
            value_load(*host, low);
    }
}
