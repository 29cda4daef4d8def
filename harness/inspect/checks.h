/* What inspect looks for. docs/diagnosing.md lists the findings. */
#pragma once

#include "inspect/problem.h"
#include "inspect/program.h"

/* The host's kernels and variables against each image of a linked file. */
void check_tables(const Unit *unit, Problems *problems);

/* Whether libgomp can load all of the program's images at once. */
void check_image_collisions(const Program *program, Problems *problems);

/* What the images of PROGRAM lack. OBJECTS are the Units of the objects and archives at hand. */
void check_image_symbols(const Program *program, const GPtrArray *objects, Problems *problems);

/* What the device code of OBJECTS uses, and those define only for the host. */
void check_object_symbols(const GPtrArray *objects, Problems *problems);

/* Whether a linked file has an image for ARCH, which WHOSE says is this node's or asked for. */
void check_fit(const Unit *unit, const char *arch, const char *whose, Problems *problems);

/* ARCHS are those to compile for, where they fit. */
void check_ptx(const Unit *unit, Strings archs, Problems *problems);

/* Whether all is found, and has what is asked of it. */
void check_loading(const Program *program, Problems *problems);

/* Whether the runtimes that are loaded go together. OMP_TOOL is that variable's value, or NULL. */
void check_runtimes(const Program *program, const char *omp_tool, Problems *problems);
void check_plugins(const Program *program, Problems *problems);

/* "/opt/lib/libomp.so.5 (found by LD_LIBRARY_PATH)". */
const char *checks_place(Arena *arena, const Loaded *loaded);
