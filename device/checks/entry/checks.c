/* Listens on the hook, and tells each finder what concerns it. */
#include "device/checks/entry/checks.h"

#include "device/base/old_libc.h"
#include "device/checks/entry/runtimes.h"
#include "device/checks/finders/bounds.h"
#include "device/checks/finders/held.h"
#include "device/checks/finders/order.h"
#include "device/checks/finders/races.h"
#include "device/checks/finders/stale.h"
#include "device/checks/finders/unwritten.h"
#include "device/checks/finders/waits.h"
#include "device/checks/host/sources.h"
#include "device/checks/items/allocation.h"
#include "device/checks/items/messages.h"
#include "device/core/lock.h"
#include "device/core/settings.h"

static void restart_clock(void)
{
    for (Allocation *each = newest_allocation; each; each = each->older) {
        for (Item *item = each->items; item; item = item->next)
            item_drop_stamps(item);
    }
    order_restart();
    waits_forget();
}

static inline void enter(const Wave *wave)
{
    if (order_is_spent())
        restart_clock();
    if (wave->group->serial == horizons.group)
        return;
    if (wave->launch->serial != horizons.launch) {
        waits_begin(wave->launch->queue, wave->launch->directive, true);
        races_begin();
    }
    order_enter(wave);
}

/* Those of LANES whose bytes all lie in the first SIZE of ITEM. */
static inline uint64_t lanes_in(const Item *item, uint64_t size, const Operation *operation,
                                uint64_t lanes)
{
    uint64_t starts = size < operation->access.size ? 0 : size - operation->access.size + 1;
    if (operation->is_run && operation->addresses[0] - item->start < starts &&
        operation->addresses[63 - __builtin_clzl(operation->lanes)] - item->start < starts)
        return lanes;
    for (uint64_t left = lanes; left; left &= left - 1) {
        if (operation->addresses[__builtin_ctzl(left)] - item->start >= starts)
            lanes &= ~(left & -left);
    }
    return lanes;
}

static inline void check_in_item(Item *item, const Operation *operation, uint64_t lanes)
{
    const Wave *wave = operation->wave;
    if (is_users(item)) {
        unwritten_check(item, operation, lanes);
        if (operation->access.use == USE_READ &&
            may_be_stale(item, operation->addresses[__builtin_ctzl(lanes)], wave->launch))
            stale_check_load(item, operation, lanes);
    } else if (item->kind > ITEM_TEAMS || !wave->launch->dialect.is_gccs) {
        return;
    }
    Site site = wave->launch->engine->site(wave);
    if (site.kind == CODE_LIBRARY || (!item->stamps && !item_make_stamps(item)))
        return;
    if (item->size > MOST_STAMPED)
        lanes = lanes_in(item, stamped_size(item), operation, lanes);
    if (has_unordered_work && is_users(item))
        waits_check_access(item, operation, lanes);
    races_check(item, operation, lanes, site);
}

static __attribute__((noinline)) void check_access(const Operation *operation)
{
    Wave *wave = operation->wave;
    bool is_write = operation->access.use != USE_READ;
    enter(wave);
    if (wave->excess_end && is_write && !bounds_check_stack(operation))
        return;
    bool is_synchronising = order_is_synchronising(operation);
    if (is_synchronising && operation->access.use != USE_WRITE)
        order_acquire(operation);
    for (uint64_t left = operation->lanes; left;) {
        Address address = operation->addresses[__builtin_ctzl(left)];
        Item *item = item_used_at(wave->launch, address);
        uint64_t lanes = item ? lanes_in(item, item->size, operation, left) : 0;
        if (lanes)
            check_in_item(item, operation, lanes);
        if (left & -left & ~lanes && is_device_address(address) &&
            !bounds_check(wave, address, operation->access))
            return;
        left &= (left - 1) & ~lanes;
    }
    if (is_synchronising && is_write)
        order_release(operation);
}

/* The item that holds SIZE bytes of a plain access, if it was used last and needs no other check.
 */
static inline Item *item_at_hand(const Operation *operation, uint64_t size)
{
    const Wave *wave = operation->wave;
    const Address address = operation->addresses[0];
    if (operation->order || wave->group->serial != horizons.group || wave->excess_end ||
        has_unordered_work || !is_device_address(address) || order_may_be_flag(address))
        return NULL;
    Item *item = granule_at(address)->recent;
    return item && address >= item->start && address + size <= item->start + stamped_size(item)
               ? item
               : NULL;
}

/* GCC's calls on AMD save whole vectors on the stack, mostly where the same thread has just been.
 */
static inline bool is_known_vector(const Operation *operation)
{
    const uint64_t lanes = operation->lanes;
    if (operation->wave->launch->dialect.lanes != LANES_ARE_VECTOR || !is_run_of_words(operation) ||
        lanes & (lanes + 1))
        return false;
    const Item *item =
        item_at_hand(operation, (uint64_t)(64 - __builtin_clzl(lanes)) * operation->access.size);
    return item && (item->kind > ITEM_TEAMS ||
                    (!is_users(item) && item->stamps && races_knows_vector(item, operation)));
}

/* Most of the accesses of GCC's code are plain ones, by a wave that is one thread, to an item that
 * is at hand. Returns false for any other. */
