/* A run, one cell of it, or its changes, on standard output. */
#pragma once

#include "report/change.h"
#include "report/report.h"

typedef struct {
    bool verbose; /* each case, known failure and skip, however many lines that takes */
    Strings show; /* the words of a command that opens a cell, all but the cell's name */
} TerminalOptions;

void terminal_print_report(const Report *report, const TerminalOptions *options);

/* The cell's verdict, then each step's exact command and its output. */
void terminal_print_cell(const Report *report, const Judgement *judgement);

/* Lists up to MOST cells under each cause. */
void terminal_print_changes(const Changes *changes, guint most);
