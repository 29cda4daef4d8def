#include "catalog/diagnostic.h"

#include <string.h>

#include "base/list.h"
#include "base/signals.h"
#include "base/text.h"
#include "catalog/prefilter.h"

enum { LINE_WIDTH = 500 };
enum {
    PRECISION_ANY_ERROR,
    PRECISION_TOOL_ERROR,
    PRECISION_BROAD,
    PRECISION_NARROW,
    PRECISION_HEALTHY
};

static const char *const meaning_names[] = {
    "machine-fault", "no-offload", "unsupported-arch", "symptom",     "cascade",
    "crash",         "error",      "warning",          "unsupported", "healthy",
    "context",       "shortage",   "finding",          "hint",        "note",
    "owner",         NULL};
static const char *const source_names[] = {"compiler", "linker", "loader",  "runtime",
                                           "launcher", "build",  "program", NULL};
static const char *const probe_names[] = {"begins", "ends", "was-fatal", NULL};

static Field pattern_field(bool is_trusted, bool required)
{
    return is_trusted
               ? (Field)FIELD("pattern", FIELD_TEXT, Diagnostic, expression, .required = required)
               : (Field)FIELD("pattern", FIELD_PATTERN, Diagnostic, pattern, .required = required);
}

/* NODE, with a pattern that is written as a list of alternatives joined into one. */
static const YamlNode *join_pattern(Arena *arena, const YamlNode *node)
{
    const YamlNode *list = yaml_get(node, "pattern");
    if (!list || list->kind != NODE_LIST)
        return node;
    g_autoptr(GString) joined = g_string_new("");
    FOR_EACH (const YamlNode, item, list->items) {
        if (item->kind != NODE_SCALAR)
            return node;
        g_string_append(g_string_append(joined, item == list->items->pdata[0] ? "" : "|"),
                        item->text);
    }
    YamlNode *scalar = ARENA_NEW(arena, YamlNode);
    *scalar = (YamlNode){.kind = NODE_SCALAR,
                         .at = list->at,
                         .key = list->key,
                         .text = arena_text(arena, joined->str)};
    const YamlNode *rest = yaml_without(arena, node, "pattern");
    list_add(rest->items, scalar);
    return rest;
}

static Diagnostic *read_variant(const Diagnostic *general, const YamlNode *node, bool is_trusted,
                                GError **error)
{
    const Field fields[] = {
        pattern_field(is_trusted, !yaml_get(node, "context")),
        FIELD("context", FIELD_NAMES, Diagnostic, context),
        FIELD("cause", FIELD_PROSE, Diagnostic, cause),
        FIELD("fix", FIELD_PROSE, Diagnostic, fix, .required = true),
        FIELD("otherwise", FIELD_PROSE, Diagnostic, otherwise),
        FIELD("sample", FIELD_TEXT, Diagnostic, sample),
        FIELD("references", FIELD_NAMES, Diagnostic, references),
        {0},
    };
    Diagnostic *variant = ARENA_NEW(general->arena, Diagnostic);
    *variant = (Diagnostic){.id = general->id,
                            .at = node->at,
                            .arena = general->arena,
                            .expression = yaml_get_text(node, "pattern"),
                            .cause = general->cause,
                            .otherwise = yaml_get(node, "cause") ? NULL : general->otherwise};
    return fields_read(general->arena, node, "a variant", fields, variant, error) ? variant : NULL;
}

static bool read_variants(Diagnostic *diagnostic, bool is_trusted, GError **error)
{
    const GPtrArray *nodes = diagnostic->variants;
    diagnostic->variants = arena_list(diagnostic->arena);
    FOR_EACH (const YamlNode, node, nodes) {
        const Diagnostic *variant =
            read_variant(diagnostic, join_pattern(diagnostic->arena, node), is_trusted, error);
        if (!variant)
            return false;
        list_add(diagnostic->variants, variant);
    }
    return true;
}

/* What `diagnostic_add_owner` joins must be whole. */
static bool check_owner_keys(const Diagnostic *diagnostic, bool is_trusted, GError **error)
{
    if (diagnostic->means == MEANS_OWNER && !(diagnostic->cause && diagnostic->fix))
        return fail_at(error, diagnostic->at,
                       "a diagnostic with 'means: owner' needs the keys 'cause' and 'fix'");
    if (is_trusted || !diagnostic->name_after)
        return true;
    g_autoptr(GError) cause = NULL;
    g_autoptr(GRegex) regex = text_pattern(diagnostic->name_after, &cause);
    return regex || fail_at(error, diagnostic->at, "'name_after': %s", cause->message);
}

