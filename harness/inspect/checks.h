/* What inspect looks for. docs/diagnosing.md lists the findings. */
#pragma once

#include "inspect/finding.h"
#include "inspect/program.h"

/* The fix wherever another runtime is found before the compiler's. */
#define USE_OWN_LIBRARIES                                                                          \
    "Put the compiler's own library folder first in LD_LIBRARY_PATH, or link with "                \
    "-Wl,--disable-new-dtags,-rpath,FOLDER."

/* The GPUs that the device images must be able to run on. */
typedef struct {
    Strings archs; /* NULL to ask nothing */
    bool are_here; /* they are this node's GPUs, of which one is enough */
} TargetGpus;

/* The host's kernels and variables against each image of a linked file. OBJECTS are the Units of
 * the objects and archives at hand. */
void check_tables(const Unit *unit, const GPtrArray *objects, Findings *findings);

/* Whether libgomp can load all of the program's images at once. */
void check_image_collisions(const Program *program, Findings *findings);

/* What the images of PROGRAM lack. */
void check_image_symbols(const Program *program, const GPtrArray *objects, Findings *findings);

/* Symbols that the device code of OBJECTS uses, and that they define only for the host. */
void check_object_symbols(const GPtrArray *objects, Findings *findings);

/* Code that does not fit goes into FINDINGS, or into NOTES if that may be by design. Either may be
 * NULL. */
void check_fit(const Unit *unit, const TargetGpus *gpus, Findings *findings, Findings *notes);

/* Adds a note on the kernels of a linked file that will run on one thread. */
void check_threads(const Unit *unit, Findings *notes);

/* ARCHS are those to compile for, where they fit. */
void check_ptx(const Unit *unit, Strings archs, Findings *findings);

/* Whether every library is found, and has the symbols and versions that others need of it. */
void check_loading(const Program *program, Findings *findings);

/* Whether the runtimes that are loaded go together. OMP_TOOL is that variable's value, or NULL. */
void check_runtimes(const Program *program, const char *omp_tool, Findings *findings);
void check_plugins(const Program *program, Findings *findings);

/* "/opt/lib/libomp.so.5 (found by LD_LIBRARY_PATH)". */
const char *checks_name_library(Arena *arena, const LoadedObject *loaded);

/* " (in solve, smooth)" for these kernels, or nothing where no name is known. */
const char *checks_name_sources(Arena *arena, const GPtrArray *kernels);

/* Whether libgomp is linked into BINARY, stripped or not. */
bool checks_holds_libgomp(const Binary *binary);
