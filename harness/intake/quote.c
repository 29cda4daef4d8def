#include "intake/quote.h"

#include "base/list.h"
#include "base/secrets.h"
#include "report/excerpt.h"

enum { LINES_SHOWN = 20 };

const char *quote_output(Arena *arena, const Catalog *catalog, const char *output)
{
    Knowledge knowledge = {0};
    const GPtrArray *matches = knowledge_load_for_logs(arena, catalog->roots, &knowledge, NULL)
                                   ? diagnostics_match(arena, knowledge.diagnostics, output, NULL)
                                   : NULL;
    GPtrArray *errors = arena_list(arena);
    FOR_EACH (const DiagnosticMatch, match, matches ? matches : arena_list(arena))
        if (diagnostic_weight(match->diagnostic) > WEIGHT_AFTERMATH)
            list_add(errors, match);
    const char *text = excerpt_make(arena, output, errors, NULL, LINES_SHOWN).text;
    return arena_own(arena, secrets_mask(NULL, text), g_free);
}
