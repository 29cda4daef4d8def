/* The mistakes in a command line, gathered so that they are all reported at once. They are one
 * GError, with a line for each. */
#pragma once

#include "cli/command.h"

/* Adds one, unless it is there already. */
void mistakes_add(GError **mistakes, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Returns true if there are no mistakes. Otherwise it moves them to ERROR. */
bool mistakes_none(GError **mistakes, GError **error);

/* Adds each root, toolchain, case, tag and run that OPTIONS name and that does not exist, and an
 * --out that is taken. This loads the catalogue, so it is for a command that has already failed. */
void mistakes_add_unknown_names(const Command *command, const Options *options, bool has_run,
                                GError **mistakes);
