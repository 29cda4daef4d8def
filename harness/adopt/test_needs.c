/* What a group of tests needs, with its paths made absolute. */
#include "adopt/adoption.h"
#include "base/files.h"
#include "base/list.h"

TestNeeds *adoption_add_needs(Arena *arena, Adoption *adoption, const char *glob)
{
    TestNeeds *needs = ARENA_NEW(arena, TestNeeds);
    *needs = (TestNeeds){.glob = glob,
                         .flags = arena_list(arena),
                         .includes = arena_list(arena),
                         .sources = arena_list(arena),
                         .data = arena_list(arena),
                         .env = arena_list(arena)};
    list_add(adoption->needs, needs);
    return needs;
}

bool adoption_add_path(Arena *arena, const Adoption *adoption, const char *option, const char *path,
                       GPtrArray *list, GError **error)
{
    const char *inside = files_absolute(arena, adoption->folder, path);
    const char *here = files_absolute(arena, NULL, path);
    list_add(list, files_exist(inside) ? inside : here);
    return files_exist(inside) || files_exist(here) ||
           fail(error, "%s %s: there is no such file or folder in %s or in the current folder",
                option, path, adoption->folder);
}

bool adoption_add_flags(Arena *arena, const char *text, GPtrArray *list, GError **error)
{
    g_auto(GStrv) words = NULL;
    g_autoptr(GError) cause = NULL;
    if (*text && !g_shell_parse_argv(text, NULL, &words, &cause))
        return fail(error, "--flags %s: %s", text, cause->message);
    /* Each step works in a folder of its own. */
    FOR_STRINGS (word, words) {
        bool is_folder = (g_str_has_prefix(word, "-I") || g_str_has_prefix(word, "-L")) && word[2];
        const char *whole = is_folder ? files_absolute(arena, NULL, word + 2) : NULL;
        list_add(list,
                 whole ? arena_printf(arena, "%.2s%s", word, whole) : arena_text(arena, word));
    }
    return true;
}
