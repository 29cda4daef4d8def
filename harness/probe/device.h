/* This node's GPUs, as their drivers report them. */
#pragma once

#include "base/json.h"
#include "catalog/kinds.h"

typedef enum {
    DEVICE_STATE_ABSENT, /* no driver, or no GPU that this process may see */
    DEVICE_STATE_READY,
    DEVICE_STATE_STUB,        /* a toolkit's link stub answers in place of the driver */
    DEVICE_STATE_BUSY,        /* there, but another process has it or its mode forbids us */
    DEVICE_STATE_BROKEN,      /* the driver is there and fails */
    DEVICE_STATE_UNREACHABLE, /* ready for the probe, but one toolchain's runtime does not see it */
} DeviceState;

extern const char *const device_state_names[];

typedef struct {
    DeviceState state;
    const char *detail; /* why it is not ready. May be NULL, like every text here */
    const char *name, *arch, *uuid;
    const char *selector;   /* the value of the visibility variable that shows only this device */
    bool exclusive;         /* it admits one process at a time */
    bool reads_host_memory; /* a kernel may use any address of the host: HMM, ATS or XNACK */
} Device;

typedef struct {
    DeviceKind kind;
    DeviceState state;    /* ready if any device is */
    bool emulated;        /* the driver is the software device or another emulator, and so no GPU */
    const char *emulator; /* the name of that other emulator, or NULL */
    const char *detail, *driver;
    const char *visible; /* the visibility variable as the probe had it */
    const char *refusal; /* what the software device said of a bad variable; it is not stored */
    GPtrArray *devices;  /* Device */
} DeviceReport;

/* Asks the driver from a child process, so that a wedged one cannot take the harness down.
 * SETTINGS are laid over the environment. With EXERCISE, each GPU must also run a kernel. */
DeviceReport *device_probe(Arena *arena, DeviceKind kind, Strings settings, bool exercise);

/* The child's side: loads the driver and prints its report. */
void device_probe_here(DeviceKind kind, bool exercise);

const char *device_visibility_variable(DeviceKind kind);

/* Whether programs cannot be run because of the machine: any state but absent and ready. */
bool device_state_is_fault(DeviceState state);

/* Whether it is offcheck's own software device. */
bool device_is_software(const DeviceReport *report);

/* Whether the first device that is ready can read the host's memory. */
bool device_reads_host_memory(const DeviceReport *report);

/* "ready: NAME (ARCH)", or "absent: why", and so on. */
char *device_report_describe(const DeviceReport *report);

json_t *device_report_to_json(const DeviceReport *report);
DeviceReport *device_report_from_json(Arena *arena, const json_t *object);
