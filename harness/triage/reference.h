/* Runs a case on the host, for the output that it must also give with offloading. */
#pragma once

#include "triage/reduce/hostbuild.h"
#include "triage/runner.h"

/* Whether EDITABLE is compared with the host's output. */
bool reference_is_wanted(const EditableCase *editable);

/* EDITABLE's failing side as it is built for the host, with no output to compare with. In the
 * returned case, that build is the control side. */
EditableCase *reference_case(Arena *arena, const EditableCase *editable, HostKind kind);

/* Runs that twice, and returns the text of EDITABLE's conventions with the output in it. Fails if
 * the program does not work on the host. LIMIT is as for runner_try_editable. */
const char *reference_observe(Arena *arena, const Runner *runner, const EditableCase *editable,
                              HostKind kind, double limit, GError **error);

/* The same with the first kind that works, to which it sets KIND.
 * EDITABLE gets the result. */
bool reference_settle(Arena *arena, const Runner *runner, EditableCase *editable, HostKind *kind,
                      GError **error);

/* Gives EDITABLE these CONVENTIONS, which are JSON, in the place of its own. */
void reference_set(Arena *arena, EditableCase *editable, const char *conventions);
