/* What the commands share. Each has a file of its own, and a row in main.c. */
#pragma once

#include "catalog/catalog.h"
#include "probe/enter.h"
#include "report/report.h"
#include "run/request.h"

/* The options that commands share. A command names those that it takes. */
typedef struct {
    GStrv toolchains, cases, tags, roots, archs, sbatch;
    char *out, *shard, *nodes;
    int jobs, repeats, shards; /* 0 if not given */
    gboolean require_device, no_skip, no_faults, keep, resume, slurm, setup, yes, json, cells,
        exercise;
    gboolean emulate, verbose;
    GStrv operands;
} Options;

/* Whether a command's operands hold another program's command line. */
typedef enum {
    PROGRAM_NONE,
    PROGRAM_FIRST,  /* it begins at the first operand, where offcheck's options end */
    PROGRAM_SECOND, /* it begins at the second, and needs -- before it if it has options */
} ProgramOperand;

typedef struct {
    const char *name;
    const char *typed_as; /* what people type for it, if not "offcheck NAME" */
    const char *operands; /* for the usage line */
    guint least, most;    /* how many operands it takes */
    ProgramOperand program;
    const char *summary; /* NULL hides the command */
    const char *options; /* the shared options that it takes, with spaces between */
    /* Those that no other command takes, or NULL. The types are NONE, INT, FILENAME, FILENAME_ARRAY
     * and a CALLBACK that cannot fail. Values are borrowed, so they must not be freed. */
    const GOptionEntry *own_options;
    const char *needs_out; /* the error if --out is missing; NULL if it is optional */
    bool makes_folder;     /* --out must be new or empty */
    /* Adds to MISTAKES (cli/mistakes.h) the options that do not go together. May be NULL. */
    void (*check)(const Options *options, GError **mistakes);
    /* If it fails, ERROR's class decides the exit status. Otherwise STATUS does, which starts as
     * EXIT_FINE. */
    bool (*run)(Arena *arena, const Options *options, int *status, GError **error);
} Command;

extern const Command command_run, command_list, command_toolchains, command_devices, command_lint,
    command_setup, command_show, command_report, command_accept, command_diff, command_merge,
    command_history, command_bundle, command_finish_bundle, command_probe_device;
extern const Command command_inspect, command_explain, command_doctor, command_report_rank,
    command_adopt;
extern const Command command_guide;
extern const Command command_exec, command_new, command_bisect, command_reduce, command_export;

/* The shared options, as the code below cli/ takes them. The results borrow from OPTIONS. */
ToolchainRequest command_toolchain_request(const Options *options);
RunRequest command_run_request(const Options *options);

/* Enters the one toolchain that OPTIONS name. */
bool command_enter(Arena *arena, const Options *options, ActiveToolchain *entered, GError **error);

/* Prints REPORT, writes its files into FOLDER, and sets STATUS to the run's. */
bool command_deliver(const Report *report, const char *folder, const Options *options, int *status,
                     GError **error);

/* The same for a run that has just ended, into its own folder. One that failed, and so has set
 * ERROR, may still have a REPORT. */
bool command_deliver_run(const Report *report, const Options *options, int *status, GError **error);
