/* Cells and their steps, as plain data: a stored run loads into the same structs.
 *
 * Each step works in a folder two levels below the run's, and names the run's other files by
 * relative paths. So a command is the same wherever the run folder lies, and whatever its name. */
#pragma once

#include "base/process.h"
#include "catalog/conventions.h"
#include "inspect/finding.h"
#include "probe/facts.h"
#include "probe/invocation.h"

typedef enum { STEP_COMPILE, STEP_ARCHIVE, STEP_LINK, STEP_RUN } StepKind;
extern const char *const step_kind_names[];

/* Why a run step was not started although its program was built. */
typedef enum {
    WITHHELD_NOT,
    WITHHELD_NO_DEVICE,  /* the case cannot work on the host */
    WITHHELD_FAULT,      /* the device is a stub, busy, broken or lost */
    WITHHELD_EXCLUSIVE,  /* several ranks, on a device that admits one process */
    WITHHELD_SKIP,       /* its cell became a skip after it was built */
    WITHHELD_OTHER_ARCH, /* it was built for none of this node's GPUs */
    WITHHELD_ONE_DEVICE, /* it needs several */
    WITHHELD_LEFT_OUT,   /* by --no-faults */
} Withheld;
extern const char *const withheld_names[];

/* What the linked files of a cell hold. They are not read if the program reports where its kernels
 * ran. */
typedef enum { BUILT_UNREAD, BUILT_NO_KERNELS, BUILT_KERNELS } BuiltKernels;
extern const char *const built_kernels_names[];

typedef enum {
    LAUNCHES_UNWATCHED,
    LAUNCHES_COUNTED, /* by the software device */
    LAUNCHES_TRACED,  /* by the runtime; a log that was cut shows only some */
} LaunchSource;
extern const char *const launch_source_names[];

/* What was seen of a run step's kernels, beside its witnesses. judge/placement.h reads it. All is
 * zero in a run of journal format 1 or 2. */
typedef struct {
    BuiltKernels built;
    LaunchSource source;
    guint64 launches;
} KernelRecord;

typedef struct StepResult {
    Ending ending;
    size_t output_bytes; /* the size of its log */
    Withheld withheld;
    Strings added_env;       /* what the scheduler set, such as the choice of GPU. May be NULL */
    const char *device_lost; /* how the GPU failed its check after this step, or NULL */
    KernelRecord kernels;
    bool is_first_try; /* it went wrong on a shared GPU, so the step ran again alone */
    const struct StepResult *first_try; /* of a step that did; else NULL */
    const GPtrArray *predictions;       /* Finding: what inspect found in its program, or NULL */
    json_t *secrets_at;                 /* where its log holds secrets (store/masking.h), or NULL */
} StepResult;

typedef struct Step {
    guint id; /* its position in the plan */
    StepKind kind;
    const char *folder; /* from the run folder */
    const char *seed;   /* a case whose files are first copied there, or NULL */
    Invocation command;
    Strings argv,
        env; /* the command as it is started: for starting and printing it, not for parsing */
    double timeout;
    GPtrArray *needs;         /* Step: all must succeed first */
    const struct Step *after; /* must be over first, however it ends. May be NULL */

    const struct Cell *cell; /* of a run step; build steps are shared */

    /* For the run step of an offload cell; NULL otherwise. */
    const ToolchainFacts *offloads_with;
    bool needs_device, needs_several_devices;
    bool is_left_out; /* it is not to run on a GPU. Not stored */
    guint ranks;

    const Conventions *conventions; /* of an adopted test's run step, or NULL */
    const GRegex *hangs_after;      /* a line after which a hang is expected, or NULL. Not stored */
    StepResult result;
} Step;

typedef struct Cell {
    const char *id, *case_name, *title;
    Strings references;
    const ToolchainFacts *toolchain;
    Strings axes, labels; /* side by side */
    Model model;
    guint kernels, ranks;
    bool on_host;               /* its kernels are meant to run there */
    bool is_untraced;           /* the runtime's launch trace must stay off */
    const struct Cell *control; /* NULL if it is its own, or a skip */
    const char *skip;           /* what is lacking; nothing of it is then run */
    GPtrArray *builds;          /* Step, in the case's order */
    GPtrArray *runs;            /* Step, one for each repeat */
} Cell;

typedef struct {
    GPtrArray *toolchains; /* ToolchainFacts */
    GPtrArray *cells;      /* Cell; those of one case and toolchain stand together */
    GPtrArray *steps;      /* Step; each comes after those that it needs */
} Plan;

Plan plan_new(Arena *arena);

/* Gives the unfinished cells of FACTS' toolchain over to FACTS, as when a run goes on elsewhere. */
void plan_move(Plan *plan, const ToolchainFacts *facts);

bool cell_is_finished(const Cell *cell);

/* Makes a planned cell a skip. */
void cell_give_up(Cell *cell, const char *why);

/* The cell's label on AXIS, or NULL. */
const char *cell_label(const Cell *cell, const char *axis);

/* "link=static,opt=-O2". */
char *cell_axes_text(const Cell *cell);

/* The same as an object. */
json_t *cell_axes_json(const Cell *cell);

/* Gives STEP its COMMAND, whose texts must last as long as ARENA, and renders it. */
void step_set_command(Arena *arena, Step *step, const Invocation *command);

/* A copy of STEP that has its first try for a result. It must have one. */
Step step_first_try(const Step *step);

Stage step_stage(const Step *step);

/* False for one that never ran, was interrupted, or could not be recorded. */
bool step_is_over(const Step *step);
