/* Starts a program in a session of its own, with no input, and with every signal at its default. */
#pragma once

#include "base/process.h"

/* The program writes to the file OUTPUT. Returns an errno. Call signals_fd() first. */
int spawn_program(const ProcessOptions *options, int output, pid_t *pid);
