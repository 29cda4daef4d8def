/* Does what a call of a pure function would, on values of the cache. */
#pragma once

#include "device/amd/translator/cache.h"

enum { ARGUMENTS = 4 };

typedef struct {
    Function *function;
    Value arguments[ARGUMENTS]; /* none is a high half */
    bool has_flag;              /* it returns an Outcome, and not only the value */
} Call;

typedef struct {
    Value value, flag;
} Results;

/* If the function is only a few instructions on registers, they are copied. Afterwards only the
 * results are pinned. */
Results write_inline(const Call *call);