static Diagnostic *read_diagnostic(Arena *arena, const YamlNode *node, bool is_trusted,
                                   GError **error)
{
    const Field fields[] = {
        FIELD("id", FIELD_PROSE, Diagnostic, id, .required = true),
        pattern_field(is_trusted, true),
        FIELD("cause", FIELD_PROSE, Diagnostic, cause),
        FIELD("fix", FIELD_PROSE, Diagnostic, fix),
        FIELD("otherwise", FIELD_PROSE, Diagnostic, otherwise),
        FIELD("name_after", FIELD_TEXT, Diagnostic, name_after),
        FIELD("sample", FIELD_TEXT, Diagnostic, sample),
        FIELD("references", FIELD_NAMES, Diagnostic, references),
        FIELD("stage", FIELD_CHOICE, Diagnostic, stage, .choices = stage_names),
        FIELD("means", FIELD_CHOICE, Diagnostic, means, .choices = meaning_names),
        FIELD("source", FIELD_CHOICE, Diagnostic, source, .choices = source_names),
        FIELD("probe", FIELD_CHOICE, Diagnostic, probe, .choices = probe_names),
        FIELD("unless", FIELD_NAMES, Diagnostic, unless),
        FIELD("group", FIELD_TEXT, Diagnostic, group),
        FIELD("within", FIELD_COUNT, Diagnostic, within),
        FIELD("heading", FIELD_FLAG, Diagnostic, heading),
        FIELD("broad", FIELD_FLAG, Diagnostic, broad),
        FIELD("covers", FIELD_FLAG, Diagnostic, covers),
        FIELD("fatal", FIELD_FLAG, Diagnostic, fatal),
        FIELD("aborts", FIELD_FLAG, Diagnostic, aborts),
        FIELD("variants", FIELD_LIST, Diagnostic, variants),
        {0},
    };
    Diagnostic *diagnostic = ARENA_NEW(arena, Diagnostic);
    *diagnostic = (Diagnostic){.at = node->at,
                               .arena = arena,
                               .expression = yaml_get_text(node, "pattern"),
                               .stage = STAGE_NONE,
                               .means = MEANS_FAILURE,
                               .source = SOURCE_UNKNOWN,
                               .probe = PROBE_UNTOUCHED};
    bool valid = fields_read(arena, node, "a diagnostic", fields, diagnostic, error) &&
                 read_variants(diagnostic, is_trusted, error) &&
                 check_owner_keys(diagnostic, is_trusted, error);
    return valid ? diagnostic : NULL;
}

Diagnostic *diagnostic_read(Arena *arena, const YamlNode *node, GError **error)
{
    return read_diagnostic(arena, join_pattern(arena, node), false, error);
}

Diagnostic *diagnostic_read_trusted(Arena *arena, const YamlNode *node, GError **error)
{
    return read_diagnostic(arena, join_pattern(arena, node), true, error);
}

void diagnostic_add_owner(Diagnostic *general, const Diagnostic *owner)
{
    Arena *arena = general->arena;
    Diagnostic *variant = ARENA_NEW(arena, Diagnostic);
    /* A name may be any part of a path, so that a folder tells too. */
    const char *expression = arena_printf(arena, "(?:%s)(?:[^\\s:]{0,400}/)?(?:%s)",
                                          general->name_after, owner->expression);
    *variant = (Diagnostic){.id = general->id,
                            .at = owner->at,
                            .arena = arena,
                            .expression = expression,
                            .cause = owner->cause,
                            .fix = owner->fix,
                            .otherwise = owner->otherwise,
                            .references = owner->references,
                            .context = arena_list(arena)};
    list_add(general->variants, variant);
}

const GRegex *diagnostic_regex(const Diagnostic *diagnostic)
{
    if (!diagnostic->pattern) {
        GRegex *regex = text_pattern(diagnostic->expression, NULL);
        ((Diagnostic *)diagnostic)->pattern =
            arena_own(diagnostic->arena, regex ? regex : text_pattern("(*FAIL)", NULL),
                      (GDestroyNotify)g_regex_unref);
    }
    return diagnostic->pattern;
}

/* Machine code pays only after many lines. Its stack is small, so the interpreter has the last word
 * on a line that it cannot decide. */
bool diagnostic_matches(const Diagnostic *diagnostic, const char *text, gssize length,
                        GError **error)
{
    enum { TRIES_INTERPRETED = 100 };
    Diagnostic *counted = (Diagnostic *)diagnostic;
    if (!diagnostic->native && ++counted->tries > TRIES_INTERPRETED)
        counted->native =
            arena_own(diagnostic->arena, text_pattern_optimised(diagnostic_regex(diagnostic)),
                      (GDestroyNotify)g_regex_unref);
    if (diagnostic->native) {
        g_autoptr(GError) cause = NULL;
        bool found = g_regex_match_full(diagnostic->native, text, length, 0, 0, NULL, &cause);
        if (!cause)
            return found;
    }
    return g_regex_match_full(diagnostic_regex(diagnostic), text, length, 0, 0, NULL, error);
}

int diagnostic_precision(const Diagnostic *diagnostic)
{
    if (diagnostic->means == MEANS_HEALTHY || diagnostic->means == MEANS_NOTE)
        return PRECISION_HEALTHY;
    if (diagnostic->means == MEANS_ERROR)
        return diagnostic->broad ? PRECISION_ANY_ERROR : PRECISION_TOOL_ERROR;
    return diagnostic->broad ? PRECISION_BROAD : PRECISION_NARROW;
}

