/* Reads files and applies every check to them. Nothing in them is executed. */
#pragma once

#include "inspect/finding.h"
#include "inspect/program.h"

typedef struct {
    LoaderSetting loader;
    const char *omp_tool; /* OMP_TOOL, or NULL */
    Strings opened;       /* libraries that each program will open itself; may be NULL */
    Strings archs;        /* what the images must fit; NULL to ask nothing */
    bool archs_are_here;  /* they are this node's GPUs, of which one is enough */
    bool asks_ptxas;
} InspectSetting;

/* One of the files that the user named. */
typedef struct {
    const char *path;
    GPtrArray *units;       /* Unit: its own, or its members' */
    const Program *program; /* NULL unless it is linked */
} InspectedFile;

/* A setting for a program with this environment, as from g_get_environ. It borrows from it. */
InspectSetting inspect_setting_from(GStrv environment);

const InspectedFile *inspected_file_read(Arena *arena, const InspectSetting *setting,
                                         const char *path, GError **error);

/* Its Units, with those of the libraries that it loads. */
const GPtrArray *inspected_file_units(const InspectedFile *inspected);

/* Returns this node's GPUs, and gives SETTING their architectures; or NULL if INPUTS have no
 * image for a GPU. PROBE_ENV is laid over the environment of the probe. */
const GPtrArray *inspect_probe_archs(Arena *arena, const GPtrArray *inputs, Strings probe_env,
                                     InspectSetting *setting);

/* The Findings of INPUTS. Their objects and archives count as the inputs of one link. */
GPtrArray *inspect_findings(Arena *arena, const InspectSetting *setting, const GPtrArray *inputs);

/* Notes: things that are worth knowing, but may be intended. */
GPtrArray *inspect_notes(Arena *arena, const InspectSetting *setting, const GPtrArray *inputs);

/* Its images, runtimes and what could not be seen. docs/diagnosing.md has the format. */
json_t *inspected_file_to_json(const InspectedFile *inspected);
