/* A toolchain as its files describe it. docs/toolchains.md has the format. */
#pragma once

#include "base/version.h"
#include "catalog/kinds.h"
#include "catalog/packages.h"

/* Words for a case's placeholder: written out, or what a command prints. */
typedef struct {
    const char *name;
    Location at;
    GPtrArray *words; /* Word */
    bool is_command;
    const GRegex *keep; /* picks among the words that the command prints. May be NULL */
    bool run_path;      /* each -L among them also becomes an RPATH */
} Variable;

/* What a bundle must carry for a launcher to work on a node that does not have it. */
typedef struct {
    const char *program; /* NULL if the tool is no launcher */
    const char *cannot;  /* why a bundle cannot carry it, or NULL */
    GPtrArray *folders;  /* Binding: commands that each print a folder whose files it needs */
    GPtrArray *without;  /* Word: globs of the files there to leave out */
    GPtrArray *env;      /* Binding; "$host" at a value's start is the bundle's copy of / */
} LauncherFiles;

/* A program whose presence or version bears on results. */
typedef struct {
    const char *name;
    GPtrArray *command;    /* Word: prints the version */
    const GRegex *pattern; /* finds it; without a match the tool is absent. May be NULL */
    const char *get;       /* how to install it. May be NULL */
    GPtrArray *variables;  /* Variable: defined only where the tool is there */
    GPtrArray *bypass;     /* Word: flags with which a build does without it */
    bool launches; /* programs start through it, so they must find the one that was probed */
    const GRegex *unfit_paths; /* matches the characters in a path that break it. May be NULL */
    LauncherFiles launcher;
    GPtrArray *variants; /* Tool: the first whose `when` matches replaces this one */
    const char *label;   /* of a variant: its key */
    const GRegex *when;  /* of a variant: looked for in what the version command prints */
} Tool;

typedef struct {
    const char *fallback;    /* with no device and no --arch */
    GPtrArray *flags;        /* Word */
    const GRegex *chosen_by; /* finds an architecture that the model's own flags set */
    bool runs_on_newer;      /* its programs also run on later architectures */
} ArchRule;

typedef struct {
    const char *name;
    GPtrArray *files; /* every path that it was read from, the least specific first */
    Location at;
    const char *family;
    DeviceKind device;
    bool software_device; /* it supports --emulate */
    bool keep_ptx;        /* for that, its ptxas must be made to keep its input */
    bool untried;         /* nobody has run this file with its compiler */

    const char *prefix;             /* the only place to look for its compilers. May be NULL */
    GPtrArray *modules, *container; /* Word */
    GPtrArray *needs_env;           /* Binding: globs that variables must match */
    GPtrArray *only_with;          /* Word: unless these are on PATH, only --toolchain selects it */
    GPtrArray *compilers, *models; /* Binding, by language and by model */
    GPtrArray *other_names;        /* Binding: compilers to try next on PATH */
    VersionRange accepts;          /* what a compiler on PATH must be */
    const Packages *packages;      /* NULL if offcheck cannot install it */
    GPtrArray *runtimes;           /* Word: what `setup` brings with it */

    GPtrArray *flags, *pic_flags, *shared_flags, *archiver; /* Word */
    GPtrArray *strip_flags;      /* Word: for a case's links, unless it builds with -g */
    GPtrArray *language_flags;   /* Binding, by language */
    const char *runtime_library; /* the soname of its OpenMP runtime, as a glob. May be NULL */
    ArchRule arch;
    GPtrArray *env, *run_env, *no_device_env, *emulated_env; /* Binding */
    const char *emulator;           /* someone else's, which answers as its driver. May be NULL */
    GPtrArray *trace_env;           /* Binding: makes the runtime print its launches */
    const GRegex *trace_line;       /* one such launch; NULL if none is known */
    GPtrArray *path, *library_path; /* Word */
    GPtrArray *opens; /* Word: globs of the libraries that its runtime opens by name */
    GPtrArray *recorded_env, *set_aside_env, *named_env; /* Word: globs */
    GPtrArray *variables;                                /* Variable */
    GPtrArray *tools;                                    /* Tool */
} Toolchain;

/* Reads NAME from the last of ROOTS that has it, over what it extends and its family's defaults. */
Toolchain *toolchain_load(Arena *arena, const GPtrArray *roots, const char *name, GError **error);

/* Whether its file gives a location: a prefix, modules or a container. */
bool toolchain_is_placed(const Toolchain *toolchain);

/* Its own variables and its tools'. A name is there once for each variant that defines it. */
GPtrArray *toolchain_all_variables(const Toolchain *toolchain);

const Tool *toolchain_tool(const Toolchain *toolchain, const char *name);
