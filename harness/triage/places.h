/* The paths in a cell's commands, as another machine would have to give them. */
#pragma once

#include "triage/privacy.h"
#include "triage/swap.h"

/* CC, CXX and FC. */
extern const char *const places_compiler_names[];

typedef struct {
    const char *path; /* NULL if no command names it */
    Strings rest;     /* the words that the toolchain has after it, as with a compiler cache */
    bool used;
} PlacedCompiler;

typedef struct {
    const Runtime *runtime;
    const char *variable, *folder;
    const Swap *swap;
} PlacedRuntime;

/* Notes what it was asked for, so that a script sets only the variables that it needs. */
typedef struct {
    Arena *arena;
    const Subject *subject;
    const Privacy *privacy;
    bool flat;           /* all steps work in one folder, and not each in its own */
    const char *sysroot; /* where the compiler's packages were unpacked, or NULL */
    PlacedCompiler compilers[LANGUAGE_COUNT];
    GPtrArray *runtimes;      /* PlacedRuntime */
    GPtrArray *swaps;         /* Swap */
    GPtrArray *private_swaps; /* those of them that hide something */
    GPtrArray *prefix_swaps;  /* those that use $prefix */
    const Swap *library_swap; /* the one that uses $libraries, or NULL */
    bool uses_starter;
} Places;

Places *places_find(Arena *arena, const Subject *subject, const Privacy *privacy, bool flat);

/* A command line, and a NAME=VALUE in front of one. */
const char *places_command(Places *places, Strings argv);
const char *places_setting(Places *places, const char *setting);

/* The language of the compiler that ARGV starts with, or LANGUAGE_NONE. */
Language places_compiler_at(const Places *places, Strings argv);

/* A program's output, with the same names for paths, and nothing private. */
const char *places_output(Places *places, const char *text);

/* Stands in for the shim, where an unpacked compiler has a newer glibc than the host. */
#define STARTER_FILE "start.sh"