static inline bool check_simple_access(const Operation *operation)
{
    const Wave *wave = operation->wave;
    const Launch *launch = wave->launch;
    const Address address = operation->addresses[0];
    const Access access = operation->access;
    Item *item = item_at_hand(operation, access.size);
    if (!item)
        return false;
    if (item->kind > ITEM_TEAMS)
        return true;
    if (!item->stamps)
        return false;
    if (is_users(item)) {
        if (access.use == USE_READ
                ? may_be_unwritten(*operation->before) || may_be_stale(item, address, launch)
                : launch->shows_operands || item->writer != launch->directive || !item->has_results)
            return false;
        uint8_t *states = &item->states[word_of(item, address)];
        if (access.use != USE_READ)
            states[0] = states[access.size > WORD] = WORD_WRITTEN;
    }
    if (launch->dialect.lanes == LANES_ARE_THREADS || !races_knows(item, operation, address))
        races_check_first_lane(item, operation);
    return true;
}

static void begin_on_host(const Queue *queue)
{
    if (order_is_spent())
        restart_clock();
    order_leave();
    waits_begin(queue, current_construct ? current_construct->directive : NULL, false);
}

/* For the part of a copy that lies in ITEM, from START on. */
static void copy_in_item(const Operation *copy, Item *item, Address start, uint64_t size, Use use)
{
    Address other = use == USE_READ ? copy->to : copy->from;
    bool is_with_host = is_host_address(other);
    waits_check_copy(item, start, size, use);
    if (use == USE_WRITE) {
        item_set_states(item, start, size, is_with_host ? WORD_COPIED : WORD_OTHER);
        /* The runtime's own buffers, and descriptors and scalars on the stack, may go before any
         * wait. */
        if (queue_set_of(copy->queue) && size == copy->size && !item->map.is_implicit &&
            !may_be_scalar(item->construct, &item->map) &&
            other - item->map.host == start - item->start)
            held_add(copy, item);
        return;
    }
    if (!is_with_host)
        return;
    /* After such a finding, results may well look unwritten. */
    if (!unwritten_has_found())
        stale_check_copy_back(item, start, size);
    if (queue_set_of(copy->queue) && size == copy->size &&
        item_count_states(item, start, size, WORD_WRITTEN))
        held_add(copy, item);
    item_copy_back(item, start, size, *copy->is_held ? WORD_OTHER : WORD_COPIED);
}

static void copy_in_items(const Operation *copy, Address start, Use use)
{
    const Allocation *allocation = allocation_copied_at(start);
    for (Item *item = allocation ? allocation->items : NULL; item; item = item->next) {
        Address first = start > item->start ? start : item->start;
        Address end = start + copy->size;
        end = end < item->start + item->size ? end : item->start + item->size;
        if (is_users(item) && first < end)
            copy_in_item(copy, item, first, end - first, use);
    }
}

static void check_copy(const Operation *copy)
{
    begin_on_host(copy->queue);
    held_release_over(is_device_address(copy->to) ? copy->from : copy->to, copy->size);
    copy_in_items(copy, copy->from, USE_READ);
    copy_in_items(copy, copy->to, USE_WRITE);
    allocation_note_copy(copy->to, copy->size);
}

/* libgomp frees the memory of finished asynchronous work within some later construct that maps. */
static void check_free(Address start)
{
    Allocation *allocation = allocation_at(start);
    bool is_asked_for = current_construct && current_construct->kind == CONSTRUCT_EXIT;
    if (allocation && is_asked_for)
        begin_on_host(NULL);
    for (Item *item = allocation ? allocation->items : NULL; item; item = item->next) {
        if (is_users(item) && is_asked_for)
            waits_check_free(item);
        if (is_users(item))
            stale_check_end(item);
        unwritten_forget(item);
    }
    if (allocation)
        allocation_free(allocation);
}

static __attribute__((noinline)) void check_other(const Operation *operation)
{
    switch (operation->kind) {
    case OPERATION_FENCE:
        order_fence(operation);
        break;
    case OPERATION_DEPARTURE:
    case OPERATION_CONVERGENCE:
        enter(operation->wave);
        order_meet(operation);
        break;
    case OPERATION_FAILURE:
        bounds_add_notes(operation->wave);
        break;
    case OPERATION_ARITHMETIC:
        unwritten_check_operand(operation);
        break;
    case OPERATION_BAD_ACCESS:
        bounds_explain(operation->wave, operation->to, operation->access);
        break;
    case OPERATION_LAUNCH:
        allocations_locate_for(operation->launch);
        if (current_construct && current_construct->is_llvms)
            note_kernel_name(current_construct->directive, operation->launch->kernel_name);
        break;
    case OPERATION_COPY:
        check_copy(operation);
        break;
    case OPERATION_BAD_COPY:
        bounds_report_copy(operation);
        break;
    case OPERATION_FREE:
        check_free(operation->to);
        break;
    case OPERATION_WAIT:
        order_leave();
        waits_note_wait(operation);
        break;
    default:
        break;
    }
}

static __attribute__((noinline)) void check_many_lanes(const Operation *operation)
{
    if (!is_known_vector(operation))
        check_access(operation);
}

static void listen(const Operation *operation)
{
    if (operation->kind != OPERATION_ACCESS)
        check_other(operation);
    else if (operation->lanes != 1)
        check_many_lanes(operation);
    else if (!check_simple_access(operation))
        check_access(operation);
}

static void start(void)
{
    messages_start(checks_wanted() == CHECKS_WITH_HINTS);
    device_lock();
    hook = listen;
    device_unlock();
}

void offcheck_follow_constructs(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (checks_wanted() == CHECKS_NONE)
        return;
    bool has_gccs = follow_libgomp();
    if (follow_libomptarget() || has_gccs)
        pthread_once(&once, start);
}

const Region *checks_allocate(Region wanted)
{
    return allocation_new(wanted);
}
