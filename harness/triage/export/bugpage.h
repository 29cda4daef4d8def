/* A bug report as it is being written, and its section on the environment. */
#pragma once

#include "report/document.h"
#include "triage/export/export.h"

typedef struct {
    Arena *arena;
    const Export *export;
    const FailingCell *subject;
    Document *document;
} BugPage;

/* TEXT on one line, with nothing private in it. */
const char *bugpage_public(const BugPage *page, const char *text);

void bugpage_add_environment(const BugPage *page);
