/* A judged run, and the files that are made from it. */
#pragma once

#include "judge/status.h"

typedef struct {
    const Run *run;
    GPtrArray *judgements; /* Judgement, beside the plan's cells */
    RunStatus status;
} Report;

const Report *report_make(Arena *arena, const Run *run, const Knowledge *knowledge, GError **error);

/* Writes every format into FOLDER. */
bool report_write(const Report *report, const char *folder, GError **error);

/* The formats. Each returns the whole of its file. */
GString *report_results_json(const Report *report);
GString *report_junit_xml(const Report *report);
GString *report_markdown(const Report *report);
