#include "device/amd/instructions/places.h"

#include "device/core/hook.h"

/* The part of the address that all lanes share. Returns false if the access is refused. */
static bool find_base(Wavefront *wave, const Instruction *instruction, Address *base)
{
    const Operand *scalar = &instruction->in[IN_BASE];
    *base = scalar->letter ? scalar_value(wave, scalar) : 0;
    if (instruction->memory.segment != SEGMENT_BUFFER)
        return true;
    /* Compilers use a buffer only for the stack, whose scalar offset counts the bytes of all lanes.
     */
    Address start = scalar_pair(wave, instruction->memory.resource) & ones(48);
    if (start != (wave->scratch ? wave->scratch->start : 0))
        return refusal(&wave->wave, "buffer_%s on a buffer that is not the stack",
                       instruction->opcode->name);
    *base = (u32)*base / LANES;
    return true;
}

/* Mostly one window holds all lanes before END, whether or not they are active. */
static bool find_in_one_window(Places *places, Wavefront *wave, int end)
{
    Window window =
        window_at(wave, places->addresses[__builtin_ctzl(places->lanes)], places->access);
    u64 last = window.size - places->access.size;
    u64 wrong = window.lane_stride ? UINT64_MAX : last;
    for (int i = 0; i < end; i++) {
        u64 offset = places->addresses[i] - window.start;
        wrong |= offset | (last - offset);
        places->bytes[i] = host_pointer((uintptr_t)window.bytes + offset);
    }
    return !(wrong >> 63);
}

static bool find_by_lane(Places *places, Wavefront *wave)
{
    const Access access = places->access;
    Window window = {0};
    FOR_LANES (lane, places->lanes) {
        Address address = places->addresses[lane];
        if (!window_covers(&window, address, access.size)) {
            window = window_at(wave, address, access);
            if (!window_covers(&window, address, access.size) &&
                !may_overrun(wave, &window, address, access))
                return access_fault(wave, address, access);
        }
        u64 index = address - window.start;
        if (window.lane_stride) {
            index = index / sizeof(u32) * ROW_BYTES + lane * sizeof(u32) + index % sizeof(u32);
            places->private |= UINT64_C(1) << lane;
        }
        places->bytes[lane] = window.bytes + index;
    }
    return true;
}

bool places_find(Places *places, Wavefront *wave, const Instruction *instruction, Use use,
                 s32 offset)
{
    static const struct {
        Space space;
        Address start; /* of its addresses, if they have 32 bits */
    } segments[] = {[SEGMENT_FLAT] = {SPACE_GENERIC, 0},
                    [SEGMENT_SCRATCH] = {SPACE_LOCAL, PRIVATE_BASE},
                    [SEGMENT_GLOBAL] = {SPACE_GLOBAL, 0},
                    [SEGMENT_BUFFER] = {SPACE_LOCAL, PRIVATE_BASE},
                    [SEGMENT_SHARED] = {SPACE_SHARED, SHARED_BASE}};
    const Address start = segments[instruction->memory.segment].start;
    const Access access = {use, instruction->opcode->size,
                           segments[instruction->memory.segment].space};
    const Operand *own = &instruction->in[IN_ADDRESS];
    Row *rows = vector_register(wave, own->number);
    const u64 low_mask = own->letter ? UINT32_MAX : 0;
    const u64 high_mask = is_wide(own->letter) ? UINT32_MAX : 0;
    Address base = 0;
    places->access = access;
    places->lanes = active_lanes(wave);
    places->private = 0;
    if (!find_base(wave, instruction, &base))
        return false;
    if (use != USE_READ && stack_has_overflowed(wave))
        return stack_fault(wave);
    const u64 kept = start ? UINT32_MAX : UINT64_MAX;
    const int end = places->lanes ? LANES - __builtin_clzl(places->lanes) : 0;
    for (int i = 0; i < end; i++)
        places->addresses[i] =
            start +
            ((base + offset + ((rows[1][i] & high_mask) << 32 | (rows[0][i] & low_mask))) & kept);
    return !end || find_in_one_window(places, wave, end) || find_by_lane(places, wave);
}

static Update update_of(const Opcode *opcode)
{
    if (strstr(opcode->name, "cmp"))
        return UPDATE_COMPARES;
    return strstr(opcode->name, "swap") || strstr(opcode->name, "xchg") ? UPDATE_REPLACES
                                                                        : UPDATE_COMBINES;
}

bool places_observe(const Places *places, Wavefront *wave, const Instruction *instruction,
                    u64 index, u64 size, const u64 *before, const u64 *after)
{
    Address addresses[LANES];
    char *bytes[LANES];
    if (places->private == places->lanes && !wave->wave.group->watch.is_on)
        return true;
    FOR_LANES (lane, places->lanes) {
        addresses[lane] = places->addresses[lane] + index;
        bytes[lane] = place_byte(places, lane, index);
    }
    Access access = places->access;
    access.size = size;
    /* glc takes a load or a store past the caches, as an atomic one needs. */
    bool is_atomic = access.use == USE_ATOMIC || instruction->memory.is_coherent;
    Scope scope = access.space == SPACE_SHARED ? SCOPE_GROUP : SCOPE_DEVICE;
    return !places->lanes ||
           observe(&(Operation){OPERATION_ACCESS, &wave->wave, places->lanes,
                                .order = is_atomic ? ORDER_RELAXED : ORDER_NONE,
                                .scope = is_atomic ? scope : SCOPE_THREAD, .access = access,
                                .update = access.use == USE_ATOMIC ? update_of(instruction->opcode)
                                                                   : UPDATE_REPLACES,
                                .addresses = addresses, .bytes = bytes, .before = before,
                                .after = after});
}
