/* What instructions lead to, and which scalar registers they read and write. */
#pragma once

#include "device/amd/code/image.h"

enum { MOST_IN_BATCH = 2048 };

/* The instructions that are translated together, in the order of their addresses. */
typedef struct {
    u32 serial;
    size_t count;
    Instruction *members[MOST_IN_BATCH];
} Batch;

/* Takes START, and what it leads to without a call and is not yet translated. Links them all to the
 * instructions that come next, and marks their labels. */
void batch_gather(Batch *batch, Image *image, Instruction *start);

/* Its opcode's, or FORM_OTHER if it has operands or modifiers that only its Execute knows. */
Form form_of(const Instruction *instruction);

/* Whether the instruction after it may be the next to run in its function. */
bool falls_through(const Instruction *instruction);

/* Whether a vector operation reads its mask. */
bool reads_mask(const Instruction *instruction);

/* Whether it may change which lanes are active. */
bool may_change_exec(const Instruction *instruction);

/* False if what it leaves in so many scalar registers is sure to be overwritten unread. */
bool may_be_read_after(const Instruction *instruction, int first, int count);
