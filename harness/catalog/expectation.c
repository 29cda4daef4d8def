#include "catalog/expectation.h"

#include <string.h>

#include "base/list.h"
#include "base/signals.h"
#include "base/text.h"
#include "catalog/requirements.h"

const char *const expected_names[] = {"works",   "wrong-result", "host-fallback",
                                      "timeout", "undefined",    NULL};
const char *const evidence_names[] = {"observed", "reported", "emulated", NULL};
const char *const blame_names[] = {"compiler-bug", "documented-limit", "user-mistake", NULL};

enum { AFTER_FALLBACK, AFTER_KERNEL };
static const char *const after_names[] = {"host-fallback", "kernel", NULL};
static const char *const condition_names[] = {"false", "true", NULL};

/* The keys that say what happens, and so do not pass from an entry to its alternatives. */
static const char *const failure_keys[] = {"diagnostic", "signal", "status", "outcome", "mentions",
                                           "symbol",     "line",   "then",   "after",   "also",
                                           "silent",     "or",     "pinned", NULL};

typedef struct {
    Expectation read;
    const Word *diagnostic, *signal, *status;
    int outcome, after;
    GPtrArray *tools, *also, *then;
    GPtrArray *alternatives, *pinned; /* YamlNode */
} ExpectationMap;

static const Field expectation_fields[] = {
    FIELD("case", FIELD_TEXT, ExpectationMap, read.case_glob, .required = true),
    FIELD("family", FIELD_NAMES, ExpectationMap, read.families),
    FIELD("device", FIELD_NAMES, ExpectationMap, read.devices),
    FIELD("version", FIELD_RANGE, ExpectationMap, read.version),
    FIELD("toolchain", FIELD_NAMES, ExpectationMap, read.toolchain_globs),
    FIELD("arch", FIELD_NAMES, ExpectationMap, read.arch_globs),
    FIELD("axes", FIELD_NAME_MAP, ExpectationMap, read.axes),
    FIELD("tools", FIELD_NAME_MAP, ExpectationMap, tools),
    FIELD("needs_device", FIELD_FLAG, ExpectationMap, read.needs_device),
    FIELD("reads_host_memory", FIELD_CHOICE, ExpectationMap, read.reads_host_memory,
          .choices = condition_names),
    FIELD("packager", FIELD_NAMES, ExpectationMap, read.packagers),
    FIELD("or", FIELD_LIST, ExpectationMap, alternatives),
    FIELD("pinned", FIELD_LIST, ExpectationMap, pinned),
    FIELD("stage", FIELD_CHOICE, ExpectationMap, read.stage, .choices = stage_names),
    FIELD("diagnostic", FIELD_WORD, ExpectationMap, diagnostic),
    FIELD("mentions", FIELD_NAMES, ExpectationMap, read.mentions),
    FIELD("symbol", FIELD_NAMES, ExpectationMap, read.symbols),
    FIELD("then", FIELD_NAMES, ExpectationMap, then),
    FIELD("also", FIELD_NAMES, ExpectationMap, also),
    FIELD("status", FIELD_WORD, ExpectationMap, status),
    FIELD("line", FIELD_PATTERNS, ExpectationMap, read.lines),
    FIELD("after", FIELD_CHOICE, ExpectationMap, after, .choices = after_names),
    FIELD("silent", FIELD_FLAG, ExpectationMap, read.is_silent),
    FIELD("signal", FIELD_WORD, ExpectationMap, signal),
    FIELD("outcome", FIELD_CHOICE, ExpectationMap, outcome, .choices = expected_names),
    FIELD("evidence", FIELD_CHOICE, ExpectationMap, read.evidence, .choices = evidence_names),
    FIELD("blame", FIELD_CHOICE, ExpectationMap, read.blame, .choices = blame_names),
    FIELD("why", FIELD_PROSE, ExpectationMap, read.why),
    FIELD("cause", FIELD_PROSE, ExpectationMap, read.cause),
    FIELD("fix", FIELD_PROSE, ExpectationMap, read.fix),
    FIELD("references", FIELD_NAMES, ExpectationMap, read.references),
    FIELD("searched", FIELD_PROSE, ExpectationMap, read.searched),
    {0},
};

static bool read_tools(Arena *arena, ExpectationMap *map, GError **error)
{
    map->read.tools = arena_list(arena);
    FOR_EACH (const Binding, binding, map->tools) {
        const Word *word = binding->words->len == 1 ? binding->words->pdata[0] : NULL;
        const char *text = word ? word->text : "";
        ToolCondition *condition = ARENA_NEW(arena, ToolCondition);
        condition->written = binding;
        condition->absent = g_str_equal(text, "absent");
        if (!condition->absent && !g_str_equal(text, "present") &&
            !version_range_parse(text, &condition->version))
            return fail_at(error, binding->at, "%s must be present, absent or a range of versions",
                           binding->name);
        list_add(map->read.tools, condition);
    }
    return true;
}

