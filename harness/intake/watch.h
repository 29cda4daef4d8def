/* Watches a user's build and its program, or reads a compile_commands.json or one compiler command,
 * and drafts a case. */
#pragma once

#include "intake/cmdline.h"
#include "intake/layout.h"
#include "intake/trace.h"
#include "triage/editable.h"

enum { DEFAULT_TIMEOUT = 60 };

typedef struct {
    const Catalog *catalog;
    const Installation *installation; /* NULL outside exec */
    Strings env;                      /* all of the user's variables */
    const char *title;
    const char *build, *database; /* one of these two, or else `command` */
    Strings command;
    const char *run, *main; /* these and all below may be NULL */
    Strings link_flags, data;
    const Model *model;
    double timeout; /* of the program */
} WatchRequest;

typedef struct {
    EditableCase *editable;
    const CaseLayout *layout;
    CommandLine line; /* only its compiler, model, toolchains and architecture */
    guint compiles;

    /* What the case should show again. NULL if its program was not seen to the end. */
    const Trace *observed;
    Ending ending;
    bool ran;                    /* `ending` is the program's, and not the build's */
    const char *ignored_checker; /* a program that failed in a --run that exits 0, or NULL */
    const char *doubt;           /* a weaker sign of such a failure, or NULL */
    bool lacks_device_code;      /* nothing that the project's build made or linked has any */
} DraftedCase;

const DraftedCase *watch_project(Arena *arena, const WatchRequest *request, GError **error);
