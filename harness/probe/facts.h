/* What probing a toolchain found on one node. A run stores this, and is judged from it alone. */
#pragma once

#include "probe/device.h"

/* The version of a tool that is there, but does not print one. */
#define VERSION_UNKNOWN "unknown"

typedef struct {
    const char *name, *family;
    const char *node;
    const char *built_on;     /* the node that made the bundle, or NULL */
    const char *version;      /* the compiler's, as probed */
    const char *build;        /* a digest that tells two builds of one version apart. May be NULL */
    const char *compiler;     /* its path */
    const char *packager;     /* "debian", "ubuntu" or "other", by its banner. May be NULL */
    const char *emulator;     /* someone else's, which answers as its driver; or NULL */
    const char *arch;         /* NULL if the toolchain has none */
    const char *refused_arch; /* a newer one that the compiler rejected, or NULL */
    bool runs_on_newer;       /* its programs also run on later architectures */
    bool can_emulate;         /* it supports --emulate */
    bool emulates;            /* --emulate was given */
    bool untried;             /* its file had never been run with this compiler */
    const char *modules;      /* all that were loaded, once its own were; NULL if it names none */
    const char *container;    /* the command, or NULL */
    const DeviceReport *device;
    Strings recorded_env;   /* globs of the variables in `environment` */
    Strings set_aside_env;  /* globs of those that steps do not inherit */
    Strings named_env;      /* globs of those that are named beside a surprise */
    Strings probe_env;      /* the settings under which the device is probed */
    Strings no_device_env;  /* added to a run step's settings where the device is absent */
    Strings emulated_env;   /* added to them on the software device, each unless it is set */
    Strings trace_env;      /* makes the runtime print its launches */
    const char *trace_line; /* the pattern of one; NULL if none is known */

    /* Objects of strings. */
    json_t *environment; /* the inherited variables that bear on results */
    json_t *set_aside;   /* those that were removed from the steps' environment */
    json_t *tools;       /* name to version, for those that are there */
    json_t *libraries;   /* what a trivial offload program loads: soname to file */
    json_t *packages;    /* what set-up unpacked for it: name to version */
} ToolchainFacts;

/* Sets the node, the environment and the device to those of this process. */
void facts_observe_node(Arena *arena, ToolchainFacts *facts, DeviceKind kind);

/* The architecture of the GPUs that its programs are meant for, or NULL. */
const char *facts_target_arch(const ToolchainFacts *facts);

/* Whether its device is a GPU that is ready, and neither the host plugin nor emulated. */
bool facts_has_real_gpu(const ToolchainFacts *facts);

/* Whether DEVICE is ready, and can run the toolchain's programs; and whether any GPU is so. */
bool facts_fit_gpu(const ToolchainFacts *facts, const Device *device);
bool facts_has_fitting_gpu(const ToolchainFacts *facts);

/* Adds to SETTINGS the removal of each variable that is set aside. */
void facts_add_set_aside(const ToolchainFacts *facts, GPtrArray *settings);

/* "OMP_NUM_THREADS, LD_PRELOAD": the inherited variables that may explain a surprise; or NULL. */
char *facts_name_inherited(const ToolchainFacts *facts);

json_t *facts_to_json(const ToolchainFacts *facts);

/* NULL if OBJECT lacks what every toolchain has. */
ToolchainFacts *facts_from_json(Arena *arena, const json_t *object);
