/* Adds a source's headers and Fortran modules to a case. triage/source_scan.h finds their names. */
#pragma once

#include "intake/build.h"
#include "intake/layout.h"

typedef struct IncludeScanner IncludeScanner;

IncludeScanner *scanner_new(CaseLayout *layout);

/* Takes SOURCE, of ACTION, and all that it includes. Returns whether one of those is installed on
 * the machine, where a sysroot hides it. */
bool scanner_take_source(IncludeScanner *scanner, const Action *action, const char *source);

/* The Fortran modules that a compile uses and defines, in lower case. */
typedef struct {
    GPtrArray *used, *defined;
} FortranModules;

const FortranModules *scanner_modules(IncludeScanner *scanner, const Action *compile);

/* Takes the file of a module that the build did not make, if the user has one. Returns its folder,
 * or NULL. */
const char *scanner_take_module(IncludeScanner *scanner, const Action *compile, const char *name);

/* Whether FOLDER holds MPI's headers or libraries, and is not the project's own. */
bool includes_is_mpi_folder(const CaseLayout *layout, const char *folder);
