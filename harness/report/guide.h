/* A guide to one toolchain, for the developers of applications. It opens with the flags to use
 * and the main pitfalls; an index of messages and a list of topics lead to the rest. */
#pragma once

#include "report/document.h"
#include "report/report.h"

/* The start of every guide's title, by which an earlier guide is recognised. */
#define GUIDE_TITLE "GPU offload with "

/* TOPICS is what topics_load gave. A case under none of them goes under its family. */
Document *guide_document(Arena *arena, const Report *report, const Column *column,
                         const GPtrArray *topics);
