/* A case's `build`, from the actions that lead to some targets.
 *
 * Compiles become libraries of objects, which a run builds in parallel and `reduce` can thin out.
 * All else stays a command, so that sonames, RPATHs and the order of a link are as they were. */
#pragma once

#include "intake/translate.h"
#include "triage/editable.h"

/* TARGETS and each Action that they depend on, in an order in which they can be built. */
GPtrArray *entries_needed(Build *build, const GPtrArray *targets);

/* ACTIONS is what entries_needed gave. */
void entries_add(Translator *translator, const GPtrArray *actions, EditableCase *editable);