static const Diagnostic *find_diagnostic(const Word *id, GHashTable *diagnostics, GError **error)
{
    const Diagnostic *found = g_hash_table_lookup(diagnostics, id->text);
    if (found)
        return found;
    g_autofree Strings keys = (Strings)g_hash_table_get_keys_as_array(diagnostics, NULL);
    g_autoptr(GPtrArray) ids = strings_new();
    strings_add_all(ids, keys);
    strings_sort(ids);
    fields_fail_unknown(error, id->at, "diagnostic", id->text, ids);
    return NULL;
}

static bool read_also(Arena *arena, ExpectationMap *map, GHashTable *diagnostics, GError **error)
{
    map->read.also = arena_list(arena);
    FOR_EACH (const Word, id, map->also) {
        const Diagnostic *diagnostic = find_diagnostic(id, diagnostics, error);
        if (!diagnostic)
            return false;
        list_add(map->read.also, diagnostic);
    }
    return true;
}

/* An adopted test's status is all that its main returns, and so may be any int. */
static bool read_status(Expectation *expectation, const Word *word, GError **error)
{
    gint64 status = 0;
    g_ascii_string_to_signed(word->text, 10, G_MININT, G_MAXINT, &status, NULL);
    expectation->expected = EXPECT_STATUS;
    expectation->status = (int)status;
    return status != 0 || fail_at(error, word->at, "'status' must be a whole number other than 0");
}

static bool read_then(ExpectationMap *map, GError **error)
{
    Expectation *expectation = &map->read;
    FOR_EACH (const Word, word, map->then) {
        if (g_str_equal(word->text, "hang"))
            expectation->then_hangs = true;
        else if (g_str_equal(word->text, expected_names[EXPECT_WRONG_RESULT]))
            expectation->then_wrong = true;
        else if (expectation->then_signal ||
                 !(expectation->then_signal = signals_number(word->text)))
            return fail_at(
                error, word->at,
                "'then' takes hang, wrong-result and one signal, such as SIGSEGV; not '%s'",
                word->text);
    }
    return true;
}

static bool read_failure(ExpectationMap *map, GHashTable *diagnostics, GError **error)
{
    Expectation *expectation = &map->read;
    bool has_status = map->status != NULL;
    if ((map->diagnostic != NULL) + (map->signal != NULL) + (map->outcome >= 0) + has_status != 1)
        return fail_at(
            error, expectation->at,
            "an expectation needs exactly one of 'diagnostic', 'signal', 'status' and 'outcome'");
    expectation->after_fallback = map->after == AFTER_FALLBACK;
    expectation->after_kernel = map->after == AFTER_KERNEL;
    expectation->needs_device |= expectation->after_fallback;
    if (map->diagnostic) {
        expectation->expected = EXPECT_DIAGNOSTIC;
        expectation->diagnostic = find_diagnostic(map->diagnostic, diagnostics, error);
        return expectation->diagnostic != NULL;
    }
    if (expectation_words(expectation) || expectation->then_hangs)
        return fail_at(error, expectation->at, "'%s' can be used only together with 'diagnostic'",
                       expectation->mentions->len  ? "mentions"
                       : expectation->symbols->len ? "symbol"
                                                   : "then: hang");
    if (has_status)
        return read_status(expectation, map->status, error);
    if (map->signal) {
        expectation->expected = EXPECT_SIGNAL;
        expectation->signal = signals_number(map->signal->text);
        return expectation->signal ||
               fail_at(error, map->signal->at, "unknown signal '%s'; write it as in SIGSEGV",
                       map->signal->text);
    }
    expectation->expected = map->outcome;
    /* With no device, running on the host is no failure. */
    expectation->needs_device |= expectation->expected == EXPECT_HOST_FALLBACK;
    return true;
}

static bool settle_stage(Expectation *expectation, GError **error)
{
    if (expectation->expected == EXPECT_UNDEFINED && expectation->stage == STAGE_NONE)
        expectation->stage = STAGE_RUN;
    if (expectation->expected == EXPECT_WORKS)
        return expectation->stage == STAGE_NONE ||
               fail_at(error, expectation->at, "'outcome: works' takes no 'stage'");
    return expectation->stage != STAGE_NONE ||
           fail_at(error, expectation->at, "an expectation of a failure needs the key 'stage'");
}

