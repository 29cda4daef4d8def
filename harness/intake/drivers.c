#include "intake/drivers.h"

#include <string.h>

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "probe/wrappers.h"

#define TARGET "(?:\\w+-(?:\\w+-)?linux-\\w+-)?"

static const char *const common_names[LANGUAGE_COUNT] = {
    [LANGUAGE_C] = "cc|c89|c99|mpi(cc|icc|icx|gcc)",
    [LANGUAGE_CXX] = "c\\+\\+|mpi(cxx|c\\+\\+|CC|icpc|icpx|gxx)",
    [LANGUAGE_FORTRAN] = "f77|f95|flang-new|mpi(f77|f90|fort|ifort|ifx)"};

/* NAMES is a pattern. */
static bool is_called(const char *name, const char *names)
{
    g_autofree char *pattern =
        g_strdup_printf("^" TARGET "(%s)(-[\\d.]+|\\.openmpi|\\.mpich)?$", names);
    return text_matches(pattern, name);
}

static bool is_among(const GPtrArray *bindings, int language, const char *name)
{
    const char *known = wrappers_compiler_name(bindings, language);
    g_autofree char *escaped = known ? g_regex_escape_string(known, -1) : NULL;
    return escaped && is_called(name, escaped);
}

Language drivers_language(const Catalog *catalog, const char *name)
{
    for (int language = 0; language < LANGUAGE_COUNT; language++) {
        if (is_called(name, common_names[language]))
            return language;
        FOR_EACH (const Toolchain, toolchain, catalog->toolchains)
            if (is_among(toolchain->compilers, language, name) ||
                is_among(toolchain->other_names, language, name))
                return language;
    }
    return LANGUAGE_NONE;
}

Strings drivers_find(const Catalog *catalog, Strings words)
{
    for (; *words && **words != '-'; words++)
        if (drivers_language(catalog, files_name(*words)) != LANGUAGE_NONE)
            return words;
    return NULL;
}

bool drivers_is_mpi_wrapper(const char *name)
{
    return g_str_has_prefix(name, "mpi");
}

const char *drivers_real_name(Arena *arena, const Catalog *catalog, const char *program)
{
    g_autofree char *found = files_find_program(program, g_getenv("PATH"));
    const char *real = files_name(files_locate_folder(arena, "/", found ? found : program));
    g_autoptr(GRegex) pattern = text_pattern("^" TARGET "(.*)", NULL);
    const char *plain = arena_own(arena, text_extract(pattern, real), g_free);
    bool tells_more =
        strpbrk(plain, G_CSET_DIGITS) && drivers_language(catalog, plain) != LANGUAGE_NONE;
    return tells_more ? plain : files_name(program);
}
