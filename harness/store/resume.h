/* Resumes a stored run. */
#pragma once

#include "store/journal.h"

/* Fails unless FRESH, which is planned from today's files on this node, is the same run as STORED.
 * Then hands STORED's unfinished cells over to this node, in the journal too. */
bool resume_take_over(Run *stored, const Run *fresh, Journal *journal, GError **error);
