/* In an application nearly everything is called from somewhere, so a procedure can go only with its
 * calls. These patterns are guesses at the syntax: a wrong one costs a try, and no more. */
#include "triage/reduce/procedures.h"

#include <string.h>

#include "base/list.h"
#include "triage/reduce/sources.h"

/* One procedure often undoes its neighbour, as with a start and a stop. */
enum { WIDEST = 2 };

/* In each pattern, NAMES stands for the names that are wanted. */
#define BLANK "[ \\t]*"
#define FORTRAN_REST "(?:.*&" BLANK "(?:!.*)?\\n)*.*\\n"
#define FORTRAN_HEAD                                                                               \
    "(?i)^" BLANK "(?!end)(?:\\w[\\w(),=* \\t]*[ \\t)])?(?<kind>subroutine|function)[ \\t]+"
#define PARENTHESES "(?<round>\\((?:[^()]++|(?&round))*\\))"
#define C_HEAD "^(?:\\w[\\w \\t*&:<>,]*\\s[*&]*)(?!main\\b)"

typedef struct {
    const char *definition; /* the group `name` is the procedure's */
    const char *use;        /* a statement that can go with it */
    const char *value;      /* a call inside an expression, which becomes a constant */
    const char *list;       /* a statement that lists names: what leads it, and the list */
    const char *module;     /* the group `name` is a module's */
} Syntax;

static const Syntax c_syntax = {
    .definition = C_HEAD "(?<name>NAMES)\\s*" PARENTHESES
                         "\\s*(?<curly>\\{(?:[^{}]++|(?&curly))*\\})" BLANK "\\n?",
    .use = "^[ \\t]+(?:NAMES)\\s*" PARENTHESES "\\s*;" BLANK "\\n",
    .value = "(?:[-+=(,/?]|\\breturn\\b)" BLANK "\\K(?:NAMES)\\s*" PARENTHESES,
};

static const Syntax fortran_syntax = {
    .definition = FORTRAN_HEAD "(?<name>NAMES)\\b.*\\n(?:.*\\n)*?" BLANK "end(?:" BLANK
                               "\\k<kind>(?:[ \\t]+\\k<name>)?)?" BLANK "(?:!.*)?(?:\\n|\\z)",
    .use = "(?i)^" BLANK "(?:(?:if" BLANK "\\(.*\\)" BLANK ")?call[ \\t]+|use\\b[ \\t:]*|"
           "procedure\\b.*(?:::|=>)" BLANK ")(?:NAMES)\\b" FORTRAN_REST,
    .value = "(?i)[-+*/=(,&]\\s*\\K(?:NAMES)" BLANK PARENTHESES,
    .list = "(?i)^(" BLANK "(?:use\\b[^\\n!]*\\bonly" BLANK ":|(?:public|private|external|"
            "module[ \\t]+procedure)\\b(?:" BLANK "::)?))(" FORTRAN_REST ")",
    .module = "(?i)^" BLANK "module[ \\t]+(?<name>NAMES)" BLANK "(?:!.*)?$",
};

/* NULL for a file that is no source. */
static const Syntax *syntax_of(const TreeFile *file)
{
    Language language = sources_language(file);
    return language == LANGUAGE_FORTRAN ? &fortran_syntax
           : language == LANGUAGE_C     ? &c_syntax
                                        : NULL;
}

/* NAMES is a regex. */
static GRegex *compile(const char *pattern, const char *names)
{
    g_autoptr(GString) text = g_string_new(pattern);
    g_string_replace(text, "NAMES", names, 0);
    return g_regex_new(text->str, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
}

static void add_names(Arena *arena, const char *pattern, const char *text, GPtrArray *names)
{
    g_autoptr(GRegex) compiled = compile(pattern, "\\w+");
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(compiled, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        const char *name = arena_own(arena, g_match_info_fetch_named(match, "name"), g_free);
        if (!strings_contain(names, name))
            list_add(names, name);
    }
}

static void add_defined(Arena *arena, const TreeFile *file, bool with_modules, GPtrArray *names)
{
    const Syntax *syntax = syntax_of(file);
    if (syntax)
        add_names(arena, syntax->definition, file->bytes, names);
    if (syntax && syntax->module && with_modules)
        add_names(arena, syntax->module, file->bytes, names);
}

/* A statement whose list is left empty goes. */
static gboolean shorten_list(const GMatchInfo *match, GString *result, void *unwanted)
{
    g_autofree char *lead = g_match_info_fetch(match, 1);
    g_autofree char *list = g_match_info_fetch(match, 2);
    g_auto(GStrv) items = g_regex_split_simple("(?:[,&\\n]|!.*)", list, G_REGEX_RAW, 0);
    g_autoptr(GPtrArray) kept = strings_new();
    bool is_shorter = false;
    for (char **item = items; *item; item++) {
        bool goes = g_regex_match(unwanted, g_strstrip(*item), 0, NULL);
        is_shorter |= goes;
        if (**item && !goes)
            strings_add(kept, *item);
    }
    g_autofree char *joined = strings_join(kept, strchr(list, '&') ? ", &\n    " : ", ");
    if (!is_shorter)
        g_string_append_printf(result, "%s%s", lead, list);
    else if (*joined)
        g_string_append_printf(result, "%s %s\n", lead, joined);
    return FALSE;
}

/* These two free TEXT, unless they return it. */
static char *replace_all(char *text, const char *pattern, const char *names, const char *with)
{
    g_autoptr(GRegex) compiled = compile(pattern, names);
    char *changed = compiled ? g_regex_replace_literal(compiled, text, -1, 0, with, 0, NULL) : NULL;
    g_free(changed ? text : NULL);
    return changed ? changed : text;
}

static char *shorten_lists(char *text, const char *pattern, const char *names)
{
    g_autoptr(GRegex) list = pattern ? compile(pattern, names) : NULL;
    g_autoptr(GRegex) item = list ? compile("(?i)\\b(?:NAMES)\\z", names) : NULL;
    char *changed =
        item ? g_regex_replace_eval(list, text, -1, 0, 0, shorten_list, item, NULL) : NULL;
    g_free(changed ? text : NULL);
    return changed ? changed : text;
}

/* Takes NAMES out of every source. */
static void drop(Arena *arena, EditableCase *editable, const GPtrArray *names)
{
    g_autofree char *any = strings_join(names, "|");
    for (guint i = 0; *any && i < editable->files->len; i++) {
        const TreeFile *file = editable->files->pdata[i];
        const Syntax *syntax = syntax_of(file);
        if (!syntax)
            continue;
        g_autofree char *text = replace_all(g_strdup(file->bytes), syntax->definition, any, "");
        text = replace_all(text, syntax->use, any, "");
        text = shorten_lists(text, syntax->list, any);
        text = replace_all(text, syntax->value, any, "1");
        if (!g_str_equal(text, file->bytes))
            tree_replace_text(arena, editable->files, i, text);
    }
}

void procedures_forget(Arena *arena, EditableCase *editable, const GPtrArray *gone)
{
    GPtrArray *names = arena_list(arena);
    FOR_EACH (const TreeFile, file, editable->files)
        add_defined(arena, file, true, names);
    guint others = names->len;
    FOR_EACH (const TreeFile, file, gone)
        add_defined(arena, file, true, names);
    g_ptr_array_remove_range(names, 0, others);
    drop(arena, editable, names);
}

void procedures_shrink(Oracle *oracle)
{
    GPtrArray *names = arena_list(oracle->arena);
    FOR_EACH (const TreeFile, file, oracle->editable->files)
        add_defined(oracle->arena, file, false, names);
    oracle_shrink(oracle, names, WIDEST, drop);
}
