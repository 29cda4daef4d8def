/* A run, one cell of it, or its changes, on standard output. */
#pragma once

#include "report/change.h"
#include "report/report.h"

void terminal_print_report(const Report *report);

/* The cell's verdict, then each step's exact command and whole output. */
void terminal_print_cell(const Report *report, const Judgement *judgement);

/* Lists up to MOST cells under each cause. */
void terminal_print_changes(const Changes *changes, guint most);