bool diagnostic_is_programs_own(const Diagnostic *diagnostic)
{
    return diagnostic->source == SOURCE_PROGRAM &&
           (diagnostic->fatal || diagnostic->means == MEANS_ERROR);
}

bool diagnostic_is_of_runtime(const Diagnostic *diagnostic)
{
    return diagnostic->source == SOURCE_RUNTIME || diagnostic->source == SOURCE_LAUNCHER;
}

bool diagnostic_bears_on_verdicts(const Diagnostic *diagnostic)
{
    return diagnostic->means != MEANS_CASCADE && diagnostic->means != MEANS_HEALTHY &&
           diagnostic->means != MEANS_CONTEXT && diagnostic->means != MEANS_NOTE;
}

DiagnosticWeight diagnostic_weight(const Diagnostic *diagnostic)
{
    switch (diagnostic->means) {
    case MEANS_FINDING:
        return WEIGHT_FINDING;
    case MEANS_HINT:
    case MEANS_WARNING:
        return WEIGHT_WARNING;
    case MEANS_CASCADE:
        return WEIGHT_CASCADE;
    case MEANS_SYMPTOM:
        return diagnostic->source >= SOURCE_LAUNCHER ? WEIGHT_AFTERMATH : WEIGHT_SYMPTOM;
    case MEANS_ERROR:
        return WEIGHT_ERROR;
    case MEANS_CRASH:
        return WEIGHT_CRASH;
    default:
        return WEIGHT_CAUSE;
    }
}

bool diagnostic_variant_fits(const Diagnostic *variant, const char *text)
{
    return !variant->expression || diagnostic_matches(variant, text, -1, NULL);
}

const Diagnostic *diagnostic_advice(const Diagnostic *diagnostic, const char *text)
{
    FOR_EACH (const Diagnostic, variant, diagnostic->variants)
        if (variant->context->len == 0 && diagnostic_variant_fits(variant, text))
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

typedef struct {
    Arena *arena;
    GHashTable *seen;   /* lines */
    GPtrArray *matches; /* DiagnosticMatch */
    GError *error;
} Matcher;

static DiagnosticMatch *match_one(Matcher *matcher, const Diagnostic *diagnostic, const char *line)
{
    g_autoptr(GMatchInfo) groups = NULL;
    g_autoptr(GError) cause = NULL;
    if (!g_regex_match_full(diagnostic_regex(diagnostic), line, -1, 0, 0, &groups, &cause)) {
        if (cause && !matcher->error)
            fail_at(&matcher->error, diagnostic->at,
                    "the pattern of '%s' exceeds the regex match limit on a line of the output",
                    diagnostic->id);
        return NULL;
    }
    g_autofree char *signal = g_match_info_fetch_named(groups, "signal");
    g_autofree char *shown = text_shorten(line, LINE_WIDTH);
    DiagnosticMatch *match = ARENA_NEW(matcher->arena, DiagnosticMatch);
    *match = (DiagnosticMatch){diagnostic, diagnostic_advice(diagnostic, line),
                               arena_text(matcher->arena, g_strstrip(shown)),
                               signal ? signals_number(signal) : 0};
    return match;
}

static void match_line(const char *bytes, size_t length, const GPtrArray *candidates, void *context)
{
    Matcher *matcher = context;
    char *line = g_strndup(bytes, length);
    if (!g_hash_table_add(matcher->seen, line) || matcher->error)
        return;
    int best = 0;
    FOR_EACH (const Diagnostic, diagnostic, candidates) {
        if (diagnostic_precision(diagnostic) < best)
            return;
        const DiagnosticMatch *match = match_one(matcher, diagnostic, line);
        if (!match)
            continue;
        if (diagnostic_bears_on_verdicts(diagnostic))
            list_add(matcher->matches, match);
        /* Of several generic error patterns that match, one is kept. */
        best = MAX(diagnostic_precision(diagnostic), PRECISION_BROAD);
    }
}

GPtrArray *diagnostics_match(Arena *arena, const GPtrArray *diagnostics, const char *text,
                             GError **error)
{
    const Diagnostic *first = diagnostics->len > 0 ? diagnostics->pdata[0] : NULL;
    const Prefilter *prefilter =
        first && first->prefilter ? first->prefilter : prefilter_new(arena, diagnostics);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Matcher matcher = {arena, seen, arena_list(arena), NULL};
    prefilter_scan(prefilter, text, strlen(text), match_line, &matcher);
    if (!matcher.error)
        return matcher.matches;
    g_propagate_error(error, matcher.error);
    return NULL;
}

GPtrArray *diagnostics_narrow(const GPtrArray *diagnostics, const char *text)
{
    GPtrArray *candidates = g_ptr_array_new();
    FOR_EACH (const Diagnostic, diagnostic, diagnostics) {
        g_autoptr(GError) cause = NULL;
        if (diagnostic_matches(diagnostic, text, -1, &cause) || cause)
            list_add(candidates, diagnostic);
    }
    return candidates;
}
