/* The lines with which a program says where its kernels ran, and that its result was wrong. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Every such line holds this. */
#define WITNESS_MARK "offcheck: "

typedef struct {
    guint on_device, on_host; /* witnesses of each sort */
    guint full_ranks;         /* ranks that printed one for every kernel */
    guint ranks;              /* how many the launcher told them there are, or 0 */
    bool wrong_result;
} Witnesses;

/* KERNELS is how many each rank must print. Lines that name no rank are shared out evenly. */
Witnesses witnesses_read(const char *output, guint kernels);
