/* Shell scripts that repeat a cell's steps without offcheck. */
#pragma once

#include "triage/places.h"

#define REPRO_FILE "repro.sh"
#define CONTROL_FILE "control.sh"

typedef struct {
    const char *text;
    const char *commands; /* the settings and commands alone, for a report */
    const Places *places; /* what it uses */
} Script;

/* Whether every step can work in one folder, beside SOURCES, and still do the same. */
bool script_can_be_flat(const Subject *subject, const GPtrArray *sources);

/* Each takes a Places of its own. */

/* Exits 0 only when the subject's failure shows. */
Script script_repro(Places *places);

/* Exits 0 only when its control works. */
Script script_control(Places *places);

/* Runs ARGV as STEP would be run, after the steps before it if AFTER_EARLIER. */
Script script_instead(Places *places, const Step *step, Strings argv, bool after_earlier);

/* The inherited settings of the run that mean the same on another machine. */
GPtrArray *script_inherited(Arena *arena, const ToolchainFacts *facts);
