#pragma once

#include "device/nvidia/ptx/program.h"

/* Puts the basic blocks in the order in which diverged lanes must take them to meet again. */
void function_order_blocks(Function *function, Pool *scratch);
