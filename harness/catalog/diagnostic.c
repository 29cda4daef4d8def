#include "catalog/diagnostic.h"

#include <string.h>

#include "base/list.h"
#include "base/signals.h"
#include "base/text.h"

enum { LINE_WIDTH = 500 };

static const char *const meaning_names[] = {"machine-fault", "no-offload", "unsupported-arch",
                                            "symptom",       "cascade",    NULL};

static bool read_variants(Arena *arena, Diagnostic *diagnostic, GError **error)
{
    static const Field fields[] = {
        FIELD("pattern", FIELD_PATTERN, Diagnostic, pattern, .required = true),
        FIELD("cause", FIELD_PROSE, Diagnostic, cause, .required = true),
        FIELD("fix", FIELD_PROSE, Diagnostic, fix, .required = true),
        FIELD("sample", FIELD_TEXT, Diagnostic, sample),
        FIELD("references", FIELD_NAMES, Diagnostic, references),
        {0},
    };
    const GPtrArray *nodes = diagnostic->variants;
    diagnostic->variants = arena_list(arena);
    FOR_EACH (const YamlNode, node, nodes) {
        Diagnostic *variant = ARENA_NEW(arena, Diagnostic);
        *variant = (Diagnostic){.id = diagnostic->id, .at = node->at};
        if (!fields_read(arena, node, "a variant", fields, variant, error))
            return false;
        list_add(diagnostic->variants, variant);
    }
    return true;
}

const Diagnostic *diagnostic_read(Arena *arena, const YamlNode *node, GError **error)
{
    static const Field fields[] = {
        FIELD("id", FIELD_PROSE, Diagnostic, id, .required = true),
        FIELD("pattern", FIELD_PATTERN, Diagnostic, pattern, .required = true),
        FIELD("cause", FIELD_PROSE, Diagnostic, cause),
        FIELD("fix", FIELD_PROSE, Diagnostic, fix),
        FIELD("sample", FIELD_TEXT, Diagnostic, sample),
        FIELD("references", FIELD_NAMES, Diagnostic, references),
        FIELD("stage", FIELD_CHOICE, Diagnostic, stage, .choices = stage_names),
        FIELD("means", FIELD_CHOICE, Diagnostic, means, .choices = meaning_names),
        FIELD("variants", FIELD_LIST, Diagnostic, variants),
        {0},
    };
    Diagnostic *diagnostic = ARENA_NEW(arena, Diagnostic);
    *diagnostic = (Diagnostic){.at = node->at, .stage = STAGE_NONE, .means = MEANS_FAILURE};
    bool valid = fields_read(arena, node, "a diagnostic", fields, diagnostic, error) &&
                 read_variants(arena, diagnostic, error);
    return valid ? diagnostic : NULL;
}

const Diagnostic *diagnostic_advice(const Diagnostic *diagnostic, const char *text)
{
    FOR_EACH (const Diagnostic, variant, diagnostic->variants)
        if (g_regex_match(variant->pattern, text, 0, NULL))
            return variant;
    return diagnostic;
}

const Diagnostic *diagnostics_find(const GPtrArray *diagnostics, const char *id)
{
    FOR_EACH (const Diagnostic, diagnostic, diagnostics)
        if (g_str_equal(diagnostic->id, id))
            return diagnostic;
    return NULL;
}

static bool match_line(Arena *arena, const Diagnostic *diagnostic, const char *line,
                       GPtrArray *matches, GError **error)
{
    g_autoptr(GMatchInfo) groups = NULL;
    g_autoptr(GError) cause = NULL;
    if (!g_regex_match_full(diagnostic->pattern, line, -1, 0, 0, &groups, &cause))
        return !cause || fail_at(error, diagnostic->at,
                                 "the pattern of '%s' takes too much work on a line of the output",
                                 diagnostic->id);

    g_autofree char *signal = g_match_info_fetch_named(groups, "signal");
    g_autofree char *shown = text_shorten(line, LINE_WIDTH);
    DiagnosticMatch *match = ARENA_NEW(arena, DiagnosticMatch);
    *match = (DiagnosticMatch){diagnostic, diagnostic_advice(diagnostic, line),
                               arena_text(arena, g_strstrip(shown)),
                               signal ? signals_number(signal) : 0};
    list_add(matches, match);
    return true;
}

GPtrArray *diagnostics_match(Arena *arena, const GPtrArray *diagnostics, const char *text,
                             GError **error)
{
    GPtrArray *matches = arena_list(arena);
    g_autoptr(GPtrArray) candidates = diagnostics_narrow(diagnostics, text);
    g_autofree char *copy = g_strdup(text);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (char *rest = copy, *line; (line = strsep(&rest, "\n"));) {
        if (!g_hash_table_add(seen, line))
            continue;
        FOR_EACH (const Diagnostic, diagnostic, candidates)
            if (!match_line(arena, diagnostic, line, matches, error))
                return NULL;
    }
    return matches;
}

GPtrArray *diagnostics_narrow(const GPtrArray *diagnostics, const char *text)
{
    GPtrArray *candidates = g_ptr_array_new();
    FOR_EACH (const Diagnostic, diagnostic, diagnostics) {
        g_autoptr(GError) cause = NULL;
        if (g_regex_match_full(diagnostic->pattern, text, -1, 0, 0, NULL, &cause) || cause)
            list_add(candidates, diagnostic);
    }
    return candidates;
}
