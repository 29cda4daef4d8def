/* Compares each cell with its control. */
#pragma once

#include "judge/verdict.h"

/* An expected failure stays known only if its control's verdict is not a surprise. A failure whose
 * control works gets its separator. JUDGEMENTS are in the order of the plan's cells. */
void controls_apply(Arena *arena, const GPtrArray *judgements);
