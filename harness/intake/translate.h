/* Turns an action's words into those of a case, which holds no path of this machine and no flag
 * that the toolchain supplies. */
#pragma once

#include "intake/includes.h"

typedef struct {
    Arena *arena;
    Build *build;
    CaseLayout *layout;
    IncludeScanner *scanner;
    Model model;
    guint model_flags; /* how many flags an action needs to count as having the model */
    bool uses_system;  /* a link takes a library from the machine */
    /* Each compile to the placeholder of its entry; "" for all but the first compile of an entry.
     */
    GHashTable *placeholders;
} Translator;

/* Finds the model by ACTIONS, unless CHOSEN is given. */
void translate_settle_model(Translator *translator, const GPtrArray *actions, const Model *chosen);

bool translate_has_model(const Translator *translator, const Action *action);

/* A compile's flags; or the whole command of any other action. Each takes the files it needs. */
GPtrArray *translate_compile(Translator *translator, const Action *compile);
GPtrArray *translate_command(Translator *translator, const Action *action);
