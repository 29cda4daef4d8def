/* Saves the lines that affect a verdict from output that is too long to keep. */
#pragma once

#include "catalog/conventions.h"
#include "catalog/prefilter.h"

typedef struct {
    const Prefilter *prefilter;
    const Conventions *conventions; /* may be NULL */
    const GRegex *launch;           /* a line of the runtime's trace; may be NULL */
} EvidencePatterns;

/* For Capture.rescue, with EvidencePatterns as its context. */
void rescue_evidence(const char *bytes, size_t length, GString *kept, const void *context);