static ExpectationMap *read_map(Arena *arena, const YamlNode *node, guint root,
                                GHashTable *diagnostics, GError **error)
{
    ExpectationMap *map = ARENA_NEW(arena, ExpectationMap);
    map->read = (Expectation){.at = node->at,
                              .root = root,
                              .stage = STAGE_NONE,
                              .blame = BLAME_UNSAID,
                              .reads_host_memory = EITHER_WAY,
                              .alternatives = arena_list(arena),
                              .pinned = arena_list(arena)};
    map->outcome = map->after = -1;
    bool valid = fields_read(arena, node, "an expectation", expectation_fields, map, error) &&
                 requirements_check_devices(map->read.devices, error) &&
                 read_tools(arena, map, error) && read_then(map, error) &&
                 read_failure(map, diagnostics, error) &&
                 read_also(arena, map, diagnostics, error) && settle_stage(&map->read, error);
    map->read.is_undefined = map->read.expected == EXPECT_UNDEFINED;
    return valid ? map : NULL;
}

static void add_undefined_form(Arena *arena, Expectation *undefined, Expected form,
                               const Diagnostic *diagnostic)
{
    Expectation *alternative = ARENA_NEW(arena, Expectation);
    *alternative = *undefined;
    alternative->alternatives = alternative->pinned = arena_list(arena);
    alternative->expected = form;
    alternative->diagnostic = diagnostic;
    alternative->then_wrong = diagnostic != NULL;
    list_add(undefined->alternatives, alternative);
}

static bool check_alternative(const YamlNode *item, bool is_pin, GError **error)
{
    if (item->kind != NODE_MAP)
        return fail_at(error, item->at, "each entry of 'or' and 'pinned' must be a map");
    FOR_EACH (const YamlNode, value, item->items) {
        const char *key = value->key->text;
        if (g_str_equal(key, "pinned") || (!is_pin && g_str_equal(key, "or")))
            return fail_at(error, value->at, "'%s' cannot be nested here", key);
        if (!is_pin && !g_strv_contains(failure_keys, key) && !g_str_equal(key, "stage"))
            return fail_at(error, value->at,
                           "an entry of 'or' may only describe another result; move '%s' up into "
                           "the expectation",
                           key);
    }
    return g_strcmp0(yaml_get_text(item, "outcome"), expected_names[EXPECT_UNDEFINED]) != 0 ||
           fail_at(error, item->at,
                   "'outcome: undefined' cannot be used in 'or' or 'pinned'; move it up into the "
                   "expectation");
}

/* ITEM of NODE's `or` or `pinned`, as an expectation of its own. */
static const YamlNode *lay_over(Arena *arena, const YamlNode *node, const YamlNode *item)
{
    FOR_STRINGS (key, failure_keys)
        node = yaml_without(arena, node, key);
    if (!g_strcmp0(yaml_get_text(item, "outcome"), expected_names[EXPECT_WORKS]))
        node = yaml_without(arena, node, "stage");
    else if (!yaml_get(node, "stage") && !yaml_get(item, "stage"))
        return NULL;
    return yaml_overlay(arena, node, item);
}

static bool read_entries(Arena *arena, const YamlNode *node, ExpectationMap *map, bool are_pins,
                         GHashTable *diagnostics, GError **error)
{
    FOR_EACH (const YamlNode, item, are_pins ? map->pinned : map->alternatives) {
        if (!check_alternative(item, are_pins, error))
            return false;
        const YamlNode *whole = lay_over(arena, node, item);
        if (!whole)
            return fail_at(error, item->at,
                           "this needs the key 'stage', here or in its expectation");
        Expectation *entry = expectation_read(arena, whole, map->read.root, diagnostics, error);
        if (!entry)
            return false;
        entry->at = item->at;
        entry->is_undefined = map->read.is_undefined;
        entry->evidence = are_pins ? EVIDENCE_EMULATED : entry->evidence;
        list_add(are_pins ? map->read.pinned : map->read.alternatives, entry);
    }
    return true;
}

Expectation *expectation_read(Arena *arena, const YamlNode *node, guint root,
                              GHashTable *diagnostics, GError **error)
{
    ExpectationMap *map = read_map(arena, node, root, diagnostics, error);
    if (!map)
        return NULL;
    Expectation *expectation = &map->read;
    if (expectation->expected == EXPECT_WORKS && map->alternatives->len > 0) {
        fail_at(error, node->at, "put the failure first, and 'outcome: works' under 'or'");
        return NULL;
    }
    if (expectation->is_undefined) {
        const Diagnostic *fault = g_hash_table_lookup(diagnostics, KERNEL_FAULT);
        if (fault)
            add_undefined_form(arena, expectation, EXPECT_DIAGNOSTIC, fault);
        add_undefined_form(arena, expectation, EXPECT_WRONG_RESULT, NULL);
    }
    return read_entries(arena, node, map, false, diagnostics, error) &&
                   read_entries(arena, node, map, true, diagnostics, error)
               ? expectation
               : NULL;
}

