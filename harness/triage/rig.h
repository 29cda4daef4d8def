/* Tries one cell at a time, through the same planner, scheduler and judge as a whole run. */
#pragma once

#include "probe/installation.h"
#include "report/report.h"
#include "triage/symptom.h"

typedef struct {
    const Catalog *catalog;
    const Installation *installation;
    const Installation *second; /* for rig_run; may be NULL */
    guint repeats;
    Strings roots; /* what a run calls the catalogue's site roots; NULL for their own paths */
} Rig;

/* REPRODUCER with just the one cell. On AXIS, if that is not NULL, the cell has VALUE. */
Case *rig_narrow(Arena *arena, const Case *reproducer, guint combination, const Axis *axis,
                 const AxisValue *value);

/* Runs every cell of REPRODUCER into FOLDER, which must be free, and writes the reports. */
const Report *rig_run(Arena *arena, const Rig *rig, const Case *reproducer, const char *folder,
                      GError **error);

typedef struct {
    const Symptom *symptom;
    guint warnings; /* that its compilers printed */
    double seconds; /* of its slowest step */
} Outcome;

/* Runs a case of one cell. The run is kept in KEEP, or if that is NULL, removed. */
const Outcome *rig_try(Arena *arena, const Rig *rig, const Case *narrowed, const char *keep,
                       GError **error);
