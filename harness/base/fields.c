#include "base/fields.h"

#include <string.h>

#include "base/list.h"
#include "base/text.h"
#include "base/version.h"

enum { MAX_COUNT = 1000000, MAX_SECONDS = 1000000 };

static const char *name_of(const YamlNode *node)
{
    return node->key ? node->key->text : "this item";
}

static bool expect(const YamlNode *node, NodeKind kind, GError **error)
{
    static const char *const kinds[] = {"nothing", "one value", "a list", "a map of keys"};
    return node->kind == kind || fail_at(error, node->at, "%s must be %s, not %s", name_of(node),
                                         kinds[kind], kinds[node->kind]);
}

static Word *new_word(Arena *arena, const char *text, Location at)
{
    Word *word = ARENA_NEW(arena, Word);
    *word = (Word){arena_text(arena, text), at};
    return word;
}

/* In [-Wl,-z,defs] or [-fsanitize=address,undefined], YAML sees several items. */
static bool was_cut_at_comma(const YamlNode *item, const YamlNode *next)
{
    if (item->text[0] != '-')
        return false;
    return text_matches("(^|=)-W[alp]$", item->text) ||
           (next->touches_comma && strchr(item->text, '=') && !strchr("-$", next->text[0]));
}

static bool read_names(Arena *arena, const YamlNode *node, GPtrArray *words, GError **error)
{
    if (node->kind == NODE_SCALAR)
        list_add(words, new_word(arena, node->text, node->at));
    if (node->kind == NODE_SCALAR || node->kind == NODE_NULL)
        return true;
    if (!expect(node, NODE_LIST, error))
        return false;
    const YamlNode *previous = NULL;
    FOR_EACH (const YamlNode, item, node->items) {
        if (!expect(item, NODE_SCALAR, error))
            return false;
        if (previous && was_cut_at_comma(previous, item))
            return fail_at(
                error, previous->at,
                "in a list in brackets, YAML cuts '%s,%s' at its comma; put the flag in quotes",
                previous->text, item->text);
        previous = item;
        list_add(words, new_word(arena, item->text, item->at));
    }
    return true;
}

static bool read_words(Arena *arena, const YamlNode *node, GPtrArray *words, GError **error)
{
    if (node->kind != NODE_SCALAR)
        return read_names(arena, node, words, error);
    g_auto(GStrv) split = NULL;
    g_autoptr(GError) cause = NULL;
    if (!g_shell_parse_argv(node->text, NULL, &split, &cause) &&
        cause->code != G_SHELL_ERROR_EMPTY_STRING)
        return fail_at(error, node->at, "cannot split '%s' into words: its quoting is not closed",
                       node->text);
    FOR_STRINGS (text, split)
        list_add(words, new_word(arena, text, node->at));
    return true;
}

GPtrArray *fields_words(Arena *arena, const YamlNode *node, GError **error)
{
    GPtrArray *words = arena_list(arena);
    return read_words(arena, node, words, error) ? words : NULL;
}

static bool check_variable(const YamlNode *value, GError **error)
{
    if (!text_matches("^[A-Za-z_][A-Za-z0-9_]*$", value->key->text))
        return fail_at(error, value->key->at,
                       "'%s' is not a valid name for an environment variable", value->key->text);
    return expect(value, NODE_SCALAR, error);
}

static bool read_bindings(Arena *arena, const YamlNode *map, FieldType type, GPtrArray *bindings,
                          GError **error)
{
    if (!expect(map, NODE_MAP, error))
        return false;
    FOR_EACH (const YamlNode, value, map->items) {
        if (value->kind == NODE_NULL)
            continue;
        Binding *binding = ARENA_NEW(arena, Binding);
        *binding = (Binding){value->key->text, value->key->at, arena_list(arena)};
        list_add(bindings, binding);
        if (type == FIELD_ENV && !check_variable(value, error))
            return false;
        if (!(type == FIELD_WORD_MAP ? read_words : read_names)(arena, value, binding->words,
                                                                error))
            return false;
    }
    return true;
}