bool condition_allows(Condition condition, bool fact)
{
    return condition == EITHER_WAY || fact == (condition == ONLY_IF_TRUE);
}

Evidence expectation_evidence_on(const Expectation *expectation, bool can_emulate)
{
    return expectation->evidence == EVIDENCE_EMULATED && !can_emulate ? EVIDENCE_REPORTED
                                                                      : expectation->evidence;
}

bool expectation_allows_success(const Expectation *expectation)
{
    FOR_EACH (const Expectation, alternative, expectation->alternatives)
        if (alternative->expected == EXPECT_WORKS)
            return true;
    return expectation->expected == EXPECT_WORKS || expectation->expected == EXPECT_UNDEFINED;
}

static int count_selectors(const Expectation *expectation)
{
    return (expectation->families->len > 0) + (expectation->devices->len > 0) +
           (expectation->toolchain_globs->len > 0) + (expectation->arch_globs->len > 0) +
           (expectation->version.text != NULL) + (int)expectation->axes->len +
           (int)expectation->tools->len + (expectation->packagers->len > 0) +
           (expectation->reads_host_memory != EITHER_WAY);
}

int expectation_compare(const Expectation *left, const Expectation *right)
{
    if (left->root != right->root)
        return left->root > right->root ? 1 : -1;
    int more_selectors = count_selectors(left) - count_selectors(right);
    return more_selectors ? more_selectors
                          : (int)strlen(left->case_glob) - (int)strlen(right->case_glob);
}

bool expectation_globs_allow(const GPtrArray *globs, const char *text)
{
    return globs->len == 0 || (text && words_match(globs, text));
}

static const GPtrArray *telling_words(const Expectation *expectation)
{
    return expectation->symbols->len > 0 ? expectation->symbols : expectation->mentions;
}

static char *describe_form(const Expectation *expectation)
{
    if (expectation->expected == EXPECT_WORKS)
        return g_strdup("works");
    if (expectation->expected == EXPECT_UNDEFINED)
        return g_strdup("undefined behaviour at run");
    const char *stage = stage_names[expectation->stage];
    g_autofree char *signal = signals_describe(expectation->signal);
    if (expectation->expected == EXPECT_SIGNAL)
        return g_strdup_printf("signal %s at %s", signal, stage);
    if (expectation->expected == EXPECT_STATUS)
        return g_strdup_printf("exit status %d at %s", expectation->status, stage);
    if (expectation->expected != EXPECT_DIAGNOSTIC)
        return g_strdup_printf("%s at %s", expected_names[expectation->expected], stage);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    FOR_EACH (const Word, word, telling_words(expectation))
        list_add(words, word->text);
    g_autofree char *text = strings_join(words, ", ");
    if (*text)
        return g_strdup_printf("%s (%s) at %s", expectation->diagnostic->id, text, stage);
    return g_strdup_printf("%s at %s", expectation->diagnostic->id, stage);
}

const char *expectation_words(const Expectation *expectation)
{
    const GPtrArray *words = telling_words(expectation);
    return words->len > 0 ? ((const Word *)words->pdata[0])->text : NULL;
}

char *expectation_describe(const Expectation *expectation)
{
    g_autofree char *form = describe_form(expectation);
    g_autofree char *signal = signals_describe(expectation->then_signal);
    GString *text = g_string_new(form);
    g_string_append(
        text, expectation->then_wrong && !expectation->is_undefined ? ", then a wrong result" : "");
    g_string_append(text, expectation->then_hangs ? ", then a hang" : "");
    if (expectation->then_signal)
        g_string_append_printf(text, ", then signal %s", signal);
    FOR_EACH (const GRegex, line, expectation->lines)
        g_string_append_printf(text, " %s /%s/",
                               line == expectation->lines->pdata[0] ? "with the line" : "and",
                               text_pattern_source(line));
    g_string_append(text, expectation->after_fallback ? " after a kernel on the host" : "");
    g_string_append(text, expectation->after_kernel ? " after a kernel" : "");
    g_string_append(text, expectation->is_silent ? ", with no message" : "");
    FOR_EACH (const Expectation, alternative, expectation->alternatives) {
        g_autofree char *other = expectation_describe(alternative);
        /* Those that `undefined` implies have no line of their own. */
        if (alternative->at.line != expectation->at.line || !expectation->is_undefined)
            g_string_append_printf(text, ", or %s", other);
    }
    return g_string_free(text, FALSE);
}
