/* What a source file includes, and which Fortran modules it uses and defines.
 *
 * A case or an exported report must build with other compilers than the one that it was made with,
 * and those take other branches of an #if. So the text is read with all of its branches. Only the
 * preprocessor knows what `#include MACRO` means, so its output is read as well. */
#pragma once

#include "base/arena.h"

/* Whether PATH is named like a source file or a header. */
bool source_is_code(const char *path);

/* Whether LINE is an include, or a line marker that the preprocessor left. */
bool source_is_include_line(const char *line);

/* The names that TEXT includes, and the headers that its macros name. Each name starts with its
 * opening quote or angle bracket. */
GPtrArray *source_includes(Arena *arena, const char *text);

bool source_includes_by_macro(const char *text);

/* The files that a preprocessor read, according to its output TEXT. Each is listed once. */
GPtrArray *source_preprocessed_files(Arena *arena, const char *text);

/* Module names, in lower case. A submodule is "ancestor:name". */
GPtrArray *source_used_modules(Arena *arena, const char *text);
GPtrArray *source_defined_modules(Arena *arena, const char *text);
