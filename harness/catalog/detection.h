/* What `offcheck toolchains --detect` looks for: toolchains/defaults/detect.yaml of each root. */
#pragma once

#include "catalog/catalog.h"

/* A toolchain file to extend for a compiler in this range of versions. */
typedef struct {
    const Toolchain *toolchain;
    VersionRange versions;
} DetectionModel;

typedef struct {
    const char *name;
    GPtrArray *compilers; /* Binding: one usual name for each language. C is among them */
    GPtrArray *models;    /* DetectionModel; at least one */
} DetectionRule;

/* A list of DetectionRule. */
GPtrArray *detection_rules_load(Arena *arena, const Catalog *catalog, GError **error);