GPtrArray *fields_name_map(Arena *arena, const YamlNode *node, GError **error)
{
    GPtrArray *bindings = arena_list(arena);
    return read_bindings(arena, node, FIELD_NAME_MAP, bindings, error) ? bindings : NULL;
}

static bool read_items(const YamlNode *node, NodeKind kind, GPtrArray *items, GError **error)
{
    if (!expect(node, kind, error))
        return false;
    FOR_EACH (const YamlNode, item, node->items)
        if (kind == NODE_LIST || item->kind != NODE_NULL)
            list_add(items, item);
    return true;
}

static bool read_flag(const YamlNode *node, bool *flag, GError **error)
{
    static const char *const spellings[] = {"false", "true", "no", "yes", NULL};
    g_autofree char *lower = g_ascii_strdown(node->text, -1);
    int position = strings_index(spellings, lower);
    *flag = position % 2 == 1;
    return position >= 0 || fail_at(error, node->at, "%s must be true or false", name_of(node));
}

static bool read_count(const YamlNode *node, guint *count, GError **error)
{
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(node->text, 10, 0, MAX_COUNT, &number, NULL))
        return fail_at(error, node->at, "%s must be a whole number up to %d, not '%s'",
                       name_of(node), MAX_COUNT, node->text);
    *count = (guint)number;
    return true;
}

static bool read_seconds(const YamlNode *node, double *seconds, GError **error)
{
    char *end = NULL;
    *seconds = g_ascii_strtod(node->text, &end);
    return (!*end && *seconds > 0 && *seconds <= MAX_SECONDS) ||
           fail_at(error, node->at, "%s must be a number of seconds above 0 and up to %d, not '%s'",
                   name_of(node), MAX_SECONDS, node->text);
}

static bool read_pattern(Arena *arena, const YamlNode *node, GRegex **pattern, GError **error)
{
    g_autoptr(GError) cause = NULL;
    *pattern = arena_own(arena, text_pattern(node->text, &cause), (GDestroyNotify)g_regex_unref);
    if (!*pattern)
        return fail_at(error, node->at, "bad regex: %s", cause->message);
    if (strchr(node->text, '\b'))
        return fail_at(error, node->at,
                       "bad regex: in double quotes \\b is a backspace; use single quotes");
    return !g_regex_match(*pattern, "", 0, NULL) ||
           fail_at(error, node->at, "bad regex: '%s' matches even an empty line", node->text);
}

static bool read_patterns(Arena *arena, const YamlNode *node, GPtrArray *patterns, GError **error)
{
    if (node->kind == NODE_LIST) {
        FOR_EACH (const YamlNode, item, node->items)
            if (!expect(item, NODE_SCALAR, error) || !read_patterns(arena, item, patterns, error))
                return false;
        return true;
    }
    GRegex *pattern = NULL;
    bool is_valid = expect(node, NODE_SCALAR, error) && read_pattern(arena, node, &pattern, error);
    list_add(patterns, pattern);
    return is_valid;
}

static bool read_scalar(Arena *arena, const YamlNode *node, const Field *field, void *member,
                        GError **error)
{
    switch (field->type) {
    case FIELD_PROSE:
        *(const char **)member = arena_own(arena, text_one_line(node->text), g_free);
        return true;
    case FIELD_WORD:
        *(const Word **)member = new_word(arena, node->text, node->at);
        return true;
    case FIELD_FLAG:
        return read_flag(node, member, error);
    case FIELD_COUNT:
        return read_count(node, member, error);
    case FIELD_SECONDS:
        return read_seconds(node, member, error);
    case FIELD_CHOICE:
        return fields_choose(node->text, node->at, field->key, field->choices, member, error);
    case FIELD_PATTERN:
        return read_pattern(arena, node, member, error);
    case FIELD_RANGE:
        return version_range_parse(node->text, member) ||
               fail_at(
                   error, node->at,
                   "'%s' is not a range that any version can match; write one as in \">=12 <15\"",
                   node->text);
    default:
        *(const char **)member = node->text;
        return true;
    }
}

