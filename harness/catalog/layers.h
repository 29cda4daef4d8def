/* The files that make up one toolchain, merged into one map. */
#pragma once

#include "base/yaml.h"

/* From the bottom: toolchains/defaults/all.yaml, FAMILY.yaml and FAMILY-DEVICE.yaml of each root,
 * what NAME extends, and NAME itself. Adds their paths to FILES in that order. */
const YamlNode *layers_merge(Arena *arena, const GPtrArray *roots, const char *name,
                             GPtrArray *files, GError **error);

/* The sorted names of the toolchains in ROOTS. */
GPtrArray *layers_names(const GPtrArray *roots, GError **error);

/* Sets MERGED to each root's toolchains/defaults/NAME.yaml, laid one over another; NULL for none.
 */
bool layers_defaults(Arena *arena, const GPtrArray *roots, const char *name,
                     const YamlNode **merged, GError **error);
