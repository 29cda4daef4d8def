/* A run, or one cell of it, on standard output. */
#pragma once

#include "report/report.h"

void terminal_print_report(const Report *report);

/* The cell's verdict, then each step's exact command and whole output. */
void terminal_print_cell(const Report *report, const Judgement *judgement);
