/* What the HTML pages share. Each is one file that works offline. */
#pragma once

#include "judge/verdict.h"
#include "report/markup.h"

/* Every page has this near its start. */
#define PAGE_MARK "<meta name=\"generator\" content=\"offcheck\">"

/* The files in report/web/. */
extern const char page_style[], page_matrix_body[], page_matrix_script[];

/* One character for each verdict, so that a page reads without colour. */
extern const char *const page_glyphs[VERDICT_COUNT];

/* Starts a page: writes its head, and opens its body. */
Markup *page_begin(const char *title);

/* A run's start as people read it: "2030-01-02 02:00:00 UTC". */
const char *page_time(Arena *arena, const char *started);

/* The relative address of the folder TO, for a page in the folder FROM: "", or it ends in "/". */
char *page_way_to(const char *from, const char *to);
