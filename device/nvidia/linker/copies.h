#pragma once

#include "device/nvidia/ptx/program.h"

/* Removes the moves that a function can do without. */
void function_drop_copies(Function *function, Pool *scratch);
