/* Finds the compilers on PATH that toolchains/defaults/detect.yaml names, and tries each. */
#pragma once

#include "probe/installation.h"

/* One compiler, tried as one toolchain. */
typedef struct {
    const char *compiler;      /* its path */
    const char *kind;          /* the name of the rule that found it */
    const Toolchain *like;     /* NULL if it was passed over before any was tried */
    const Installation *found; /* NULL unless it built an offload program */
    const char *reason;        /* why not */
} Detection;

/* A list of Detection. ARCHS are as for installation_find. */
GPtrArray *detect_compilers(Arena *arena, const Catalog *catalog, Strings archs, GError **error);

/* The text of a toolchain file for one that was found. */
char *detection_file(const Detection *detection);
