#pragma once

#include "device/nvidia/ptx/program.h"

bool can_run_solo(const Function *function);

/* Gives a readied function its steps, if it can run solo. */
void function_make_steps(Function *function);