static bool read_field(Arena *arena, const YamlNode *node, const Field *field, void *member,
                       GError **error)
{
    switch (field->type) {
    case FIELD_WORDS:
        return read_words(arena, node, *(GPtrArray **)member, error);
    case FIELD_NAMES:
        return read_names(arena, node, *(GPtrArray **)member, error);
    case FIELD_PATTERNS:
        return read_patterns(arena, node, *(GPtrArray **)member, error);
    case FIELD_WORD_MAP:
    case FIELD_NAME_MAP:
    case FIELD_ENV:
        return read_bindings(arena, node, field->type, *(GPtrArray **)member, error);
    case FIELD_LIST:
        return read_items(node, NODE_LIST, *(GPtrArray **)member, error);
    case FIELD_MAP:
        return read_items(node, NODE_MAP, *(GPtrArray **)member, error);
    case FIELD_NODE:
        *(const YamlNode **)member = node;
        return true;
    default:
        return expect(node, NODE_SCALAR, error) && read_scalar(arena, node, field, member, error);
    }
}

static bool check_keys(const YamlNode *map, const char *what, const Field *fields, GError **error)
{
    if (map->kind != NODE_MAP)
        return fail_at(error, map->at, "%s must be a map of keys", what);
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (const Field *field = fields; field->key; field++)
        list_add(keys, field->key);
    FOR_EACH (const YamlNode, value, map->items) {
        if (strings_contain(keys, value->key->text))
            continue;
        g_autofree char *hint = text_suggest(value->key->text, keys);
        return fail_at(error, value->key->at, "unknown key '%s' in %s%s", value->key->text, what,
                       hint);
    }
    return true;
}

bool fields_read(Arena *arena, const YamlNode *map, const char *what, const Field *fields,
                 void *target, GError **error)
{
    if (map && !check_keys(map, what, fields, error))
        return false;
    for (const Field *field = fields; field->key; field++) {
        void *member = (char *)target + field->offset;
        if (field->type >= FIELD_WORDS && field->type <= FIELD_MAP)
            *(GPtrArray **)member = arena_list(arena);
        const YamlNode *node = yaml_get(map, field->key);
        if (map && !node && field->required)
            return fail_at(error, map->at, "%s needs the key '%s'", what, field->key);
        if (node && !read_field(arena, node, field, member, error))
            return false;
    }
    return true;
}

bool fields_choose(const char *text, Location at, const char *what, Strings choices, int *position,
                   GError **error)
{
    *position = strings_index(choices, text);
    if (*position >= 0)
        return true;
    g_autofree char *all = g_strjoinv(", ", (char **)choices);
    return fail_at(error, at, "%s must be one of %s, not '%s'", what, all, text);
}

bool fields_fail_unknown(GError **error, Location at, const char *what, const char *name,
                         const GPtrArray *names)
{
    g_autofree char *hint = text_suggest(name, names);
    return fail_at(error, at, "unknown %s '%s'%s", what, name, hint);
}

const Binding *bindings_find(const GPtrArray *bindings, const char *name)
{
    FOR_EACH (const Binding, binding, bindings)
        if (g_str_equal(binding->name, name))
            return binding;
    return NULL;
}

bool words_contain(const GPtrArray *words, const char *text)
{
    FOR_EACH (const Word, word, words)
        if (g_strcmp0(word->text, text) == 0)
            return true;
    return false;
}

bool words_match(const GPtrArray *globs, const char *text)
{
    FOR_EACH (const Word, glob, globs)
        if (g_pattern_match_simple(glob->text, text))
            return true;
    return false;
}

bool words_allow(const GPtrArray *words, const char *text)
{
    return words->len == 0 || words_contain(words, text);
}

Strings words_texts(Arena *arena, const GPtrArray *words)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    FOR_EACH (const Word, word, words)
        list_add(texts, word->text);
    return arena_strings(arena, texts);
}
