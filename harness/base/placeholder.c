#include "base/placeholder.h"

#include <string.h>

#include "base/list.h"

enum { MAX_WORDS = 10000 };

#define BARE_NAME G_CSET_a_2_z G_CSET_DIGITS "_"

/* The name of the placeholder at TEXT, with END set just past it; NULL if none is there. */
static char *name_at(const char *text, const char **end)
{
    if (text[0] == '$' && g_ascii_islower(text[1])) {
        *end = text + 1 + strspn(text + 1, BARE_NAME);
        return g_strndup(text + 1, (gsize)(*end - text - 1));
    }
    if (text[0] == '$' && text[1] == '{' && g_ascii_islower(text[2])) {
        size_t length = strcspn(text + 2, "}");
        *end = text + 2 + length + (text[2 + length] == '}');
        /* An unclosed ${ keeps its brace, and so is reported as an unknown name. */
        return text[2 + length] ? g_strndup(text + 2, length) : g_strdup(text + 1);
    }
    return NULL;
}

static bool append_value(GString *result, const char *name, const Word *word, const Scope *scope,
                         GError **error)
{
    g_autoptr(GPtrArray) value = strings_new();
    if (!scope->look_up(scope->context, name, word->at, value, error))
        return false;
    if (value->len > 1)
        return fail_at(error, word->at, "$%s stands for %u words, so it cannot be part of '%s'",
                       name, value->len, word->text);
    g_string_append(result, value->len ? value->pdata[0] : "");
    return true;
}

bool placeholder_expand(const Word *word, const Scope *scope, GPtrArray *out, GError **error)
{
    g_autoptr(GString) result = g_string_new("");
    for (const char *at = word->text; *at;) {
        const char *end = NULL;
        g_autofree char *name = name_at(at, &end);
        if (!name) {
            g_string_append_c(result, *at);
            at += at[0] == '$' && at[1] == '$' ? 2 : 1;
            continue;
        }
        if (at == word->text && !*end)
            return scope->look_up(scope->context, name, word->at, out, error);
        if (!append_value(result, name, word, scope, error))
            return false;
        at = end;
    }
    strings_add(out, result->str);
    return true;
}

bool placeholder_expand_all(const GPtrArray *words, const Scope *scope, GPtrArray *out,
                            GError **error)
{
    FOR_EACH (const Word, word, words) {
        if (!placeholder_expand(word, scope, out, error))
            return false;
        if (out->len > MAX_WORDS)
            return fail_at(error, word->at, "this expands to more than %d words", MAX_WORDS);
    }
    return true;
}

bool placeholder_expand_env(const GPtrArray *bindings, const Scope *scope, GPtrArray *out,
                            GError **error)
{
    FOR_EACH (const Binding, binding, bindings) {
        g_autoptr(GPtrArray) value = strings_new();
        if (!placeholder_expand_all(binding->words, scope, value, error))
            return false;
        if (value->len > 1)
            return fail_at(error, binding->at,
                           "the value of %s expands to %u words, but it must be one word",
                           binding->name, value->len);
        if (value->len == 1) {
            g_autofree char *setting = g_strconcat(binding->name, "=", value->pdata[0], NULL);
            strings_add(out, setting);
        }
    }
    return true;
}

bool placeholder_check_name(const char *name, Location at, const char *what, GError **error)
{
    return (g_ascii_islower(*name) && !name[strspn(name, BARE_NAME "-")]) ||
           fail_at(error, at,
                   "'%s' is not a valid name for %s: it must start with a lower-case letter, and "
                   "contain only lower-case letters, digits, _ and -",
                   name, what);
}

char *placeholder_escape(const char *text)
{
    g_autoptr(GRegex) live = g_regex_new("\\$(?![A-Z])", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(live, text, -1, 0, "$$", 0, NULL);
}
