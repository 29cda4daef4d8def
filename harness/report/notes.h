/* What a reader must know to interpret a run's verdicts: where its kernels ran, and what its steps
 * inherited. */
#pragma once

#include "report/report.h"

/* Cells by where their kernels were seen to run. */
typedef struct {
    guint on_gpu, on_host_plugin, emulated;
    const char *emulator; /* someone else's that was used, or NULL */
} DeviceCounts;

/* A cell counts if a kernel reached its device, even if it then failed. TOOLCHAIN may be NULL. */
void notes_count_cell(DeviceCounts *counts, const ToolchainFacts *toolchain, Placement placement);
DeviceCounts notes_count_devices(const GPtrArray *judgements);

/* "No cell was seen to run on a GPU. 12 ran on the software device, ..." */
const char *notes_devices(Arena *arena, DeviceCounts counts);

/* Sentences, three at most: that --emulate would show more, and which inherited variables were set
 * aside or may affect the results. */
GPtrArray *notes_of_run(Arena *arena, const Report *report);

/* "OMP_TARGET_OFFLOAD, PMIX_RANK", or NULL. */
char *notes_name_set_aside(const ToolchainFacts *toolchain);
