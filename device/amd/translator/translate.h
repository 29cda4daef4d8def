/* Turns instructions that have run often into the host's machine code. That code leaves a wave as
 * the interpreter would, and ends its turn at the same instruction. The only difference is that it
 * omits scalars which nothing will read. Where Linux refuses new code, everything is interpreted.
 */
#pragma once

#include "device/amd/waves/wavefront.h"

/* An instruction is translated when it has been reached so often. The tests change this. */
extern u32 runs_before_translation;

/* Whether translation_run() can go on from where the wave is. Each call counts as one run. */
bool has_translation(Wavefront *wave);

/* Runs one instruction or more, and takes them from the wave's turn. Leaves the wave at the last,
 * whose Step it returns. */
Step translation_run(Wavefront *wave);
