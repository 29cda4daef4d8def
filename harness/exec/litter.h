/* Runtimes and launchers leave some files in /tmp and /dev/shm, whatever TMPDIR says. */
#pragma once

#include <glib.h>

/* Removes those of this user that were made after SINCE (as from g_get_real_time), and that no
 * process uses any more. */
void litter_sweep(gint64 since);
