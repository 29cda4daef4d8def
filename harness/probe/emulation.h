/* Puts the software device (device/) in the place of a toolchain's GPU. */
#pragma once

#include "probe/installation.h"

/* The library beside each software device that starts its checks, and the variable that names it.
 */
#define EARLY_LIBRARY "offcheck-early.so"
#define EARLY_VARIABLE "ACC_PROFLIB"

/* The file of the software device for a KIND of GPU, from the folder of this program. */
char *emulation_library(DeviceKind kind);

/* Replaces the device in FACTS with the software device, emulating the same architecture. Fails
 * with ERROR_LACKING if that does not support the toolchain. */
bool emulation_begin(Arena *arena, ToolchainFacts *facts, GError **error);

/* The same, for an installation: its programs are then built for the software device, and start
 * with it. */
bool emulation_install(Arena *arena, Installation *installation, GError **error);

/* Adds to SETTINGS what makes a program load the software device. */
void emulation_add_settings(const ToolchainFacts *facts, GPtrArray *settings);
