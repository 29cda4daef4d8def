/* Signals as something to poll, so that no child outlives an interrupted harness. */
#pragma once

#include "base/error.h"

/* From the first call on, SIGCHLD and the signals that ask us to stop arrive only through this
 * file. Those include SIGUSR1 and SIGUSR2, with which batch systems warn of a time limit. */
int signals_fd(void);

/* For a child that is about to start a program: no signal is blocked or ignored any more. */
void signals_restore(void);

/* Reads what has arrived. Returns the first signal that ever asked this process to stop, or 0. */
int signals_interruption(void);

/* Fails if a signal has asked this process to stop. */
bool signals_check(GError **error);

/* "SIGSEGV" for 11; NULL for a number with no name here. */
const char *signals_name(int number);

/* That name, or else the number. */
char *signals_describe(int number);

/* The number for "SIGSEGV", "SEGV" or "11"; 0 if there is none. */
int signals_number(const char *name);
