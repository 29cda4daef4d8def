#include "device/nvidia/warps/window.h"

#include <stdio.h>

#include "device/base/words.h"

/* LLVM updates a byte or two in the same way, but inline: it rounds the address down with "and". */
static bool has_rounded_address(const Warp *warp)
{
    const Instruction *first = warp->path->frame->function->code.items;
    const Instruction *instruction = warp->path->next;
    Slot address = instruction->operands[1];
    while (instruction-- != first) {
        const char *name = instruction->form->name;
        if (instruction->operands[0] != address || !form_outputs(instruction->form))
            continue;
        if (!starts_with(name, "mov.") && !starts_with(name, "cvta."))
            return strcmp(name, "and.b64") == 0 &&
                   SLOT_BANK(instruction->operands[2]) == BANK_CONSTANT &&
                   *(const int64_t *)operand(warp, instruction, 2) == -(int64_t)sizeof(uint32_t);
        address = instruction->operands[1];
    }
    return false;
}

bool may_overrun(const Warp *warp, const Window *window, Address address, Access access)
{
    const Symbol *function = warp->path->frame->function->symbol;
    if (access.use == USE_WRITE || address % access.size || address - window->start >= window->size)
        return false;
    if (function->unit->program->is_from_cubin)
        return access.size == sizeof(uint32_t) && has_rounded_address(warp);
    return !function->unit->has_kernel && works_by_words(function->name->text);
}

Window window_of_other_kind(Warp *warp, Address address, Access access)
{
    const Region *region = region_near(address);
    const KernelLaunch *launch = launch_of(warp);
    uint64_t static_size = launch->kernel->symbol->unit->program->shared_size;
    char *shared = block_of(warp)->shared;
    Window none = {0};
    if (!is_in_space(region, access))
        return none;
    switch (region->kind) {
    case REGION_SHARED:
        if (!is_reachable(&warp->wave, region) ||
            region->shared_offset + region->size > static_size)
            return none;
        return (Window){region->start, region->size, shared + region->shared_offset, 0};
    case REGION_DYNAMIC_SHARED:
        if (!is_reachable(&warp->wave, region))
            return none;
        return (Window){region->start, launch->dynamic_shared_size, shared + static_size, 0};
    default:
        return global_window(&warp->wave, address, access);
    }
}

static bool space_fault(Wave *wave, const Region *region, Access access)
{
    char place[100];
    snprintf(place, sizeof place, "an address in %s memory that is not a valid %s address",
             space_modifier(space_of(region->kind)) + 1, space_modifier(access.space) + 1);
    return access_fault_at(wave, access, FAILURE_SPACE, place);
}

bool access_fault(Warp *warp, Address address, Access access)
{
    Wave *wave = &warp->wave;
    bool has_tag = untagged(address) != address;
    address = untagged(address);
    const Region *region = region_near(address);
    const char *kind = bad_address(wave, address);
    bool has_wrong_form = has_tag || !is_in_space(region, access) || address % access.size;
    if ((kind || !has_wrong_form) && !offer_fault(wave, address, access))
        return false;
    if (kind)
        return access_fault_at(wave, access, FAILURE_ADDRESS, kind);
    if (has_tag || !is_in_space(region, access))
        return space_fault(wave, region, access);
    if (address % access.size)
        return access_fault_at(wave, access, FAILURE_MISALIGNED, "a misaligned address");
    if (region->kind == REGION_LOCAL && access.use == USE_ATOMIC)
        return access_fault_at(wave, access, FAILURE_SPACE, "an address in the thread's stack");
    if (region->kind == REGION_LOCAL)
        return bounds_fault(wave, access, (int64_t)(address - local_start), "the thread's stack");
    Access read = {USE_READ, access.size, .space = access.space};
    return region_fault(wave, address, access, window_at(warp, address, read).size);
}
