#include "triage/reduce/sources.h"

#include <string.h>

#include "base/list.h"
#include "base/text.h"

#define C_MAIN "\\bmain\\s*\\((?:[^(){};]|\\([^()]*\\))*\\)(?:\\s|try|//.*|(?s:/\\*.*?\\*/))*\\{"
#define FORTRAN_MAIN "(?im)^[ \\t]*program[ \\t]+\\w"
#define WHY_EMPTY "Nothing in this file affects the failure, but the build needs it."

Language sources_language(const TreeFile *file)
{
    Language language = language_of_source(file->path);
    if (!tree_file_is_text(file))
        return LANGUAGE_NONE;
    return language == LANGUAGE_CXX || text_matches("\\.(h|hh|hpp|hxx)\\z", file->path) ? LANGUAGE_C
                                                                                        : language;
}

guint sources_count_lines(const GPtrArray *files)
{
    guint lines = 0;
    FOR_EACH (const TreeFile, file, files)
        lines += sources_language(file) != LANGUAGE_NONE ? tree_file_lines(file) : 0;
    return lines;
}

bool sources_is_empty(const TreeFile *file)
{
    return sources_language(file) != LANGUAGE_NONE &&
           !file->bytes[strspn(file->bytes, " \t\r\n\f")];
}

bool sources_defines_main(const TreeFile *file)
{
    Language language = sources_language(file);
    return language != LANGUAGE_NONE &&
           text_matches(language == LANGUAGE_FORTRAN ? FORTRAN_MAIN : C_MAIN, file->bytes);
}

bool sources_have_main(Arena *arena, const EditableCase *editable, bool only_named)
{
    FOR_EACH (const TreeFile, file,
              only_named ? tree_named_by(arena, editable->files,
                                         editable_yaml(arena, editable, SIDE_FAILING))
                         : editable->files)
        if (sources_defines_main(file))
            return true;
    return false;
}

GPtrArray *sources_explain_empty(Arena *arena, const GPtrArray *files)
{
    GPtrArray *explained = arena_list(arena);
    FOR_EACH (const TreeFile, file, files) {
        if (!sources_is_empty(file))
            list_add(explained, file);
        else if (sources_language(file) == LANGUAGE_FORTRAN)
            tree_add_text(arena, explained, file->path, "! " WHY_EMPTY "\n", file->kind);
        else
            tree_add_text(arena, explained, file->path, "/* " WHY_EMPTY " */\n", file->kind);
    }
    return explained;
}
