/* A folder that shows one failure to someone who does not have offcheck. */
#pragma once

#include "triage/export/outside.h"
#include "triage/export/preprocess.h"

typedef struct {
    const FailingCell *subject;
    const GPtrArray *others; /* Report: more runs in which to look for versions that work */
    bool check;              /* run the script, and say what it did */

    /* Filled in by export_write. */
    Privacy privacy;
    bool flat; /* all steps work in one folder */
    const OutsideFiles *outside;
    PathMap *path_map;          /* for text that people read */
    GPtrArray *sources;         /* TreeFile, below src/ */
    const TreeFile *device;     /* the software device, if a script uses it */
    const TreeFile *early;      /* the library that starts its checks */
    const TreeFile *ptx_keeper; /* the library that keeps the PTX, if a script uses it */
    Script repro, control;
    const char *compilers_say; /* their -v output; NULL if they are not here as they were */
    Preprocessed preprocessed;
    const char *checked; /* what the script did here, or NULL */
} Export;

/* For `others`. Each of FOLDERS is a run, or holds runs. */
GPtrArray *export_judge_others(Arena *arena, const FailingCell *subject, Strings folders,
                               GError **error);

/* FOLDER must be absent or empty. */
bool export_write(Arena *arena, Export *export, const char *folder, GError **error);

/* The text of REPORT.md. */
GString *export_report(Arena *arena, const Export *export);
