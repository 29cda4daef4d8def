#include "device/checks/finders/waits.h"

#include <stdio.h>
#include <string.h>

#include "device/checks/finders/held.h"
#include "device/checks/finders/order.h"
#include "device/checks/items/messages.h"

#define TOPIC "missing wait"

/* Older work is forgotten. */
enum { MOST_SPANS = 1024 };

/* The times of some asynchronous work that the host has not waited for. */
typedef struct {
    uint32_t start, end;
    QueueSet followers; /* its own queue, and those that have waited for it */
    const void *directive;
    bool is_kernel;
    bool is_reported; /* against the work that is running */
} Span;

static Span spans[MOST_SPANS];
static size_t span_count;

/* The work that is running. Its set is empty if it is synchronous. */
static Span running;

bool has_unordered_work;

void waits_forget(void)
{
    span_count = 0;
    has_unordered_work = false;
}

void waits_begin(const Queue *queue, const void *directive, bool is_kernel)
{
    uint32_t now = order_tick();
    if (span_count && spans[span_count - 1].end == UINT32_MAX)
        spans[span_count - 1].end = now;
    running = (Span){now, UINT32_MAX, queue_set_of(queue), directive, .is_kernel = is_kernel};
    has_unordered_work = false;
    for (size_t i = 0; i < span_count; i++) {
        has_unordered_work |= !(spans[i].followers & running.followers);
        spans[i].is_reported = false;
    }
    if (!running.followers)
        return;
    if (span_count == MOST_SPANS)
        memmove(spans, spans + 1, --span_count * sizeof *spans);
    spans[span_count++] = running;
}

/* The work that made a STAMP, if it is not ordered before the running work. */
static Span *unordered_work(Stamp stamp)
{
    size_t low = 0;
    for (size_t high = span_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (spans[middle].end <= stamp.time)
            low = middle + 1;
        else
            high = middle;
    }
    Span *span = &spans[low];
    return low < span_count && span->start <= stamp.time && !span->is_reported &&
                   !(span->followers & running.followers)
               ? span
               : NULL;
}

/* WAVE is NULL unless the running work is a kernel. */
static void report(const Item *item, Span *earlier, bool has_written, const char *action,
                   const Wave *wave)
{
    earlier->is_reported = true;
    if (!is_first_report(TOPIC, "%p %p", earlier->directive, running.directive))
        return;
    Quotation line = wave ? quote_wave(wave) : (Quotation){0};
    Message message = {.topic = TOPIC};
    message_line(&message, "%s%s%s%s %s%s, while an asynchronous %s%s may still be %s it",
                 wave ? "kernel " : "", wave ? wave->launch->kernel_name : "", wave ? ": " : "",
                 action, item_name(item, line.text).text,
                 wave ? place_text(line.place).text : directive_text(running.directive).text,
                 earlier->is_kernel ? "kernel" : "copy", directive_text(earlier->directive).text,
                 has_written ? "writing" : "reading");
    if (wave)
        message_quote_wave(&message, wave);
    message_quote_directive(&message, wave ? "launched" : "", running.directive);
    message_quote_directive(&message, "not waited for", earlier->directive);
    message_send(&message);
}

/* Kernels may share a word through atomics, or each write what it already holds. */
static void check_word(const Item *item, Stamps stamps, uint32_t bytes, Use use, const char *action,
                       const Wave *wave)
{
    bool is_shared = wave && stamps.write->is_atomic && use != USE_WRITE;
    Span *writer = stamps.write->bytes & bytes && !is_shared ? unordered_work(*stamps.write) : NULL;
    Span *reader =
        stamps.read->bytes & bytes && use == USE_WRITE ? unordered_work(*stamps.read) : NULL;
    if (writer || reader)
        report(item, writer ? writer : reader, writer, action, wave);
}

void waits_check_access(const Item *item, const Operation *operation, uint64_t lanes)
{
    Use use = operation->access.use;
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctzl(lanes);
        Address address = operation->addresses[lane];
        bool is_harmless = use != USE_READ && (operation->order != ORDER_NONE ||
                                               operation->before[lane] == operation->after[lane]);
        check_word(item, stamps_of(item, address), bytes_in_word(address, operation->access.size),
                   is_harmless ? USE_ATOMIC : use, use == USE_READ ? "read of" : "write to",
                   operation->wave);
    }
}

static void check_range(Item *item, Address start, uint64_t size, Use use, const char *action)
{
    Stamp stamp = {.lane = LANE_ALL, .time = horizons.now};
    Address stamped_end = item->start + stamped_size(item);
    for (Address end = start + size < stamped_end ? start + size : stamped_end; start < end;
         start = (start / WORD + 1) * WORD) {
        Stamps stamps = stamps_of(item, start);
        stamp.bytes = bytes_in_word(start, end - start);
        if (has_unordered_work)
            check_word(item, stamps, stamp.bytes, use, action, NULL);
        if (running.followers)
            *(use == USE_READ ? stamps.read : stamps.write) = stamp;
    }
    horizons.is_stamped = true;
}

void waits_check_copy(Item *item, Address start, uint64_t size, Use use)
{
    if (running.followers ? item->stamps || item_make_stamps(item)
                          : has_unordered_work && item->stamps)
        check_range(item, start, size, use,
                    use == USE_READ ? "copy to the host of" : "copy to the device of");
}

void waits_check_free(Item *item)
{
    if (has_unordered_work && item->stamps)
        check_range(item, item->start, item->size, USE_WRITE, "free of");
}

void waits_note_wait(const Operation *wait)
{
    QueueSet awaited = wait->queue ? queue_set_of(wait->queue) : UINT64_MAX;
    QueueSet waiter = queue_set_of(wait->waiter);
    size_t kept = 0;
    for (size_t i = 0; i < span_count; i++) {
        bool is_awaited = spans[i].followers & awaited;
        spans[i].followers |= is_awaited ? waiter : 0;
        if (waiter || !is_awaited)
            spans[kept++] = spans[i];
    }
    span_count = kept;
    held_note_wait(awaited, waiter);
}
