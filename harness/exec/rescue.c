#include "exec/rescue.h"

#include <string.h>

#include "base/text.h"
#include "catalog/witness.h"

static void keep_witnesses(const char *text, size_t length, GString *kept)
{
    const char *end = text + length;
    for (const char *at = text;
         at && (at = memmem(at, (size_t)(end - at), WITNESS_MARK, strlen(WITNESS_MARK)));) {
        g_autofree char *line =
            text_line_around(text, length, (size_t)(at - text), (size_t)(at - text));
        g_string_append_c(g_string_append(kept, line), '\n');
        at = memchr(at, '\n', (size_t)(end - at));
    }
}

static void keep_if_known(const char *bytes, size_t length, const GPtrArray *candidates, void *kept)
{
    g_autofree char *line = text_clean(bytes, length);
    g_autoptr(GPtrArray) matching = diagnostics_narrow(candidates, line);
    if (matching->len > 0 && !strstr(line, WITNESS_MARK))
        g_string_append_c(g_string_append(kept, line), '\n');
}

/* The child blocks while this runs, so the prefilter must keep most lines from the regexes. */
void rescue_evidence(const char *bytes, size_t length, GString *kept, const void *context)
{
    const EvidencePatterns *patterns = context;
    g_autoptr(GString) text = g_string_new_len(bytes, (gssize)length);
    length = text_strip_escapes(text->str, length);
    keep_witnesses(text->str, length, kept);
    prefilter_scan(patterns->prefilter, text->str, length, keep_if_known, kept);
    if (patterns->conventions)
        conventions_rescue(patterns->conventions, text->str, length, kept);
    if (patterns->launch)
        conventions_rescue_first(patterns->launch, text->str, length, kept);
}
