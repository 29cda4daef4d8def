/* The paths in a cell's commands, as another machine would have to give them. */
#pragma once

#include "probe/kept_ptx.h"
#include "triage/export/privacy.h"
#include "triage/swap.h"

/* CC, CXX and FC. */
extern const char *const path_map_compiler_names[];

typedef struct {
    const char *path; /* NULL if no command names it */
    Strings rest;     /* the words that the toolchain has after it, as with a compiler cache */
    bool used;
    bool checked; /* the script has made sure that it is there */
} MappedCompiler;

typedef struct {
    const Runtime *runtime;
    const char *variable, *folder;
    const Swap *swap;
    bool checked;
} MappedRuntime;

/* Notes what it was asked for, so that a script sets only the variables that it needs. */
typedef struct {
    Arena *arena;
    const FailingCell *subject;
    const Privacy *privacy;
    bool flat;           /* all steps work in one folder, and not each in its own */
    const char *sysroot; /* where the compiler's packages were unpacked, or NULL */
    Strings container;   /* the words before every command, or NULL; scripts keep them in "$@" */
    MappedCompiler compilers[LANGUAGE_COUNT];
    GPtrArray *runtimes;        /* MappedRuntime */
    GPtrArray *swaps;           /* Swap */
    GPtrArray *toolchain_swaps; /* those of them for the compiler and runtimes */
    GPtrArray *private_swaps;   /* those of them that hide something */
    GPtrArray *prefix_swaps;    /* those that use $prefix */
    const Swap *library_swap;   /* the one that uses $libraries, or NULL */
    const Swap *device_swap;    /* the one that uses $device; NULL unless the run was emulated */
    GPtrArray *settings;        /* NAME=VALUE, for every step */
    bool keeps_ptx;             /* its builds are for the software device, if the run's were */
    bool uses_ptx_keeper, uses_starter;
} PathMap;

PathMap *path_map_new(Arena *arena, const FailingCell *subject, const Privacy *privacy, bool flat);

/* The steps of the cell and of its control. */
GPtrArray *path_map_steps(const PathMap *path_map);

/* The launcher, program and arguments of STEP. */
Strings path_map_words(Arena *arena, const Step *step);

/* Whether PATH belongs to the compiler or to a runtime, which a script finds by itself. */
bool path_map_is_of_toolchain(const PathMap *path_map, const char *path);

/* A command line, and a NAME=VALUE in front of one; NULL if a script does without that. */
const char *path_map_command(PathMap *path_map, const Invocation *command);
const char *path_map_setting(PathMap *path_map, const char *setting);

/* The container's words, for a script. */
const char *path_map_container(const PathMap *path_map);

/* A program's output, with the same names for paths, and nothing private. */
const char *path_map_output(PathMap *path_map, const char *text);

/* Stands in for the shim, where an unpacked compiler has a newer glibc than the host. */
#define STARTER_FILE "start.sh"

/* Holds the export's copies of the software device, and of the library that keeps its PTX. */
#define DEVICE_FOLDER "device/"
#define PTX_KEEPER_FILE DEVICE_FOLDER KEPT_PTX_LIBRARY
