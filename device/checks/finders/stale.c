#include "device/checks/finders/stale.h"

#include <string.h>

#include "device/base/pages.h"
#include "device/checks/items/messages.h"

enum { PAGE = HOST_PAGE };

static bool is_first_hint(const char *kind, const Item *item)
{
    return has_room_for_hints() &&
           is_first_report(NULL, "%s %p %u %s", kind,
                           item->construct ? item->construct->directive : NULL, item->map.position,
                           item->symbol ? item->symbol : "");
}

/* The runtime puts the device's addresses into pointers and descriptors, so those always differ. */
static bool is_in_pointer(Address address)
{
    Address value = 0;
    const char *bytes = memory_bytes(address & -sizeof value, sizeof value);
    if (bytes)
        memcpy(&value, bytes, sizeof value);
    return is_device_address(value);
}

/* The host may have freed its copy, so each of its pages is tried first. */
static void compare_page(Item *item, uint64_t page)
{
    Address host = item->map.host;
    Address first = page ? (host / PAGE + page) * PAGE : host;
    Address end = (first / PAGE + 1) * PAGE;
    uint64_t size = (end < host + item->size ? end : host + item->size) - first;
    Address start = item->start + (first - host);
    const char *bytes = memory_bytes(start, size);
    if (!memchr(item->states + word_of(item, start), WORD_COPIED, size / WORD) ||
        !page_is_readable(first) || memcmp(bytes, host_pointer(first), size) == 0)
        return;
    for (uint64_t at = 0; at + WORD <= size; at += WORD) {
        uint8_t *state = &item->states[word_of(item, start + at)];
        if (*state == WORD_COPIED && memcmp(bytes + at, host_pointer(first + at), WORD) != 0 &&
            !is_in_pointer(start + at)) {
            *state = WORD_STALE;
            item->has_stale = true;
        }
    }
}

static void compare_once(Item *item, Address address, uint64_t launch)
{
    uint64_t page = host_page_of(item, address);
    if (!item->compared)
        item->compared = allocate((item->size / PAGE + 2) * sizeof *item->compared);
    if (item->compared[page] != launch)
        compare_page(item, page);
    item->compared[page] = launch;
}

static void hint_at_stale_read(Item *item, const Wave *wave)
{
    item->is_never_stale = true;
    if (!is_first_hint("stale", item))
        return;
    Quotation line = quote_wave(wave);
    Message message = {0};
    message_line(
        &message,
        "kernel %s: a value in %s is read%s, but the host has changed it since it was copied",
        wave->launch->kernel_name, item_name(item, line.text).text, place_text(line.place).text);
    message_quote_wave(&message, wave);
    message_quote_mapping(&message, item);
    message_send(&message);
}

void stale_check_load(Item *item, const Operation *operation, uint64_t lanes)
{
    const Launch *launch = operation->wave->launch;
    /* What the launch's own construct has copied is fresh. */
    item->is_never_stale =
        !item->map.host || (item->construct && item->construct->kind == CONSTRUCT_COMPUTE);
    if (item->is_never_stale)
        return;
    compare_once(item, operation->addresses[__builtin_ctzl(lanes)], launch->serial);
    for (; item->has_stale && lanes; lanes &= lanes - 1) {
        const uint8_t *states =
            &item->states[word_of(item, operation->addresses[__builtin_ctzl(lanes)])];
        if (states[0] == WORD_STALE || states[operation->access.size > WORD] == WORD_STALE) {
            hint_at_stale_read(item, operation->wave);
            return;
        }
    }
}

/* Within one kernel's construct, the host has no time to change anything. */
static void hint_at_overwriting(Item *item, Address start, uint64_t size)
{
    if (!item->map.host || !item->construct || item->construct->kind == CONSTRUCT_COMPUTE)
        return;
    for (uint64_t page = host_page_of(item, start); page <= host_page_of(item, start + size - 1);
         page++)
        compare_page(item, page);
    if (!item->has_stale || !item_count_states(item, start, size, WORD_STALE) ||
        !is_first_hint("overwritten", item))
        return;
    Message message = {0};
    message_line(
        &message,
        "copy to the host of %s%s, over values that the host has changed since they were copied",
        item_name(item, "").text,
        directive_text(current_construct ? current_construct->directive : NULL).text);
    message_quote_mapping(&message, item);
    message_send(&message);
}

void stale_check_copy_back(Item *item, Address start, uint64_t size)
{
    hint_at_overwriting(item, start, size);
    uint64_t unwritten = item_count_states(item, start, size, WORD_UNWRITTEN) * WORD;
    if (!unwritten || !is_first_hint("unwritten", item))
        return;
    const void *directive = current_construct ? current_construct->directive : NULL;
    Message message = {0};
    message_line(&message, "copy to the host of %s%s, with %lu bytes that nothing has written",
                 item_name(item, "").text, directive_text(directive).text,
                 unwritten < size ? unwritten : size);
    message_quote_mapping(&message, item);
    message_send(&message);
}

/* What a kernel has read again may be scratch. */
static bool has_lost_results(const Item *item)
{
    for (uint64_t i = 0; item->stamps && i < word_of(item, item->start + stamped_size(item)); i++) {
        Stamps stamps = stamps_of(item, item->start + i * WORD);
        if (item->states[i] == WORD_WRITTEN && stamps.write->time && !stamps.read->time)
            return true;
    }
    return false;
}

void stale_check_end(const Item *item)
{
    if (!item->has_results || !item->map.host ||
        !memchr(item->states, WORD_WRITTEN, word_count(item)) || !has_lost_results(item) ||
        !is_first_hint("lost", item))
        return;
    Message message = {0};
    message_line(&message, "results in %s were never used or copied back to the host%s%s",
                 item_name(item, "").text, item->construct ? "; it was mapped" : "",
                 item->construct ? directive_text(item->construct->directive).text : "");
    if (current_construct && current_construct->kind == CONSTRUCT_EXIT)
        message_quote_directive(&message, "unmapped", current_construct->directive);
    if (!item->construct || item->writer != item->construct->directive)
        message_quote_directive(&message, "written", item->writer);
    message_quote_mapping(&message, item);
    message_send(&message);
}
