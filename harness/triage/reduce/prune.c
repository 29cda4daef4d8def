#include "triage/reduce/prune.h"

#include <string.h>

#include "base/list.h"
#include "base/text.h"
#include "triage/reduce/procedures.h"
#include "triage/reduce/sources.h"

#define BUILD_FILE "(^|/)(GNUm|M|m)akefile[^/]*\\z|CMakeLists\\.txt\\z|\\.(mk|cmake)\\z"

static bool is_named(const char *word, const char *path)
{
    return g_str_has_suffix(word, path) &&
           (strlen(word) == strlen(path) || strchr("/=@", word[strlen(word) - strlen(path) - 1]));
}

/* Returns whether any piece of CASE_KEY was that word. */
static bool drop_word(const CaseKey *case_key, const char *word)
{
    bool found = false;
    FOR_EACH (Piece, piece, case_key->pieces) {
        bool is_it = !piece->dropped && is_named(piece->text, word);
        piece->dropped |= is_it;
        found |= is_it;
    }
    return found;
}

/* The words by which later entries use what ENTRY makes. */
static GPtrArray *products_of(Arena *arena, const Section *entry)
{
    GPtrArray *words = arena_list(arena);
    const char *name = editable_first_word(entry, "library", SIDE_BOTH);
    if (name) {
        list_add(words, name);
        list_add(words, arena_printf(arena, "$%s", name));
        list_add(words, arena_printf(arena, "${%s}", name));
    }
    const CaseKey *command = editable_find_key(entry, "command");
    for (guint i = 1; command && i < command->pieces->len; i++)
        if (g_str_equal(((const Piece *)command->pieces->pdata[i - 1])->text, "-o"))
            list_add(words, ((const Piece *)command->pieces->pdata[i])->text);
    return words;
}

static bool has_word(const CaseKey *case_key, const char *word)
{
    FOR_EACH (const Piece, piece, case_key->pieces)
        if (g_str_equal(piece->text, word))
            return true;
    return false;
}

/* An entry that has lost its last input goes too, and so does each use of it. */
static void drop_uses(Arena *arena, EditableCase *editable, const char *word)
{
    FOR_EACH (Section, entry, editable->build) {
        bool is_spent = false;
        FOR_EACH (const CaseKey, case_key, entry->keys) {
            if (entry->dropped || case_key->form != FORM_LIST || !drop_word(case_key, word))
                continue;
            is_spent |= editable_is_compiler_command(case_key) && has_word(case_key, "-c");
            is_spent |= g_str_equal(case_key->key, "sources") &&
                        !editable_first_word(entry, "sources", SIDE_BOTH);
        }
        if (!is_spent)
            continue;
        entry->dropped = true;
        FOR_EACH (const char, product, products_of(arena, entry))
            drop_uses(arena, editable, product);
    }
}

/* In a source, the lines that include GONE. In a makefile, the words for it and for its object. */
static const char *mention_of(Arena *arena, const TreeFile *gone, const TreeFile *in)
{
    g_autofree char *name = g_path_get_basename(gone->path);
    const char *extension = strrchr(name, '.') ? strrchr(name, '.') : name + strlen(name);
    g_autofree char *stem = g_regex_escape_string(name, (gint)(extension - name));
    g_autofree char *rest = g_regex_escape_string(extension, -1);
    if (sources_language(in) != LANGUAGE_NONE)
        return arena_printf(arena,
                            "^[ \\t]*#?[ \\t]*(?i:include)[ \\t]*[\"'<](?:.*/)?%s%s[\"'>].*\\n?",
                            stem, rest);
    if (sources_language(gone) == LANGUAGE_NONE || !tree_file_is_text(in) ||
        !text_matches(BUILD_FILE, in->path))
        return NULL;
    return arena_printf(arena, "(?<=[ \\t=(]) ?(?:[\\w.$(){}/-]*/)?%s(?:%s|\\.o)(?![\\w.:])", stem,
                        rest);
}

static void remove_file(Arena *arena, EditableCase *editable, const TreeFile *gone)
{
    g_ptr_array_remove(editable->files, tree_find(editable->files, gone->path));
    drop_uses(arena, editable, gone->path);
    g_autofree char *name = g_path_get_basename(gone->path);
    FOR_EACH (const TreeFile, other, editable->files)
        if (is_named(other->path, name))
            return;
    for (guint i = 0; i < editable->files->len; i++) {
        const TreeFile *file = editable->files->pdata[i];
        const char *mention = mention_of(arena, gone, file);
        g_autoptr(GRegex) pattern = mention ? text_pattern(mention, NULL) : NULL;
        if (!pattern || !g_regex_match(pattern, file->bytes, 0, NULL))
            continue;
        g_autofree char *text = g_regex_replace_literal(pattern, file->bytes, -1, 0, "", 0, NULL);
        tree_replace_text(arena, editable->files, i, text);
    }
}

static void remove_files(Arena *arena, EditableCase *smaller, const GPtrArray *gone)
{
    FOR_EACH (const TreeFile, file, gone)
        remove_file(arena, smaller, file);
    procedures_forget(arena, smaller, gone);
}

void prune_files(Oracle *oracle)
{
    /* Unless a script or a build system finds them by itself. */
    EditableCase *named = editable_copy(oracle->arena, oracle->editable);
    named->files =
        tree_named_by(oracle->arena, named->files, editable_yaml(oracle->arena, named, SIDE_BOTH));
    if (named->files->len < oracle->editable->files->len)
        oracle_try(oracle, named);
    oracle_shrink(oracle, oracle->editable->files, 1, remove_files);
}

void prune_empty_files(Oracle *oracle)
{
    g_autoptr(GPtrArray) empty = g_ptr_array_new();
    FOR_EACH (const TreeFile, file, oracle->editable->files)
        if (file->length == 0 || sources_is_empty(file))
            list_add(empty, file);
    oracle_shrink(oracle, empty, 1, remove_files);
}
