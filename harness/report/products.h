/* What the steps built. No report needs it, and a night's worth fills a quota. */
#pragma once

#include "report/report.h"

/* Removes the folders of all steps but those of surprises, errors and their controls. */
void products_remove(const Report *report);
