/* A toolchain as found on this node: real paths, flags and environment, ready to plan with. */
#pragma once

#include "catalog/catalog.h"
#include "probe/exec_env.h"
#include "probe/facts.h"

/* Programs run on the host, where the driver and MPI are, but with the toolchain's runtimes. */
typedef struct {
    Strings env;
    const char *library_path; /* searched after LD_LIBRARY_PATH */
    const char *glibc;        /* a folder with a newer glibc than the host's, or NULL */
    const char *shim;         /* what starts a program under that glibc */
} RunSetting;

typedef struct {
    const Toolchain *toolchain;
    ToolchainFacts facts;
    const char *root;          /* where set-up unpacked it; NULL if it is on PATH */
    const char *refusal;       /* why it cannot target its architecture, or NULL */
    const char *trial_failure; /* why a trivial offload program was not built, or NULL */
    const char *own_driver;    /* a GPU driver that only its programs find, or NULL */
    GBytes *trial;             /* that program, if it is for a GPU; else NULL */
    bool has_arch_flags;       /* the file's `arch` flags are what sets the architecture */
    const ExecEnv *exec_env;   /* every command must go through exec_env_wrap */

    Strings compilers[LANGUAGE_COUNT]; /* with the toolchain's own flags; NULL if absent */
    Strings model_flags[MODEL_COUNT];  /* with the architecture's; NULL if absent */
    Strings pic_flags, shared_flags, strip_flags, archiver;
    Strings build_env;
    const char *ptx_keeper; /* the library to preload into its compilers (kept_ptx.h), or NULL */
    RunSetting run;
    const char *outside;     /* goes before a runtime's folder in commands; empty but in a bundle */
    const char *runtime_dir; /* where its programs find its OpenMP runtime, or NULL */
    GPtrArray *tools;        /* Tool: those that are there, each as the variant that it is */
    GHashTable *variables;   /* name to Strings */
    GHashTable *lacking;     /* name to the reason, for one that is not in `variables` */
} Installation;

/* Looks on PATH, then in the cache. ARCHS are the user's choices, at most one for each kind of
 * GPU, or NULL. If the toolchain is not here: NULL, and an ERROR_LACKING that says why. */
Installation *installation_find(Arena *arena, const Catalog *catalog, const Toolchain *toolchain,
                                Strings archs, GError **error);

/* As installation_find, for a run that names no toolchain. It also rejects a toolchain whose
 * `only_with` programs are missing, and an untried one that cannot build a trivial program. SEEN is
 * set to the latter. */
Installation *installation_find_unasked(Arena *arena, const Catalog *catalog,
                                        const Toolchain *toolchain, Strings archs,
                                        const Installation **seen, GError **error);

/* Makes ARGV and SETTINGS run the program at ARGV[POSITION] with the toolchain's runtimes. */
void run_setting_apply(const RunSetting *setting, GPtrArray *argv, guint position,
                       GPtrArray *settings);

/* "needs TOOL", with how to get it. */
char *installation_explain_tool(const Installation *installation, const char *tool);
