/* One reproducer: a folder with case.yaml and its sources. docs/cases.md has the format. */
#pragma once

#include "catalog/axes.h"
#include "catalog/conventions.h"
#include "catalog/kinds.h"

/* The time limits of a step whose entry has no `timeout`. */
#define DEFAULT_BUILD_SECONDS 300.0
#define DEFAULT_RUN_SECONDS 60.0

typedef enum { ENTRY_LIBRARY, ENTRY_PROGRAM, ENTRY_COMMAND } EntryKind;

typedef enum { LIBRARY_STATIC, LIBRARY_SHARED, LIBRARY_OBJECT, LIBRARY_DLOPEN } LibraryKind;

/* One item of `build`. Each list holds Word, but `env` holds Binding. */
typedef struct {
    EntryKind kind;
    Location at;
    const Word *name;         /* NULL for a command */
    const Word *library_kind; /* NULL for static */
    const Word *model;        /* NULL for the case's */
    GPtrArray *sources, *libraries;
    GPtrArray *flags, *compile_flags, *link_flags;
    GPtrArray *command;
    Stage stage; /* of a command */
    GPtrArray *env;
    double timeout;
} BuildEntry;

typedef struct {
    GPtrArray *launcher; /* Word */
    GPtrArray *command;  /* Word; empty if the case is only built */
    bool is_default;     /* just the last program, started directly */
    GPtrArray *env;      /* Binding */
    const Word *ranks;   /* NULL to read them off the launcher's words */
    const Word *kernels; /* NULL for one */
    const Word *on_host; /* NULL for false */
    bool trace;          /* the runtime may be told to trace its launches */
    bool needs_device;
    const Conventions *conventions; /* NULL for a program that prints witnesses */
    double timeout;
} RunEntry;

typedef struct {
    const char *name; /* its path below cases/ */
    const char *folder;
    Location at;
    const char *title;
    const char *reduced_from; /* the id of the cell that `reduce` began with, or NULL */
    const Word *model;
    GPtrArray *tags, *references; /* Word */
    Requirements requirements;
    Axes axes;
    GPtrArray *build; /* BuildEntry */
    RunEntry run;
} Case;

/* Reads the file's form. What it refers to is checked in references.c. */
Case *case_load(Arena *arena, const char *name, const char *folder, GError **error);

/* The library or program called NAME, or NULL. */
const BuildEntry *case_artifact(const Case *reproducer, const char *name);
