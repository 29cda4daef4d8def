/* Picks one input in 32, always the same ones, for the parts that would slow the fuzzer down. */
#pragma once

#include <glib.h>
#include <stdbool.h>

static inline bool is_sampled(const guint8 *data, size_t size)
{
    guint sum = 0;
    for (size_t i = 0; i < MIN(size, 4096); i++)
        sum += data[i];
    return sum % 32 == 0;
}
