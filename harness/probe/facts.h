/* What a toolchain turned out to be on one node. A run stores this, and judging needs no more. */
#pragma once

#include "probe/device.h"

/* The version of a tool that is there, but does not print one. */
#define VERSION_UNKNOWN "unknown"

typedef struct {
    const char *name, *family;
    const char *node;
    const char *version;  /* the compiler's, as probed */
    const char *compiler; /* its path */
    const char *arch;     /* NULL if the toolchain has none */
    const DeviceReport *device;
    Strings probe_env;     /* the settings under which the device is probed */
    Strings no_device_env; /* added to a run step's settings where the device is absent */

    /* Objects of strings. */
    json_t *tools;     /* name to version, for those that are there */
    json_t *libraries; /* what a trivial offload program loads: soname to file */
    json_t *packages;  /* what set-up unpacked for it: name to version */
} ToolchainFacts;

json_t *facts_to_json(const ToolchainFacts *facts);

/* NULL if OBJECT lacks what every toolchain has. */
ToolchainFacts *facts_from_json(Arena *arena, const json_t *object);

/* What reports call this machine: Slurm's name for it, or else its host name. */
const char *node_name(void);
