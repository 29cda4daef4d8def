/* Reads witnesses: the lines, such as "offcheck: device=1", with which a program reports where each
 * kernel ran. Also reads the line that reports a wrong result. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Every such line holds this. */
#define WITNESS_MARK "offcheck: "

typedef struct {
    guint on_device, on_host; /* witnesses of each sort */
    guint full_ranks;         /* ranks that printed one for every kernel */
    guint ranks;              /* how many there are: as planned, or more if the launcher says so */
    bool wrong_result;
} Witnesses;

/* KERNELS is how many each of RANKS must print. If no line names a rank, they are shared out
 * evenly. */
Witnesses witnesses_count(const char *output, guint kernels, guint ranks);

/* For one process. */
Witnesses witnesses_read(const char *output, guint kernels);
