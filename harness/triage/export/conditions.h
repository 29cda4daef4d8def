/* Shell conditions that tell how a command went, from $status and from its output in ATTEMPT_LOG.
 * They follow the rules of judge/, as far as grep can express those. */
#pragma once

#include "triage/export/path_map.h"

#define ATTEMPT_LOG "\"$work/output.log\""

/* The subject's failure shows. */
const char *condition_failure(const PathMap *path_map);

/* STEP ended well, and found nothing wrong. */
const char *condition_success(Arena *arena, const Step *step);

/* Whether those conditions read the software device's trace, which STEP must then turn on. */
bool condition_needs_device_trace(const Step *step);

/* Whether a run STEP prints where its kernels ran, by witnesses or by a trace. */
bool condition_tells_placement(const Step *step);

/* The kernels of a run STEP ran on the device. */
const char *condition_on_device(Arena *arena, const Step *step);
